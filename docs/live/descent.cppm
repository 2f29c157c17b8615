// Chapter 1: the descent, paused just before a step.
module;

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

export module lsq.live:descent;

import lsq.plot;
import lsq.chapter1;
import :frame;
import :settings;

namespace lsq::live::descent {

using namespace chapter1;

constexpr double noise = 1;

const std::vector<Point>& samples() {
  static const std::vector<Point> points = make_data(200, noise, 42);
  return points;
}

Plot line_panel(Line now, Line next) {
  constexpr Range across{-5.3, 5.3};
  std::vector<double> x;
  std::vector<double> y;
  for (const Point& point : samples()) {
    x.push_back(point.x);
    y.push_back(point.y);
  }
  Plot plot({.title = "The line",
             .x_label = "x",
             .y_label = "y",
             .x_range = across,
             .y_range = Range{-20, 24}});
  plot.scatter(x, y, {.colour = Colour::blue, .faint = true});
  const auto add = [&](Line line, const Style& style) {
    plot.line(std::array{across.low, across.high},
              std::array{predict(line, across.low), predict(line, across.high)}, style);
  };
  add(now, {.label = "now", .colour = Colour::orange});
  add(next, {.label = "after the step", .colour = Colour::green, .dashed = true});
  plot.line(std::array{x.back(), x.back()},
            std::array{y.back(), predict(now, x.back())},
            {.label = "error", .colour = Colour::ink});
  return plot.note(x.back(), y.back(), "last sample");
}

Plot empty_bowl() {
  constexpr Range w_range{-1.5, 7.5};
  constexpr Range b_range{-1.5, 4};
  Plot plot({.title = "The path down the bowl",
             .x_label = "slope w",
             .y_label = "intercept b",
             .x_range = w_range,
             .y_range = b_range,
             .equal_scale = true});
  return plot.contours(
      [](double w, double b) { return loss({.w = w, .b = b}, samples()); }, w_range,
      b_range, {.colour = Colour::grey});
}

Plot path_panel(std::span<const Snapshot> history, Line next) {
  static const Plot bowl = empty_bowl();
  std::vector<double> w;
  std::vector<double> b;
  for (const Snapshot& snapshot : history) {
    w.push_back(snapshot.line.w);
    b.push_back(snapshot.line.b);
  }
  Plot plot = bowl;
  plot.line(w, b, {.label = "so far", .colour = Colour::orange});
  const std::size_t marked = std::min<std::size_t>(history.size(), 41);
  plot.scatter(std::span(w).first(marked), std::span(b).first(marked),
               {.colour = Colour::orange});
  plot.line(std::array{w.back(), next.w}, std::array{b.back(), next.b},
            {.label = "the next step", .colour = Colour::green});
  return plot.note(w.back(), b.back(), "now");
}

Plot loss_panel(std::span<const Snapshot> history) {
  const std::vector<double> epochs = counting(history.size());
  std::vector<double> losses;
  for (const Snapshot& snapshot : history) {
    losses.push_back(snapshot.loss);
  }
  Plot plot({.title = "The loss",
             .x_label = "epoch",
             .y_label = "loss",
             .log_y = true,
             .x_range = Range{0, std::max(20.0, 1.1 * epochs.back())},
             .y_range = Range{0.1, 1000}});
  plot.line(epochs, losses, {.label = "so far", .colour = Colour::orange});
  plot.horizontal(noise_floor(noise),
                  {.label = "noise floor", .colour = Colour::grey, .dashed = true});
  return plot.note(epochs.back(), losses.back(), shown(losses.back(), 3));
}

std::string state_of(std::span<const Snapshot> history, double eta) {
  if (has_blown_up(history)) {
    return "blown_up";
  }
  if (eta >= learning_rate_limit(samples())) {
    return "diverging";
  }
  const bool under_the_truth = history.back().loss <= loss(truth, samples());
  return under_the_truth ? "arrived" : "descending";
}

Frame draw(const Settings& settings) {
  const double eta = settings.number("eta", {1e-12, 1000});
  const std::vector<Point>& points = samples();
  const std::vector<Snapshot> history =
      train(points, eta, settings.count("epoch", {0, 2000}));
  const Line line = history.back().line;
  const Line next = step(line, points, eta);
  const Gradient slope = gradient(line, points);
  const auto [x, y] = points.back();
  return {.panels = {line_panel(line, next), path_panel(history, next),
                     loss_panel(history)},
          .state = state_of(history, eta),
          .readings = {{"epoch", static_cast<double>(history.size() - 1), 0},
                       {"n", static_cast<double>(points.size()), 0},
                       {"x", x, 2},
                       {"y", y, 2},
                       {"error", predict(line, x) - y},
                       {"dL_dw", slope.dL_dw},
                       {"dL_db", slope.dL_db},
                       {"eta", eta, 3},
                       {"w", line.w},
                       {"b", line.b},
                       {"next_w", next.w},
                       {"next_b", next.b},
                       {"loss", history.back().loss, 6},
                       {"limit", learning_rate_limit(points)}},
          .is_last = has_blown_up(history)};
}

} // namespace lsq::live::descent
