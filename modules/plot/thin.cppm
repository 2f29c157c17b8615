// Leaving out what the eye could not see, so that a million points make a small file.
module;

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

module lsq.plot:thin;

import :geometry;

namespace lsq::plotting {

// Up to this many points, every one is drawn.
constexpr std::size_t crowd = 2000;

// Remembers which cells of the frame, each two pixels square, have been drawn on.
class Ink {
public:
  explicit Ink(const Box& frame);

  // Each returns whether it reached a cell that was blank.
  bool mark(Point point);
  bool mark(Segment segment);

  int cells_marked_in(const Box& box) const;

private:
  static constexpr double cell = 2;
  std::size_t index(Point point) const;

  Box frame_;
  std::size_t columns_;
  std::vector<unsigned char> marked_;
};

Ink::Ink(const Box& frame)
    : frame_(frame),
      columns_(static_cast<std::size_t>((frame.right - frame.left) / cell) + 1),
      marked_(index({frame.right, frame.bottom}) + 1) {}

std::size_t Ink::index(Point point) const {
  const auto [x, y] = nearest_in(frame_, point);
  const auto row = static_cast<int>((y - frame_.top) / cell);
  const auto column = static_cast<int>((x - frame_.left) / cell);
  return static_cast<std::size_t>(row) * columns_ + static_cast<std::size_t>(column);
}

bool Ink::mark(Point point) {
  return std::exchange(marked_[index(point)], 1) == 0;
}

bool Ink::mark(Segment segment) {
  const auto [a, b] = segment;
  const double reach = std::max(std::abs(b.x - a.x), std::abs(b.y - a.y));
  const int steps = static_cast<int>(reach / cell) + 1;
  const Point step{(b.x - a.x) / steps, (b.y - a.y) / steps};
  bool fresh = false;
  for (int i = 0; i <= steps; ++i) {
    fresh |= mark(Point{a.x + i * step.x, a.y + i * step.y});
  }
  return fresh;
}

int Ink::cells_marked_in(const Box& box) const {
  int count = 0;
  for (int row = 0; box.top + row * cell <= box.bottom; ++row) {
    const double y = box.top + row * cell;
    for (std::size_t i = index({box.left, y}); i <= index({box.right, y}); ++i) {
      count += marked_[i];
    }
  }
  return count;
}

//| A frame holds some thirty thousand cells of two pixels by two. A second dot in the
//| same cell would hide behind the first.
std::vector<Point> thin_dots(const std::vector<Point>& dots, const Box& frame) {
  //| So keep a dot only if its cell is still blank. An outlier has a cell to itself and
  //| always stays, which keeping every hundredth dot could not promise.
  Ink ink(frame);
  std::vector<Point> kept;
  for (const Point dot : dots) {
    if (ink.mark(dot)) {
      kept.push_back(dot);
    }
  }
  return kept;
}

//| While a line stays within one column of pixels it only scribbles up and down. Four
//| points draw the same: where it enters, its highest and lowest, and where it leaves.
Path thin_columns(const Path& path) {
  Path kept;
  for (std::size_t first = 0, last = 0; first < path.size(); first = ++last) {
    //| Follow the line until it breaks or leaves the column, noting its extremes.
    std::size_t top = first;
    std::size_t bottom = first;
    while (last + 1 < path.size() && path[last + 1].pen_down &&
           std::floor(path[last + 1].to.x) == std::floor(path[first].to.x)) {
      ++last;
      top = path[last].to.y < path[top].to.y ? last : top;
      bottom = path[last].to.y > path[bottom].to.y ? last : bottom;
    }

    //| Keep the four in their order, each once. A spike is an extreme, so it survives.
    std::size_t previous = path.size();
    for (const auto i : {first, std::min(top, bottom), std::max(top, bottom), last}) {
      if (std::exchange(previous, i) != i) {
        kept.push_back(path[i]);
      }
    }
  }
  return kept;
}

// A path that wanders to and fro survives `thin_columns`. Of that, keep only the strokes
// that reach a blank cell.
Path thin_line(const Path& path, const Box& frame) {
  Path columns = path.size() > crowd ? thin_columns(path) : path;
  if (columns.size() <= 10 * crowd) {
    return columns;
  }
  Ink ink(frame);
  Path kept;
  for (std::size_t i = 1; i < columns.size(); ++i) {
    const Segment stroke{columns[i - 1].to, columns[i].to};
    if (columns[i].pen_down && ink.mark(stroke)) {
      append(kept, stroke);
    }
  }
  return kept;
}

} // namespace lsq::plotting
