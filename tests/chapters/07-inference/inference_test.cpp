#include <cmath>
#include <cstddef>
#include <gmock/gmock.h>
#include <numbers>
#include <string>
#include <vector>

import lsq.chapter7;
import lsq.chapter7.worlds;
import lsq.matrix;
import lsq.regression;
import lsq.rng;
import lsq.testing;

namespace {

using namespace lsq;
using namespace lsq::chapter7;
using namespace lsq::testing;
using ::testing::HasSubstr;
using ::testing::Not;

// By hand: x has the mean 3 and Σ(x − 3)² = 20. The line is 1 + 2x, and its residuals
// are 2, −2, −2 and 2, so s² = 16 / 2.
Dataset four_points() {
  return {.X = {{1, 0}, {1, 2}, {1, 4}, {1, 6}}, .y = {3, 3, 7, 15}};
}

Fit four_point_fit() {
  return least_squares(four_points().X, four_points().y);
}

// With 2 degrees of freedom, P(|T| < t) is t / √(2 + t²). That is 0.8 at this t.
double t_star_80() {
  return std::sqrt(32.0 / 9);
}

Dataset two_features(std::size_t seed) {
  NumpyRandom random(seed);
  const Matrix X = with_blurred_copy(draw_design(12, random), 2, random);
  return {.X = X, .y = draw_targets(World::uneven, X, 3, random)};
}

Vector theta_without(const Dataset& data, std::size_t left_out) {
  std::vector<std::size_t> rows;
  for (std::size_t i = 0; i < data.y.size(); ++i) {
    if (i != left_out) {
      rows.push_back(i);
    }
  }
  const Dataset rest = take_rows(data.X, data.y, rows);
  return solve_by_qr(rest.X, rest.y);
}

TEST(Equation, degrees_of_freedom) {
  EXPECT_EQ(degrees_of_freedom(Matrix(10, 3)), 7);
}

TEST(Equation, residual_sd) {
  EXPECT_DOUBLE_EQ(residual_sd({3, -4, 5, 0, 5}, 3), 5);
}

TEST(Equation, fit_and_residuals) {
  const Fit fit = four_point_fit();
  EXPECT_LT(norm(fit.theta - Vector{1, 2}), 1e-13);
  EXPECT_LT(norm(fit.r - Vector{2, -2, -2, 2}), 1e-13);
  EXPECT_LT(norm((fit.C - Matrix{{0.7, -0.15}, {-0.15, 0.05}}).entries()), 1e-14);
}

TEST(Equation, standard_error) {
  EXPECT_NEAR(standard_error(four_point_fit(), 1), std::sqrt(8.0 / 20), 1e-13);
}

TEST(Equation, t_statistic) {
  EXPECT_NEAR(t_statistic(four_point_fit(), 1), std::sqrt(10.0), 1e-13);
}

TEST(Equation, p_value) {
  EXPECT_NEAR(p_value(t_star_80(), 2), 0.2, 1e-14);
  EXPECT_NEAR(p_value(-t_star_80(), 2), 0.2, 1e-14);
}

TEST(Equation, t_interval) {
  const Interval range = interval(10, 3, 2, 0.8);
  EXPECT_NEAR(range.low, 10 - 3 * t_star_80(), 1e-12);
  EXPECT_NEAR(range.high, 10 + 3 * t_star_80(), 1e-12);
}

// The four points have Σr² = 16 on 2 degrees of freedom, and Σ(y − 7)² = 96 on 3.
TEST(Equation, adjusted_r_squared) {
  EXPECT_NEAR(adjusted_r_squared(1 - 16.0 / 96, 4, 2), 1 - (16.0 / 2) / (96.0 / 3),
              1e-14);
}

// 60 explained by 3 features, against 40 left over by 10 spare rows.
TEST(Equation, f_statistic) {
  EXPECT_NEAR(f_statistic(0.6, 14, 4), (60.0 / 3) / (40.0 / 10), 1e-13);
}

TEST(Equation, row_leverage) {
  const auto [X, y] = two_features(1);
  Vector raised = y;
  raised[4] += 1;
  const double rise = dot(X.row(4), solve_by_qr(X, raised) - solve_by_qr(X, y));
  EXPECT_NEAR(leverage(least_squares(X, y), X.row(4)), rise, 1e-12);
}

// At x = 8 the line is at 17, and h is 1/4 + 25/20.
TEST(Equation, confidence_interval) {
  const Interval range = confidence_interval(four_point_fit(), {1, 8}, 0.8);
  EXPECT_NEAR(range.low, 17 - t_star_80() * std::sqrt(8 * 1.5), 1e-11);
  EXPECT_NEAR(range.high, 17 + t_star_80() * std::sqrt(8 * 1.5), 1e-11);
}

TEST(Equation, prediction_interval) {
  const Interval range = prediction_interval(four_point_fit(), {1, 8}, 0.8);
  EXPECT_NEAR(range.low, 17 - t_star_80() * std::sqrt(8 * 2.5), 1e-11);
  EXPECT_NEAR(range.high, 17 + t_star_80() * std::sqrt(8 * 2.5), 1e-11);
}

TEST(Equation, studentised_residual) {
  EXPECT_NEAR(studentised(four_point_fit(), four_points().X, 1),
              -2 / std::sqrt(8 * 0.7), 1e-13);
}

TEST(Equation, normal_score) {
  EXPECT_NEAR(std::erfc(-normal_score(2, 10) / std::numbers::sqrt2) / 2, 0.25, 1e-14);
}

TEST(Equation, cooks_distance) {
  const Dataset data = two_features(2);
  const Fit fit = least_squares(data.X, data.y);
  for (std::size_t i = 0; i < data.y.size(); ++i) {
    const Vector moved = data.X * (fit.theta - theta_without(data, i));
    EXPECT_NEAR(cooks_distance(fit, data.X, i), dot(moved, moved) / (3 * fit.s * fit.s),
                1e-10);
  }
}

// The two features have the correlation 0.8.
TEST(Equation, variance_inflation) {
  const Matrix X{{1, 1, 1}, {1, 2, 3}, {1, 3, 2}, {1, 4, 4}};
  EXPECT_NEAR(variance_inflation(X, 1), 1 / 0.36, 1e-12);
  EXPECT_NEAR(variance_inflation(X, 2), 1 / 0.36, 1e-12);
}

// HC3 is the sum of the squared changes from leaving out each row in turn.
TEST(Equation, robust_error) {
  const Dataset data = two_features(3);
  const Fit fit = least_squares(data.X, data.y);
  Vector changes(data.y.size());
  for (std::size_t i = 0; i < changes.size(); ++i) {
    changes[i] = theta_without(data, i)[1] - fit.theta[1];
  }
  EXPECT_NEAR(robust_error(fit, data.X, 1), norm(changes), 1e-11);
}

// NOLINTBEGIN(bugprone-unchecked-optional-access): value() checks, and throws.
TEST(Chapter7, AgreesWithTheModule) {
  for (std::size_t seed = 0; seed < 10; ++seed) {
    const auto [X, y] = two_features(seed);
    const Fit ours = least_squares(X, y);
    const Matrix features =
        Matrix::from_columns({Vector(X.column(1)), Vector(X.column(2))});
    const Model model = fit(features, y);
    const Inference usual = infer(model, features, y, {.confidence = 0.9});
    const Inference robust = infer(model, features, y, {.robust = true});
    const auto same = [](double a, double b) { EXPECT_NEAR(a / b, 1, 1e-9); };

    for (std::size_t j = 1; j < 3; ++j) {
      const Estimate estimate = usual.coefficients[j - 1].value();
      const double SE = standard_error(ours, j);
      same(SE, estimate.std_error.value());
      same(p_value(t_statistic(ours, j), ours.nu), estimate.p.value());
      same(interval(ours.theta[j], SE, ours.nu, 0.9).low, estimate.low.value());
      same(variance_inflation(X, j), estimate.inflation.value());
      same(robust_error(ours, X, j),
           robust.coefficients[j - 1].value().std_error.value());
    }
    const double R2 = r_squared(y, X * ours.theta).value();
    same(adjusted_r_squared(R2, 12, 3), usual.adjusted_r_squared.value());
    same(f_statistic(R2, 12, 3), usual.f.value());

    const Diagnostics rows = diagnose(model, usual, features);
    const Uncertainty& uncertainty = usual.uncertainty.value();
    const Intervals line = confidence_intervals(model, uncertainty, features, 0.9);
    const Intervals point = prediction_intervals(model, uncertainty, features, 0.9);
    for (std::size_t i = 0; i < 12; ++i) {
      same(leverage(ours, X.row(i)), rows.leverage[i]);
      same(studentised(ours, X, i), rows.studentised[i]);
      same(cooks_distance(ours, X, i), rows.cooks_distance[i]);
      same(confidence_interval(ours, X.row(i), 0.9).high, line.high[i]);
      same(prediction_interval(ours, X.row(i), 0.9).low, point.low[i]);
    }
  }
}
// NOLINTEND(bugprone-unchecked-optional-access)

// The margins are over three times the deviation of such a count.
TEST(Chapter7, IntervalsCoverAsOftenAsTheySayEvenOnFiveRows) {
  NumpyRandom random(1);
  const Matrix X = draw_design(5, random);
  const Coverage held = count_coverage(World::healthy, X, 4, 0.95, 5000, random);
  EXPECT_NEAR(held.slope, 0.95, 0.01);
  EXPECT_NEAR(held.line, 0.95, 0.01);
  EXPECT_NEAR(held.new_point, 0.95, 0.01);
}

TEST(Chapter7, OnlyRobustErrorsSurviveUnevenNoise) {
  NumpyRandom random(1);
  const Matrix X = draw_design(200, random);
  const Coverage held = count_coverage(World::uneven, X, 4, 0.95, 2000, random);
  EXPECT_LT(held.slope, 0.92);
  EXPECT_NEAR(held.robust_slope, 0.95, 0.016);
}

TEST(Chapter7, PrintsOnlyNumbersAtTheEndsOfItsOptions) {
  for (const std::vector<std::string>& options :
       {std::vector<std::string>{"--rows", "4", "--blur", "0.001", "--trials", "50"},
        {"--noise", "0.001", "--outlier-x", "-1000", "--trials", "50"},
        {"--noise", "1000", "--confidence", "0.9999", "--trials", "50"}}) {
    const Outcome outcome = run_program("07-inference", options, ScratchFolder());
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, HasSubstr("Cook's distance"));
    EXPECT_THAT(outcome.out, Not(HasSubstr("nan")));
  }
}

} // namespace
