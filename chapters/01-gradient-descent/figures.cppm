// What chapter 1 draws.
module;

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

export module lsq.chapter1.figures;

import lsq.plot;
import lsq.chapter1;

namespace lsq::chapter1 {

// One number from each item of a list.
template <typename Item, typename Pick>
std::vector<double> each(std::span<const Item> items, Pick pick) {
  std::vector<double> values;
  values.reserve(items.size());
  for (const Item& item : items) {
    values.push_back(pick(item));
  }
  return values;
}

std::string after(std::size_t epochs) {
  return "after " + std::to_string(epochs) + (epochs == 1 ? " epoch" : " epochs");
}

// A range that holds the values and the truth, with a margin.
Range around(const std::vector<double>& values, double true_value) {
  const double low = std::min(std::ranges::min(values), true_value);
  const double high = std::max(std::ranges::max(values), true_value);
  return {low - (high - low) / 4, high + (high - low) / 2};
}

} // namespace lsq::chapter1

export namespace lsq::chapter1 {

Plot fit_figure(std::span<const Point> points, std::span<const Snapshot> history) {
  Plot plot({.title = "The line finds the data", .x_label = "x", .y_label = "y"});
  plot.scatter(each(points, [](Point p) { return p.x; }),
               each(points, [](Point p) { return p.y; }),
               {.label = "samples", .colour = Colour::blue});
  const auto draw = [&](std::size_t epoch, const Style& style) {
    plot.curve([&](double x) { return predict(history[epoch].line, x); }, {-5, 5},
               style);
  };
  const std::size_t last = history.size() - 1;
  draw(0, {.label = "start", .colour = Colour::grey, .dashed = true});
  if (last > 10) {
    draw(10, {.label = after(10), .colour = Colour::green, .dashed = true});
  }
  draw(last, {.label = after(last), .colour = Colour::orange});
  return plot;
}

std::vector<Plot> loss_figure(std::span<const Snapshot> history, double noise) {
  std::vector<double> epochs;
  std::vector<double> losses;
  for (std::size_t epoch = 1; epoch < history.size(); ++epoch) {
    epochs.push_back(static_cast<double>(epoch));
    losses.push_back(history[epoch].loss);
  }
  Plot plain({.title = "On plain axes", .x_label = "epoch", .y_label = "loss"});
  Plot logarithmic({.title = "On logarithmic axes",
                    .x_label = "epoch",
                    .y_label = "loss",
                    .log_x = true,
                    .log_y = true});
  std::vector<Plot> panels{plain, logarithmic};
  for (Plot& panel : panels) {
    panel.line(epochs, losses, {.label = "loss", .colour = Colour::orange});
    if (noise > 0) {
      panel.horizontal(
          noise_floor(noise),
          {.label = "noise floor", .colour = Colour::grey, .dashed = true});
    }
  }
  return panels;
}

Plot path_figure(std::span<const Point> points, std::span<const Snapshot> history) {
  const auto w = each(history, [](const Snapshot& s) { return s.line.w; });
  const auto b = each(history, [](const Snapshot& s) { return s.line.b; });
  // A run that blows up leaves the frame, which stays on the bowl.
  const bool grew = history.back().loss > history.front().loss;
  const Range w_range = grew ? Range{-6, 12} : around(w, truth.w);
  const Range b_range = grew ? Range{-3, 7} : around(b, truth.b);
  Plot plot({.title = "The walk down the bowl",
             .x_label = "slope w",
             .y_label = "intercept b",
             .x_range = w_range,
             .y_range = b_range});
  plot.contours([&](double w_, double b_) { return loss({.w = w_, .b = b_}, points); },
                w_range, b_range, {.label = "equal loss", .colour = Colour::grey});
  plot.line(w, b, {.label = "descent", .colour = Colour::orange, .markers = true});
  plot.note(w.front(), b.front(), "start");
  if (!grew) {
    if (history.size() > 200) {
      plot.note(w[40], b[40], after(40));
    }
    plot.note(w.back(), b.back(), after(history.size() - 1));
  }
  return plot;
}

Plot residual_figure(std::span<const Point> points, Line line) {
  Plot plot({.title = "What the line leaves unexplained",
             .x_label = "x",
             .y_label = "residual y − ŷ"});
  plot.scatter(each(points, [](Point p) { return p.x; }),
               each(points, [&](Point p) { return p.y - predict(line, p.x); }),
               {.colour = Colour::blue});
  plot.horizontal(0, {.colour = Colour::orange});
  return plot;
}

} // namespace lsq::chapter1
