// What chapter 1 draws.
module;

#include <algorithm>
#include <cstddef>
#include <functional>
#include <numeric>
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
  return {low - 0.5, high + 1.5};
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
  const auto panel = [&](const std::string& title, std::size_t last, bool log_y) {
    const auto losses =
        each(history.first(last + 1), [](const Snapshot& s) { return s.loss; });
    std::vector<double> epochs(losses.size());
    std::iota(epochs.begin(), epochs.end(), 0);
    Plot plot({.title = title, .x_label = "epoch", .y_label = "loss", .log_y = log_y});
    plot.line(epochs, losses, {.label = "loss", .colour = Colour::orange});
    if (noise > 0) {
      plot.horizontal(noise_floor(noise),
                      {.label = "noise floor", .colour = Colour::grey, .dashed = true});
    }
    return plot;
  };
  const std::size_t last = history.size() - 1;
  return {panel("The whole run", last, false),
          panel("The start, on a logarithmic axis", std::min<std::size_t>(last, 400),
                true)};
}

Plot path_figure(std::span<const Point> points, std::span<const Snapshot> history) {
  const auto w = each(history, [](const Snapshot& s) { return s.line.w; });
  const auto b = each(history, [](const Snapshot& s) { return s.line.b; });
  // A run that blows up leaves the frame, which stays on the bowl.
  const bool grew = history.back().loss > history.front().loss;
  const Range w_range = grew ? Range{-9, 15} : around(w, truth.w);
  const Range b_range = grew ? Range{-4, 8} : around(b, truth.b);
  Plot plot({.title = "The walk down the bowl",
             .x_label = "slope w",
             .y_label = "intercept b",
             .x_range = w_range,
             .y_range = b_range,
             .equal_scale = true});
  plot.contours([&](double w_, double b_) { return loss({.w = w_, .b = b_}, points); },
                w_range, b_range, {.label = "equal loss", .colour = Colour::grey});
  plot.line(w, b, {.label = "descent", .colour = Colour::orange});
  const std::size_t marked = std::min<std::size_t>(history.size(), 41);
  plot.scatter(std::span(w).first(marked), std::span(b).first(marked),
               {.label = "the first steps", .colour = Colour::orange});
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
