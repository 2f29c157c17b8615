module;

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

export module lsq.kernels:precise;

import :double_double;

export namespace lsq::kernels {

/// A matrix of double-doubles, with the high and the low parts stored apart so that
/// loops over a column can use vector instructions.
struct PreciseMatrix {
  /// A matrix with no rows and no columns.
  PreciseMatrix() = default;
  /// A matrix of zeros.
  PreciseMatrix(std::size_t row_count, std::size_t column_count)
      : rows(row_count), columns(column_count), high(rows * columns), low(high.size()) {
  }

  /// The entry in row i and column j.
  DoubleDouble operator()(std::size_t i, std::size_t j) const {
    return {high[j * rows + i], low[j * rows + i]};
  }
  /// Overwrites the entry in row i and column j.
  void set(std::size_t i, std::size_t j, DoubleDouble value) {
    high[j * rows + i] = value.high;
    low[j * rows + i] = value.low;
  }

  std::size_t rows = 0;     ///< The number of rows.
  std::size_t columns = 0;  ///< The number of columns.
  std::vector<double> high; ///< The high parts, column after column.
  std::vector<double> low;  ///< The low parts, likewise.
};

/// Overwrites `degree` columns of A, from `first` on, with the powers of
/// (x − centre) · scale, where scale is a power of two. Rows past x's end become 0.
void write_powers(PreciseMatrix& A, std::size_t first, std::size_t degree,
                  std::span<const double> x, double centre, double scale) {
  for (std::size_t i = 0; i < A.rows; ++i) {
    const DoubleDouble u =
        i < x.size() ? exact_sum(x[i] * scale, -centre * scale) : DoubleDouble{};
    A.set(i, first, u);
    for (std::size_t k = 1; k < degree; ++k) {
      A.set(i, first + k, A(i, first + k - 1) * u);
    }
  }
}

/// Adds to each y[i] the polynomial in u = (x[i] − centre) · scale that has no constant
/// term and these weights for u, u² and so on. This one works in plain doubles.
void add_polynomial(std::span<double> y, std::span<const double> weights,
                    std::span<const double> x, double centre, double scale) {
  for (std::size_t i = 0; i < y.size(); ++i) {
    const double u = x[i] * scale - centre * scale;
    double value = 0;
    for (std::size_t k = weights.size(); k-- > 0;) {
      value = (value + weights[k]) * u;
    }
    y[i] += value;
  }
}

/// Adds factor times column `from` to column `to`, in the rows from `begin` to `end`.
void add_column(PreciseMatrix& A, std::size_t to, DoubleDouble factor, std::size_t from,
                std::size_t begin, std::size_t end) {
  for (std::size_t i = begin; i < end; ++i) {
    A.set(i, to, A(i, to) + factor * A(i, from));
  }
}

/// Adds the dot product of A's columns i and j to `sums(i, j)`, for all j ≤ i with
/// i ≥ `first`.
void add_products(PreciseMatrix& sums, const PreciseMatrix& A, std::size_t first) {
  for (std::size_t i = first; i < A.columns; ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      DoubleDouble sum;
      for (std::size_t r = 0; r < A.rows; ++r) {
        sum = sum + A(r, i) * A(r, j);
      }
      sums.set(i, j, sums(i, j) + sum);
    }
  }
}

} // namespace lsq::kernels
