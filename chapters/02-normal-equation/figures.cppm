// What chapter 2 draws.
module;

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

export module lsq.chapter2.figures;

import lsq.matrix;
import lsq.plot;
import lsq.chapter2;

export namespace lsq::chapter2 {

Plot fit_figure(const Samples& data, const Vector& theta, double slope_only) {
  Plot plot(
      {.title = "With and without the column of ones", .x_label = "x", .y_label = "y"});
  plot.scatter(data.x, data.y, {.label = "samples", .colour = Colour::blue});
  plot.curve([&](double x) { return theta[0] + theta[1] * x; }, {0, 10},
             {.label = "with ones", .colour = Colour::orange});
  plot.curve([&](double x) { return slope_only * x; }, {0, 10},
             {.label = "without", .colour = Colour::green, .dashed = true});
  return plot;
}

// A problem small enough to draw whole: two samples and one column.
Plot projection_figure() {
  const Vector column{2, 1};
  const Vector y{2, 3.5};
  const Matrix X = Matrix::from_columns({column});
  const Vector y_hat = X * normal_equation(X, y);
  Plot plot({.title = "The nearest prediction",
             .x_label = "value for sample 1",
             .y_label = "value for sample 2",
             .x_range = Range{0, 5.5},
             .y_range = Range{0, 4},
             .equal_scale = true});
  plot.curve([&](double first) { return first * column[1] / column[0]; }, {0, 5.5},
             {.label = "every Xθ", .colour = Colour::blue});
  plot.line(Vector{y[0], y_hat[0]}, Vector{y[1], y_hat[1]},
            {.label = "residual r", .colour = Colour::orange});
  plot.note(y[0], y[1], "target y");
  plot.note(y_hat[0], y_hat[1], "best Xθ");
  plot.note(column[0], column[1], "the column");
  return plot;
}

std::vector<Plot> descent_figure(const Matrix& X, const Vector& y,
                                 std::span<const Vector> path, const Vector& exact) {
  Vector epoch(path.size());
  Vector losses(path.size());
  Vector distance(path.size());
  for (std::size_t k = 0; k < path.size(); ++k) {
    epoch[k] = static_cast<double>(k);
    losses[k] = loss(X, y, path[k]);
    distance[k] = norm(path[k] - exact);
  }
  Plot left(
      {.title = "The loss", .x_label = "epoch", .y_label = "loss", .log_y = true});
  left.line(epoch, losses, {.label = "descent", .colour = Colour::orange});
  left.horizontal(loss(X, y, exact),
                  {.label = "exact fit", .colour = Colour::grey, .dashed = true});
  Plot right({.title = "The distance from the exact θ",
              .x_label = "epoch",
              .y_label = "distance",
              .log_y = true});
  right.line(epoch, distance, {.label = "descent", .colour = Colour::orange});
  return {left, right};
}

} // namespace lsq::chapter2
