// What chapter 5 draws. Orange is wrong and blue is right.
module;

#include <cstddef>
#include <functional>
#include <numeric>
#include <span>
#include <string>
#include <vector>

export module lsq.chapter5.figures;

import lsq.matrix;
import lsq.plot;
import lsq.regression;
import lsq.chapter5;

namespace lsq::chapter5 {

// 1, 2, … count.
Vector counting(std::size_t count) {
  Vector numbers(count);
  std::iota(numbers.begin(), numbers.end(), 1);
  return numbers;
}

void draw_model(Plot& plot, const Model& model, const Style& style) {
  plot.curve([&](double x) { return model.predict(Matrix{{x}})[0]; }, {0, 10}, style);
}

Plot split_plot(const std::string& title, const Split& split, Colour colour) {
  Plot plot({.title = title, .x_label = "x", .y_label = "y"});
  plot.scatter(split.train.X.column(0), split.train.y,
               {.label = "training", .colour = Colour::grey, .faint = true});
  plot.scatter(split.test.X.column(0), split.test.y,
               {.label = "test", .colour = colour});
  draw_model(plot, fit(split.train.X, split.train.y), {.colour = Colour::ink});
  return plot;
}

Plot trials_plot(const Axes& axes, const Repeats& results, const std::string& wrong,
                 const std::string& right) {
  const Vector trial = counting(results.wrong.size());
  Plot plot(axes);
  plot.scatter(trial, results.wrong, {.label = wrong, .colour = Colour::orange});
  plot.scatter(trial, results.right, {.label = right, .colour = Colour::blue});
  return plot;
}

} // namespace lsq::chapter5

export namespace lsq::chapter5 {

std::vector<Plot> order_figure(const Split& sorted, const Split& shuffled) {
  return {split_plot("Wrong: sorted, then split", sorted, Colour::orange),
          split_plot("Right: shuffled, then split", shuffled, Colour::blue)};
}

std::vector<Plot> scaler_figure(const Predictions& predictions) {
  const Vector& y = predictions.fresh.y;
  const auto beside_kept = [&](const std::string& mistake, const Vector& y_hat) {
    Plot plot({.title = "The scaler " + mistake,
               .x_label = "actual y",
               .y_label = "predicted y"});
    plot.line(y, y, {.label = "perfect", .colour = Colour::grey, .faint = true});
    plot.scatter(y, y_hat, {.label = mistake, .colour = Colour::orange});
    plot.scatter(y, predictions.kept, {.label = "kept", .colour = Colour::blue});
    return plot;
  };
  return {beside_kept("forgotten", predictions.forgotten),
          beside_kept("refitted", predictions.refitted)};
}

Plot leakage_figure(const Repeats& selection) {
  Plot plot = trials_plot(
      {.title = "Predicting pure noise", .x_label = "trial", .y_label = "test R²"},
      selection, "chosen on all rows", "chosen on training rows");
  plot.horizontal(0, {.colour = Colour::ink});
  return plot;
}

Plot digits_figure(const Accuracy& table) {
  Plot plot({.title = "Correct digits as two features become twins",
             .x_label = "condition number of X",
             .y_label = "correct digits",
             .log_x = true});
  for (std::size_t k = 0; k < solver_names.size(); ++k) {
    plot.line(table.condition, table.digits.column(k),
              {.label = solver_names.at(k), .dashed = k < 3, .markers = true});
  }
  return plot;
}

Plot overfitting_figure(const Overfit& result) {
  const Vector features = counting(result.train_rmse.size());
  Plot plot({.title = "One real feature, and more and more noise",
             .x_label = "features in the model",
             .y_label = "RMSE"});
  plot.line(features, result.train_rmse,
            {.label = "40 training rows", .colour = Colour::green, .markers = true});
  plot.line(features, result.test_rmse,
            {.label = "test rows", .colour = Colour::purple, .markers = true});
  plot.horizontal(1.5, {.label = "the noise", .colour = Colour::grey, .dashed = true});
  return plot;
}

Plot collinear_figure(const Repeats& weights) {
  return trials_plot({.title = "The true weight is 2.5 in every trial",
                      .x_label = "trial",
                      .y_label = "weight found"},
                     weights, "with its twin", "alone");
}

std::vector<Plot> outlier_figure(const TwoFits& fits) {
  const auto draw = [&](const Axes& axes) {
    Plot plot(axes);
    plot.scatter(fits.data.X.column(0), fits.data.y, {.colour = Colour::grey});
    draw_model(plot, fits.wrong,
               {.label = "with the typo", .colour = Colour::orange, .dashed = true});
    draw_model(plot, fits.right, {.label = "corrected", .colour = Colour::blue});
    return plot;
  };
  return {draw({.title = "One wild point", .x_label = "x", .y_label = "y"}),
          draw({.title = "The other 99, from closer",
                .x_label = "x",
                .y_label = "y",
                .y_range = Range{-5, 40}})};
}

std::vector<Plot> curve_figure(const TwoFits& fits) {
  const auto& [X, y] = fits.data;
  const std::span<const double> x = X.column(0);
  Plot lines({.title = "The fits", .x_label = "x", .y_label = "y"});
  lines.scatter(x, y, {.colour = Colour::grey, .faint = true});
  draw_model(lines, fits.wrong,
             {.label = "straight", .colour = Colour::orange, .dashed = true});
  draw_model(lines, fits.right, {.label = "with x²", .colour = Colour::blue});
  Plot residuals({.title = "Their residuals", .x_label = "x", .y_label = "residual"});
  residuals.scatter(x, y - fits.wrong.predict(X),
                    {.label = "straight", .colour = Colour::orange});
  residuals.scatter(x, y - fits.right.predict(X),
                    {.label = "with x²", .colour = Colour::blue});
  residuals.horizontal(0, {.colour = Colour::ink});
  return {lines, residuals};
}

} // namespace lsq::chapter5
