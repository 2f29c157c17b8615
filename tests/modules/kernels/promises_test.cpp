// What speed may not cost: digits, repeatable results, memory, or a thread on a small job.
#include <gtest/gtest.h>

#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <fstream>
#include <string>
#include <vector>

#if __has_include(<sys/single_threaded.h>)
#include <sys/single_threaded.h>
#endif

#include "setting.hpp"

import lsq.kernels;
import lsq.matrix;
import lsq.regression;
import lsq.rng;

namespace {

using namespace lsq;

// Whole numbers whose best fit is exactly y = 7 + x₀ + 2x₁ + 3x₂ + …, since each row
// comes twice, with opposite errors. All columns share a part of size `shared`.
Dataset known_fit(std::size_t n, std::size_t p, double shared = 0) {
  XorShift64 random(42);
  Dataset data{Matrix(n, p), Vector(n)};
  for (std::size_t i = 0; i < n / 2; ++i) {
    const double common = std::round(random.uniform(0, shared));
    double y = 7;
    for (std::size_t j = 0; j < p; ++j) {
      const double x = common + std::round(random.uniform(-9, 9));
      data.X(i, j) = data.X(n - 1 - i, j) = x;
      y += static_cast<double>(j + 1) * x;
    }
    const double error = std::round(random.uniform(-9, 9));
    data.y[i] = y + error;
    data.y[n - 1 - i] = y - error;
  }
  return data;
}

TEST(Promises, ALargeIllConditionedFitKeepsItsDigits) {
  for (const double shared : {1e5, 1e8, 1e11}) {
    const auto [X, y] = known_fit(60'002, 6, shared);
    const Model model = fit(X, y);
    EXPECT_NEAR(model.intercept(), 7, 7e-13) << shared;
    for (std::size_t j = 0; j < X.columns(); ++j) {
      EXPECT_NEAR(model.coefficients()[j] / static_cast<double>(j + 1), 1, 1e-14);
    }
  }
}

std::vector<Vector> everything(const Dataset& data) {
  const auto& [X, y] = data;
  const Model model = fit(X, y);
  const Inference inference = infer(model, X, y, {.robust = true});
  return {model.coefficients(),
          model.predict(X),
          inference.residuals,
          {inference.f.value_or(0)},
          fit(X, y, {.degree = 2}).coefficients(),
          descend(X, y, {.epochs = 3}).theta,
          cross_validate_ridge(X, y, {.penalties = {1, 0.1}}).errors,
          StandardScaler(X).deviations()};
}

TEST(Promises, ResultsHaveTheSameBitsOnAnyNumberOfThreads) {
  for (const Dataset& data :
       {known_fit(90'002, 11), known_fit(70'002, 12, 1e7), known_fit(1002, 150)}) {
    const auto on = [&](std::size_t threads) {
      const Setting setting(kernels::lanes, threads);
      return everything(data);
    };
    EXPECT_TRUE(on(1) == on(3)) << shape(data.X);
  }
}

#if __has_include(<sys/single_threaded.h>)
// Each of these looks at the whole process, so it runs in a fresh one.
struct PromisesDeathTest : testing::Test {
  PromisesDeathTest() { GTEST_FLAG_SET(death_test_style, "threadsafe"); }
};

[[noreturn]] void exit_with_whether_threads_start(std::size_t n) {
  kernels::use_threads(4);
  everything(known_fit(n, 10));
  std::_Exit(__libc_single_threaded == 0 ? 1 : 0);
}

TEST_F(PromisesDeathTest, OnlyLargeProblemsStartAThread) {
  EXPECT_EXIT(exit_with_whether_threads_start(2000), testing::ExitedWithCode(0), "");
  EXPECT_EXIT(exit_with_whether_threads_start(100'000), testing::ExitedWithCode(1), "");
}

double peak_bytes() {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "VmHWM:") {
  }
  status >> word;
  return 1024 * std::stod(word);
}

// The status is how many quarters of X the fit adds to the peak memory.
[[noreturn]] void exit_with_growth(double shared, Solver solver) {
  kernels::use_threads(2);
  const auto [X, y] = known_fit(400'000, 12, shared);
  const double before = peak_bytes();
  fit(X, y, {.solver = solver});
  const auto size = static_cast<double>(X.entries().size_bytes());
  std::_Exit(static_cast<int>(std::fmin(4 * (peak_bytes() - before) / size, 3)));
}

TEST_F(PromisesDeathTest, TheAutomaticFitMakesNoCopyOfX) {
  if (__has_feature(address_sanitizer) != 0) {
    GTEST_SKIP() << "AddressSanitizer holds on to freed memory.";
  }
  EXPECT_EXIT(exit_with_growth(0, Solver::automatic), testing::ExitedWithCode(0), "");
  EXPECT_EXIT(exit_with_growth(1e8, Solver::automatic), testing::ExitedWithCode(0), "");
  EXPECT_EXIT(exit_with_growth(0, Solver::qr), testing::ExitedWithCode(3), "");
}
#endif

} // namespace
