#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <gmock/gmock.h>
#include <string>
#include <vector>

import lsq.chapter6;
import lsq.chapter6.studies;
import lsq.matrix;
import lsq.regression;
import lsq.rng;
import lsq.testing;

namespace {

using namespace lsq;
using namespace lsq::chapter6;
using namespace lsq::testing;
using ::testing::HasSubstr;
using ::testing::Not;

// ZᵀZ / 3 is [[10, 6], [6, 10]] / 3, whose eigenvalues are 16/3 and 4/3.
Matrix tilted() {
  return {{3, 1}, {1, 3}, {0, 0}};
}

Dataset wave(std::size_t seed) {
  NumpyRandom random(seed);
  return make_wave(23, 0.3, random);
}

void expect_near(const Vector& actual, const Vector& expected, double tolerance) {
  EXPECT_LE(norm(actual - expected), tolerance);
}

// Where f is least between −5 and 5, by narrowing in. f has a single valley.
template <typename Function>
double lowest(Function f) {
  double low = -5;
  double high = 5;
  while (high - low > 1e-9) {
    const double third = (high - low) / 3;
    if (f(low + third) < f(high - third)) {
      high -= third;
    } else {
      low += third;
    }
  }
  return low;
}

TEST(Equation, centred_intercept) {
  const Dataset data = wave(1);
  const auto [scaler, b, Z, y] = prepare(data, 3);
  EXPECT_NEAR(b, solve_by_qr(with_ones(Z), data.y)[0], 1e-13);
  EXPECT_NEAR(y[4], data.y[4] - b, 1e-15);
}

// Zw − y is (0, −7, −3).
TEST(Equation, ridge_loss) {
  EXPECT_NEAR(ridge_loss(tilted(), {1, 2, 3}, {1, -2}, 0.3), 58.0 / 6 + 0.15 * 5,
              1e-13);
}

TEST(Equation, lasso_loss) {
  EXPECT_NEAR(lasso_loss(tilted(), {1, 2, 3}, {1, -2}, 0.3), 58.0 / 6 + 0.3 * 3, 1e-13);
}

TEST(Equation, ridge_gradient) {
  const Vector y{1, 2, 3};
  const Vector w{1, -2};
  for (const Vector& h : {Vector{1e-5, 0}, Vector{0, 1e-5}}) {
    const double rise =
        ridge_loss(tilted(), y, w + h, 0.3) - ridge_loss(tilted(), y, w - h, 0.3);
    EXPECT_NEAR(dot(ridge_gradient(tilted(), y, w, 0.3), h), rise / 2, 1e-13);
  }
}

// With λ = 2/3, three times the system is [[12, 6], [6, 12]] w = (5, 7).
TEST(Equation, ridge_solution) {
  expect_near(ridge(tilted(), {1, 2, 3}, 2.0 / 3), {1.0 / 6, 0.5}, 1e-14);
  for (std::size_t seed = 1; seed <= 10; ++seed) {
    const Dataset data = wave(seed);
    const double lambda = std::pow(0.3, seed);
    expect_near(train(data, 9, ridge, lambda).w,
                fit_ridge(polynomial_features(data.X, 9), data.y, lambda).weights(),
                1e-7);
  }
}

TEST(Equation, ridge_condition) {
  EXPECT_NEAR(ridge_condition(tilted(), 2.0 / 3), 3, 1e-13);
  EXPECT_NEAR(condition_number(Matrix{{12, 6}, {6, 12}}), 3, 1e-13);
}

TEST(Equation, weight_decay) {
  const Vector y{1, 2, 3};
  const double lambda = 2.0 / 3;
  const double eta = 1.0 / 6;
  const Vector first{5.0 / 18, 7.0 / 18};
  expect_near(ridge_by_descent(tilted(), y, lambda, 1), first, 1e-14);
  expect_near(ridge_by_descent(tilted(), y, lambda, 2),
              (1 - eta * lambda) * first - eta * gradient(tilted(), y, first), 1e-14);
  expect_near(ridge_by_descent(tilted(), y, lambda, 200), {1.0 / 6, 0.5}, 1e-13);
}

TEST(Equation, soft_threshold) {
  for (const double rho : {-3.0, -0.9, -0.5, 0.0, 0.2, 0.8, 1.7}) {
    const double best =
        lowest([&](double w) { return (w - rho) * (w - rho) / 2 + 0.8 * std::abs(w); });
    EXPECT_NEAR(soft_threshold(rho, 0.8), best, 1e-7);
    EXPECT_EQ(soft_threshold(rho, 0.8) == 0, std::abs(rho) <= 0.8);
  }
}

TEST(Equation, coordinate_step) {
  const Problem problem = prepare(wave(2), 4);
  const Vector start{0.5, -0.2, 0.3, 0.1};
  Vector w = start;
  for (double& w_j : w) {
    w_j = lowest([&](double trial) {
      w_j = trial;
      return lasso_loss(problem.Z, problem.y, w, 0.05);
    });
  }
  expect_near(sweep(problem.Z, problem.y, start, 0.05), w, 1e-6);
}

TEST(Equation, lasso_limit) {
  const auto [scaler, b, Z, y] = prepare(wave(3), 5);
  for (const Vector& target : {y, -1 * y}) {
    const double limit = lasso_limit(Z, target);
    EXPECT_EQ(norm(fit_lasso(Z, target, 1.001 * limit).slopes), 0);
    EXPECT_GT(norm(fit_lasso(Z, target, 0.999 * limit).slopes), 0);
  }
}

TEST(Equation, curve_prediction) {
  // x has mean 2 and deviation 1, and x² has mean 5 and deviation 4.
  const Curve curve{2, StandardScaler(Matrix{{1, 1}, {3, 9}}), 7, {10, 100}};
  EXPECT_NEAR(predict(curve, Matrix{{5}})[0], 7 + 10 * 3 + 100 * 5, 1e-12);
}

TEST(Equation, cv_error) {
  // A huge penalty leaves the mean of the other rows: 4.5, 3.5 and 2 miss by 3.5, 0.5, 4.
  const Dataset three{.X = {{0}, {1}, {2}}, .y = {1, 3, 6}};
  EXPECT_NEAR(cross_validate(three, 1, lasso, 1e6, 3), (12.25 + 0.25 + 16) / 3, 1e-12);

  const Dataset data = wave(4);
  const Matrix X = polynomial_features(data.X, 4);
  const CrossValidationOptions options{.penalties = {1, 0.01, 0.1}, .folds = 4};
  const CrossValidation ridges = cross_validate_ridge(X, data.y, options);
  const CrossValidation lassos = cross_validate_lasso(X, data.y, options);
  for (std::size_t k = 0; k < 3; ++k) {
    const double lambda = options.penalties[k];
    EXPECT_NEAR(cross_validate(data, 4, ridge, lambda, 4), ridges.errors[k], 1e-8);
    EXPECT_NEAR(cross_validate(data, 4, lasso, lambda, 4), lassos.errors[k], 1e-7);
  }
  EXPECT_EQ(best_penalty(options.penalties, ridges.errors), ridges.fit.penalty);
}

TEST(Lasso, HasTheWeightsAndTheZerosOfTheModule) {
  for (std::size_t seed = 1; seed <= 10; ++seed) {
    const Dataset data = wave(seed);
    const Vector ours = train(data, 8, lasso, 0.02).w;
    const Vector theirs =
        fit_lasso(polynomial_features(data.X, 8), data.y, 0.02).weights();
    expect_near(ours, theirs, 1e-6);
    EXPECT_EQ(std::ranges::count(ours, 0.0), std::ranges::count(theirs, 0.0));
  }
}

TEST(Studies, TrainingErrorFallsWithTheDegreeAndRisesWithThePenalty) {
  for (std::size_t seed = 1; seed <= 5; ++seed) {
    const Split split = make_samples(30, 0.3, seed);
    const Study degrees = vary_degree(split, 12);
    EXPECT_TRUE(std::ranges::is_sorted(degrees.train, std::ranges::greater{}));
    EXPECT_TRUE(
        std::ranges::is_sorted(vary_penalty(split, 12, log_spaced(1e-6, 10, 8)).train));
  }
}

// The best line through sin πx has slope 3/π, and leaves 1/2 − 3/π² of its variance.
TEST(Studies, LearningCurvesEndWhereTheoryPutsThem) {
  EXPECT_NEAR(vary_rows("", 1, no_penalty, 0, 0.3, 1).test.back(), 0.196 + 0.09, 0.03);
  EXPECT_NEAR(vary_rows("", 7, no_penalty, 0, 0.3, 1).test.back(), 0.09, 0.01);
}

TEST(Studies, EachPenaltyWinsOnTheDataThatThePageSays) {
  const Contest few = hold_contest(3, 42);
  EXPECT_LT(few.lasso, few.ridge);
  EXPECT_LT(few.ridge, few.plain);
  const Contest all = hold_contest(40, 42);
  EXPECT_LT(all.ridge, all.lasso);
  EXPECT_LT(all.ridge, all.plain);
}

TEST(Program, SurvivesTheEndsOfItsOptions) {
  const ScratchFolder folder;
  for (const std::vector<std::string>& options : std::vector<std::vector<std::string>>{
           {"--rows", "5", "--degree", "20", "--penalty", "1e-10"},
           {"--degree", "1", "--noise", "0", "--penalty", "1e6"}}) {
    const Outcome outcome = run_program("06-regularization", options, folder);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, Not(HasSubstr("nan")));
  }
}

TEST(Program, SaysWhenTheSweepsRunOut) {
  const ScratchFolder folder;
  const std::string warning = "The sweeps ran out";
  EXPECT_THAT(run_program("06-regularization", {}, folder).out,
              Not(HasSubstr(warning)));
  EXPECT_THAT(run_program("06-regularization", {"--penalty", "1e-6"}, folder).out,
              HasSubstr(warning));
}

TEST(Program, RefusesMoreFoldsThanRows) {
  const Outcome outcome =
      run_program("06-regularization", {"--folds", "31"}, ScratchFolder());
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("31 folds needs at least as many rows, not 30"));
}

} // namespace
