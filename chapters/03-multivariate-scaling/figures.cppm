// What chapter 3 draws.
module;

#include <cstddef>
#include <span>
#include <string>
#include <vector>

export module lsq.chapter3.figures;

import lsq.lesson;
import lsq.matrix;
import lsq.plot;
import lsq.regression;
import lsq.chapter3;
import lsq.chapter3.gallery;

export namespace lsq::chapter3 {

// One number for each epoch, on a logarithmic axis.
Plot history_plot(const std::string& title, const std::string& label,
                  std::span<const double> history) {
  Vector epoch(history.size());
  for (std::size_t k = 0; k < history.size(); ++k) {
    epoch[k] = static_cast<double>(k);
  }
  Plot plot({.title = title, .x_label = "epoch", .y_label = label, .log_y = true});
  plot.line(epoch, history, {.colour = Colour::orange, .markers = history.size() < 10});
  return plot;
}

// The contours of a loss with two parameters, and a descent across them.
Plot path_plot(const Axes& axes, const Matrix& X, const Vector& y, const Descent& run) {
  // The loss is a quadratic, so two small products replace a pass over the rows.
  const Vector exact = solve_by_qr(X, y);
  const Matrix H = transpose(X) * X;
  const auto height = [&](double first, double second) {
    const double u = first - exact[0];
    const double v = second - exact[1];
    return H(0, 0) * u * u + 2 * H(0, 1) * u * v + H(1, 1) * v * v;
  };
  Vector first(run.path.size());
  Vector second(run.path.size());
  for (std::size_t k = 0; k < run.path.size(); ++k) {
    first[k] = run.path[k][0];
    second[k] = run.path[k][1];
  }
  Plot plot(axes);
  plot.contours(height, axes.x_range.value_or(Range{0, 1}),
                axes.y_range.value_or(Range{0, 1}), {.colour = Colour::grey});
  plot.line(first, second, {.colour = Colour::orange, .markers = true});
  plot.note(exact[0], exact[1], "best");
  return plot;
}

// The bowl over the two slopes, each feature divided by its unit. Subtracting the means
// takes the intercept out of the picture.
Plot bowl_plot(const std::string& title, const Dataset& data, double age_unit,
               double income_unit) {
  const Matrix X = z_scores(data.X, {{mean(data.X.column(0)), age_unit},
                                     {mean(data.X.column(1)), income_unit}});
  const Vector y = data.y - Vector(data.y.size(), mean(data.y));
  const Vector exact = solve_by_qr(X, y);
  const double reach = 1.25 * largest_magnitude(exact);
  return path_plot({.title = title,
                    .x_label = "weight of age",
                    .y_label = "weight of income",
                    .x_range = Range{exact[0] - reach, exact[0] + reach},
                    .y_range = Range{exact[1] - reach, exact[1] + reach},
                    .equal_scale = true},
                   X, y, descend(X, y, {.epochs = 20, .keep_path = true}));
}

std::vector<Plot> bowls_figure(const Dataset& data) {
  return {bowl_plot("Income in yuan", data, 1, 1),
          bowl_plot("Income in 10,000 yuan", data, 1, 10'000),
          bowl_plot("Both as z-scores", data, measure(data.X.column(0)).sigma,
                    measure(data.X.column(1)).sigma)};
}

std::vector<Plot> training_figure(const Descent& raw, const Descent& scaled) {
  return {history_plot("Raw features: loss", "loss", raw.loss),
          history_plot("Z-scores: loss", "loss", scaled.loss),
          history_plot("Raw features: gradient", "gradient norm", raw.gradient_norm),
          history_plot("Z-scores: gradient", "gradient norm", scaled.gradient_norm)};
}

std::vector<Plot> gallery_figure(std::span<const Exhibit> gallery) {
  std::vector<Plot> panels;
  for (const auto& [name, run] : gallery) {
    panels.push_back(
        history_plot(text("{}: η = {:g}", name, run.learning_rate), "loss", run.loss));
  }
  return panels;
}

Plot zigzag_figure(const Matrix& X, const Vector& y, const Descent& run) {
  return path_plot({.title = "The parameters zigzag, and the loss still falls",
                    .x_label = "intercept b",
                    .y_label = "slope w",
                    .x_range = Range{-0.2, 2},
                    .y_range = Range{-0.5, 5.5}},
                   X, y, run);
}

} // namespace lsq::chapter3
