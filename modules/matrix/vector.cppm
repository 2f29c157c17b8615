module;

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

export module lsq.matrix:vector;

import lsq.kernels;

/// Everything that the book builds.
export namespace lsq {

/// The most numbers that one Vector or Matrix may hold: 8 GB of them.
constexpr std::size_t max_entries = 1'000'000'000;

/// A list of numbers. It is not an n×1 Matrix, and nothing stretches it to fit.
class Vector {
public:
  /// The type of an entry, as the standard containers name it.
  using value_type = double;

  /// A vector with no entries.
  Vector() = default;
  /// `Vector(3)` is three zeros, and `Vector(3, 1.0)` three ones.
  explicit Vector(std::size_t size, double value = 0);
  /// Does not compile, so that `Vector(1.5, 2.5)` is not taken for a size and a value.
  /// To list the entries, use braces.
  explicit Vector(std::floating_point auto size, double value = 0) = delete;
  /// `Vector{1, 2, 3}` holds just those numbers.
  Vector(std::initializer_list<double> entries) : entries_(entries) {}
  /// A copy of a `std::vector`, or of a column of a Matrix.
  explicit Vector(std::span<const double> entries)
      : entries_(entries.begin(), entries.end()) {}

  // In a module, only a function marked `inline` can be inlined into another file.

  /// The number of entries.
  inline std::size_t size() const { return entries_.size(); }
  /// Entry i, counted from 0. Throws if there is none.
  inline double& operator[](std::size_t i) { return entries_[checked(i)]; }
  /// Entry i, counted from 0. Throws if there is none.
  inline double operator[](std::size_t i) const { return entries_[checked(i)]; }

  /// Where the entries start. With end(), it makes range loops and `std::span` work.
  inline double* begin() { return entries_.data(); }
  /// Where the entries start.
  inline const double* begin() const { return entries_.data(); }
  /// Just past the last entry.
  inline double* end() { return begin() + size(); }
  /// Just past the last entry.
  inline const double* end() const { return begin() + size(); }

  /// Whether both have exactly the same entries.
  bool operator==(const Vector& other) const { return entries_ == other.entries_; }

private:
  inline std::size_t checked(std::size_t i) const {
    if (i >= size()) {
      refuse_index(i);
    }
    return i;
  }
  [[noreturn]] void refuse_index(std::size_t i) const;

  kernels::Numbers entries_;
};

/// The shape in words, for messages: "a vector of 3".
std::string shape(std::span<const double> v) {
  return "a vector of " + std::to_string(v.size());
}

/// Throws unless a and b are equally long. The message reads "cannot `verb` …".
void require_same_size(std::span<const double> a, std::span<const double> b,
                       const char* verb) {
  if (a.size() != b.size()) {
    throw std::invalid_argument(std::string("cannot ") + verb + " " + shape(a) +
                                " and " + shape(b));
  }
}

/// Throws if an entry is NaN or infinite, and names it as `name[i]`.
void require_finite(std::span<const double> v, const std::string& name) {
  if (kernels::all_finite(v)) {
    return;
  }
  for (std::size_t i = 0; i < v.size(); ++i) {
    if (!std::isfinite(v[i])) {
      throw std::invalid_argument(name + "[" + std::to_string(i) + "] is " +
                                  (std::isnan(v[i]) ? "NaN" : "infinite"));
    }
  }
}

/// Adds b to a, entry by entry.
Vector& operator+=(Vector& a, const Vector& b) {
  require_same_size(a, b, "add");
  kernels::add_multiple(a, 1, b);
  return a;
}

/// Subtracts b from a, entry by entry.
Vector& operator-=(Vector& a, const Vector& b) {
  require_same_size(a, b, "subtract");
  kernels::add_multiple(a, -1, b);
  return a;
}

/// The sum, entry by entry.
Vector operator+(Vector a, const Vector& b) {
  a += b;
  return a;
}

/// The difference, entry by entry.
Vector operator-(Vector a, const Vector& b) {
  a -= b;
  return a;
}

/// Every entry times a number.
Vector operator*(double factor, Vector v) {
  for (double& entry : v) {
    entry *= factor;
  }
  return v;
}

/// Every entry times a number.
Vector operator*(Vector v, double factor) {
  return factor * std::move(v);
}

/// Every entry with its sign changed.
Vector operator-(Vector v) {
  return -1 * std::move(v);
}

/// Every entry divided by a number.
Vector operator/(Vector v, double divisor) {
  for (double& entry : v) {
    entry /= divisor;
  }
  return v;
}

/// The dot product: the sum of a[i] * b[i].
double dot(std::span<const double> a, std::span<const double> b) {
  require_same_size(a, b, "take the dot product of");
  return kernels::dot(a, b);
}

/// The sum of the entries.
double sum(std::span<const double> v) {
  double total = 0;
  for (const double entry : v) {
    total += entry;
  }
  return total;
}

/// The average of the entries. Throws if there are none.
double mean(std::span<const double> v) {
  if (v.empty()) {
    throw std::invalid_argument("cannot take the mean of no numbers");
  }
  // Averaging distances from the first entry keeps the digits of large, close numbers,
  // and gives equal entries exactly their own value as the mean.
  double distance = 0;
  for (const double entry : v) {
    distance += entry - v[0];
  }
  return v[0] + distance / static_cast<double>(v.size());
}

/// The largest absolute value of an entry: 0 if there are none, and NaN if any is NaN.
double largest_magnitude(std::span<const double> v) {
  double largest = 0;
  for (const double entry : v) {
    if (std::isnan(entry)) {
      return entry;
    }
    largest = std::max(largest, std::abs(entry));
  }
  return largest;
}

/// The Euclidean length, right even where the squares would overflow or vanish.
double norm(std::span<const double> v) {
  const double squares = dot(v, v);
  if (squares > 1e-280 && squares < 1e280) {
    return std::sqrt(squares);
  }
  const double unit = largest_magnitude(v);
  if (unit == 0 || std::isinf(unit)) {
    return squares;
  }
  const Vector scaled = Vector(v) / unit;
  return unit * std::sqrt(dot(scaled, scaled));
}

} // namespace lsq

lsq::Vector::Vector(std::size_t size, double value) {
  if (size > max_entries) {
    throw std::length_error("a vector of " + std::to_string(size) +
                            " is over the limit of " + std::to_string(max_entries) +
                            " entries");
  }
  entries_.assign(size, value);
}

void lsq::Vector::refuse_index(std::size_t i) const {
  throw std::out_of_range(shape(*this) + " has no entry [" + std::to_string(i) + "]");
}
