// Plot's methods: check what the caller gave, and keep it as a layer.
module;

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

module lsq.plot;

import :axis;
import :contour;
import :geometry;

namespace lsq {

using namespace plotting;

namespace {

void require_same_length(const char* first, std::size_t m, const char* second,
                         std::size_t n) {
  if (m != n) {
    throw std::invalid_argument("cannot plot " + std::to_string(m) + " " + first +
                                " against " + std::to_string(n) + " " + second);
  }
}

void require_range(const std::string& name, Range range, bool log) {
  if (!std::isfinite(range.low) || !std::isfinite(range.high)) {
    throw std::invalid_argument("the " + name + " of a plot must be finite");
  }
  if (range.low > range.high) {
    throw std::invalid_argument("the " + name + " of a plot must run from low to high");
  }
  if (log && range.low <= 0) {
    throw std::invalid_argument("the " + name +
                                " of a logarithmic axis must be positive");
  }
}

// Sorts the samples of every histogram into one set of bins, so that they compare. A
// bin holds its left edge but not its right.
void count_into_bins(std::vector<Layer>& layers, const Axes& axes) {
  const auto counts = [&axes](double value) {
    return can_show(value, axes.log_x) &&
           (!axes.x_range ||
            (value >= axes.x_range->low && value <= axes.x_range->high));
  };
  Range values{largest, -largest};
  double n = 0;
  for (const Layer& layer : layers) {
    for (const double value : layer.samples) {
      if (counts(value)) {
        values = {std::min(values.low, value), std::max(values.high, value)};
        ++n;
      }
    }
  }
  if (n == 0) {
    return;
  }
  const Axis axis = axis_over(values, axes.log_x);
  const int most_bins = static_cast<int>(std::clamp(4 * std::cbrt(n), 8.0, 60.0));
  const double width = round_step(length(axis.span), most_bins);
  // 0.3 / 0.1 is just under 3, yet 0.3 belongs in the bin that starts there.
  const auto bin_of = [&](double value) {
    return std::floor(position_of(axis, value) / width + 1e-9);
  };
  const double first = bin_of(values.low);
  const auto bins = static_cast<std::size_t>(bin_of(values.high) - first) + 1;
  for (Layer& layer : layers) {
    if (layer.kind != Kind::histogram) {
      continue;
    }
    layer.x = layer.x2 = layer.y = std::vector<double>(bins);
    for (std::size_t i = 0; i < bins; ++i) {
      layer.x[i] = value_at(axis, (first + static_cast<double>(i)) * width);
      layer.x2[i] = value_at(axis, (first + static_cast<double>(i + 1)) * width);
    }
    for (const double value : layer.samples) {
      if (counts(value)) {
        ++layer.y[static_cast<std::size_t>(bin_of(value) - first)];
      }
    }
  }
}

} // namespace

Plot::Plot(Axes axes) : axes_(std::move(axes)) {
  if (axes_.x_range) {
    require_range("x range", *axes_.x_range, axes_.log_x);
  }
  if (axes_.y_range) {
    require_range("y range", *axes_.y_range, axes_.log_y);
  }
  if (axes_.equal_scale && axes_.log_x != axes_.log_y) {
    throw std::invalid_argument(
        "a linear and a logarithmic axis cannot have equal scales");
  }
}

const Axes& Plot::axes() const {
  return axes_;
}

const std::vector<Layer>& Plot::layers() const {
  return layers_;
}

Layer& Plot::add(Kind kind, Style style, std::span<const double> x,
                 std::span<const double> y) {
  layers_.push_back(
      {kind, std::move(style), {x.begin(), x.end()}, {y.begin(), y.end()}});
  return layers_.back();
}

Plot& Plot::scatter(std::span<const double> x, std::span<const double> y, Style style) {
  require_same_length("x values", x.size(), "y values", y.size());
  add(Kind::scatter, std::move(style), x, y);
  return *this;
}

Plot& Plot::line(std::span<const double> x, std::span<const double> y, Style style) {
  require_same_length("x values", x.size(), "y values", y.size());
  add(Kind::line, std::move(style), x, y);
  return *this;
}

Plot& Plot::curve(const std::function<double(double)>& f, Range x, Style style) {
  require_range("x range", x, axes_.log_x);
  constexpr int steps = 400;
  const Axis axis = exact_axis(x, axes_.log_x);
  std::vector<double> xs;
  std::vector<double> ys;
  for (int i = 0; i <= steps; ++i) {
    xs.push_back(std::clamp(value_along(axis, 1.0 * i / steps), x.low, x.high));
    ys.push_back(f(xs.back()));
  }
  return line(xs, ys, std::move(style));
}

Plot& Plot::segments(std::span<const double> x0, std::span<const double> y0,
                     std::span<const double> x1, std::span<const double> y1,
                     Style style) {
  require_same_length("x0 values", x0.size(), "y0 values", y0.size());
  require_same_length("x0 values", x0.size(), "x1 values", x1.size());
  require_same_length("x0 values", x0.size(), "y1 values", y1.size());
  Layer& layer = add(Kind::segments, std::move(style), x0, y0);
  layer.x2.assign(x1.begin(), x1.end());
  layer.y2.assign(y1.begin(), y1.end());
  return *this;
}

Plot& Plot::band(std::span<const double> x, std::span<const double> low,
                 std::span<const double> high, Style style) {
  require_same_length("x values", x.size(), "low values", low.size());
  require_same_length("x values", x.size(), "high values", high.size());
  add(Kind::band, std::move(style), x, low).y2.assign(high.begin(), high.end());
  return *this;
}

Plot& Plot::bars(const std::vector<std::string>& names, std::span<const double> heights,
                 Style style) {
  require_same_length("names", names.size(), "heights", heights.size());
  if (names.size() > 10'000) {
    throw std::invalid_argument("cannot plot " + std::to_string(names.size()) +
                                " bars: the limit is 10000");
  }
  if (axes_.log_x) {
    throw std::invalid_argument("named bars cannot stand on a logarithmic x axis");
  }
  add(Kind::bars, std::move(style), {}, heights).words = names;
  return *this;
}

Plot& Plot::histogram(std::span<const double> values, Style style) {
  add(Kind::histogram, std::move(style), {}, {})
      .samples.assign(values.begin(), values.end());
  count_into_bins(layers_, axes_);
  return *this;
}

Plot& Plot::contours(const std::function<double(double, double)>& f, Range x, Range y,
                     Style style) {
  require_range("x range", x, axes_.log_x);
  require_range("y range", y, axes_.log_y);
  const Axis across = exact_axis(x, axes_.log_x);
  const Axis up = exact_axis(y, axes_.log_y);
  const Surface on_unit_square = [&](Point point) {
    return f(value_along(across, point.x), value_along(up, point.y));
  };
  double opacity = 1;
  for (const std::vector<Contour>& level : contours_of(on_unit_square)) {
    Layer& layer = add(Kind::contours, style, {}, {});
    for (const Contour& contour : level) {
      for (const Point point : contour) {
        layer.x.push_back(value_along(across, point.x));
        layer.y.push_back(value_along(up, point.y));
      }
      layer.x.push_back(std::nan("")); // lifts the pen
      layer.y.push_back(std::nan(""));
    }
    layer.x2 = {x.low, x.high};
    layer.y2 = {y.low, y.high};
    layer.opacity = std::exchange(opacity, 0.2 + 0.78 * (opacity - 0.2));
    style.label.clear();
  }
  return *this;
}

Plot& Plot::horizontal(double y, Style style) {
  add(Kind::horizontal, std::move(style), {}, {&y, 1});
  return *this;
}

Plot& Plot::vertical(double x, Style style) {
  add(Kind::vertical, std::move(style), {&x, 1}, {});
  return *this;
}

Plot& Plot::note(double x, double y, std::string text) {
  add(Kind::note, {.colour = Colour::ink}, {&x, 1}, {&y, 1})
      .words.push_back(std::move(text));
  return *this;
}

} // namespace lsq
