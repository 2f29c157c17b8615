module;

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

export module lsq.kernels:precise;

import :pack;
import :dispatch;
import :memory;
import :threads;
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
  [[gnu::always_inline]] inline DoubleDouble operator()(std::size_t i,
                                                        std::size_t j) const {
    return {high[j * rows + i], low[j * rows + i]};
  }
  /// Overwrites the entry in row i and column j.
  [[gnu::always_inline]] inline void set(std::size_t i, std::size_t j,
                                         DoubleDouble value) {
    high[j * rows + i] = value.high;
    low[j * rows + i] = value.low;
  }

  std::size_t rows = 0;    ///< The number of rows.
  std::size_t columns = 0; ///< The number of columns.
  Numbers high;            ///< The high parts, column after column.
  Numbers low;             ///< The low parts, likewise.
};

} // namespace lsq::kernels

namespace lsq::kernels {

// Eight double-doubles. While sums run, a low part may grow past its usual half unit.
template <class Pack>
struct PrecisePack {
  Pack high, low;

  [[gnu::always_inline]] static inline PrecisePack load(const PreciseMatrix& A,
                                                        std::size_t i, std::size_t j) {
    return {Pack::load(&A.high[j * A.rows + i]), Pack::load(&A.low[j * A.rows + i])};
  }

  // As for DoubleDouble, but the last tidying step is left until the end.
  [[gnu::always_inline]] inline PrecisePack operator+(const PrecisePack& b) const {
    const Pack sum = high + b.high;
    const Pack from_b = sum - high;
    return {sum, low + (((high - (sum - from_b)) + (b.high - from_b)) + b.low)};
  }

  [[gnu::always_inline]] inline PrecisePack operator*(const PrecisePack& b) const {
    const Pack product = high * b.high;
    const Pack lost = Pack::fma(high, b.high, product * Pack::all(-1));
    return {product,
            Pack::multiply_add(high, b.low, Pack::multiply_add(low, b.high, lost))};
  }

  template <std::size_t First>
  [[gnu::always_inline]] static inline PrecisePack alternate(const PrecisePack& a,
                                                             const PrecisePack& b) {
    return {Pack::template alternate<First>(a.high, b.high),
            Pack::template alternate<First>(a.low, b.low)};
  }
};

// Adds the dot products of column i with the four from j on, as far as column i itself.
template <class Pack>
[[gnu::always_inline]] inline void add_four_products(PreciseMatrix& sums,
                                                     const PreciseMatrix& A,
                                                     std::size_t i, std::size_t j) {
  std::array<PrecisePack<Pack>, 4> running{};
  for (std::size_t row = 0; row < A.rows; row += lanes) {
    const auto a = PrecisePack<Pack>::load(A, row, i);
#pragma GCC unroll 4
    for (std::size_t k = 0; k < running.size(); ++k) {
      running[k] = running[k] + a * PrecisePack<Pack>::load(A, row, std::min(j + k, i));
    }
  }
  const PrecisePack<Pack> totals = sum_each<4>(running.data());
  std::array<double, lanes> high;
  std::array<double, lanes> low;
  totals.high.store(high.data());
  totals.low.store(low.data());
  for (std::size_t k = 0; k < running.size() && j + k <= i; ++k) {
    sums.set(i, j + k, sums(i, j + k) + DoubleDouble{high[k], low[k]});
  }
}

} // namespace lsq::kernels

export namespace lsq::kernels {

/// Overwrites `degree` columns of A, from `first` on, with the powers of
/// (x − centre) · scale, where scale is a power of two. Rows past x's end become 0.
void write_powers(PreciseMatrix& A, std::size_t first, std::size_t degree,
                  std::span<const double> x, double centre, double scale) {
  // The compiler turns loops as plain as these into vector instructions by itself.
  vectorised([=, &A]<class>() {
    for (std::size_t i = 0; i < x.size(); ++i) {
      A.set(i, first, exact_sum(x[i] * scale, -centre * scale));
    }
    for (std::size_t i = x.size(); i < A.rows; ++i) {
      A.set(i, first, {});
    }
    for (std::size_t j = first + 1; j < first + degree; ++j) {
      for (std::size_t i = 0; i < A.rows; ++i) {
        A.set(i, j, A(i, j - 1) * A(i, first));
      }
    }
  });
}

/// Adds factor times column `from` to column `to`, in the rows from `begin` to `end`.
void add_column(PreciseMatrix& A, std::size_t to, DoubleDouble factor, std::size_t from,
                std::size_t begin, std::size_t end) {
  vectorised([=, &A]<class>() {
    for (std::size_t i = begin; i < end; ++i) {
      A.set(i, to, A(i, to) + factor * A(i, from));
    }
  });
}

/// Adds the dot product of A's columns i and j to `sums(i, j)`, for all j ≤ i with
/// i ≥ `first`. The rows of A must fill whole packs.
void add_products(PreciseMatrix& sums, const PreciseMatrix& A, std::size_t first) {
  constexpr std::size_t band = 32; // Columns that stay in the cache while others pass.
  const auto work =
      static_cast<double>(A.high.size()) * static_cast<double>(A.columns - first) / 2;
  in_parallel((A.columns + band - 1) / band, work, [&](std::size_t task) {
    vectorised([&]<class Pack>() {
      for (std::size_t i = std::max(first, task * band); i < A.columns; ++i) {
        for (std::size_t j = task * band; j <= i && j < (task + 1) * band; j += 4) {
          add_four_products<Pack>(sums, A, i, j);
        }
      }
    });
  });
}

} // namespace lsq::kernels
