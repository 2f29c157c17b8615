// What chapter 4 prints.
module;

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>

export module lsq.chapter4.report;

import lsq.lesson;
import lsq.matrix;
import lsq.regression;
import lsq.chapter4;

namespace lsq::chapter4 {

void print_score_row(std::string_view name, const Vector& y, const Vector& y_hat) {
  const std::optional<double> r2 = r2_score(y, y_hat);
  print("{:26}{:9.4f}{:9.4f}{:9.4f}{:>10}", name, mean_squared_error(y, y_hat),
        root_mean_squared_error(y, y_hat), mean_absolute_error(y, y_hat),
        r2 ? text("{:.4f}", *r2) : "undefined");
}

double test_mse(const Split& split, const Descent& run) {
  return mean_squared_error(split.test.y, with_ones(split.test.X) * run.theta);
}

} // namespace lsq::chapter4

export namespace lsq::chapter4 {

void print_scores(const Split& split, const Pipeline& pipeline) {
  const auto& [train, test] = split;
  heading("Scores");
  const Vector theta = pipeline.scaler.to_original_units(pipeline.theta);
  print("{} training rows, {} test rows", train.y.size(), test.y.size());
  print("learned: intercept {:.4f}  slope {:.4f}\n", theta[0], theta[1]);
  print("{:26}{:>9}{:>9}{:>9}{:>10}", "", "MSE", "RMSE", "MAE", "R²");
  print_score_row("model, on training rows", train.y, predict(pipeline, train.X));
  print_score_row("model, on test rows", test.y, predict(pipeline, test.X));
  print_score_row("always the training mean", test.y,
                  Vector(test.y.size(), mean(train.y)));
  print_score_row("model without its scaler", test.y,
                  with_ones(test.X) * pipeline.theta);
}

void print_spread(const Trials& ours, const Trials& halves, double test_fraction) {
  heading("Many splits");
  print("Over {} shuffles of the same rows:", ours.slope.size());
  print("held out   test MSE: mean  deviation  lowest  highest   slope: deviation");
  const auto print_row = [](double fraction, const Trials& trials) {
    const Vector& scores = trials.test_mse;
    print("{:7.0f}% {:16.3f} {:10.3f} {:7.3f} {:8.3f} {:18.4f}", 100 * fraction,
          mean(scores), standard_deviation(scores), std::ranges::min(scores),
          std::ranges::max(scores), standard_deviation(trials.slope));
  };
  print_row(test_fraction, ours);
  print_row(0.5, halves);
}

void print_plain_descent(const Split& split, const Descent& run) {
  heading("Plain descent");
  print("Descent {} at epoch {}.", describe(run.stop), run.epochs);
  print("plain: intercept {:.8f}  slope {:.8f}  test MSE {:.8f}", run.theta[0],
        run.theta[1], test_mse(split, run));
  print("On these rows the learning rate must stay under {:.4f}.",
        learning_rate_limit(with_ones(split.train.X)));
}

void print_rates(const Split& split, std::span<const Descent> runs) {
  heading("Learning rates");
  print(" rate   intercept      slope  training loss    test MSE");
  for (const Descent& run : runs) {
    if (run.stop == Stop::diverged) {
      print("{:5}   diverged at epoch {}", run.learning_rate, run.epochs);
    } else {
      print("{:5} {:11.4f} {:10.4f} {:14.4f} {:11.4f}", run.learning_rate, run.theta[0],
            run.theta[1], run.loss.back(), test_mse(split, run));
    }
  }
}

void print_starts(std::span<const Descent> runs) {
  heading("Random starts");
  for (const Descent& run : runs) {
    print("from b {:7.3f}  w {:7.3f}   to b {:7.4f}  w {:7.4f}", run.path[0][0],
          run.path[0][1], run.theta[0], run.theta[1]);
  }
}

} // namespace lsq::chapter4
