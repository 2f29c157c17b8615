// Drawing bars, the numbers on them, and the bins of a histogram.
module;

#include <algorithm>
#include <cstddef>
#include <string>

module lsq.plot:bars;

import :axis;
import :chart;
import :contents;
import :geometry;
import :layout;
import :markup;
import :scale;
import :text;
import :thin;
import :ticks;

namespace lsq::plotting {

namespace {

// The pixel where bars start, and where one of this height ends.
Range bar_pixels(const Layout& layout, double height) {
  const Box& frame = layout.frame;
  const double base = layout.y.log ? frame.bottom : pixel_of(layout.y, 0);
  const double tip = can_show(height, layout.y.log) ? pixel_of(layout.y, height) : base;
  return {std::clamp(base, frame.top, frame.bottom),
          std::clamp(tip, frame.top, frame.bottom)};
}

void draw_bar(Canvas& canvas, const char* classes, Range across, double height) {
  const Box& frame = canvas.layout.frame;
  const auto [base, tip] = bar_pixels(canvas.layout, height);
  const Box bar{std::max(across.low, frame.left), std::min(base, tip),
                std::min(across.high, frame.right), std::max(base, tip)};
  if (bar.left < bar.right && bar.top < bar.bottom) {
    write_box(canvas.svg, classes, bar);
    canvas.ink.mark(Segment{{bar.left, tip}, {bar.right, tip}});
    canvas.ink.mark(Segment{{bar.left, tip}, {bar.left, base}});
    canvas.ink.mark(Segment{{bar.right, tip}, {bar.right, base}});
  }
}

double bar_centre(const Layout& layout, const Contents& contents, const Series& series,
                  std::size_t i) {
  const double from_middle = static_cast<double>(series.place) -
                             static_cast<double>(contents.bars_per_group - 1) / 2;
  return pixel_of(layout.x, static_cast<double>(series.slots[i])) +
         from_middle * layout.bar_width;
}

// Writes a bar's height just past its tip, or inside if the frame ends there.
void write_value(Canvas& canvas, double x, double height) {
  const Layout& layout = canvas.layout;
  const bool upright = layout.upright_values;
  if ((upright && layout.bar_width < small_font_size - 2) ||
      !contains(layout.frame, {x, layout.frame.top})) {
    return;
  }
  const Numeral value = rounded(height);
  const double room = upright ? numeral_width(value, small_font_size) : small_font_size;
  const auto [base, tip] = bar_pixels(layout, height);
  const double y =
      std::clamp(tip + (tip > base ? 1 : -1) * (room / 2 + 4),
                 layout.frame.top + room / 2, layout.frame.bottom - room / 2);
  write_text(canvas.svg, "lsq-value lsq-small lsq-middle lsq-halo",
             upright ? Point{x + 4, y} : Point{x, y + 4}, value.text, value.exponent,
             upright ? 90 : 0);
}

} // namespace

void draw_bars(Canvas& canvas, const Contents& contents, const Series& series) {
  const double width = canvas.layout.bar_width;
  const double half = width / 2 - std::min(1.0, width / 20);
  for (std::size_t i = 0; i < series.slots.size(); ++i) {
    const double x = bar_centre(canvas.layout, contents, series, i);
    draw_bar(canvas, "lsq-bar", {x - half, x + half}, series.layer->y[i]);
  }
}

void write_values(Canvas& canvas, const Contents& contents, const Series& series) {
  for (std::size_t i = 0; i < series.slots.size(); ++i) {
    write_value(canvas, bar_centre(canvas.layout, contents, series, i),
                series.layer->y[i]);
  }
}

void draw_bins(Canvas& canvas, const Layer& layer) {
  const Layout& layout = canvas.layout;
  // A lone outlier among a million values still gets a bin one pixel high.
  const double one_pixel = length(layout.y.span) / -length(layout.y.pixels);
  const double least = value_at(layout.y, layout.y.span.low + one_pixel);
  const bool from_zero = !layout.y.log && layout.y.span.low == 0;
  for (std::size_t i = 0; i < layer.y.size(); ++i) {
    const double left = pixel_of(layout.x, layer.x[i]);
    const double right = pixel_of(layout.x, layer.x2[i]);
    const double gap = std::min(0.4, (right - left) / 10);
    const double count = layer.y[i];
    draw_bar(canvas, "lsq-bin", {left + gap, right - gap},
             from_zero && count > 0 ? std::max(count, least) : count);
  }
}

} // namespace lsq::plotting
