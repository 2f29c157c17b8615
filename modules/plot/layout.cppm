// Where the frame goes in a panel, so that its ticks and labels have room.
module;

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

module lsq.plot:layout;

import :axis;
import :chart;
import :contents;
import :geometry;
import :scale;
import :text;
import :thin;
import :ticks;

namespace lsq::plotting {

constexpr double padding = 12; // around a panel
constexpr double tick_gap = 8; // between the frame and its tick labels

// The names under the bars: level if they fit, else turned.
struct Names {
  std::vector<Paragraph> text;
  double size = font_size;
  double angle = 0;
  std::size_t stride = 1; // when even turned names would touch, only some are written
  double height = line_height;
  double overhang = 0; // how far slanted names reach to the left of the frame
};

// Heights are measured from the top of the frame, which the panel then moves down.
struct Layout {
  Box frame{};
  Axis x;
  Axis y;
  Ticks x_ticks;
  Ticks y_ticks;
  Names names;
  Paragraph x_label;
  Paragraph y_label;
  bool y_label_on_top = false; // it is too long to stand beside the axis
  double y_tick_width = 0;
  double bar_width = 0;
  bool upright_values = false; // bars are narrower than the numbers on them
};

// What drawing inside the frame needs.
struct Canvas {
  std::string& svg;
  const Layout& layout;
  Ink ink; // what notes should keep clear of
};

std::optional<Point> place(const Layout& layout, double x, double y) {
  if (!can_show(x, layout.x.log) || !can_show(y, layout.y.log)) {
    return std::nullopt;
  }
  return Point{pixel_of(layout.x, x), pixel_of(layout.y, y)};
}

namespace {

// The axis for a fixed range or else for the data, with a `gap` at each end, as a
// fraction of the data's length.
Axis axis_for(const Extent& extent, const std::optional<Range>& fixed, bool log,
              Range gap) {
  if (fixed || is_empty(extent)) {
    return axis_over(fixed.value_or(log ? Range{1, 10} : Range{0, 1}), log);
  }
  Axis axis = axis_over(extent.all, log);
  extend(axis, extent.all.low == extent.flush.low ? 0 : gap.low * length(axis.span),
         extent.all.high == extent.flush.high ? 0 : gap.high * length(axis.span));
  return axis;
}

// Decides which way the numbers on the bars run, and returns the gaps that they need.
Range make_room_for_values(Layout& layout, const Contents& contents, bool log) {
  if (contents.names.empty()) {
    return {0.05, 0.05};
  }
  const double slot = pixel_of(layout.x, 1) - pixel_of(layout.x, 0);
  const auto group = static_cast<double>(contents.bars_per_group);
  layout.bar_width = std::min(0.8 * slot / group, 72.0);
  double widest = 0;
  for (const Series& series : contents.series) {
    for (std::size_t i = 0; i < series.slots.size(); ++i) {
      widest =
          std::max(widest, numeral_width(rounded(series.layer->y[i]), small_font_size));
    }
  }
  layout.upright_values = widest > (group > 1 ? layout.bar_width + 2 : slot - 2);
  const bool upright = layout.upright_values && layout.bar_width >= small_font_size - 2;
  const double room = (upright ? widest : small_font_size) + 10;
  const double ends = !log && contents.y.all.low < 0 && contents.y.all.high > 0 ? 2 : 1;
  const double gap = room / (layout.frame.bottom - ends * room);
  return {gap, gap};
}

// Half the length of an axis, in decades or in the data's units.
double half_length(const Axis& axis) {
  return length(axis.span) / 2 * axis.unit;
}

void widen(Axis& axis, double half) {
  if (axis.log) {
    extend(axis, half - half_length(axis), half - half_length(axis));
    return;
  }
  const double centre = value_along(axis, 0.5);
  axis = axis_over(
      {std::max(centre - half, -largest), std::min(centre + half, largest)}, false);
}

// Gives the frame the shape of the data. Rather than become a sliver, it shows more.
void equalise_scales(Layout& layout) {
  Box& frame = layout.frame;
  const double width = frame.right - frame.left;
  const double wanted = half_length(layout.y) / half_length(layout.x);
  const double shape = std::isnan(wanted) ? 1 : std::clamp(wanted, 0.4, 1.5);
  if (wanted < shape) {
    widen(layout.y, half_length(layout.x) * shape);
  } else if (wanted > shape) {
    widen(layout.x, half_length(layout.y) / shape);
  }
  frame.bottom = std::min(frame.bottom, width * shape);
  const double spare = width - frame.bottom / shape;
  frame.left += spare / 2;
  frame.right -= spare / 2;
}

// The ticks whose labels, written side by side, do not run into the one before.
std::vector<Tick> uncrowded(const Axis& axis, const std::vector<Tick>& ticks) {
  std::vector<Tick> kept;
  double free_from = -largest;
  for (const Tick& tick : ticks) {
    const double half = numeral_width(tick.label) / 2 + 5;
    if (pixel_at(axis, tick.position) - half >= free_from) {
      kept.push_back(tick);
      free_from = pixel_at(axis, tick.position) + half;
    }
  }
  return kept;
}

Ticks ticks_across(const Axis& axis, bool whole) {
  int steps = std::max(6, static_cast<int>(length(axis.pixels) / 42));
  Ticks ticks = ticks_on(axis, steps, whole);
  while (uncrowded(axis, ticks.marks).size() < ticks.marks.size() && steps > 1) {
    Ticks fewer = ticks_on(axis, --steps, whole);
    if (fewer.marks.size() < 2) {
      break;
    }
    ticks = std::move(fewer);
  }
  ticks.marks = uncrowded(axis, ticks.marks);
  return ticks;
}

Names arrange_names(const Axis& axis, const std::vector<std::string_view>& names) {
  const double slot =
      std::min(pixel_of(axis, 1) - pixel_of(axis, 0), length(axis.pixels));
  for (const double size : {font_size, small_font_size}) {
    Names level{.size = size};
    bool fits = slot >= 2 * size;
    for (const std::string_view name : names) {
      const Paragraph& text = level.text.emplace_back(wrap(name, slot - 4, size));
      level.height = std::max(level.height, text.height);
      fits = fits && !text.splits_a_word && text.lines.size() <= 4;
    }
    if (fits) {
      return level;
    }
  }
  Names turned{.size = small_font_size, .angle = 90};
  const double slant = std::sqrt(0.5);
  double thickest = line_height;
  for (const std::string_view name : names) {
    const double x = pixel_of(axis, static_cast<double>(turned.text.size()));
    const Paragraph& text = turned.text.emplace_back(wrap(name, 260, turned.size));
    turned.height = std::max(turned.height, text.width + 4);
    thickest = std::max(thickest, text.height);
    turned.overhang =
        std::max(turned.overhang, text.width * slant - (x - axis.pixels.low));
  }
  if (slot >= 20 && thickest == line_height && turned.overhang <= 100) {
    turned.angle = 45;
    turned.height = turned.height * slant + 8;
  } else {
    turned.overhang = 0;
  }
  turned.stride =
      static_cast<std::size_t>(std::clamp(std::ceil((thickest - 5) / slot), 1.0, 1e6));
  return turned;
}

std::string with_offset(const std::string& label, const Ticks& ticks) {
  return ticks.offset.empty() ? label
                              : (label.empty() ? "value" : label) + " " + ticks.offset;
}

Layout fill(const Box& room, double width, const Axes& axes, const Contents& contents) {
  Layout layout{.frame = room};
  const Box& frame = layout.frame;
  layout.x = axis_for(contents.x, axes.x_range, axes.log_x, {0.03, 0.03});
  layout.x.pixels = {frame.left, frame.right};
  layout.y = axis_for(contents.y, axes.y_range, axes.log_y,
                      make_room_for_values(layout, contents, axes.log_y));
  if (axes.equal_scale && contents.names.empty()) {
    equalise_scales(layout);
  }
  layout.x.pixels = {frame.left, frame.right};
  layout.y.pixels = {frame.bottom, frame.top};

  if (contents.names.empty()) {
    layout.x_ticks = ticks_across(layout.x, is_whole(contents.x));
  } else {
    layout.names = arrange_names(layout.x, contents.names);
  }
  const int y_steps = std::max(5, static_cast<int>(frame.bottom / 27));
  layout.y_ticks = ticks_on(layout.y, y_steps, is_whole(contents.y));
  for (const Tick& tick : layout.y_ticks.marks) {
    layout.y_tick_width = std::max(layout.y_tick_width, numeral_width(tick.label));
  }

  layout.x_label = wrap(with_offset(axes.x_label, layout.x_ticks), width - 2 * padding);
  const std::string y_label = with_offset(axes.y_label, layout.y_ticks);
  layout.y_label = wrap(y_label, frame.bottom + 2 * padding);
  layout.y_label_on_top = layout.y_label.lines.size() > 2;
  if (layout.y_label_on_top) {
    layout.y_label = wrap(y_label, width - 2 * padding);
  }
  return layout;
}

} // namespace

// The margins depend on the tick labels, and those on the room between the margins. So
// start narrow, and widen the margins until the labels fit.
Layout lay_out(const Axes& axes, const Contents& contents, double width,
               double frame_height) {
  Box room{2 * padding, 0, width - 1.5 * padding, frame_height};
  while (true) {
    Layout layout = fill(room, width, axes, contents);
    double left = layout.frame.left - tick_gap - layout.y_tick_width - padding;
    if (!layout.y_label_on_top && layout.y_label.height > 0) {
      left -= layout.y_label.height + 2;
    }
    left = std::min(left, layout.frame.left - layout.names.overhang - padding);
    double right = width - layout.frame.right;
    for (const Tick& tick : layout.x_ticks.marks) {
      const double half =
          0.56 * numeral_width(tick.label) + 3; // allows for a wide font
      left = std::min(left, pixel_at(layout.x, tick.position) - half);
      right = std::min(right, width - pixel_at(layout.x, tick.position) - half);
    }
    if (left >= 0 && right >= 0) {
      return layout;
    }
    room.left -= std::floor(std::min(left, 0.0));
    room.right += std::floor(std::min(right, 0.0));
  }
}

} // namespace lsq::plotting
