// Writing SVG elements, and the style sheet that gives them their looks.
module;

#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <initializer_list>
#include <string>
#include <string_view>

module lsq.plot:markup;

import :geometry;
import :text;

namespace lsq::plotting {

// Every rule names a class of ours and nothing has an id, so figures can share a page.
constexpr std::string_view style_sheet = R"(<style>
.lsq-plot{font:14px Helvetica,Arial,"Liberation Sans",sans-serif;color:#1f2429;fill:currentColor}
.lsq-paper{fill:#fff}
.lsq-title{font-size:15px;font-weight:700}
.lsq-small{font-size:12px}
.lsq-muted{color:#555d66;fill:currentColor}
.lsq-middle{text-anchor:middle}
.lsq-end{text-anchor:end}
.lsq-halo{stroke:#fff;stroke-width:3.5;stroke-linejoin:round;paint-order:stroke}
.lsq-grid{fill:none;stroke:#e7eaed}
.lsq-axis{fill:none;stroke:#8b939c}
.lsq-line,.lsq-thin,.lsq-dots{fill:none;stroke:currentColor;stroke-linecap:round;stroke-linejoin:round}
.lsq-line{stroke-width:2.2}
.lsq-thin{stroke-width:1.4}
.lsq-dots{stroke-width:3.6;stroke-opacity:.5}
.lsq-dashed{stroke-dasharray:6 4;stroke-linecap:butt}
.lsq-marker{fill:currentColor;fill-opacity:.8}
.lsq-bar{fill:currentColor}
.lsq-bin{fill:currentColor;fill-opacity:.6}
.lsq-band{fill:currentColor;fill-opacity:.22}
.lsq-faint{opacity:.5}
.lsq-blue{color:#0072b2}.lsq-orange{color:#e69500}.lsq-green{color:#009e73}.lsq-red{color:#d04a00}
.lsq-purple{color:#c46a9e}.lsq-sky{color:#45a9e2}.lsq-grey{color:#737c86}
@media (prefers-color-scheme:dark){
.lsq-plot{color:#e4e7eb}.lsq-muted{color:#aab2bb}
.lsq-paper{fill:#171a1f}.lsq-halo{stroke:#171a1f}
.lsq-grid{stroke:#2b3038}.lsq-axis{stroke:#707983}
.lsq-blue{color:#3d9be0}.lsq-orange{color:#f2b134}.lsq-green{color:#22bd90}.lsq-red{color:#f26b3a}
.lsq-purple{color:#dc8fbb}.lsq-sky{color:#a3dbfa}.lsq-grey{color:#99a2ac}
}
</style>
)";

// A length in pixels, to a hundredth.
std::string pixels(double length) {
  const long long hundredths = std::llround(std::abs(length) * 100);
  std::string text = length < 0 && hundredths > 0 ? "-" : "";
  text += std::to_string(hundredths / 100);
  if (hundredths % 100 != 0) {
    text += '.';
    text += static_cast<char>('0' + hundredths / 10 % 10);
    if (hundredths % 10 != 0) {
      text += static_cast<char>('0' + hundredths % 10);
    }
  }
  return text;
}

std::string pixels(std::initializer_list<double> lengths) {
  std::string text;
  for (const double length : lengths) {
    text += text.empty() ? "" : " ";
    text += pixels(length);
  }
  return text;
}

// A length, or any text. An attribute whose text is empty is not written.
struct Attribute {
  Attribute(const char* key, double value) : name(key), length(value) {}
  Attribute(const char* key, std::string_view value)
      : name(key), text(value), is_text(true) {}

  const char* name;
  std::string_view text;
  double length = 0;
  bool is_text = false;
};

void open_element(std::string& svg, const char* tag,
                  std::initializer_list<Attribute> attributes,
                  const char* ending = ">\n") {
  svg.append("<").append(tag);
  for (const Attribute& attribute : attributes) {
    if (!attribute.is_text || !attribute.text.empty()) {
      svg.append(" ").append(attribute.name).append("=\"");
      svg += attribute.is_text ? escape(attribute.text) : pixels(attribute.length);
      svg += '"';
    }
  }
  svg += ending;
}

void element(std::string& svg, const char* tag,
             std::initializer_list<Attribute> attributes) {
  open_element(svg, tag, attributes, "/>\n");
}

void write_box(std::string& svg, std::string_view classes, const Box& box) {
  element(svg, "rect",
          {{"class", classes},
           {"x", box.left},
           {"y", box.top},
           {"width", box.right - box.left},
           {"height", box.bottom - box.top}});
}

void write_path(std::string& svg, std::string_view classes, const Path& path) {
  if (path.empty()) {
    return;
  }
  open_element(svg, "path", {{"class", classes}}, " d=\"");
  for (const Move& move : path) {
    svg.append(move.pen_down ? "L" : "M").append(pixels({move.to.x, move.to.y}));
  }
  svg += "\"/>\n";
}

// One line of text with its baseline through `at`, turned anticlockwise by `angle`.
void write_text(std::string& svg, std::string_view classes, Point at,
                std::string_view text, std::string_view exponent = {},
                double angle = 0) {
  const std::string turn =
      angle == 0 ? "" : "rotate(" + pixels({-angle, at.x, at.y}) + ")";
  open_element(svg, "text",
               {{"class", classes}, {"x", at.x}, {"y", at.y}, {"transform", turn}},
               ">");
  svg += escape(text);
  if (!exponent.empty()) {
    svg.append(R"(<tspan dy="-.5em" font-size="80%">)")
        .append(exponent)
        .append("</tspan>");
  }
  svg += "</text>\n";
}

// Lines of text that hang from `top`.
void write_lines(std::string& svg, std::string_view classes, Point top,
                 const Paragraph& paragraph) {
  for (const std::string& line : paragraph.lines) {
    write_text(svg, classes, {top.x, top.y + 13}, line);
    top.y += line_height;
  }
}

} // namespace lsq::plotting
