// Runs each pitfall of chapter 5, and prints the wrong and the right version together.
module;

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

export module lsq.chapter5.report;

import lsq.lesson;
import lsq.matrix;
import lsq.regression;
import lsq.rng;
import lsq.chapter5;
import lsq.chapter5.figures;

export namespace lsq::chapter5 {

// What an experiment starts from: chapter 4's data and split, and the stream after them.
struct Bench {
  Bench(Lesson& chapter, std::size_t seed, std::size_t repeats)
      : lesson(chapter), trials(repeats), random(seed), data(noisy_line(100, random)),
        split(shuffle_and_split(data.X, data.y, 0.2, random)) {}

  Lesson& lesson;
  std::size_t trials;
  NumpyRandom random;
  Dataset data;
  Split split;
};

struct Pitfall {
  std::string name;
  void (*run)(Bench&);
};

} // namespace lsq::chapter5

namespace lsq::chapter5 {

void wrong(std::string_view how, std::string_view measure, double value) {
  print("wrong  {:36} {} {:.4f}", how, measure, value);
}

void right(std::string_view how, std::string_view measure, double value) {
  print("right  {:36} {} {:.4f}", how, measure, value);
}

void run_shapes(Bench& bench) {
  heading("Shapes");
  print("refused: {}", mismatched_shapes(bench.data));
  const Damage damage = broadcast_mse(bench.data);
  wrong("every prediction, every target", "MSE", damage.wrong);
  right("each prediction, its own target", "MSE", damage.right);
}

void run_order(Bench& bench) {
  heading("Order");
  const Split sorted = split_sorted(bench.data);
  wrong("sorted, then split", "test R²", test_r_squared(sorted));
  right("shuffled, then split", "test R²", test_r_squared(bench.split));
  bench.lesson.save("order", order_figure(sorted, bench.split));
}

void run_missing(Bench& bench) {
  heading("Missing values");
  const Gaps gaps = missing_values(bench.data);
  print("refused: {}", gaps.message);
  wrong("one step of descent", "slope", std::abs(gaps.unchecked));
  wrong("gaps filled with 0", "slope", gaps.slope.wrong);
  right("incomplete rows dropped", "slope", gaps.slope.right);
}

void run_scaler(Bench& bench) {
  heading("Scaler");
  const Predictions predictions = scaler_mistakes(bench.split);
  const Vector& y = predictions.fresh.y;
  wrong("scaler forgotten", "RMSE", rmse(y, predictions.forgotten));
  wrong("scaler refitted", "RMSE", rmse(y, predictions.refitted));
  right("scaler kept", "RMSE", rmse(y, predictions.kept));
  bench.lesson.save("scaler", scaler_figure(predictions));
}

void run_leakage(Bench& bench) {
  heading("Leakage by scaling");
  const Damage scaling = leak_by_scaling(bench.data, bench.split);
  print("wrong  {:36} test MSE {:.13f}", "scaled on all rows", scaling.wrong);
  print("right  {:36} test MSE {:.13f}", "scaled on training rows", scaling.right);
  heading("Leakage by selection");
  const Repeats selection = repeat(leak_by_selection, bench.trials, bench.random);
  wrong("chosen on all rows", "median test R²", median(selection.wrong));
  right("chosen on training rows", "median test R²", median(selection.right));
  bench.lesson.save("leakage", leakage_figure(selection));
}

void run_digits(Bench& bench) {
  heading("Correct digits");
  const Accuracy table = digits_as_twins_close(bench.random);
  std::string line = "condition";
  for (const char* name : solver_names) {
    line += text("{:>10}", name);
  }
  print("{}", line);
  for (std::size_t row = 0; row < table.digits.rows(); ++row) {
    line = text("{:9.0e}", table.condition[row]);
    for (const double digits : table.digits.row(row)) {
      line += text("{:10.1f}", digits);
    }
    print("{}", line);
  }
  bench.lesson.save("digits", digits_figure(table));
}

void run_wide(Bench& bench) {
  heading("More features than rows");
  const Underdetermined result = more_features_than_rows(bench.random);
  print("refused: {}", result.message);
  wrong("pseudo-inverse", "training RMSE", result.train_rmse);
  wrong("pseudo-inverse", "test RMSE", result.test_rmse.wrong);
  right("lasso on 60 features", "test RMSE", result.test_rmse.right);
}

void run_memory(Bench& bench) {
  heading("Memory");
  const Memory memory = two_bracketings(20, 2000, bench.random);
  print("With 20 rows and 2000 features:");
  print("wrong  {:36} {:.0f} bytes", "form the square first", memory.bytes.wrong);
  print("right  {:36} {:.0f} bytes", "form the column first", memory.bytes.right);
  print("The results differ by {:.0e} of their size.", memory.difference);
  const Matrix X(20, 100'000);
  print("refused: {}", refusal([&] { return transpose(X) * X; }));
}

void run_overfitting(Bench& bench) {
  heading("Overfitting");
  const Overfit result = add_noise_features(bench.random);
  print("features  training RMSE  test RMSE");
  for (const std::size_t p : {1U, 10U, 20U, 30U, 36U}) {
    print("{:8} {:14.4f} {:10.4f}", p, result.train_rmse[p - 1],
          result.test_rmse[p - 1]);
  }
  wrong("all 36 features", "test RMSE", result.test_rmse[35]);
  right("only the real one", "test RMSE", result.test_rmse[0]);
  print("       {:36} test RMSE {:.4f}", "all 36, with ridge", result.ridge_rmse);
  print("       {:36} test RMSE {:.4f}", "all 36, with lasso", result.lasso_rmse);
  bench.lesson.save("overfitting", overfitting_figure(result));
}

void run_collinear(Bench& bench) {
  heading("Collinear features");
  const Repeats weights = repeat(weight_beside_twin, bench.trials, bench.random);
  print("wrong  {:36} weight from {:.2f} to {:.2f}", "with its twin",
        std::ranges::min(weights.wrong), std::ranges::max(weights.wrong));
  print("right  {:36} weight from {:.2f} to {:.2f}", "alone",
        std::ranges::min(weights.right), std::ranges::max(weights.right));
  bench.lesson.save("collinear", collinear_figure(weights));
}

void run_outlier(Bench& bench) {
  heading("Outlier");
  const TwoFits fits = one_typo(bench.data);
  wrong("one typo in 100 rows", "slope", fits.wrong.coefficients()[0]);
  right("typo corrected", "slope", fits.right.coefficients()[0]);
  bench.lesson.save("outlier", outlier_figure(fits));
}

void run_curve(Bench& bench) {
  heading("Curve");
  const TwoFits fits = bent_line(bench.data);
  const auto& [X, y] = fits.data;
  wrong("straight line", "RMSE", rmse(y, fits.wrong.predict(X)));
  right("with x² too", "RMSE", rmse(y, fits.right.predict(X)));
  print("The straight line still has an R² of {:.4f}.",
        r_squared(y, fits.wrong.predict(X)).value_or(0));
  bench.lesson.save("curve", curve_figure(fits));
}

void run_unchecked(Bench& bench) {
  heading("Unchecked");
  const auto [unfinished, finished] = two_answers(bench.data);
  print("wrong  {:20} intercept {:.12f}  slope {:.12f}", "1000 epochs", unfinished[0],
        unfinished[1]);
  print("right  {:20} intercept {:.12f}  slope {:.12f}", "lsq::fit", finished[0],
        finished[1]);
}

} // namespace lsq::chapter5

export namespace lsq::chapter5 {

std::vector<Pitfall> pitfalls() {
  return {{"shapes", run_shapes},
          {"order", run_order},
          {"missing", run_missing},
          {"scaler", run_scaler},
          {"leakage", run_leakage},
          {"digits", run_digits},
          {"wide", run_wide},
          {"memory", run_memory},
          {"overfitting", run_overfitting},
          {"collinear", run_collinear},
          {"outlier", run_outlier},
          {"curve", run_curve},
          {"unchecked", run_unchecked}};
}

} // namespace lsq::chapter5
