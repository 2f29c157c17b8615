//| What chapter 2 spelled out, we now take from `lsq.regression`: `lsq::with_ones`,
//| `lsq::loss`, `lsq::gradient`, and a descent loop, `lsq::descend`.
module;

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

export module lsq.chapter3;

import lsq.matrix;
import lsq.regression;
import lsq.rng;

export namespace lsq::chapter3 {

//| ## Two features
//| We make up the customers of a shop. Each has an age in years and an income in yuan.
//| A `lsq::Dataset` holds a matrix `X` with a column for each feature, and the targets.
//| `Matrix(n, 2)` is `n` rows and 2 columns of zeros.
Dataset make_customers(std::size_t n, std::size_t seed) {
  NumpyRandom random(seed);
  Dataset data{.X = Matrix(n, 2), .y = Vector(n)};
  for (std::size_t i = 0; i < n; ++i) {
    const double age = random.uniform(20, 60);
    const double income = random.uniform(30'000, 2'000'000);
    data.X(i, 0) = age;
    data.X(i, 1) = income;

    //| What they spend in a year follows a rule that we hope to recover.
    //| $$ y = 5000 + 400 \cdot \text{age} + 0.02 \cdot \text{income} + \varepsilon $$
    data.y[i] = 5000 + 400 * age + 0.02 * income + random.normal(0, 2000);
  }
  return data;
}

//| ## The shape of the bowl
//| `lsq::factor_svd` finds the bowl's axes for us. For each it gives a *singular value*
//| $s_k$, largest first: how far the predictions move for a step of 1 along that axis.
//| (Its field `sigma` holds these, and not deviations.) The curvature follows.
//| $$ \lambda_k = s_k^2 / n \label{axis_curvature} $$
double curvature(const Matrix& X, std::size_t k) {
  const double s = factor_svd(X).sigma[k];
  return s * s / static_cast<double>(X.rows());
}

//| The sharpest axis sets the speed limit for all of them.
//| $$ \eta_\text{max} = 2 / \lambda_\text{max} \label{rate_limit} $$
double rate_limit(const Matrix& X) {
  return 2 / curvature(X, 0);
}

//| The condition number compares the sharpest axis with the flattest.
//| $$ \kappa = \lambda_\text{max} / \lambda_\text{min} \label{bowl_condition} $$
double bowl_condition(const Matrix& X) {
  return curvature(X, 0) / curvature(X, X.columns() - 1);
}

//| If the theory is right, we can tell the loss after $t$ epochs without running any.
//| We start at zero, so the first offset is minus the exact answer, which
//| `lsq::solve_by_qr` finds. The columns of `V` are the axes, and a dot product gives
//| the part $d_k$ of the offset that lies along one.
double forecast_loss(const Matrix& X, const Vector& y, double eta, double t) {
  const Vector exact = solve_by_qr(X, y);
  const Matrix axes = factor_svd(X).V;
  double L = loss(X, y, exact);
  for (std::size_t k = 0; k < X.columns(); ++k) {
    const double lambda = curvature(X, k);
    const double d = -dot(axes.column(k), exact);

    //| Each axis adds what is left of its own offset.
    //| $$ L_t = L_\text{min} + \sum_k \frac{\lambda_k d_k^2}{2} (1 - \eta\lambda_k)^{2t}
    //|    \label{loss_forecast} $$
    L += lambda * d * d / 2 * std::pow(1 - eta * lambda, 2 * t);
  }
  return L;
}

//| ## Z-scores
//| A column is described by its mean $\mu$ and its standard deviation $\sigma$.
struct Scale {
  double mu;
  double sigma;
};

//| The mean is the column's centre.
Scale measure(std::span<const double> column) {
  const auto n = static_cast<double>(column.size());
  const double mu = mean(column);
  double squares = 0;

  //| The deviation is the typical distance from it. We divide by $n$, as NumPy's `std`
  //| does, and not by $n - 1$.
  //| $$ \sigma = \sqrt{\frac{1}{n} \sum_i (x_i - \mu)^2} \label{deviation} $$
  for (const double x : column) {
    squares += (x - mu) * (x - mu);
  }
  return {.mu = mu, .sigma = std::sqrt(squares / n)};
}

//| Each column is scaled by its own two numbers. The column of ones is added afterwards:
//| it has no spread to divide by.
//|
//| > **C++.** `X` arrives as a copy, so we may overwrite it. The `&` in `double& x`
//| > makes `x` the entry itself. Without it we would change a copy of each number.
Matrix z_scores(Matrix X, const std::vector<Scale>& scales) {
  for (std::size_t j = 0; j < X.columns(); ++j) {
    const auto [mu, sigma] = scales.at(j);

    //| $$ z = \frac{x - \mu}{\sigma} \label{z_score} $$
    for (double& x : X.column(j)) {
      x = (x - mu) / sigma;
    }
  }
  return X;
}

//| A fit to z-scores has an intercept $b'$ and weights $w'_j$ in "yuan for each standard
//| deviation". Nobody wants to read those, so we convert them back.
Vector in_real_units(Vector theta, const std::vector<Scale>& scales) {
  for (std::size_t j = 0; j < scales.size(); ++j) {
    const auto [mu, sigma] = scales[j];

    //| $$ w_j = \frac{w'_j}{\sigma_j}, \qquad b = b' - \sum_j w_j \mu_j
    //|    \label{real_units} $$
    theta[j + 1] /= sigma;
    theta[0] -= theta[j + 1] * mu;
  }
  return theta;
}

//| ## Knowing when to stop
//| The gradient is zero at the bottom, so its length, or *norm*, hints at how far we have
//| to go. *Early stopping* ends the loop once it is a small part of what it was at first.
//| $$ \| \nabla L \| \le \text{tolerance} \cdot \| \nabla L_0 \| \label{early_stop} $$
//| That is the simplest test. `lsq::descend`, and so `--tolerance`, uses a safer one: how
//| far the predictions can be from the best ones, as a part of the spread of $y$.
bool is_level(const Matrix& X, const Vector& y, const Vector& theta, double tolerance) {
  const Vector start(X.columns());
  return norm(gradient(X, y, theta)) <= tolerance * norm(gradient(X, y, start));
}

//| ## Mini-batches
//| With millions of rows, reading them all for one step is slow. *Mini-batch* descent
//| shuffles the rows, and steps after every few. Each gradient is then a rough guess.
//| This is one epoch of `lsq::descend` when it is given a `batch_size`.
//|
//| > **C++.** `Random&` accepts any of our generators. `permutation` shuffles the row
//| > numbers, `subspan(first, count)` is `order[first:first + count]`, and `take_rows`
//| > copies those rows.
Vector mini_batch_epoch(const Matrix& X, const Vector& y, Vector theta, double eta,
                        std::size_t batch_size, Random& random) {
  const std::vector<std::size_t> order = random.permutation(X.rows());
  for (std::size_t first = 0; first < order.size(); first += batch_size) {
    const std::size_t count = std::min(batch_size, order.size() - first);
    const Dataset batch = take_rows(X, y, std::span(order).subspan(first, count));
    theta -= eta * gradient(batch.X, batch.y, theta);
  }
  return theta;
}

} // namespace lsq::chapter3
