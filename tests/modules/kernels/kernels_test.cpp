#include <gtest/gtest.h>

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>
#include <random>
#include <span>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "setting.hpp"

import lsq.kernels;

namespace {

namespace kernels = lsq::kernels;
using Numbers = std::vector<double>;
using Table = std::vector<Numbers>;

constexpr std::array<std::array<std::size_t, 2>, 8> sweep_shapes{
    {{0, 3}, {5, 0}, {1, 1}, {8, 2}, {63, 3}, {64, 5}, {205, 17}, {90'001, 10}}};

Numbers noise(std::size_t n, unsigned seed) {
  std::mt19937 random(seed);
  Numbers v(n);
  for (double& x : v) {
    x = static_cast<double>(random()) / 3e9 - 0.7;
  }
  return v;
}

Table noise_table(std::size_t n, std::size_t q) {
  Table table;
  for (unsigned j = 0; j < q; ++j) {
    table.push_back(noise(n, j));
  }
  return table;
}

struct Centred {
  Numbers means, products;
  bool operator==(const Centred&) const = default;
};

Centred centred(const Table& table) {
  const std::vector<std::span<const double>> columns(table.begin(), table.end());
  Centred result{Numbers(table.size()), Numbers(table.size() * table.size())};
  kernels::centred_products(columns, result.means, result.products);
  return result;
}

// A sum that carries its rounding errors along, where long double may be no wider.
struct CarefulSum {
  double high = 0, low = 0;
  void add(double x) {
    const double sum = high + x;
    low += std::abs(high) > std::abs(x) ? (high - sum) + x : (x - sum) + high;
    high = sum;
  }
  double value() const { return high + low; }
};

double careful_dot(std::span<const double> a, std::span<const double> b) {
  CarefulSum sum;
  for (std::size_t i = 0; i < a.size(); ++i) {
    sum.add(a[i] * b[i]);
  }
  return sum.value();
}

// Checks against the definition: centre each column, twice over, and then multiply.
void expect_accurate(Table table) {
  const Centred result = centred(table);
  const std::size_t q = table.size();
  const Numbers ones(table[0].size(), 1);
  const auto n = static_cast<double>(ones.size());
  Numbers lengths;
  for (std::size_t j = 0; j < q; ++j) {
    double mean = 0;
    for (int round = 0; round < 2; ++round) {
      const double shift = careful_dot(table[j], ones) / n;
      mean += shift;
      for (double& x : table[j]) {
        x -= shift;
      }
    }
    lengths.push_back(std::sqrt(careful_dot(table[j], table[j])));
    EXPECT_NEAR(result.means[j], mean,
                2e-15 * (std::abs(mean) + lengths[j] / std::sqrt(n)));
  }
  for (std::size_t j = 0; j < q; ++j) {
    for (std::size_t i = 0; i <= j; ++i) {
      ASSERT_NEAR(result.products[j * q + i], careful_dot(table[i], table[j]),
                  2e-14 * lengths[i] * lengths[j])
          << n << " rows, entry " << i << ", " << j;
      ASSERT_EQ(result.products[j * q + i], result.products[i * q + j]);
    }
  }
}

TEST(Vectors, DotIsRightAndTheSameAtEveryWidth) {
  for (std::size_t n = 0; n < 70; ++n) {
    const Numbers a = noise(n, 1);
    const Numbers b = noise(n, 2);
    const double widest = kernels::dot(a, b);
    EXPECT_NEAR(widest, careful_dot(a, b), 1e-14);
    for (const std::size_t width : {2, 4}) {
      const Setting setting(width, 1);
      EXPECT_LE(kernels::vector_width(), width);
      EXPECT_EQ(kernels::dot(a, b), widest);
    }
  }
}

TEST(Vectors, AddMultipleHasTheBitsOfThePlainLoop) {
  for (const std::size_t width : {2, 4, 8}) {
    const Setting setting(width, 1);
    for (std::size_t n = 0; n < 40; ++n) {
      const Numbers x = noise(n, 1);
      Numbers y = noise(n, 2);
      Numbers expected = y;
      for (std::size_t i = 0; i < n; ++i) {
        expected[i] += 0.3 * x[i];
      }
      kernels::add_multiple(y, 0.3, x);
      EXPECT_EQ(y, expected);
    }
  }
}

TEST(Vectors, SquaredDistanceMatchesALiteralSum) {
  for (std::size_t n = 0; n < 30; ++n) {
    const Numbers v = noise(n, 1);
    Numbers distance = v;
    for (double& x : distance) {
      x -= 0.25;
    }
    EXPECT_NEAR(kernels::squared_distance(v, 0.25), careful_dot(distance, distance),
                1e-14);
  }
}

TEST(Vectors, AllFiniteFindsABadNumberAnywhere) {
  for (const std::size_t n : {1, 21, 900'001}) {
    Numbers v(n, -std::numeric_limits<double>::max());
    EXPECT_TRUE(kernels::all_finite(v));
    for (const std::size_t i : {std::size_t{0}, n / 2, n - 1}) {
      for (const double bad : {std::nan(""), std::numeric_limits<double>::infinity()}) {
        v[i] = bad;
        EXPECT_FALSE(kernels::all_finite(v));
        v[i] = 0;
      }
    }
  }
}

TEST(Sweeps, PredictionsHaveTheBitsOfThePlainLoop) {
  for (const auto& [n, p] : sweep_shapes) {
    const Numbers X = noise(n * p, 1);
    const Numbers weights = noise(p, 2);
    const Numbers centres = noise(p, 3);
    Numbers expected(n);
    for (std::size_t i = 0; i < n; ++i) {
      for (std::size_t j = 0; j < p; ++j) {
        expected[i] += weights[j] * (X[j * n + i] - centres[j]);
      }
      expected[i] += 7;
    }
    for (const std::size_t width : {2, 4, 8}) {
      const Setting setting(width, width - 1);
      Numbers out(n, -1);
      kernels::predict(X, {weights, centres, 7}, out);
      EXPECT_TRUE(out == expected) << n << " by " << p << ", width " << width;
    }
  }
}

TEST(Sweeps, SquaredErrorIsRightAndTheSameEverywhere) {
  for (const auto& [n, p] : sweep_shapes) {
    const Numbers X = noise(n * p, 1);
    const Numbers theta = noise(p, 2);
    const Numbers y = noise(n, 3);
    Numbers error(n);
    for (std::size_t i = 0; i < n; ++i) {
      error[i] = -y[i];
      for (std::size_t j = 0; j < p; ++j) {
        error[i] += X[j * n + i] * theta[j];
      }
    }
    Numbers slope(p);
    const double squares = kernels::squared_error(X, y, theta, slope);
    const double tolerance = 1e-14 * static_cast<double>(n);
    EXPECT_NEAR(squares, careful_dot(error, error), tolerance);
    for (std::size_t j = 0; j < p; ++j) {
      EXPECT_NEAR(slope[j], careful_dot(std::span(X).subspan(j * n, n), error),
                  tolerance);
    }
    for (const std::size_t width : {2, 4}) {
      const Setting setting(width, width - 1);
      Numbers again(p);
      EXPECT_EQ(kernels::squared_error(X, y, theta, again), squares);
      EXPECT_EQ(again, slope);
    }
  }
}

// Checks AB against literal sums, and that threads and fused widths change no bit.
void expect_product(kernels::View A, kernels::View B) {
  Numbers expected(A.rows * B.columns);
  double* place = expected.data();
  for (std::size_t j = 0; j < B.columns; ++j) {
    for (std::size_t i = 0; i < A.rows; ++i, ++place) {
      for (std::size_t k = 0; k < A.columns; ++k) {
        *place +=
            A.entries[i * A.down + k * A.across] * B.entries[k * B.down + j * B.across];
      }
    }
  }
  Table results;
  for (const std::size_t width : {2, 4, 8}) {
    const Setting setting(width, width / 2 - width / 8);
    Numbers& C = results.emplace_back(expected.size());
    kernels::multiply(A, B, C);
    EXPECT_TRUE(std::ranges::equal(
        C, expected, [](double a, double b) { return std::abs(a - b) < 1e-12; }))
        << A.rows << " by " << A.columns << " by " << B.columns << ", width " << width;
  }
  EXPECT_TRUE(results[1] == results[2]);
}

TEST(Multiply, MatchesLiteralSumsAcrossEveryBlockEdge) {
  using Shape = std::array<std::size_t, 3>;
  for (const auto& [m, k, n] : {Shape{1, 1, 1}, Shape{32, 5, 6}, Shape{33, 257, 7},
                                Shape{5, 0, 3}, Shape{401, 70, 389}}) {
    const Numbers a = noise(m * k + m, 1);
    const Numbers b = noise(k * n + n, 2);
    const kernels::View A{a.data(), m, k, 1, m};
    expect_product(A, {b.data(), k, n, 1, k});
    expect_product({a.data(), m, k, k, 1}, {b.data(), k, n, n, 1});
    expect_product(A, transposed(A));
  }
}

TEST(Equation, shifted_products) {
  // The guesses, 4 and 1, are off the means, but too close to call for a second pass.
  const Numbers x{1, 4, 2, 5, 9};
  const Numbers y{3, 1, 4, 1, -5};
  double literal = 0;
  for (std::size_t i = 0; i < 5; ++i) {
    literal += (x[i] - 21.0 / 5) * (y[i] - 4.0 / 5);
  }
  EXPECT_NEAR(centred({x, y}).products[1], literal, 1e-13);
}

TEST(CentredProducts, MatchTheDefinitionOnOddShapes) {
  for (const std::size_t width : {2, 4, 8}) {
    const Setting setting(width, 1);
    for (const std::size_t n : {1, 2, 7, 8, 9, 255, 257, 700}) {
      for (const std::size_t q : {1, 3, 4, 5, 11}) {
        expect_accurate(noise_table(n, q));
      }
    }
    expect_accurate(noise_table(19, 135));
  }
}

TEST(CentredProducts, StayAccurateOnAwkwardColumns) {
  const std::size_t n = std::size_t{27} * 1001;
  Table table = noise_table(n, 6);
  for (std::size_t i = 0; i < n; ++i) {
    table[0][i] += 1.7e12;
    table[1][i] += 1e9 + static_cast<double>(i);
    table[2][i] = std::exp(static_cast<double>(i) / 1000);
  }
  table[3][0] = 1e9;
  table[4][n / 2] = -1e9;
  expect_accurate(table);
}

TEST(CentredProducts, StayAccurateWhenEverySampledRowIsAnOutlier) {
  const std::size_t gap = 20'001;
  Table table = noise_table(27 * gap, 1);
  for (std::size_t i = gap / 2; i < 27 * gap; i += gap) {
    table[0][i] += 1e3;
  }
  expect_accurate(table);
}

TEST(CentredProducts, AreExactlyZeroForAConstantColumn) {
  const Centred result = centred({Numbers(1001, 0.1), noise(1001, 1)});
  EXPECT_EQ(result.means[0], 0.1);
  EXPECT_EQ(Numbers(result.products.begin(), result.products.end() - 1), Numbers(3));
}

TEST(CentredProducts, ShowABadNumberInItsOwnColumnOnly) {
  for (const double bad :
       {std::nan(""), std::numeric_limits<double>::infinity(), 1e200}) {
    for (std::size_t row = 0; row < 30; ++row) {
      Table table = noise_table(30, 2);
      table[0][row] = bad;
      const Centred result = centred(table);
      EXPECT_FALSE(std::isfinite(result.products[0]));
      EXPECT_TRUE(std::isfinite(result.products[3]));
    }
  }
}

TEST(CentredProducts, HaveTheSameBitsOnAnyThreadsAndFusedWidth) {
  for (const Table& table : {noise_table(100'003, 12), noise_table(601, 230)}) {
    const Centred expected = centred(table);
    for (const std::size_t threads : {1, 2, 3, 7}) {
      const Setting setting(threads % 2 == 0 ? 8 : 4, threads);
      EXPECT_TRUE(centred(table) == expected) << threads << " threads";
    }
  }
}

TEST(Threads, SmallJobsAndInnerJobsStayOnTheirThread) {
  const Setting setting(8, 4);
  const auto stays = [](double work) {
    std::vector<std::thread::id> ids(50);
    kernels::in_parallel(50, work,
                         [&](std::size_t i) { ids[i] = std::this_thread::get_id(); });
    return std::ranges::count(ids, std::this_thread::get_id()) == 50;
  };
  EXPECT_EQ(kernels::threads_for(110'000), 1);
  EXPECT_EQ(kernels::threads_for(1e9), 4);
  EXPECT_TRUE(stays(110'000));
  kernels::in_parallel(4, 1e9, [&](std::size_t) {
    EXPECT_EQ(kernels::threads_for(1e9), 1);
    EXPECT_TRUE(stays(1e9));
  });
}

TEST(Threads, TheEarliestErrorReachesTheCaller) {
  const Setting setting(8, 4);
  try {
    kernels::in_parallel(100, 1e9, [](std::size_t i) {
      if (i >= 40) {
        throw std::invalid_argument(std::to_string(i));
      }
    });
    FAIL() << "nothing was thrown";
  } catch (const std::invalid_argument& error) {
    EXPECT_STREQ(error.what(), "40");
  }
}

TEST(Threads, CallersMayUseTheirOwnThreadsAndFork) {
  const Setting setting(8, 3);
  const Table table = noise_table(100'000, 10);
  const Centred expected = centred(table);
  std::thread other([&] { EXPECT_TRUE(centred(table) == expected); });
  EXPECT_TRUE(centred(table) == expected);
  other.join();

  const pid_t child = fork();
  if (child == 0) {
    _exit(centred(table) == expected ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
}

TEST(Threads, SlabsCoverEveryRowOnce) {
  for (const std::size_t rows : {0, 1, 15, 16, 1000, 4097, 1'000'003}) {
    const kernels::Slabs slabs(rows, 100);
    EXPECT_EQ(slabs.first(0), 0);
    EXPECT_EQ(slabs.end(slabs.count() - 1), rows);
    for (std::size_t slab = 0; slab < slabs.count(); ++slab) {
      EXPECT_GE(slabs.end(slab), slabs.first(slab) + std::min<std::size_t>(rows, 90));
    }
  }
}

} // namespace
