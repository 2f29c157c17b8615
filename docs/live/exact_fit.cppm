// Chapter 2: the normal equation, on points that the reader drags.
module;

#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

export module lsq.live:exact_fit;

import lsq.matrix;
import lsq.plot;
import lsq.chapter2;
import :frame;
import :settings;

namespace lsq::live::exact_fit {

using chapter2::Samples;

constexpr Range x_range{0, 10};
constexpr Range y_range{0, 25};

Samples dragged_samples(const Settings& settings) {
  Samples data = chapter2::make_data(8, 3, 189);
  for (std::size_t i = 0; i < data.x.size(); ++i) {
    data.x[i] = settings.coordinate("x" + std::to_string(i), x_range, data.x[i]);
    data.y[i] = settings.coordinate("y" + std::to_string(i), y_range, data.y[i]);
  }
  return data;
}

std::optional<Vector> try_to_solve(const Matrix& X, const Vector& y) {
  try {
    return chapter2::normal_equation(X, y);
  } catch (const SingularMatrix&) {
    return std::nullopt;
  }
}

Plot empty_fit_panel() {
  return Plot({.title = "The line with the least total area",
               .x_label = "x",
               .y_label = "y",
               .x_range = x_range,
               .y_range = y_range});
}

// How much x is as long on the screen as 1 of y. The plot chooses its own margins, so we
// draw one and read its frame: left, top, width and height.
double x_per_y() {
  constexpr std::string_view attribute = "data-frame=\"";
  std::string rest = to_svg({empty_fit_panel(), empty_fit_panel()});
  std::size_t used = rest.find(attribute) + attribute.size();
  std::array<double, 4> frame{};
  for (double& length : frame) {
    length = std::stod(rest.erase(0, used), &used);
  }
  return (x_range.high - x_range.low) / frame[2] * frame[3] /
         (y_range.high - y_range.low);
}

// Each square stands on the side of its residual where the line does not cross it.
void add_squares(Plot& plot, const Samples& data, const Vector& r, double slope) {
  static const double stretch = x_per_y();
  for (std::size_t i = 0; i < r.size(); ++i) {
    const double x = data.x[i];
    const double y = data.y[i];
    plot.band(std::array{x, x - std::copysign(stretch, slope) * r[i]},
              std::array{y - r[i], y - r[i]}, std::array{y, y},
              {.colour = Colour::orange});
  }
  plot.segments(data.x, data.y, data.x, data.y - r, {.colour = Colour::orange});
}

Frame draw(const Settings& settings) {
  const Samples data = dragged_samples(settings);
  const bool ones = settings.is_on("ones");
  const Matrix X =
      ones ? chapter2::design_matrix(data.x) : Matrix::from_columns({data.x});
  Plot fit = empty_fit_panel();
  Plot misses({.title = "The residuals",
               .x_label = "x",
               .y_label = "residual r",
               .x_range = x_range,
               .y_range = Range{-20, 20}});
  misses.horizontal(0, {.colour = Colour::ink});

  Frame frame{.state = "singular"};
  if (const std::optional<Vector> theta = try_to_solve(X, data.y)) {
    const double b = ones ? (*theta)[0] : 0;
    const double w = (*theta)[ones ? 1 : 0];
    const Vector r = chapter2::residuals(X, data.y, *theta);
    add_squares(fit, data, r, w);
    fit.curve([&](double x) { return b + w * x; }, x_range, {.colour = Colour::ink});
    misses.segments(data.x, Vector(r.size()), data.x, r, {.colour = Colour::orange});
    misses.scatter(data.x, r, {.colour = Colour::blue});
    // Rounded, so that a right angle reads 0 and not 3e-15.
    const auto tidy = [](double value) { return std::round(value * 1e8) / 1e8; };
    frame.state = ones ? "with_ones" : "through_origin";
    frame.readings = {{"b", b},
                      {"w", w},
                      {"loss", chapter2::loss(X, data.y, *theta)},
                      {"r_dot_ones", tidy(sum(r))},
                      {"r_dot_x", tidy(dot(r, data.x))}};
  }
  fit.scatter(data.x, data.y, {.colour = Colour::blue});
  frame.panels = {fit, misses};
  for (std::size_t i = 0; i < data.x.size(); ++i) {
    frame.handles.push_back({data.x[i], data.y[i]});
  }
  return frame;
}

} // namespace lsq::live::exact_fit
