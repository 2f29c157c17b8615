// The kernels under the careful path, against whole-number arithmetic that is exact.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <random>
#include <span>
#include <vector>

#include "setting.hpp"

import lsq.kernels;

namespace {

namespace kernels = lsq::kernels;
__extension__ using Wide = __int128;

Wide exactly(kernels::DoubleDouble x) {
  return static_cast<Wide>(x.high) + static_cast<Wide>(x.low);
}

// Whole numbers of 58 bits, so that each needs its low part.
kernels::PreciseMatrix whole_numbers(std::size_t rows, std::size_t columns) {
  std::mt19937_64 random(rows + columns);
  kernels::PreciseMatrix A(rows, columns);
  for (std::size_t k = 0; k < A.high.size(); ++k) {
    const std::int64_t x = static_cast<std::int64_t>(random()) / 32;
    A.high[k] = static_cast<double>(x);
    A.low[k] = static_cast<double>(x - static_cast<std::int64_t>(A.high[k]));
  }
  return A;
}

void expect_thirty_digits(const kernels::PreciseMatrix& A, std::size_t first) {
  kernels::PreciseMatrix sums(A.columns, A.columns);
  kernels::add_products(sums, A, first);
  const double squared_length = static_cast<double>(A.rows) * 0x1p116 / 3;
  for (std::size_t i = 0; i < A.columns; ++i) {
    for (std::size_t j = 0; j < A.columns; ++j) {
      Wide expected = 0;
      for (std::size_t row = 0; i >= first && j <= i && row < A.rows; ++row) {
        expected += exactly(A(row, i)) * exactly(A(row, j));
      }
      ASSERT_LE(std::abs(static_cast<double>(exactly(sums(i, j)) - expected)),
                1e-30 * squared_length)
          << "entry " << i << ", " << j << " of " << A.columns;
    }
  }
}

TEST(Precise, ProductsKeepThirtyDigitsAtEveryWidth) {
  for (const std::size_t width : {2, 4, 8}) {
    const Setting setting(width, 3);
    expect_thirty_digits(whole_numbers(8, 1), 0);
    expect_thirty_digits(whole_numbers(256, 6), 0);
    expect_thirty_digits(whole_numbers(256, 83), 0);
    expect_thirty_digits(whole_numbers(40, 37), 36);
  }
}

TEST(Precise, PowersOfWholeNumbersAreExact) {
  const std::vector<double> x{1e9 + 7, -999'999'937, 3, 0,          12'345,
                              1e9,     -1,           2, 777'777'777};
  for (const std::size_t width : {2, 4, 8}) {
    const Setting setting(width, 1);
    kernels::PreciseMatrix A = whole_numbers(16, 4);
    kernels::write_powers(A, 1, 3, x, 3, 2);
    for (std::size_t i = 0; i < A.rows; ++i) {
      const Wide u = i < x.size() ? 2 * (static_cast<Wide>(x[i]) - 3) : 0;
      EXPECT_TRUE(exactly(A(i, 1)) == u && exactly(A(i, 3)) == u * u * u) << i;
    }
  }
}

TEST(Precise, APolynomialTouchesOnlyItsOwnRows) {
  const std::vector<double> x{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
  for (const std::size_t width : {2, 4, 8}) {
    const Setting setting(width, 1);
    for (std::size_t n = 0; n < x.size(); ++n) {
      std::vector<double> y(x.size(), 100);
      kernels::add_polynomial(std::span(y).first(n), std::vector<double>{3, -1, 2},
                              std::span(x).first(n), 4, 0.5);
      for (std::size_t i = 0; i < y.size(); ++i) {
        const double u = i < n ? (x[i] - 4) / 2 : 0;
        EXPECT_EQ(y[i], 100 + 3 * u - u * u + 2 * u * u * u);
      }
    }
  }
}

TEST(Extent, FindsTheEndsAndTheMeanWhereverTheyAre) {
  for (const std::size_t width : {2, 4, 8}) {
    const Setting setting(width, 1);
    for (std::size_t place = 0; place < 21; ++place) {
      std::vector<double> v(21, 5);
      v[place] = 68;
      v[(place + 9) % v.size()] = -16;
      const auto [low, high, middle] = kernels::extent(v);
      EXPECT_EQ((std::vector{low, high, middle}), (std::vector<double>{-16, 68, 7}));
      v[place] = std::numeric_limits<double>::infinity();
      EXPECT_TRUE(std::isnan(kernels::extent(v).middle));
    }
  }
}

TEST(Extent, DoesNotOverflow) {
  const std::vector<double> v{-1.7e308, 1.7e308, 1.7e308, 1.7e308};
  EXPECT_TRUE(std::isfinite(kernels::extent(v).middle));
}

TEST(Memory, LargeBlocksStartOnACacheLine) {
  for (const std::size_t size : {1000, 1001, 700'001}) {
    const kernels::Numbers numbers(size, 1.5);
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(numbers.data()) % 64, 0U);
    EXPECT_EQ(kernels::dot(numbers, numbers), 2.25 * static_cast<double>(size));
  }
}

} // namespace
