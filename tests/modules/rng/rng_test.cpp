#include <gtest/gtest.h>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

import lsq.rng;
import lsq.testing;

namespace {

using lsq::testing::error_of;
using Order = std::vector<std::size_t>;

// Gives the uniform numbers that a test chooses.
class Scripted final : public lsq::Random {
public:
  explicit Scripted(std::vector<double> numbers) : numbers_(std::move(numbers)) {}
  std::uint64_t next() override { return 0; }
  double uniform() override { return numbers_.at(used_++); }

private:
  std::vector<double> numbers_;
  std::size_t used_ = 0;
};

TEST(XorShift, StartsLikeArticle1) {
  lsq::XorShift64 random(42);
  EXPECT_EQ(random.next(), 45454805674U);
  EXPECT_EQ(random.next(), 11532217803599905471U);
}

TEST(Equation, unit_interval) {
  EXPECT_EQ(lsq::to_unit_interval(2047), 0);
  EXPECT_EQ(lsq::to_unit_interval(2048), std::pow(2, -53));
  EXPECT_EQ(lsq::to_unit_interval(3ULL << 62U), 0.75);
  EXPECT_EQ(lsq::to_unit_interval(UINT64_MAX), std::nextafter(1.0, 0.0));
}

TEST(Equation, polar_normal) {
  // The darts (-1, -1) and (0, 0) are thrown again; (0.5, -0.25) counts.
  Scripted random({0, 0, 0.5, 0.5, 0.75, 0.375});
  // The same point by its distance and angle, as Box and Muller have it.
  const double radius = std::sqrt(-4 * std::log(std::hypot(0.5, -0.25)));
  const double angle = std::atan2(-0.25, 0.5);
  EXPECT_NEAR(random.normal(), radius * std::sin(angle), 1e-14);
  EXPECT_NEAR(random.normal(), radius * std::cos(angle), 1e-14);
}

TEST(Numpy, StartsLikeNumpy) {
  EXPECT_EQ(lsq::NumpyRandom(42).uniform(), 0.3745401188473625);
  EXPECT_DOUBLE_EQ(lsq::NumpyRandom(42).normal(), 0.4967141530112327);
  EXPECT_EQ(lsq::NumpyRandom(42).permutation(10),
            (Order{8, 1, 5, 0, 7, 2, 9, 4, 3, 6}));
}

TEST(Numpy, ShufflesLikeArticle2AfterMakingItsData) {
  lsq::NumpyRandom random(42);
  for (int i = 0; i < 100; ++i) {
    random.uniform();
  }
  for (int i = 0; i < 100; ++i) {
    random.normal();
  }
  Order order = random.permutation(100);
  order.resize(5);
  EXPECT_EQ(order, (Order{76, 83, 80, 98, 2}));
}

// Each tolerance is about four standard errors.
void expect_fair_draws(lsq::Random& random) {
  const int n = 24'000;
  double low_quarter = 0;
  double below_mean = 0;
  double within_one_deviation = 0;
  std::map<Order, int> orders;
  for (int i = 0; i < n; ++i) {
    const double u = random.uniform(-3, 5);
    ASSERT_TRUE(u >= -3 && u < 5);
    low_quarter += u < -1 ? 1 : 0;
    const double z = random.normal(10, 2);
    below_mean += z < 10 ? 1 : 0;
    within_one_deviation += std::abs(z - 10) < 2 ? 1 : 0;
    ++orders[random.permutation(4)];
  }
  EXPECT_NEAR(low_quarter / n, 0.25, 0.012);
  EXPECT_NEAR(below_mean / n, 0.5, 0.013);
  EXPECT_NEAR(within_one_deviation / n, std::erf(std::sqrt(0.5)), 0.012);
  EXPECT_EQ(orders.size(), 24U);
  for (const auto& [order, count] : orders) {
    EXPECT_NEAR(count, 1000, 125);
  }
}

TEST(Random, BothGeneratorsAreFair) {
  lsq::XorShift64 xorshift(1);
  lsq::NumpyRandom numpy(1);
  expect_fair_draws(xorshift);
  expect_fair_draws(numpy);
}

TEST(Random, ShufflingNoneOrOneDrawsNothing) {
  lsq::XorShift64 random(42);
  EXPECT_EQ(random.permutation(0), Order{});
  EXPECT_EQ(random.permutation(1), Order{0});
  EXPECT_EQ(random.next(), lsq::XorShift64(42).next());
}

TEST(Random, NamesBadInput) {
  EXPECT_EQ(error_of([] { lsq::XorShift64(0); }),
            "the xorshift seed must not be 0: from there it gives only zeros");
  EXPECT_EQ(error_of([] { lsq::NumpyRandom(4294967296); }),
            "a NumPy seed is at most 4294967295, not 4294967296");
  EXPECT_EQ(error_of([] { lsq::XorShift64(1).permutation(1'000'000'001); }),
            "cannot shuffle 1000000001 items: the limit is 1000000000");
  for (const double deviation : {-1.0, std::nan("")}) {
    EXPECT_EQ(error_of([&] { lsq::XorShift64(1).normal(0, deviation); }),
              "a standard deviation must be a number, 0 or more");
  }
}

} // namespace
