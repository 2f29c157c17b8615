// Putting a figure together: heading, axes and contents into panels, and those into rows.
module;

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

module lsq.plot;

import :axis;
import :contents;
import :geometry;
import :layout;
import :marks;
import :markup;
import :text;
import :ticks;

namespace lsq {

using namespace plotting;

namespace {

struct Panel {
  const Axes& axes;
  Contents contents;
  Layout layout;
  std::string heading; // as SVG
  double heading_height = 0;
};

// Writes the entries in rows from `top` down, and returns where they end.
double write_legend(std::string& svg, const Contents& contents, double width,
                    double top) {
  double x = padding;
  double bottom = top;
  open_element(svg, "g", {{"class", "lsq-legend"}});
  for (const Series& series : contents.series) {
    const double indent = key_width + 6;
    const Paragraph text =
        wrap(series.layer->style.label, width - 2 * padding - indent);
    if (text.lines.empty()) {
      continue;
    }
    if (x + indent + text.width > width - padding) {
      x = padding;
      top = bottom;
    }
    draw_key(svg, series, {x, top + 8.5});
    write_lines(svg, "", {x + indent, top}, text);
    x += indent + text.width + 12;
    bottom = std::max(bottom, top + text.height + 2);
  }
  svg += "</g>\n";
  return bottom;
}

Panel prepare(const Plot& plot, double width, double frame_height) {
  Panel panel{plot.axes(), contents_of(plot)};
  panel.layout = lay_out(panel.axes, panel.contents, width, frame_height);
  constexpr double bold_title_size = 16.5; // bold at 15 pixels is about this wide
  const Paragraph title = wrap(panel.axes.title, width - 2 * padding, bold_title_size);
  write_lines(panel.heading, "lsq-title", {padding, padding}, title);
  double y = padding + title.height + (title.lines.empty() ? 0 : 6);
  y = write_legend(panel.heading, panel.contents, width, y);
  if (panel.layout.y_label_on_top) {
    write_lines(panel.heading, "lsq-y-label", {padding, y}, panel.layout.y_label);
    y += panel.layout.y_label.height;
  }
  panel.heading_height = y + 10;
  return panel;
}

void move_down(Layout& layout, double distance) {
  layout.frame.top += distance;
  layout.frame.bottom += distance;
  layout.y.pixels = {layout.frame.bottom, layout.frame.top};
}

void write_ticks(std::string& svg, const Layout& layout, bool with_grid) {
  const Box& frame = layout.frame;
  Path grid;
  Path axes{{{frame.left, frame.top}, false},
            {{frame.left, frame.bottom}, true},
            {{frame.right, frame.bottom}, true}};
  for (const Tick& tick : layout.x_ticks.marks) {
    const double x = pixel_at(layout.x, tick.position);
    append(grid, {{x, frame.top}, {x, frame.bottom}});
    append(axes, {{x, frame.bottom}, {x, frame.bottom + 4}});
    write_text(svg, "lsq-x-tick lsq-muted lsq-middle",
               {x, frame.bottom + tick_gap + 13}, tick.label.text, tick.label.exponent);
  }
  for (const Tick& tick : layout.y_ticks.marks) {
    const double y = pixel_at(layout.y, tick.position);
    append(grid, {{frame.left, y}, {frame.right, y}});
    append(axes, {{frame.left - 4, y}, {frame.left, y}});
    write_text(svg, "lsq-y-tick lsq-muted lsq-end", {frame.left - tick_gap, y + 5},
               tick.label.text, tick.label.exponent);
  }
  for (const double position : layout.x_ticks.minor) {
    const double x = pixel_at(layout.x, position);
    append(axes, {{x, frame.bottom}, {x, frame.bottom + 2.5}});
  }
  for (const double position : layout.y_ticks.minor) {
    const double y = pixel_at(layout.y, position);
    append(axes, {{frame.left - 2.5, y}, {frame.left, y}});
  }
  if (with_grid) {
    write_path(svg, "lsq-grid", grid);
  }
  write_path(svg, "lsq-axis", axes);
}

void write_names(std::string& svg, const Layout& layout) {
  const Names& names = layout.names;
  const double top = layout.frame.bottom + tick_gap;
  const std::string classes =
      names.size < font_size ? "lsq-name lsq-small" : "lsq-name";
  for (std::size_t i = 0; i < names.text.size(); i += names.stride) {
    const Paragraph& name = names.text[i];
    double x = pixel_of(layout.x, static_cast<double>(i));
    if (!contains(layout.frame, {x, layout.frame.top})) {
      continue;
    }
    if (names.angle == 0) {
      write_lines(svg, classes + " lsq-middle", {x, top}, name);
      continue;
    }
    x += 13 - name.height / 2;
    for (const std::string& line : name.lines) {
      write_text(svg, classes + " lsq-end", {x, names.angle < 90 ? top + 5 : top}, line,
                 {}, names.angle);
      x += line_height;
    }
  }
}

// Writes both labels, and returns where the lower one ends.
double write_axis_labels(std::string& svg, const Layout& layout, double width) {
  const Box& frame = layout.frame;
  if (!layout.y_label_on_top) {
    double x = frame.left - tick_gap - layout.y_tick_width - layout.y_label.height + 9;
    for (const std::string& line : layout.y_label.lines) {
      write_text(svg, "lsq-y-label lsq-middle", {x, middle(layout.y.pixels)}, line, {},
                 90);
      x += line_height;
    }
  }
  const double half = layout.x_label.width / 2 + padding;
  const double x = std::max(half, std::min(middle(layout.x.pixels), width - half));
  const double top = frame.bottom + tick_gap + layout.names.height + 3;
  write_lines(svg, "lsq-x-label lsq-middle", {x, top}, layout.x_label);
  return top + layout.x_label.height;
}

std::string omissions(const Contents& contents) {
  std::string text;
  const auto mention = [&text](std::size_t count, const char* reason) {
    if (count > 0) {
      text.append(text.empty() ? "Left out: " : "; ").append(std::to_string(count));
      text.append(count == 1 ? " point that is " : " points that are ").append(reason);
    }
  };
  mention(contents.not_finite, "not finite");
  mention(contents.not_positive, "not positive, on a log axis");
  return text;
}

// Writes all that is inside a panel, and returns the height that it needs.
double write_body(std::string& svg, const Panel& panel, double width) {
  const Layout& layout = panel.layout;
  svg += panel.heading;
  write_ticks(svg, layout, !panel.contents.has_contours);
  write_names(svg, layout);
  const double bottom = write_axis_labels(svg, layout, width);
  draw_contents(svg, layout, panel.contents);
  if (is_empty(panel.contents.x) && is_empty(panel.contents.y)) {
    write_text(svg, "lsq-muted lsq-middle lsq-halo",
               {middle(layout.x.pixels), middle(layout.y.pixels) + 5}, "no data");
  }
  const Paragraph remark =
      wrap(omissions(panel.contents), width - 2 * padding, small_font_size);
  write_lines(svg, "lsq-left-out lsq-small lsq-muted", {padding, bottom + 2}, remark);
  return std::ceil(bottom + remark.height + padding - 2);
}

// The values at the two ends of an axis, to full precision.
std::string ends_of(const Axis& axis) {
  std::array<char, 64> text{};
  char* end = std::to_chars(text.data(), &text[31], value_at(axis, axis.span.low)).ptr;
  *end++ = ' ';
  end = std::to_chars(end, &text.back(), value_at(axis, axis.span.high)).ptr;
  return {text.data(), end};
}

std::string name_of(const Axes& axes) {
  if (!axes.title.empty()) {
    return axes.title;
  }
  if (axes.x_label.empty() || axes.y_label.empty()) {
    return axes.x_label == axes.y_label ? "Plot" : axes.x_label + axes.y_label;
  }
  return axes.y_label + " against " + axes.x_label;
}

// Writes panels side by side with their frames level, and returns the row's height.
double write_row(std::string& svg, std::span<const Plot> plots, double top,
                 double width, double frame_height) {
  std::vector<Panel> panels;
  double heading_height = 0;
  for (const Plot& plot : plots) {
    panels.push_back(prepare(plot, width, frame_height));
    heading_height = std::max(heading_height, panels.back().heading_height);
  }
  std::vector<std::string> bodies(panels.size());
  double height = 0;
  for (std::size_t i = 0; i < panels.size(); ++i) {
    move_down(panels[i].layout, heading_height);
    height = std::max(height, write_body(bodies[i], panels[i], width));
  }
  for (std::size_t i = 0; i < panels.size(); ++i) {
    const Layout& layout = panels[i].layout;
    const auto [left, frame_top, right, bottom] = layout.frame;
    open_element(
        svg, "svg",
        {{"class", "panel"},
         {"x", static_cast<double>(i) * width},
         {"y", top},
         {"width", width},
         {"height", height},
         {"viewBox", pixels({0, 0, width, height})},
         {"role", "img"},
         {"aria-label", name_of(panels[i].axes)},
         {"data-frame", pixels({left, frame_top, right - left, bottom - frame_top})},
         {"data-x", ends_of(layout.x)},
         {"data-y", ends_of(layout.y)},
         {"data-x-scale", layout.x.log ? "log" : ""},
         {"data-y-scale", layout.y.log ? "log" : ""}});
    write_box(svg, "lsq-paper", {0, 0, width, height});
    svg.append("<g class=\"lsq-plot\">\n").append(bodies[i]).append("</g>\n</svg>\n");
  }
  return height;
}

std::string write_figure(std::span<const Plot> plots, std::size_t columns) {
  const double panel_width = plots.size() == 1 ? 560 : 420;
  const double frame_height = plots.size() == 1 ? 260 : 220;
  const double width = static_cast<double>(columns) * panel_width;
  std::string rows;
  double height = 0;
  for (std::size_t first = 0; first < plots.size(); first += columns) {
    const auto row = plots.subspan(first, std::min(columns, plots.size() - first));
    height += write_row(rows, row, height, panel_width, frame_height);
  }
  std::string title;
  std::string description;
  for (const Plot& plot : plots) {
    title.append(title.empty() ? "" : "; ").append(name_of(plot.axes()));
    if (!plot.axes().description.empty()) {
      description.append(description.empty() ? "" : " ")
          .append(plot.axes().description);
    }
  }
  std::string svg;
  open_element(svg, "svg",
               {{"xmlns", "http://www.w3.org/2000/svg"},
                {"width", width},
                {"height", height},
                {"viewBox", pixels({0, 0, width, height})},
                {"role", "img"}});
  svg.append("<title>").append(escape(title)).append("</title>\n");
  if (!description.empty()) {
    svg.append("<desc>").append(escape(description)).append("</desc>\n");
  }
  svg += style_sheet;
  write_box(svg, "lsq-paper", {0, 0, width, height});
  return svg.append(rows).append("</svg>\n");
}

} // namespace

std::string to_svg(const Plot& plot) {
  return write_figure({&plot, 1}, 1);
}

std::string to_svg(const std::vector<Plot>& panels, std::size_t columns) {
  if (panels.empty() || columns == 0) {
    throw std::invalid_argument("a figure needs at least one panel and one column");
  }
  return write_figure(panels, std::min(columns, panels.size()));
}

} // namespace lsq
