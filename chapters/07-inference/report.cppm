// What chapter 7 prints.
module;

#include <cmath>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

export module lsq.chapter7.report;

import lsq.lesson;
import lsq.matrix;
import lsq.regression;
import lsq.rng;
import lsq.chapter7;
import lsq.chapter7.worlds;

// NOLINTBEGIN(bugprone-unchecked-optional-access): value() checks, and throws.
namespace lsq::chapter7 {

std::string ends(Interval range) {
  return text("{:6.2f} to {:5.2f}", range.low, range.high);
}

void print_whole_model(const Dataset& data, const Fit& fit) {
  const auto n = static_cast<double>(data.y.size());
  const double k = n - fit.nu;
  const double R2 = r_squared(data.y, data.y - fit.r).value();
  const double F = f_statistic(R2, n, k);
  print("R² = {:.4f}, adjusted {:.4f}, F = {:.2f} with p value {:.2g}", R2,
        adjusted_r_squared(R2, n, k), F, f_tail(F, k - 1, fit.nu));
}

std::string tested(const Fit& fit, std::size_t j) {
  const double t = t_statistic(fit, j);
  return text("{:9.4f} {:10.4f} {:7.2f} {:9.2g}", fit.theta[j], standard_error(fit, j),
              t, p_value(t, fit.nu));
}

} // namespace lsq::chapter7

export namespace lsq::chapter7 {

void print_coefficients(const Dataset& data, const Fit& fit, double confidence) {
  heading("Coefficients");
  print("           estimate std. error       t   p value {:>15}",
        text("{:g}% interval", 100 * confidence));
  for (std::size_t j = 0; j < 2; ++j) {
    print("{:9} {} {}", j == 0 ? "intercept" : "slope", tested(fit, j),
          ends(interval(fit.theta[j], standard_error(fit, j), fit.nu, confidence)));
  }
  print("s = {:.4f} on {} degrees of freedom, and t* = {:.3f}", fit.s, fit.nu,
        t_critical(confidence, fit.nu));
  print_whole_model(data, fit);
}

void print_junk_features(const Dataset& data, Random& random) {
  heading("Junk features");
  print("junk   mean R²   mean adjusted R²");
  const auto n = static_cast<double>(data.y.size());
  for (std::size_t junk = 0; junk <= 15 && junk + 2 < data.y.size(); junk += 5) {
    Vector R2(200);
    for (double& score : R2) {
      Matrix X = data.X;
      while (X.columns() < junk + 2) {
        X = with_blurred_copy(X, 1000, random);
      }
      score = r_squared(data.y, X * solve_by_qr(X, data.y)).value();
    }
    print("{:4} {:9.3f} {:18.3f}", junk, mean(R2),
          adjusted_r_squared(mean(R2), n, static_cast<double>(junk + 2)));
  }
}

void print_predictions(const Fit& fit, double confidence) {
  heading("Predictions");
  print("   x  leverage  prediction        the line     a new point");
  for (const double x : {5.0, 10.0, 20.0}) {
    print("{:4} {:9.3f} {:11.2f} {} {}", x, leverage(fit, {1, x}),
          dot(Vector{1, x}, fit.theta),
          ends(confidence_interval(fit, {1, x}, confidence)),
          ends(prediction_interval(fit, {1, x}, confidence)));
  }
}

void print_repeats(const Fit& fit, std::span<const Fit> fits, double sigma) {
  Vector slopes(fits.size());
  for (std::size_t trial = 0; trial < fits.size(); ++trial) {
    slopes[trial] = fits[trial].theta[1];
  }
  heading("Repeats");
  print("mean of {} slopes: {:.4f}", fits.size(), mean(slopes));
  print("their standard deviation:     {:.4f}", standard_deviation(slopes));
  print("the formula, with the true σ: {:.4f}", sigma * std::sqrt(fit.C(1, 1)));
  print("the formula, with our own s:  {:.4f}", standard_error(fit, 1));
}

void print_coverage(std::string_view title, double confidence, std::size_t trials,
                    const Coverage& held) {
  heading(title);
  print("In {} trials, {:g}% intervals held", trials, 100 * confidence);
  print("  the slope, by the usual error  {:5.1f}%", 100 * held.slope);
  print("  the slope, by the robust error {:5.1f}%", 100 * held.robust_slope);
  print("  the line at x = 9              {:5.1f}%", 100 * held.line);
  print("  a new point at x = 9           {:5.1f}%", 100 * held.new_point);
  print("Luck alone usually moves such a count by under {:.1f} points.",
        200 * std::sqrt(confidence * (1 - confidence) / static_cast<double>(trials)));
}

void print_outliers(const Fit& clean, std::span<const Oddity> oddities,
                    double confidence) {
  const auto slope_of = [&](const Fit& fit) {
    return text(
        "{:7.4f} {}", fit.theta[1],
        ends(interval(fit.theta[1], standard_error(fit, 1), fit.nu, confidence)));
  };
  heading("One more point");
  print("point    leverage       z  Cook's D   slope        interval");
  print("{:35} {}", "none", slope_of(clean));
  for (const auto& [name, data] : oddities) {
    const Fit fit = least_squares(data.X, data.y);
    const std::size_t i = data.X.rows() - 1;
    print("{:8} {:8.4f} {:7.2f} {:9.4f} {}", name, leverage(fit, data.X.row(i)),
          studentised(fit, data.X, i), cooks_distance(fit, data.X, i), slope_of(fit));
  }
}

void print_twins(const Dataset& data, const Matrix& twins) {
  const Fit alone = least_squares(data.X, data.y);
  const Fit both = least_squares(twins, data.y);
  heading("Twins");
  print("             estimate std. error       t   p value      VIF");
  print("x alone     {} {:8.1f}", tested(alone, 1), variance_inflation(data.X, 1));
  print("x with twin {} {:8.1f}", tested(both, 1), variance_inflation(twins, 1));
  print("the twin    {} {:8.1f}", tested(both, 2), variance_inflation(twins, 2));
  print_whole_model(data, both);
}

//| `lsq::fit` adds the intercept itself, so it gets the feature without the ones.
//| `lsq::infer` makes the table, and `lsq::diagnose` looks at each row.
void print_library(const Dataset& data, double confidence) {
  const Matrix X = Matrix::from_columns({Vector(data.X.column(1))});
  const Model model = lsq::fit(X, data.y);
  const Inference inference = infer(model, X, data.y, {.confidence = confidence});
  const Diagnostics rows = diagnose(model, inference, X);

  //| Some of these numbers can be undefined. With two rows, say, there is no $s$.
  //|
  //| > **C++.** Such a number is a `std::optional`, like Rust's `Option`. `.value()` gives
  //| > what is inside, and throws if there is nothing.
  const Estimate slope = inference.coefficients[0].value();
  const std::size_t last = X.rows() - 1;
  heading("The library");
  print("slope {:.4f}, from {:.2f} to {:.2f}", slope.value, slope.low.value(),
        slope.high.value());
  print("the outlier has leverage {:.4f} and Cook's distance {:.4f}",
        rows.leverage[last], rows.cooks_distance[last]);
}

} // namespace lsq::chapter7
// NOLINTEND(bugprone-unchecked-optional-access)
