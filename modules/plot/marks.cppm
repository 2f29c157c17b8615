// Drawing the series inside the frame.
module;

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

module lsq.plot:marks;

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

void open_series(std::string& svg, const char* role, const Series& series) {
  constexpr std::array colours{"",       "blue", "orange", "green", "red",
                               "purple", "sky",  "grey",   "ink"};
  std::string classes = role;
  classes.append(" lsq-").append(colours[static_cast<std::size_t>(series.colour)]);
  classes += series.layer->style.faint ? " lsq-faint" : "";
  open(svg, "g", {{"class", classes}});
}

std::string stroke_of(const Layer& layer) {
  const std::string width =
      layer.kind == Kind::line && !layer.style.faint ? "lsq-line" : "lsq-thin";
  return layer.style.dashed ? width + " lsq-dashed" : width;
}

// A circle, or a regular polygon that looks as large.
void write_marker(std::string& svg, std::size_t shape, Point at, double radius) {
  struct Polygon {
    int corners;
    double first_corner; // in turns, clockwise from the top
    double size;
  };
  constexpr std::array<Polygon, 5> shapes{
      {{0, 0, 1}, {3, 0, 1.45}, {4, 0.125, 1.25}, {4, 0, 1.3}, {3, 0.5, 1.45}}};
  const auto [corners, first_corner, size] = shapes[shape % shapes.size()];
  if (corners == 0) {
    element(svg, "circle", {{"cx", at.x}, {"cy", at.y}, {"r", radius}});
    return;
  }
  Path outline;
  for (int i = 0; i < corners; ++i) {
    const double angle = 2 * std::acos(-1.0) * (first_corner + 1.0 * i / corners);
    outline.push_back({{at.x + size * radius * std::sin(angle),
                        at.y - size * radius * std::cos(angle)},
                       i > 0});
  }
  write_path(svg, "", outline);
}

void draw_markers(Canvas& canvas, const Series& series) {
  const Layer& layer = *series.layer;
  std::vector<Point> dots;
  for (std::size_t i = 0; i < layer.x.size(); ++i) {
    const auto dot = place(canvas.layout, layer.x[i], layer.y[i]);
    if (dot && contains(canvas.layout.frame, *dot)) {
      dots.push_back(*dot);
      canvas.ink.mark(*dot);
    }
  }
  if (dots.size() > crowd) { // a stroke of no length with round ends is a cheap dot
    open(canvas.svg, "path", {{"class", "lsq-dots"}}, " d=\"");
    for (const Point dot : thin_dots(dots, canvas.layout.frame)) {
      canvas.svg.append("M").append(pixels({dot.x, dot.y})).append("h0");
    }
    canvas.svg += "\"/>\n";
    return;
  }
  const double largest_radius = layer.kind == Kind::line ? 3.2 : 4;
  const double radius = std::clamp(
      9 / std::pow(static_cast<double>(dots.size() + 1), 0.22), 2.0, largest_radius);
  open(canvas.svg, "g", {{"class", "lsq-marker"}});
  for (const Point dot : dots) {
    write_marker(canvas.svg, series.shape, dot, radius);
  }
  canvas.svg += "</g>\n";
}

// The strokes of a line, contours, segments or a reference line, cut to the frame.
Path strokes_of(const Layout& layout, const Layer& layer) {
  const Box& frame = layout.frame;
  Path path;
  const auto stroke = [&](std::optional<Point> from, std::optional<Point> to) {
    if (const auto part =
            from && to ? clip(Segment{*from, *to}, frame) : std::nullopt) {
      append(path, *part);
    }
  };
  if (layer.kind == Kind::horizontal) {
    if (const auto at = place(layout, 1, layer.y[0])) {
      stroke(Point{frame.left, at->y}, Point{frame.right, at->y});
    }
  } else if (layer.kind == Kind::vertical) {
    if (const auto at = place(layout, layer.x[0], 1)) {
      stroke(Point{at->x, frame.top}, Point{at->x, frame.bottom});
    }
  } else if (layer.kind == Kind::segments) {
    for (std::size_t i = 0; i < layer.x.size(); ++i) {
      stroke(place(layout, layer.x[i], layer.y[i]),
             place(layout, layer.x2[i], layer.y2[i]));
    }
  } else {
    std::optional<Point> previous;
    bool alone = false; // the previous point has no neighbour yet, so would be a dot
    for (std::size_t i = 0; i <= layer.x.size(); ++i) {
      const auto point =
          i < layer.x.size() ? place(layout, layer.x[i], layer.y[i]) : std::nullopt;
      stroke(previous, !point && alone ? previous : point);
      alone = !previous;
      previous = point;
    }
  }
  return path;
}

void draw_strokes(Canvas& canvas, const Layer& layer) {
  const Path path = thin_line(strokes_of(canvas.layout, layer), canvas.layout.frame);
  write_path(canvas.svg, stroke_of(layer), path);
  for (std::size_t i = 1; i < path.size() && layer.kind != Kind::contours; ++i) {
    if (path[i].pen_down) {
      canvas.ink.mark(Segment{path[i - 1].to, path[i].to});
    }
  }
}

// Each unbroken stretch is a polygon: out along the low side and back along the high.
void draw_band(Canvas& canvas, const Layer& layer) {
  Path path;
  std::vector<Point> lows;
  std::vector<Point> highs;
  for (std::size_t i = 0; i <= layer.x.size(); ++i) {
    if (i < layer.x.size()) {
      const auto low = place(canvas.layout, layer.x[i], layer.y[i]);
      const auto high = place(canvas.layout, layer.x[i], layer.y2[i]);
      if (low && high) {
        lows.push_back(*low);
        highs.push_back(*high);
        continue;
      }
    }
    lows.insert(lows.end(), highs.rbegin(), highs.rend());
    bool pen_down = false;
    for (const Point corner : clip(std::exchange(lows, {}), canvas.layout.frame)) {
      path.push_back({corner, std::exchange(pen_down, true)});
    }
    highs.clear();
  }
  write_path(canvas.svg, "lsq-band", path.size() > crowd ? thin_columns(path) : path);
}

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

// Tries the text all round its point, and takes the place that hides least.
void draw_note(Canvas& canvas, const Layer& layer) {
  const Box& frame = canvas.layout.frame;
  const auto point = place(canvas.layout, layer.x[0], layer.y[0]);
  if (!point) {
    return;
  }
  const double width = frame.right - frame.left - 8;
  const double height = frame.bottom - frame.top - 4;
  Paragraph text = wrap(layer.words[0], std::min(width, 220.0));
  if (text.height > height / 3) {
    text = wrap(layer.words[0], width);
  }
  if (text.height > height) {
    text.lines.resize(static_cast<std::size_t>(height / line_height));
    text.lines.back() = "…";
    text.height = static_cast<double>(text.lines.size()) * line_height;
  }
  const Point at = nearest_in(frame, *point);
  Box best{};
  double least_cost = largest;
  constexpr std::array<Point, 8> sides{
      {{1, -1}, {1, 1}, {-1, -1}, {-1, 1}, {1, 0}, {-1, 0}, {0, -1}, {0, 1}}};
  for (const Point side : sides) {
    const double gap = side.x == 0 || side.y == 0 ? 9 : 5;
    const Point wish{at.x + side.x * gap + (side.x - 1) * text.width / 2,
                     at.y + side.y * gap + (side.y - 1) * text.height / 2};
    const Point corner{
        std::max(frame.left + 4, std::min(wish.x, frame.right - 4 - text.width)),
        std::max(frame.top + 2, std::min(wish.y, frame.bottom - 2 - text.height))};
    const Box box{corner.x, corner.y, corner.x + text.width, corner.y + text.height};
    const double cost = canvas.ink.cells_marked_in(box) +
                        (contains(box, at) ? 1000 : 0) +
                        std::hypot(corner.x - wish.x, corner.y - wish.y) / 4;
    if (cost < least_cost) {
      least_cost = cost;
      best = box;
    }
  }
  if (contains(frame, *point)) {
    element(canvas.svg, "circle",
            {{"class", "lsq-halo"}, {"cx", at.x}, {"cy", at.y}, {"r", 4.0}});
  }
  // Anchor the side nearest the point, since the text's width is only an estimate.
  if (best.right <= at.x) {
    write_lines(canvas.svg, "lsq-halo lsq-end", {best.right, best.top}, text);
  } else if (best.left < at.x) {
    write_lines(canvas.svg, "lsq-halo lsq-middle",
                {middle({best.left, best.right}), best.top}, text);
  } else {
    write_lines(canvas.svg, "lsq-halo", {best.left, best.top}, text);
  }
  for (int row = 0; row < text.height; row += 2) {
    canvas.ink.mark(Segment{{best.left, best.top + row}, {best.right, best.top + row}});
  }
}

void draw_series(Canvas& canvas, const Contents& contents, const Series& series) {
  const Layout& layout = canvas.layout;
  const Layer& layer = *series.layer;
  open_series(canvas.svg, "lsq-series", series);
  if (layer.kind == Kind::band) {
    draw_band(canvas, layer);
  } else if (layer.kind == Kind::bars) {
    const double half = layout.bar_width / 2 - std::min(1.0, layout.bar_width / 20);
    for (std::size_t i = 0; i < layer.y.size(); ++i) {
      const double x = bar_centre(layout, contents, series, i);
      draw_bar(canvas, "lsq-bar", {x - half, x + half}, layer.y[i]);
    }
  } else if (layer.kind == Kind::histogram) {
    for (std::size_t i = 0; i < layer.y.size(); ++i) {
      draw_bar(canvas, "lsq-bin",
               {pixel_of(layout.x, layer.x[i]), pixel_of(layout.x, layer.x2[i])},
               layer.y[i]);
    }
  } else if (layer.kind != Kind::scatter) {
    draw_strokes(canvas, layer);
  }
  if (has_markers(layer)) {
    draw_markers(canvas, series);
  }
  canvas.svg += "</g>\n";
}

} // namespace

// Draws every series, and then the words, so that nothing is drawn over them.
void draw_contents(std::string& svg, const Layout& layout, const Contents& contents) {
  Canvas canvas{svg, layout, Ink(layout.frame)};
  for (const Series& series : contents.series) {
    if (series.layer->kind != Kind::note) {
      draw_series(canvas, contents, series);
    }
  }
  for (const Series& series : contents.series) {
    for (std::size_t i = 0; i < series.slots.size(); ++i) {
      write_value(canvas, bar_centre(layout, contents, series, i), series.layer->y[i]);
    }
    if (series.layer->kind == Kind::note) {
      open(svg, "g", {{"class", "lsq-note"}});
      draw_note(canvas, *series.layer);
      svg += "</g>\n";
    }
  }
}

constexpr double key_width = 24;

// A sample of the series for the legend, starting at `left`.
void draw_key(std::string& svg, const Series& series, Point left) {
  const Layer& layer = *series.layer;
  const Box patch{left.x + 5, left.y - 6, left.x + key_width - 1, left.y + 6};
  open_series(svg, "lsq-key", series);
  if (layer.kind == Kind::band) {
    write_box(svg, "lsq-band", patch);
  } else if (layer.kind == Kind::bars || layer.kind == Kind::histogram) {
    write_box(svg, layer.kind == Kind::bars ? "lsq-bar" : "lsq-bin", patch);
  } else if (layer.kind != Kind::scatter) {
    write_path(svg, stroke_of(layer),
               {{left, false}, {{left.x + key_width, left.y}, true}});
  }
  if (has_markers(layer)) {
    open(svg, "g", {{"class", "lsq-marker"}});
    write_marker(svg, series.shape, {left.x + key_width / 2, left.y}, 4);
    svg += "</g>\n";
  }
  svg += "</g>\n";
}

} // namespace lsq::plotting
