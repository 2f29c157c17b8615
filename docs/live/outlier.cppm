// Chapter 7: what one dragged point does to the line and its intervals.
module;

#include <cmath>
#include <cstddef>
#include <functional>
#include <string>
#include <vector>

export module lsq.live:outlier;

import lsq.matrix;
import lsq.plot;
import lsq.regression;
import lsq.rng;
import lsq.chapter7;
import lsq.chapter7.worlds;
import :frame;
import :settings;

namespace lsq::live::outlier {

using chapter7::Fit;
using chapter7::Interval;

constexpr Range x_range{-2, 26};
constexpr Range y_range{-20, 80};

Dataset first_sample() {
  NumpyRandom random(42);
  const Matrix X = chapter7::draw_design(20, random);
  return {.X = X, .y = chapter7::draw_targets(chapter7::World::healthy, X, 4, random)};
}

Plot bands_panel(const Dataset& data, const Fit& fit, const Fit& clean,
                 double confidence) {
  Plot plot({.title = "The line and its intervals",
             .x_label = "x",
             .y_label = "y",
             .x_range = x_range,
             .y_range = y_range});
  const std::vector<double> x = evenly(x_range, 57);
  const auto add_band = [&](auto interval_at, const Style& style) {
    std::vector<double> low;
    std::vector<double> high;
    for (const double place : x) {
      const Interval interval = interval_at(fit, Vector{1, place}, confidence);
      low.push_back(interval.low);
      high.push_back(interval.high);
    }
    plot.band(x, low, high, style);
  };
  const auto add_line = [&](const Vector& theta, const Style& style) {
    const Vector ends{x_range.low, x_range.high};
    plot.line(ends, Vector(2, theta[0]) + theta[1] * ends, style);
  };
  add_band(chapter7::prediction_interval,
           {.label = "new point", .colour = Colour::sky});
  add_band(chapter7::confidence_interval, {.label = "line", .colour = Colour::orange});
  add_line(clean.theta,
           {.label = "without your point", .colour = Colour::grey, .dashed = true});
  add_line(fit.theta, {.colour = Colour::orange});
  return plot.scatter(data.X.column(1), data.y, {.colour = Colour::blue});
}

Plot influence_panel(const Vector& h, const Vector& z) {
  Plot plot({.title = "Which rows pull on the line",
             .x_label = "leverage h",
             .y_label = "studentised residual z",
             .x_range = Range{0, 1},
             .y_range = Range{-5, 5}});
  // Cook's distance, solved for the z that makes it 1 with two parameters.
  const auto edge = [](double leverage) {
    return std::sqrt(2 * (1 - leverage) / leverage);
  };
  plot.curve(edge, {0.05, 1},
             {.label = "Cook's distance 1", .colour = Colour::red, .dashed = true});
  plot.curve([&](double leverage) { return -edge(leverage); }, {0.05, 1},
             {.colour = Colour::red, .dashed = true});
  plot.scatter(h, z, {.label = "a row", .colour = Colour::blue});
  return plot.note(h[h.size() - 1], z[z.size() - 1], "your point");
}

// The usual marks: a Cook's distance over 1, |z| over 2, and twice the mean leverage.
std::string state_of(double cooks_distance, double z, double h, double mean_h) {
  if (cooks_distance > 1) {
    return "influential";
  }
  if (std::abs(z) > 2) {
    return "off_the_line";
  }
  return h > 2 * mean_h ? "far_out" : "ordinary";
}

Frame draw(const Settings& settings) {
  static const Dataset sample = first_sample();
  const Handle point{settings.coordinate("x0", x_range, 20),
                     settings.coordinate("y0", y_range, 20)};
  const double confidence = settings.number("confidence", {0.01, 0.9999});
  const Dataset data = chapter7::with_point(sample, point.x, point.y);
  const Fit fit = chapter7::least_squares(data.X, data.y);
  const Fit clean = chapter7::least_squares(sample.X, sample.y);
  const std::size_t last = sample.y.size();
  Vector h(last + 1);
  Vector z(last + 1);
  for (std::size_t i = 0; i <= last; ++i) {
    h[i] = chapter7::leverage(fit, data.X.row(i));
    z[i] = chapter7::studentised(fit, data.X, i);
  }
  const double D = chapter7::cooks_distance(fit, data.X, last);
  const Interval slope = chapter7::interval(
      fit.theta[1], chapter7::standard_error(fit, 1), fit.nu, confidence);
  return {.panels = {bands_panel(data, fit, clean, confidence), influence_panel(h, z)},
          .state = state_of(D, z[last], h[last], mean(h)),
          .readings = {{"leverage", h[last]},
                       {"z", z[last], 2},
                       {"cook", D},
                       {"slope", fit.theta[1]},
                       {"low", slope.low},
                       {"high", slope.high}},
          .handles = {point}};
}

} // namespace lsq::live::outlier
