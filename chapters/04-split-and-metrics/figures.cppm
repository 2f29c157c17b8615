// What chapter 4 draws.
module;

#include <cstddef>
#include <numeric>
#include <span>
#include <string>
#include <vector>

export module lsq.chapter4.figures;

import lsq.lesson;
import lsq.matrix;
import lsq.plot;
import lsq.regression;
import lsq.chapter4;

namespace lsq::chapter4 {

// The test rows, a prediction across x from 0 to 10, and each row's miss.
Plot misses_plot(const std::string& title, const Dataset& test, const Vector& y_hat,
                 const Vector& at_ends) {
  const std::span<const double> x = test.X.column(0);
  Plot plot({.title = text("{}: MSE {:.2f}", title, mean_squared_error(test.y, y_hat)),
             .x_label = "x",
             .y_label = "y"});
  plot.segments(x, test.y, x, y_hat, {.colour = Colour::grey});
  plot.line(Vector{0, 10}, at_ends, {.colour = Colour::ink});
  plot.scatter(x, test.y, {.colour = Colour::orange});
  return plot;
}

} // namespace lsq::chapter4

export namespace lsq::chapter4 {

Plot split_figure(const Split& split, const Pipeline& pipeline) {
  Plot plot({.title = "Learn from some rows, and be judged on the others",
             .x_label = "x",
             .y_label = "y"});
  plot.scatter(split.train.X.column(0), split.train.y,
               {.label = "training rows", .colour = Colour::blue, .faint = true});
  plot.scatter(split.test.X.column(0), split.test.y,
               {.label = "test rows", .colour = Colour::orange});
  plot.line(Vector{0, 10}, predict(pipeline, Matrix{{0}, {10}}),
            {.label = "model", .colour = Colour::ink});
  return plot;
}

std::vector<Plot> r_squared_figure(const Dataset& test, const Pipeline& pipeline) {
  const double y_bar = mean(test.y);
  return {misses_plot("The mean", test, Vector(test.y.size(), y_bar), {y_bar, y_bar}),
          misses_plot("The model", test, predict(pipeline, test.X),
                      predict(pipeline, Matrix{{0}, {10}}))};
}

Plot spread_figure(const Trials& ours, const Trials& halves, double test_fraction) {
  Plot plot({.title = "One dot for each shuffle of the same data",
             .x_label = "slope learned",
             .y_label = "test MSE"});
  plot.scatter(ours.slope, ours.test_mse,
               {.label = text("{:.0f}% held out", 100 * test_fraction),
                .colour = Colour::blue,
                .faint = true});
  plot.scatter(halves.slope, halves.test_mse,
               {.label = "50% held out", .colour = Colour::orange, .faint = true});
  return plot;
}

Plot rates_figure(std::span<const Descent> runs) {
  Plot plot({.title = "Five learning rates, in their first 200 epochs",
             .x_label = "epoch",
             .y_label = "training loss",
             .log_y = true,
             .x_range = Range{0, 200},
             .y_range = Range{runs[0].loss[0] / 300, runs[0].loss[0] * 10}});
  for (const Descent& run : runs) {
    Vector epochs(run.loss.size());
    std::iota(epochs.begin(), epochs.end(), 0);
    plot.line(epochs, run.loss,
              {.label = text("η = {}", run.learning_rate),
               .dashed = run.stop == Stop::diverged});
  }
  return plot;
}

Plot starts_figure(std::span<const Descent> runs, const Dataset& train) {
  Plot plot({.title = "Five starts, one valley",
             .x_label = "intercept b",
             .y_label = "slope w"});
  for (const Descent& run : runs) {
    Vector b(run.path.size());
    Vector w(run.path.size());
    for (std::size_t epoch = 0; epoch < run.path.size(); ++epoch) {
      b[epoch] = run.path[epoch][0];
      w[epoch] = run.path[epoch][1];
    }
    plot.line(b, w);
    plot.note(b[0], w[0], "start");
  }
  const Model best = fit(train.X, train.y);
  plot.note(best.intercept(), best.coefficients()[0], "best");
  return plot;
}

} // namespace lsq::chapter4
