// Contour lines of a function on the unit square, by marching squares.
module;

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <limits>
#include <utility>
#include <vector>

module lsq.plot:contour;

import :geometry;

namespace lsq::plotting {

using Surface = std::function<double(Point)>;
using Contour = std::vector<Point>;

namespace {

constexpr std::size_t cells = 64; // along each side of the grid
constexpr std::size_t side = cells + 1;
constexpr std::size_t nodes = side * side;
constexpr int levels = 12;

// Edge 2k runs right from node k, and edge 2k + 1 runs up from it.
constexpr std::size_t no_edge = 2 * nodes;

Point place_of(std::size_t node) {
  const std::size_t row = node / side;
  return {static_cast<double>(node % side) / cells, static_cast<double>(row) / cells};
}

Point between(Point a, Point b, double t) {
  return {a.x + t * (b.x - a.x), a.y + t * (b.y - a.y)};
}

struct Terrain {
  Surface height;           // from 0 at the lowest node to 1 at the highest
  std::vector<double> grid; // the height of each node; NaN where there is none
};

//| A loss grows with the square of the distance from its minimum, so evenly spaced
//| values would leave the middle of the bowl empty and crowd its rim. We draw the
//| contours of $\sqrt{f - f_\text{min}}$ instead. They are the same curves, but the bowl
//| has become a cone, whose contours are evenly spaced.
Terrain survey(const Surface& f) {
  //| Evaluate $f$ at each node of a grid, and find its least and greatest values.
  std::vector<double> grid(nodes);
  double least = std::numeric_limits<double>::max();
  double most = -least;
  for (std::size_t node = 0; node < nodes; ++node) {
    grid[node] = f(place_of(node));
    if (std::isfinite(grid[node])) {
      least = std::min(least, grid[node]);
      most = std::max(most, grid[node]);
    }
  }

  //| Call the rescaled root the height, $h$. Halving first avoids overflow.
  //| $$ h = \sqrt{\frac{f - f_\text{min}}{f_\text{max} - f_\text{min}}} $$
  const auto to_height = [least, most](double value) {
    const double share = (value / 2 - least / 2) / (most / 2 - least / 2);
    return std::isfinite(share) ? std::sqrt(std::max(share, 0.0)) : std::nan("");
  };

  //| We keep the heights on the grid, and a way to find one anywhere else.
  std::ranges::transform(grid, grid.begin(), to_height);
  return {[&f, to_height](Point point) { return to_height(f(point)); }, grid};
}

//| If one end of a cell's edge is below the level and the other is not, the contour
//| crosses that edge. Marching squares visits every cell and joins its crossings in
//| pairs. Here `next[e]` becomes the edge that the contour reaches after edge `e`.
void march(const Terrain& terrain, double level, std::size_t node,
           std::vector<std::size_t>& next) {
  //| List the cell's corners anticlockwise from its lower left `node`, each with the
  //| edge that follows it. A cell where $f$ is undefined is skipped.
  const std::array corner{node, node + 1, node + side + 1, node + side};
  const std::array edge{2 * node, 2 * node + 3, 2 * (node + side), 2 * node + 1};
  std::array<bool, 4> below{};
  for (std::size_t i = 0; i < 4; ++i) {
    if (std::isnan(terrain.grid[corner[i]])) {
      return;
    }
    below[i] = terrain.grid[corner[i]] < level;
  }

  //| When the corners alternate, all four edges are crossed and there are two ways to
  //| pair them. The height at the centre tells whether the low corners are connected.
  const bool saddle =
      below[0] == below[2] && below[1] == below[3] && below[0] != below[1];
  const Point centre = between(place_of(corner[0]), place_of(corner[2]), 0.5);
  const std::size_t turn = saddle && terrain.height(centre) >= level ? 3 : 1;

  //| Walking round the cell, join each edge that climbs through the level to the
  //| nearest that descends. The neighbouring cell walks their shared edge the other way,
  //| so where one piece ends the next begins.
  for (std::size_t i = 0; i < 4; ++i) {
    if (below[i] && !below[(i + 1) % 4]) {
      std::size_t j = (i + turn) % 4;
      while (below[j] || !below[(j + 1) % 4]) {
        j = (j + turn) % 4;
      }
      next[edge[i]] = edge[j];
    }
  }
}

// Where the height passes `level` between two points on opposite sides of it, by the
// method of false position.
Point crossing(const Terrain& terrain, double level, Point a, double height_a, Point b,
               double height_b) {
  Point guess = a;
  for (int attempt = 0; attempt < 8; ++attempt) {
    guess = between(a, b, (level - height_a) / (height_b - height_a));
    const double height = terrain.height(guess);
    if (std::isnan(height) || std::abs(height - level) < 2e-5) {
      break;
    }
    const bool beside_a = (height < level) == (height_a < level);
    (beside_a ? a : b) = guess;
    (beside_a ? height_a : height_b) = height;
  }
  return guess;
}

// Continues `contour` to `to`, adding points where the true curve bulges away from the
// chord. This rounds the tip of an ellipse that is narrower than a cell.
// NOLINTNEXTLINE(misc-no-recursion): `depth` bounds it
void follow_bend(const Terrain& terrain, double level, Contour& contour, Point to,
                 int depth) {
  const Point from = contour.back();
  const Point mid = between(from, to, 0.5);
  const double height = depth > 0 ? terrain.height(mid) : level;
  if (std::abs(height - level) > 1e-4) {
    const double uphill = height < level ? 1 : -1; // low ground lies to the left
    for (const double reach : {0.25 * uphill, uphill, 3 * uphill}) {
      const Point probe = nearest_in({0, 0, 1, 1}, {mid.x + reach * (to.y - from.y),
                                                    mid.y - reach * (to.x - from.x)});
      const double beyond = terrain.height(probe);
      if ((beyond - level) * uphill > 0) {
        const Point bend = crossing(terrain, level, mid, height, probe, beyond);
        follow_bend(terrain, level, contour, bend, depth - 1);
        follow_bend(terrain, level, contour, to, depth - 1);
        return;
      }
    }
  }
  contour.push_back(to);
}

// Follows the links from `edge` until they end or come round, and uses them up.
Contour trace(const Terrain& terrain, double level, std::size_t edge,
              std::vector<std::size_t>& next) {
  Contour contour;
  for (; edge != no_edge; edge = std::exchange(next[edge], no_edge)) {
    const std::size_t a = edge / 2;
    const std::size_t b = a + (edge % 2 == 0 ? 1 : side);
    const Point point = crossing(terrain, level, place_of(a), terrain.grid[a],
                                 place_of(b), terrain.grid[b]);
    if (contour.empty()) {
      contour.push_back(point);
    } else {
      follow_bend(terrain, level, contour, point, 4);
    }
  }
  return contour;
}

} // namespace

// The lines of each level, lowest first.
std::vector<std::vector<Contour>> contours_of(const Surface& f) {
  const Terrain terrain = survey(f);
  std::vector<std::vector<Contour>> contours;
  std::vector<std::size_t> next(no_edge, no_edge);
  for (int k = 1; k <= levels; ++k) {
    const double level = k / (levels + 0.7); // the last stops short of the summit
    contours.emplace_back();
    for (std::size_t node = 0; node < nodes - side; ++node) {
      if (node % side != cells) {
        march(terrain, level, node, next);
      }
    }
    std::vector<unsigned char> led_to(no_edge + 1);
    for (const std::size_t edge : next) {
      led_to[edge] = 1;
    }
    // Lines with a loose end come first, so that each is traced whole. Loops remain.
    for (const bool loops : {false, true}) {
      for (std::size_t edge = 0; edge < no_edge; ++edge) {
        if (next[edge] != no_edge && (loops || led_to[edge] == 0)) {
          contours.back().push_back(trace(terrain, level, edge, next));
        }
      }
    }
  }
  return contours;
}

} // namespace lsq::plotting
