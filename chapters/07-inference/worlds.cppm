//| Real data comes once. Data that we make up can be drawn again and again, so every
//| claim about "how often" can be checked by counting.
module;

#include <cstddef>
#include <string>
#include <vector>

export module lsq.chapter7.worlds;

import lsq.matrix;
import lsq.regression;
import lsq.rng;
import lsq.chapter7;

export namespace lsq::chapter7 {

//| ## Four worlds
//| The truth is chapter 2's line. One world keeps all of our assumptions, and each of the
//| others breaks one.
//|
//| > **C++.** An `enum class` is a type with a fixed list of values, like Python's `Enum`.
constexpr double true_slope = 2.5;
constexpr double true_intercept = 1.2;
enum class World { healthy, curved, uneven, heavy_tailed };

//| The true line's height.
double truth(double x) {
  return true_slope * x + true_intercept;
}

//| In the curved world a bend is added. In the uneven one the noise grows with $x$. In the
//| heavy-tailed one, one row in ten has five times the noise.
double draw_target(World world, double x, double sigma, Random& random) {
  const double epsilon = random.normal(0, sigma);
  switch (world) {
  case World::curved:
    return truth(x) + epsilon + sigma * (x - 5) * (x - 5) / 4;
  case World::uneven:
    return truth(x) + epsilon * x * x * x / 300;
  case World::heavy_tailed:
    return truth(x) + epsilon * (random.uniform() < 0.1 ? 5 : 1);
  default:
    return truth(x) + epsilon;
  }
}

//| The design matrix has a column of ones, and a feature between 0 and 10.
Matrix draw_design(std::size_t n, Random& random) {
  Matrix X(n, 1);
  for (double& x : X.column(0)) {
    x = random.uniform(0, 10);
  }
  return with_ones(X);
}

//| To repeat the experiment, we keep $X$ and draw new noise.
Vector draw_targets(World world, const Matrix& X, double sigma, Random& random) {
  Vector y(X.rows());
  for (std::size_t i = 0; i < X.rows(); ++i) {
    y[i] = draw_target(world, X(i, 1), sigma, random);
  }
  return y;
}

//| ## Counting
//| For each kind of interval, the share of trials in which it held what it aimed at.
struct Coverage {
  double slope = 0;
  double robust_slope = 0;
  double line = 0;
  double new_point = 0;
};

//| A trial draws new targets and fits them. It knows nothing of the truth.
Coverage count_coverage(World world, const Matrix& X, double sigma, double confidence,
                        std::size_t trials, Random& random) {
  const double share = 1 / static_cast<double>(trials);
  Coverage held;
  for (std::size_t trial = 0; trial < trials; ++trial) {
    const Fit fit = least_squares(X, draw_targets(world, X, sigma, random));

    //| It makes two intervals for the slope, and two for the place $x = 9$.
    const double w = fit.theta[1];
    const Interval usual = interval(w, standard_error(fit, 1), fit.nu, confidence);
    const Interval robust = interval(w, robust_error(fit, X, 1), fit.nu, confidence);
    const Interval line = confidence_interval(fit, {1, 9}, confidence);
    const Interval point = prediction_interval(fit, {1, 9}, confidence);

    //| We do know the truth, and keep the score.
    held.slope += usual.holds(true_slope) ? share : 0;
    held.robust_slope += robust.holds(true_slope) ? share : 0;
    held.line += line.holds(truth(9)) ? share : 0;
    held.new_point += point.holds(draw_target(world, 9, sigma, random)) ? share : 0;
  }
  return held;
}

//| The fits themselves, for the figures.
std::vector<Fit> repeat_fit(const Matrix& X, double sigma, std::size_t trials,
                            Random& random) {
  std::vector<Fit> fits(trials);
  for (Fit& fit : fits) {
    fit = least_squares(X, draw_targets(World::healthy, X, sigma, random));
  }
  return fits;
}

//| ## Spoiling the data
//| One more row, wherever we please.
Dataset with_point(const Dataset& data, double x, double y) {
  const std::size_t n = data.X.rows();
  Dataset more{.X = Matrix(n + 1, 2), .y = Vector(n + 1)};
  for (std::size_t i = 0; i <= n; ++i) {
    more.X(i, 0) = 1;
    more.X(i, 1) = i < n ? data.X(i, 1) : x;
    more.y[i] = i < n ? data.y[i] : y;
  }
  return more;
}

//| A point can be odd in its $y$, in its $x$, or in both. The options place the third.
struct Oddity {
  std::string name;
  Dataset data;
};

//| The first two are fixed: one is far off the line, and one far along it.
std::vector<Oddity> add_oddities(const Dataset& data, double sigma, double x,
                                 double y) {
  return {{.name = "odd y", .data = with_point(data, 5, truth(5) + 5 * sigma)},
          {.name = "odd x", .data = with_point(data, 20, truth(20))},
          {.name = "outlier", .data = with_point(data, x, y)}};
}

//| One more column: the feature again, blurred by noise of size `blur`. The target does
//| not depend on it. With little blur it is the feature's twin, and with a lot it is junk.
Matrix with_blurred_copy(const Matrix& X, double blur, Random& random) {
  Matrix wider(X.rows(), X.columns() + 1);
  for (std::size_t j = 0; j < X.columns(); ++j) {
    wider.set_column(j, X.column(j));
  }
  for (std::size_t i = 0; i < X.rows(); ++i) {
    wider(i, X.columns()) = X(i, 1) + random.normal(0, blur);
  }
  return wider;
}

} // namespace lsq::chapter7
