// What an experiment shows for one position of its controls.
module;

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <string>
#include <vector>

export module lsq.live:frame;

import lsq.plot;

export namespace lsq::live {

// A number for the page to show.
struct Reading {
  std::string name;
  double value = 0; // NaN if it is undefined
  int decimals = 4;
};

// A point of the first panel that the reader can drag. Handle k sets `xk` and `yk`.
struct Handle {
  double x;
  double y;
};

struct Frame {
  std::vector<Plot> panels;
  std::string state; // which of the experiment's messages applies
  std::vector<Reading> readings;
  std::vector<Handle> handles;
  bool is_last = false; // stepping on would change nothing
};

// The value with that many decimals, unless it would be long or look like zero.
std::string shown(double value, int decimals) {
  if (!std::isfinite(value)) {
    return "–";
  }
  const double size = std::abs(value);
  const bool plain = size == 0 || (size < 1e6 && size >= std::pow(10.0, -decimals));
  decimals = size < 1000 ? decimals : 0;
  std::array<char, 32> digits{};
  std::snprintf(digits.data(), digits.size(), plain ? "%.*f" : "%.*e",
                plain ? decimals : 2, size);
  return (value < 0 ? "−" : "") + std::string(digits.data());
}

// `count` numbers from one end of the range to the other, in equal steps.
std::vector<double> evenly(Range range, std::size_t count) {
  std::vector<double> numbers(count, range.low);
  for (std::size_t k = 1; k < count; ++k) {
    numbers[k] += (range.high - range.low) * static_cast<double>(k) /
                  static_cast<double>(count - 1);
  }
  return numbers;
}

// 0, 1, 2, … for the horizontal axis of a history.
std::vector<double> counting(std::size_t count) {
  return evenly({0, static_cast<double>(count - 1)}, count);
}

} // namespace lsq::live
