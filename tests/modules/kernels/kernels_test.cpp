#include <gtest/gtest.h>

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <random>
#include <span>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

import lsq.kernels;

namespace {

namespace kernels = lsq::kernels;
using Numbers = std::vector<double>;
using Table = std::vector<Numbers>;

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

// Runs the kernels at one width and on a number of threads for as long as it lives.
struct Setting {
  Setting(std::size_t width, std::size_t threads) {
    kernels::limit_vector_width(width);
    kernels::use_threads(threads);
  }
  ~Setting() {
    kernels::limit_vector_width(kernels::lanes);
    kernels::use_threads(0);
  }
};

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

double careful_dot(const Numbers& a, const Numbers& b) {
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
