// One axis: which values it shows, and where.
module;

#include <algorithm>
#include <cmath>
#include <limits>

module lsq.plot:axis;

import :scale;

namespace lsq::plotting {

constexpr double largest = std::numeric_limits<double>::max();

// An axis is linear in its own "position": the logarithm of the value, or the value in
// units of 10^shift. The shift keeps arithmetic clear of overflow and of denormals.
struct Axis {
  bool log = false;
  int shift = 0;
  double unit = 1; // 10^shift
  Range span{};    // of positions
  Range pixels{};
};

bool can_show(double value, bool log) {
  return std::isfinite(value) && (!log || value > 0);
}

double length(Range range) {
  return range.high - range.low;
}

double middle(Range range) {
  return range.low / 2 + range.high / 2;
}

double position_of(const Axis& axis, double value) {
  return axis.log ? std::log10(value) : value / axis.unit;
}

double value_at(const Axis& axis, double position) {
  if (axis.log) {
    return std::clamp(std::pow(10.0, position),
                      std::numeric_limits<double>::denorm_min(), largest);
  }
  return std::clamp(position * axis.unit, -largest, largest);
}

double pixel_at(const Axis& axis, double position) {
  return to_pixel(position, axis.span, axis.pixels);
}

// May lie far outside the frame, but two pixels can always be subtracted.
double pixel_of(const Axis& axis, double value) {
  const double pixel = pixel_at(axis, position_of(axis, value));
  return std::clamp(pixel, -largest / 4, largest / 4);
}

// Lengthens the axis at each end, as far as a double reaches.
void extend(Axis& axis, double below, double above) {
  const double least = axis.log ? std::numeric_limits<double>::denorm_min() : -largest;
  axis.span = {std::max(axis.span.low - below, position_of(axis, least)),
               std::min(axis.span.high + above, position_of(axis, largest))};
}

// An axis over exactly `values`, even if they are all the same.
Axis exact_axis(Range values, bool log) {
  Axis axis{.log = log};
  const double size = std::max(std::abs(values.low), std::abs(values.high));
  if (!log && size != 0 && (size > 1e100 || size < 1e-100)) {
    axis.shift = size > 1 ? 200 : -200;
    axis.unit = size > 1 ? 1e200 : 1e-200;
  }
  axis.span = {position_of(axis, values.low), position_of(axis, values.high)};
  return axis;
}

// An axis over `values`, widened if a double could not tell its pixels apart.
Axis axis_over(Range values, bool log) {
  Axis axis = exact_axis(values, log);
  const double size = std::abs(middle(axis.span));
  double shortest = log ? 1e-9 : size * 1e-12;
  if (values.low == values.high) {
    shortest = log || size == 0 ? 2 : size / 5;
  }
  const double missing = std::max(shortest - length(axis.span), 0.0);
  extend(axis, missing / 2, missing / 2);
  return axis;
}

// The value a fraction `t` of the way along the axis.
double value_along(const Axis& axis, double t) {
  return value_at(axis, std::lerp(axis.span.low, axis.span.high, t));
}

} // namespace lsq::plotting
