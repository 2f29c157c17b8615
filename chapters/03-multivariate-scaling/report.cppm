// What chapter 3 prints.
module;

#include <cstddef>
#include <span>
#include <string_view>

export module lsq.chapter3.report;

import lsq.lesson;
import lsq.matrix;
import lsq.regression;
import lsq.chapter3;
import lsq.chapter3.gallery;

export namespace lsq::chapter3 {

void print_run(std::string_view title, const Matrix& X, const Descent& run) {
  heading(title);
  print("Descent {} at epoch {}.", describe(run.stop), run.epochs);
  print("loss           {:.2e} at first, {:.2e} at last", run.loss.front(),
        run.loss.back());
  print("gradient norm  {:.2e} at first, {:.2e} at last", run.gradient_norm.front(),
        run.gradient_norm.back());
  print("The learning rate is {}, and must stay under {:.3g}.", run.learning_rate,
        rate_limit(X));
}

// Each bowl gets the learning rate 1 / λmax, which is half of its own limit.
void print_bowls(const Matrix& X, const Matrix& Z, const Vector& y,
                 std::size_t epochs) {
  const auto descend_safely = [&](const Matrix& A) {
    return descend(A, y, {.learning_rate = rate_limit(A) / 2, .epochs = epochs});
  };
  const Descent raw = descend_safely(X);
  const Descent scaled = descend_safely(Z);
  heading("Two bowls");
  print("                                 raw    z-scores");
  print("sharpest curvature {:17.3g} {:11.3g}", curvature(X, 0), curvature(Z, 0));
  print("flattest curvature {:17.3g} {:11.3g}", curvature(X, 2), curvature(Z, 2));
  print("condition number   {:17.3g} {:11.3g}", bowl_condition(X), bowl_condition(Z));
  print("half the limit     {:17.3g} {:11.3g}", raw.learning_rate,
        scaled.learning_rate);
  print("epochs at that rate{:17} {:11}", raw.epochs, scaled.epochs);
  print("outcome            {:>17} {:>11}", describe(raw.stop), describe(scaled.stop));

  heading("A stalled run");
  print("stalled, on raw features: b {:.4f}  age {:.4f}  income {:.6f}", raw.theta[0],
        raw.theta[1], raw.theta[2]);
  print("gradient under a ten-thousandth of its first size: {}",
        is_level(X, y, raw.theta, 1e-4) ? "yes" : "no");
}

void print_real_units(const Matrix& X, const Vector& y, const Descent& scaled,
                      const Vector& converted) {
  heading("Coefficients");
  const auto print_row = [](std::string_view name, const Vector& theta) {
    print("{:22}{:12.2f}{:12.2f}{:14.6f}", name, theta[0], theta[1], theta[2]);
  };
  print("{:22}{:>12}{:>12}{:>14}", "", "intercept", "age", "income");
  print_row("descent on z-scores", scaled.theta);
  print_row("back in real units", converted);
  print_row("exact, on raw features", solve_by_qr(X, y));
  if (scaled.stop != Stop::converged) {
    print("Descent {}, so its two rows are not the answer.", describe(scaled.stop));
  }
}

void print_gallery(const Matrix& X, const Vector& y, std::span<const Exhibit> gallery) {
  heading("Gallery");
  print("λmax {:.4f}, λmin {:.4f}, so the limit is {:.4f}", curvature(X, 0),
        curvature(X, 1), rate_limit(X));
  print("curve              rate  epochs   rises   last loss");
  for (const auto& [name, run] : gallery) {
    std::size_t rises = 0;
    for (std::size_t epoch = 1; epoch <= run.epochs; ++epoch) {
      rises += run.loss[epoch] > run.loss[epoch - 1] ? 1 : 0;
    }
    print("{:14} {:8.4f} {:7} {:7} {:11.6g}", name, run.learning_rate, run.epochs,
          rises, run.loss.back());
  }
  const Descent& healthy = gallery[0].run;
  print(
      "forecast for the healthy run: {:.6g}",
      forecast_loss(X, y, healthy.learning_rate, static_cast<double>(healthy.epochs)));
}

} // namespace lsq::chapter3
