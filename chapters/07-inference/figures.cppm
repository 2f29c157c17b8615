// What chapter 7 draws.
module;

#include <algorithm>
#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <utility>
#include <vector>

export module lsq.chapter7.figures;

import lsq.lesson;
import lsq.matrix;
import lsq.plot;
import lsq.regression;
import lsq.rng;
import lsq.chapter7;
import lsq.chapter7.worlds;

namespace lsq::chapter7 {

void draw_line(Plot& plot, const Fit& fit, Range x, Style style) {
  plot.line(Vector{x.low, x.high}, Matrix{{1, x.low}, {1, x.high}} * fit.theta,
            std::move(style));
}

void draw_truth(Plot& plot, Range x) {
  plot.curve(truth, x, {.label = "truth", .colour = Colour::ink, .dashed = true});
}

// `interval_at` is confidence_interval or prediction_interval.
void draw_band(Plot& plot, decltype(confidence_interval) interval_at, const Fit& fit,
               double confidence, Range range, Style style) {
  Vector x(61);
  Vector low(x.size());
  Vector high(x.size());
  for (std::size_t i = 0; i < x.size(); ++i) {
    x[i] = range.low + (range.high - range.low) * static_cast<double>(i) / 60;
    const Interval band = interval_at(fit, {1, x[i]}, confidence);
    low[i] = band.low;
    high[i] = band.high;
  }
  plot.band(x, low, high, std::move(style));
}

} // namespace lsq::chapter7

export namespace lsq::chapter7 {

Plot bands_figure(const Dataset& data, double confidence) {
  const Fit fit = least_squares(data.X, data.y);
  const Range x{-2, 15};
  Plot plot({.title = text("One data set, and its {:g}% intervals", 100 * confidence),
             .x_label = "x",
             .y_label = "y"});
  draw_band(plot, prediction_interval, fit, confidence, x,
            {.label = "for a new point", .colour = Colour::sky});
  draw_band(plot, confidence_interval, fit, confidence, x,
            {.label = "for the line", .colour = Colour::orange});
  draw_line(plot, fit, x, {.label = "fit", .colour = Colour::orange});
  draw_truth(plot, x);
  plot.scatter(data.X.column(1), data.y, {.colour = Colour::blue});
  return plot;
}

std::vector<Plot> wobble_figure(const Fit& ours, std::span<const Fit> fits) {
  Plot lines({.title = "30 data sets, 30 lines", .x_label = "x", .y_label = "y"});
  for (const Fit& fit : fits.first(30)) {
    draw_line(lines, fit, {0, 10}, {.colour = Colour::orange, .faint = true});
  }
  draw_truth(lines, {0, 10});

  Vector slopes(fits.size());
  std::ranges::transform(fits, slopes.begin(),
                         [](const Fit& fit) { return fit.theta[1]; });
  Plot counts({.title = text("The slopes of {} data sets", fits.size()),
               .x_label = "slope",
               .y_label = "data sets"});
  counts.histogram(slopes, {.colour = Colour::orange});
  counts.vertical(true_slope,
                  {.label = "truth", .colour = Colour::ink, .dashed = true});
  counts.vertical(ours.theta[1], {.label = "ours", .colour = Colour::blue});
  return {lines, counts};
}

Plot coverage_figure(std::span<const Fit> fits, double confidence) {
  const std::size_t shown = std::min<std::size_t>(fits.size(), 100);
  Plot plot(
      {.title = text("{:g}% intervals from {} data sets", 100 * confidence, shown),
       .x_label = "data set",
       .y_label = "slope"});
  for (const bool held : {true, false}) {
    std::vector<double> number;
    std::vector<double> low;
    std::vector<double> high;
    for (std::size_t i = 0; i < shown; ++i) {
      const Fit& fit = fits[i];
      const Interval range =
          interval(fit.theta[1], standard_error(fit, 1), fit.nu, confidence);
      if (range.holds(true_slope) == held) {
        number.push_back(static_cast<double>(i + 1));
        low.push_back(range.low);
        high.push_back(range.high);
      }
    }
    plot.segments(number, low, number, high,
                  {.label = text("{} {}", number.size(), held ? "hold it" : "miss it"),
                   .colour = held ? Colour::sky : Colour::red});
  }
  plot.horizontal(true_slope,
                  {.label = "truth", .colour = Colour::ink, .dashed = true});
  return plot;
}

std::vector<Plot> residuals_figure(const Matrix& X, double sigma, Random& random) {
  std::vector<Plot> panels;
  for (const auto& [world, name] : {std::pair{World::healthy, "Healthy"},
                                    {World::curved, "Curved"},
                                    {World::uneven, "Uneven"},
                                    {World::heavy_tailed, "Heavy-tailed"}}) {
    const Fit fit = least_squares(X, draw_targets(world, X, sigma, random));
    Vector z(X.rows());
    Vector q(X.rows());
    for (std::size_t i = 0; i < X.rows(); ++i) {
      z[i] = studentised(fit, X, i);
      q[i] = normal_score(static_cast<double>(i), static_cast<double>(X.rows()));
    }
    Plot spread({.title = text("{}: residuals", name),
                 .x_label = "prediction",
                 .y_label = "studentised residual z"});
    spread.horizontal(0).scatter(X * fit.theta, z, {.colour = Colour::blue});
    std::ranges::sort(z);
    Plot quantiles({.title = text("{}: Q–Q plot", name),
                    .x_label = "normal score q",
                    .y_label = "sorted z"});
    quantiles.line(q, q, {.colour = Colour::grey})
        .scatter(q, z, {.colour = Colour::blue});
    panels.insert(panels.end(), {spread, quantiles});
  }
  return panels;
}

std::vector<Plot> outliers_figure(const Fit& clean, std::span<const Oddity> oddities,
                                  double confidence) {
  std::vector<Plot> panels;
  for (const auto& [name, data] : oddities) {
    const Fit fit = least_squares(data.X, data.y);
    const std::size_t i = data.X.rows() - 1;
    const Range x{std::min(0.0, data.X(i, 1)), std::max(20.0, data.X(i, 1))};
    Plot plot(
        {.title = text("{}: h = {:.2f}, D = {:.2f}", name, leverage(fit, data.X.row(i)),
                       cooks_distance(fit, data.X, i)),
         .x_label = "x",
         .y_label = "y"});
    draw_band(plot, confidence_interval, fit, confidence, x,
              {.colour = Colour::orange});
    draw_line(plot, clean, x,
              {.label = "without it", .colour = Colour::ink, .dashed = true});
    draw_line(plot, fit, x, {.label = "with it", .colour = Colour::orange});
    plot.scatter(data.X.column(1).first(i), std::span(data.y).first(i),
                 {.colour = Colour::blue});
    plot.note(data.X(i, 1), data.y[i], "added");
    panels.push_back(plot);
  }
  return panels;
}

Plot twins_figure(std::span<const Fit> fits) {
  Vector first(fits.size());
  Vector second(fits.size());
  for (std::size_t trial = 0; trial < fits.size(); ++trial) {
    first[trial] = fits[trial].theta[1];
    second[trial] = fits[trial].theta[2];
  }
  Plot plot({.title = text("The two weights, in {} data sets", fits.size()),
             .x_label = "weight of x",
             .y_label = "weight of its twin",
             .equal_scale = true});
  plot.scatter(first, second, {.colour = Colour::orange});
  plot.note(true_slope, 0, "truth");
  return plot;
}

} // namespace lsq::chapter7
