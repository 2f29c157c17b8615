module;

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

export module lsq.rng:random;

export namespace lsq {

/// A stream of random numbers. A generator supplies next() and uniform(), and gets the
/// other draws from here, made the way NumPy's `RandomState` makes them.
class Random {
public:
  virtual ~Random() = default;

  /// The generator's next raw number: at least 32 random bits.
  virtual std::uint64_t next() = 0;
  /// A number from 0 up to, but not including, 1.
  virtual double uniform() = 0;

  /// A number from low up to high, each part of the range as likely as any other.
  double uniform(double low, double high) { return low + (high - low) * uniform(); }
  /// A draw from the bell curve with mean 0 and standard deviation 1.
  double normal();
  /// A draw from the bell curve with this mean and standard deviation.
  double normal(double mean, double deviation);
  /// The numbers 0 to n − 1 in random order. n may be up to a thousand million.
  std::vector<std::size_t> permutation(std::size_t n);

private:
  std::size_t at_most(std::size_t highest);

  std::optional<double> spare_normal_;
};

} // namespace lsq

namespace lsq {

double Random::normal() {
  //| The polar method makes normal numbers in pairs. If one is left over, use it.
  if (spare_normal_) {
    const double spare = *spare_normal_;
    spare_normal_.reset();
    return spare;
  }

  //| Throw darts at a square until one lands inside the unit circle. Its direction is
  //| then uniformly random, and its squared distance $s$ is uniform between 0 and 1.
  double u = 0;
  double v = 0;
  double s = 0;
  while (s >= 1 || s == 0) {
    u = uniform(-1, 1);
    v = uniform(-1, 1);
    s = u * u + v * v;
  }

  //| Moving the dart along its direction by this factor turns both of its coordinates
  //| into independent normal numbers.
  //| $$ f = \sqrt{-2 \ln s / s} \label{polar_normal} $$
  const double f = std::sqrt(-2 * std::log(s) / s);
  spare_normal_ = f * u;
  return f * v;
}

double Random::normal(double mean, double deviation) {
  //| Any other bell curve is the standard one, stretched and moved.
  if (!std::isfinite(deviation) || deviation < 0) {
    throw std::invalid_argument("a standard deviation must be a number, 0 or more");
  }
  return mean + deviation * normal();
}

std::size_t Random::at_most(std::size_t highest) {
  //| A remainder, `next() % (highest + 1)`, would favour small numbers. Keep just enough
  //| bits instead, and draw again if the result is too large.
  const std::size_t mask = std::bit_ceil(highest + 1) - 1;
  std::size_t draw = next() & mask;
  while (draw > highest) {
    draw = next() & mask;
  }
  return draw;
}

std::vector<std::size_t> Random::permutation(std::size_t n) {
  //| Start with the numbers in order, unless there are too many to hold.
  if (n > 1'000'000'000) {
    throw std::length_error("cannot shuffle " + std::to_string(n) +
                            " items: the limit is 1000000000");
  }
  std::vector<std::size_t> order(n);
  std::iota(order.begin(), order.end(), 0);

  //| The Fisher–Yates shuffle fills the last place with any of the $n$ numbers, the one
  //| before it with any of the rest, and so on. Every order is equally likely.
  for (std::size_t i = n; i-- > 1;) {
    std::swap(order[i], order[at_most(i)]);
  }
  return order;
}

} // namespace lsq
