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

import :bars;
import :chart;
import :contents;
import :geometry;
import :layout;
import :markup;
import :notes;
import :thin;

namespace lsq::plotting {

namespace {

void open_series(std::string& svg, const char* role, const Series& series) {
  constexpr std::array colours{"",       "blue", "orange", "green", "red",
                               "purple", "sky",  "grey",   "ink"};
  std::string classes = role;
  classes.append(" lsq-").append(colours[static_cast<std::size_t>(series.colour)]);
  classes += series.layer->style.faint ? " lsq-faint" : "";
  const double opacity = series.layer->opacity;
  open_element(
      svg, "g",
      {{"class", classes}, {"stroke-opacity", opacity < 1 ? pixels(opacity) : ""}});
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

// A stroke of no length with round ends is a cheap dot. One path does not darken where it
// overlaps itself, so the dots are dealt out to several, and dense parts show as dense.
void write_crowd(std::string& svg, const std::vector<Point>& dots) {
  constexpr std::size_t paths = 8;
  for (std::size_t first = 0; first < std::min(paths, dots.size()); ++first) {
    open_element(svg, "path", {{"class", "lsq-dots"}}, " d=\"");
    for (std::size_t i = first; i < dots.size(); i += paths) {
      svg.append("M").append(pixels({dots[i].x, dots[i].y})).append("h0");
    }
    svg += "\"/>\n";
  }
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
  if (dots.size() > crowd) {
    write_crowd(canvas.svg, thin_dots(dots, canvas.layout.frame));
    return;
  }
  const double largest_radius = layer.kind == Kind::line ? 3.2 : 4;
  const double radius = std::clamp(
      9 / std::pow(static_cast<double>(dots.size() + 1), 0.22), 2.0, largest_radius);
  open_element(canvas.svg, "g", {{"class", "lsq-marker"}});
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

// Each unbroken stretch is a polygon: out along the top and back along the bottom. In a
// crowd, the points in one column of pixels merge into their envelope.
void draw_band(Canvas& canvas, const Layer& layer) {
  Path path;
  std::vector<Point> tops;
  std::vector<Point> bottoms;
  const auto finish_stretch = [&] {
    tops.insert(tops.end(), bottoms.rbegin(), bottoms.rend());
    bottoms.clear();
    bool pen_down = false;
    for (const Point corner : clip(std::exchange(tops, {}), canvas.layout.frame)) {
      path.push_back({corner, std::exchange(pen_down, true)});
    }
  };
  bool broken = false;
  for (std::size_t i = 0; i < layer.x.size(); ++i) {
    const auto top = place(canvas.layout, layer.x[i], layer.y2[i]);
    const auto bottom = place(canvas.layout, layer.x[i], layer.y[i]);
    if (!top || !bottom) {
      broken = true;
      continue;
    }
    if (layer.x.size() > crowd && !tops.empty() &&
        std::floor(top->x) == std::floor(tops.back().x)) {
      tops.back().y = std::min(tops.back().y, top->y);
      bottoms.back().y = std::max(bottoms.back().y, bottom->y);
    } else {
      if (broken) {
        finish_stretch();
      }
      tops.push_back(*top);
      bottoms.push_back(*bottom);
    }
    broken = false;
  }
  finish_stretch();
  write_path(canvas.svg, "lsq-band", path.size() > crowd ? thin_columns(path) : path);
}

void draw_series(Canvas& canvas, const Contents& contents, const Series& series) {
  const Layer& layer = *series.layer;
  open_series(canvas.svg, "lsq-series", series);
  if (layer.kind == Kind::band) {
    draw_band(canvas, layer);
  } else if (layer.kind == Kind::bars) {
    draw_bars(canvas, contents, series);
  } else if (layer.kind == Kind::histogram) {
    draw_bins(canvas, layer);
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
    write_values(canvas, contents, series);
    if (series.layer->kind == Kind::note) {
      open_element(svg, "g", {{"class", "lsq-note"}});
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
    open_element(svg, "g", {{"class", "lsq-marker"}});
    write_marker(svg, series.shape, {left.x + key_width / 2, left.y}, 4);
    svg += "</g>\n";
  }
  svg += "</g>\n";
}

} // namespace lsq::plotting
