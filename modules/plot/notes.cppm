// Drawing a marked point with its text where the text hides least.
module;

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

module lsq.plot:notes;

import :axis;
import :chart;
import :geometry;
import :layout;
import :markup;
import :text;
import :thin;

namespace lsq::plotting {

namespace {

// A narrow paragraph if that is short, and never one larger than the frame.
Paragraph fit_into(const Box& room, const std::string& words) {
  const double width = room.right - room.left;
  const double height = room.bottom - room.top;
  Paragraph text = wrap(words, std::min(width, 220.0));
  if (text.height > height / 3) {
    text = wrap(words, width);
  }
  if (text.height > height) {
    text.lines.resize(static_cast<std::size_t>(height / line_height));
    text.lines.back() = "…";
    text.height = static_cast<double>(text.lines.size()) * line_height;
  }
  return text;
}

// Tries the text on every side of the point, pushed back into the room if need be.
Box best_place(const Paragraph& text, Point at, const Box& room, const Ink& ink) {
  constexpr std::array<Point, 8> sides{
      {{1, -1}, {1, 1}, {-1, -1}, {-1, 1}, {1, 0}, {-1, 0}, {0, -1}, {0, 1}}};
  Box best{};
  double least_cost = largest;
  for (const Point side : sides) {
    const double gap = side.x == 0 || side.y == 0 ? 9 : 5;
    const Point wish{at.x + side.x * gap + (side.x - 1) * text.width / 2,
                     at.y + side.y * gap + (side.y - 1) * text.height / 2};
    const double x = std::max(room.left, std::min(wish.x, room.right - text.width));
    const double y = std::max(room.top, std::min(wish.y, room.bottom - text.height));
    const Box box{x, y, x + text.width, y + text.height};
    const double cost = ink.cells_marked_in(box) + (contains(box, at) ? 1000 : 0) +
                        std::hypot(x - wish.x, y - wish.y) / 4;
    if (cost < least_cost) {
      least_cost = cost;
      best = box;
    }
  }
  return best;
}

} // namespace

void draw_note(Canvas& canvas, const Layer& layer) {
  const Box& frame = canvas.layout.frame;
  const auto point = place(canvas.layout, layer.x[0], layer.y[0]);
  if (!point) {
    return;
  }
  const Box room{frame.left + 4, frame.top + 2, frame.right - 4, frame.bottom - 2};
  const Point at = nearest_in(frame, *point);
  const Paragraph text = fit_into(room, layer.words[0]);
  const Box best = best_place(text, at, room, canvas.ink);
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
  // Later notes keep off this one.
  for (int row = 0; row < text.height; row += 2) {
    canvas.ink.mark(Segment{{best.left, best.top + row}, {best.right, best.top + row}});
  }
}

} // namespace lsq::plotting
