// What chapter 3 draws.
module;

#include <algorithm>
#include <cstddef>
#include <functional>
#include <numeric>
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

// 0, 1, 2, … for each entry of a history.
Vector epochs_of(std::span<const double> history) {
  Vector epochs(history.size());
  std::iota(epochs.begin(), epochs.end(), 0);
  return epochs;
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
  plot.line(first, second, {.colour = Colour::orange, .faint = true});
  plot.scatter(first, second, {.colour = Colour::orange});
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
  const auto panel = [](const std::string& name, const std::vector<double>& on_raw,
                        const std::vector<double>& on_scaled) {
    // A run that blows up leaves by the top, so that it does not flatten the other.
    const double top = 1000 * std::max(on_raw.front(), on_scaled.front());
    const double bottom = std::max(std::ranges::min(on_scaled) / 10, top * 1e-30);
    Plot plot({.title = "The " + name,
               .x_label = "epoch",
               .y_label = name,
               .log_y = true,
               .y_range = Range{bottom, top}});
    plot.line(epochs_of(on_raw), on_raw,
              {.label = "raw features", .colour = Colour::blue, .dashed = true});
    plot.line(epochs_of(on_scaled), on_scaled,
              {.label = "z-scores", .colour = Colour::orange});
    plot.note(0, on_raw.front(), "raw run starts");
    return plot;
  };
  return {panel("loss", raw.loss, scaled.loss),
          panel("gradient norm", raw.gradient_norm, scaled.gradient_norm)};
}

std::vector<Plot> gallery_figure(std::span<const Exhibit> gallery) {
  std::vector<Plot> panels;
  for (const auto& [name, run] : gallery) {
    Plot plot({.title = text("{}: η = {:g}", name, run.learning_rate),
               .x_label = "epoch",
               .y_label = "loss",
               .log_y = true,
               .x_range = Range{-2, 100},
               .y_range = Range{0.5, 2000}});
    plot.line(epochs_of(run.loss), run.loss, {.colour = Colour::orange});
    panels.push_back(plot);
  }
  return panels;
}

std::vector<Plot> zigzag_figure(const Matrix& X, const Vector& y, const Descent& run) {
  Vector slope(std::min<std::size_t>(run.path.size(), 41));
  for (std::size_t epoch = 0; epoch < slope.size(); ++epoch) {
    slope[epoch] = run.path[epoch][1];
  }
  Plot by_epoch({.title = "The slope overshoots at every step",
                 .x_label = "epoch",
                 .y_label = "slope w"});
  by_epoch.line(epochs_of(slope), slope, {.colour = Colour::orange, .markers = true});
  return {by_epoch, path_plot({.title = "The same run, from above",
                               .x_label = "intercept b",
                               .y_label = "slope w",
                               .x_range = Range{-0.1, 1.8},
                               .y_range = Range{-0.5, 5.5}},
                              X, y, run)};
}

} // namespace lsq::chapter3
