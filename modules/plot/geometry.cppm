// Shapes in pixels, and cutting them to the frame.
module;

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

module lsq.plot:geometry;

namespace lsq::plotting {

struct Point {
  double x;
  double y;
};

struct Segment {
  Point from;
  Point to;
};

struct Box {
  double left;
  double top;
  double right;
  double bottom;
};

// A path is a list of these: the pen moves to each point, drawing if it is down.
struct Move {
  Point to;
  bool pen_down;
};
using Path = std::vector<Move>;

// Counts a point that rounding has left just outside.
bool contains(const Box& box, Point point) {
  constexpr double slack = 0.01;
  return point.x >= box.left - slack && point.x <= box.right + slack &&
         point.y >= box.top - slack && point.y <= box.bottom + slack;
}

Point nearest_in(const Box& box, Point point) {
  return {std::clamp(point.x, box.left, box.right),
          std::clamp(point.y, box.top, box.bottom)};
}

// Continues the path along `segment`, lifting the pen if that starts somewhere else.
void append(Path& path, Segment segment) {
  if (path.empty() || path.back().to.x != segment.from.x ||
      path.back().to.y != segment.from.y) {
    path.push_back({segment.from, false});
  }
  path.push_back({segment.to, true});
}

namespace {

Point transposed(Point point) {
  return {point.y, point.x};
}

// `clip` for a segment at least as wide as it is tall, so that its slope is at most 1.
std::optional<Segment> clip_shallow(Point a, Point b, const Box& box) {
  // Work from the nearer end: beside 1e300, the whole frame is a rounding error.
  const Point near = std::abs(a.x) < std::abs(b.x) ? a : b;
  const double slope = a.x == b.x ? 0 : (b.y - a.y) / (b.x - a.x);
  const double intercept = near.y - slope * near.x;
  double left = std::max(std::min(a.x, b.x), box.left);
  double right = std::min(std::max(a.x, b.x), box.right);
  if (slope != 0) {
    const double at_top = (box.top - intercept) / slope;
    const double at_bottom = (box.bottom - intercept) / slope;
    left = std::max(left, std::min(at_top, at_bottom));
    right = std::min(right, std::max(at_top, at_bottom));
  } else if (intercept < box.top || intercept > box.bottom) {
    return std::nullopt;
  }
  if (left > right) {
    return std::nullopt;
  }
  const auto cut = [&](Point end) {
    const double x = std::clamp(end.x, left, right);
    return contains(box, end) ? end : nearest_in(box, {x, intercept + slope * x});
  };
  return Segment{cut(a), cut(b)};
}

// What is left of a polygon on one side of the vertical line at `edge`: the right if
// `side` is 1, the left if it is -1.
std::vector<Point> cut_at(const std::vector<Point>& polygon, double edge, double side) {
  std::vector<Point> kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    Point a = polygon[i];
    Point b = polygon[(i + 1) % polygon.size()];
    const bool inside = side * (a.x - edge) >= 0;
    if (inside) {
      kept.push_back(a);
    }
    if (inside != (side * (b.x - edge) >= 0)) {
      if (std::abs(b.x - edge) < std::abs(a.x - edge)) {
        std::swap(a, b);
      }
      kept.push_back({edge, a.y + (edge - a.x) / (b.x - a.x) * (b.y - a.y)});
    }
  }
  return kept;
}

} // namespace

// The part of a segment inside the box. Browsers draw nothing at coordinates like 1e300,
// so hiding the rest behind a mask would not do.
std::optional<Segment> clip(Segment segment, const Box& box) {
  const auto [a, b] = segment;
  if (contains(box, a) && contains(box, b)) {
    return segment;
  }
  if (std::abs(b.x - a.x) >= std::abs(b.y - a.y)) {
    return clip_shallow(a, b, box);
  }
  const auto part = clip_shallow(transposed(a), transposed(b),
                                 {box.top, box.left, box.bottom, box.right});
  if (!part) {
    return std::nullopt;
  }
  return Segment{transposed(part->from), transposed(part->to)};
}

// The part of a polygon inside the box, by Sutherland and Hodgman's method.
std::vector<Point> clip(std::vector<Point> polygon, const Box& box) {
  for (const auto& [low, high] :
       {std::pair{box.left, box.right}, std::pair{box.top, box.bottom}}) {
    polygon = cut_at(cut_at(polygon, low, 1), high, -1);
    for (Point& point : polygon) {
      point = transposed(point);
    }
  }
  return polygon;
}

} // namespace lsq::plotting
