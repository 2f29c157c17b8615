// What is undefined, what is refused, and the distributions in closed form.
// tests/peers checks the ordinary numbers against statsmodels and SciPy.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <gmock/gmock.h>
#include <numbers>
#include <optional>
#include <string>
#include <vector>

import lsq.matrix;
import lsq.regression;
import lsq.rng;
import lsq.testing;

#include "problems.hpp"

namespace {

using namespace lsq;
using namespace lsq::testing;
using ::testing::Each;
using ::testing::HasSubstr;
using ::testing::IsNan;

Inference fit_and_infer(const Matrix& X, const Vector& y,
                        const InferenceOptions& options = {}) {
  return infer(fit(X, y), X, y, options);
}

TEST(Infer, AConstantTargetHasNoRSquared) {
  for (const std::size_t n : both_paths) {
    Vector y(n, 0.3);
    y[3] = 0.1 + 0.2;
    for (const Vector& target : {y, Vector(n, 7.7), Vector(n)}) {
      const Inference inference = fit_and_infer(random_problem(n, 3).X, target);
      EXPECT_FALSE(inference.r_squared || inference.adjusted_r_squared || inference.f);
      EXPECT_FALSE(term(inference, 0).t || term(inference, 0).p);
      EXPECT_EQ(inference.residual_sd, 0);
    }
  }
}

TEST(Infer, NoDegreesOfFreedomLeaveNoErrors) {
  const Matrix X{{1}, {3}};
  const Model model = fit(X, {2, 8});
  const Inference inference = infer(model, X, {2, 8}, {.robust = true});
  const Estimate slope = term(inference, 0);
  EXPECT_EQ(slope.value, 3);
  EXPECT_FALSE(slope.std_error || slope.t || slope.p || slope.low || slope.high);
  EXPECT_FALSE(inference.residual_sd || inference.adjusted_r_squared || inference.f ||
               inference.uncertainty);
  EXPECT_EQ(inference.r_squared, 1);
  EXPECT_THAT(diagnose(model, inference, X).leverage, Each(1));
  EXPECT_THAT(diagnose(model, inference, X).cooks_distance, Each(IsNan()));
}

TEST(Infer, MakesNoTestOutOfRounding) {
  for (const std::size_t n : both_paths) {
    const Matrix X = random_problem(n, 3).X;
    const Vector y = shifted(0.1 * column(X, 0), 0.7);
    const Inference inference = fit_and_infer(X, y);
    EXPECT_EQ(term(inference, 1).std_error, 0);
    EXPECT_FALSE(term(inference, 1).p || inference.f_p);
    EXPECT_EQ(inference.r_squared, 1);
    EXPECT_THAT(diagnose(fit(X, y), inference, X).studentised, Each(IsNan()));
  }
}

// Σy² less the explained part would keep none of these digits.
TEST(Infer, MeasuresTinyNoiseFromTheResiduals) {
  for (const std::size_t n : both_paths) {
    const Matrix X = random_problem(n, 3).X;
    const Vector noise = column(random_problem(n, 1, 2).X, 0);
    const double s = number(fit_and_infer(X, noise).residual_sd);
    const Vector y = X * Vector{1, 2, 3} + 0x1p-36 * noise;
    EXPECT_NEAR(number(fit_and_infer(X, y).residual_sd) / (0x1p-36 * s), 1, 1e-12);
    EXPECT_NEAR(number(fit_and_infer(X, shifted(noise, 1.7e12)).residual_sd) / s, 1,
                1e-12);
  }
}

TEST(Infer, AMeanAloneHasTheTextbookError) {
  const Inference inference = fit_and_infer(Matrix(4, 0), {1, 3, 5, 7});
  EXPECT_NEAR(number(estimates(inference).at(0).std_error), std::sqrt(20.0 / 3 / 4),
              1e-15);
  EXPECT_EQ(inference.r_squared, 0);
  EXPECT_FALSE(inference.f);
}

TEST(Infer, ASetAsideColumnChangesNothingElse) {
  const auto [X, y] = random_problem(30, 2);
  const Matrix wide =
      Matrix::from_columns({column(X, 0), 3 * column(X, 0), column(X, 1)});
  for (const bool robust : {false, true}) {
    const Inference expected = fit_and_infer(X, y, {.robust = robust});
    const Inference actual = fit_and_infer(wide, y, {.robust = robust});
    EXPECT_FALSE(actual.coefficients[1]);
    EXPECT_EQ(actual.degrees_of_freedom, 27U);
    EXPECT_NEAR(number(term(actual, 2).high), number(term(expected, 1).high), 1e-13);
    EXPECT_NEAR(number(actual.f) / number(expected.f), 1, 1e-13);
    EXPECT_LT(relative_gap(diagnose(fit(wide, y), actual, wide).cooks_distance,
                           diagnose(fit(X, y), expected, X).cooks_distance),
              1e-13);
  }
}

TEST(Infer, ARowWithACategoryToItselfHasNoInfluenceOrRobustErrors) {
  for (const std::size_t n : both_paths) {
    auto [X, y] = random_problem(n, 3);
    X.set_column(2, Vector(n));
    X(9, 2) = 1;
    const Diagnostics rows = diagnose(fit(X, y), fit_and_infer(X, y), X);
    EXPECT_EQ(rows.leverage[9], 1);
    EXPECT_NEAR(sum(rows.leverage), 4, 1e-11);
    EXPECT_THAT(rows.cooks_distance[9], IsNan());
    EXPECT_GT(rows.cooks_distance[8], 0);
    const Inference robust = fit_and_infer(X, y, {.robust = true});
    EXPECT_FALSE(term(robust, 2).std_error || robust.f);
  }
}

// Its true leverage is within 1e-20 of 1, and its true influence is enormous.
TEST(Infer, AWildRowUnderAPolynomialIsNeverCalledHarmless) {
  for (std::size_t seed = 0; seed < 20; ++seed) {
    auto [X, y] = random_problem(30, 1, seed);
    X(4, 0) = 3e4;
    const Model model = fit(X, y, {.degree = 3});
    const Diagnostics rows = diagnose(model, infer(model, X, y), X);
    EXPECT_EQ(rows.leverage[4], 1);
    EXPECT_THAT(rows.cooks_distance[4], IsNan());
  }
}

TEST(Infer, RefusesOtherDataAndAPenalisedModel) {
  for (const std::size_t n : both_paths) {
    const Dataset data = random_problem(n, 3);
    const Model model = fit(data.X, data.y);
    const auto refusal = [&](const Matrix& X, const Vector& y) {
      return error_of([&] { infer(model, X, y); });
    };
    Dataset other = random_problem(n, 3, 2);
    EXPECT_THAT(refusal(other.X, other.y), HasSubstr("was fitted to"));
    EXPECT_THAT(refusal(data.X, shifted(data.y, 1)), HasSubstr("was fitted to"));
    EXPECT_THAT(refusal(Matrix(n, 2), data.y), HasSubstr("3 columns"));
    EXPECT_THAT(refusal(data.X, Vector(2)), HasSubstr("vector of 2"));
    other.X(1, 1) = std::nan("");
    EXPECT_EQ(refusal(other.X, other.y), "X(1, 1) is NaN");
    EXPECT_THAT(error_of([&] { infer(model, data.X, data.y, {.confidence = 95}); }),
                HasSubstr("such as 0.95"));
    EXPECT_THAT(
        error_of([&] { infer(fit(data.X, data.y, {.ridge = 1}), data.X, data.y); }),
        HasSubstr("no penalty"));
  }
}

TEST(Intervals, RefuseAnUncertaintyThatIsNotTheModels) {
  const Model model = fit({{1}, {2}, {3}}, {1, 3, 2});
  const auto refusal = [&](const Uncertainty& uncertainty) {
    return error_of([&] { prediction_intervals(model, uncertainty, {{1}}); });
  };
  EXPECT_THAT(refusal({1, 1, Matrix(3, 3)}), HasSubstr("must be a 2×2"));
  EXPECT_THAT(refusal({1, -1, Matrix(2, 2)}), HasSubstr("0 or more"));
  EXPECT_THAT(refusal({0, 1, Matrix(2, 2)}), HasSubstr("degrees of freedom"));
}

TEST(Distributions, MatchTheirClosedFormsFarIntoTheTails) {
  for (const double x : {1e-9, 0.3, 1.0, 1.7, 40.0, 1e10, 1e100}) {
    EXPECT_NEAR(t_tail(x, 1) / (std::atan(1 / x) / std::numbers::pi), 1, 1e-12) << x;
    EXPECT_NEAR(t_tail(-x, 2), (1 + x / std::sqrt(2 + x * x)) / 2, 1e-14) << x;
    for (const double dof : {1.0, 5.0, 1e3, 1e9}) {
      const double expected = std::exp(-dof / 2 * std::log1p(2 * x / dof));
      EXPECT_NEAR(f_tail(x, 2, dof), expected, 1e-12 * expected) << x << " " << dof;
    }
  }
  EXPECT_EQ(t_tail(0, 5), 0.5);
  EXPECT_EQ(t_tail(HUGE_VAL, 5), 0);
  EXPECT_EQ(f_tail(-1, 3, 5), 1);
}

TEST(Distributions, QuantilesUndoTheTails) {
  for (const double p : {1e-300, 1e-100, 1e-9, 0.025, 0.4999, 0.5, 0.9}) {
    EXPECT_NEAR(std::erfc(-normal_quantile(p) / std::numbers::sqrt2) / 2 / p, 1, 1e-12);
  }
  for (const double dof : {1.0, 2.0, 7.0, 30.0, 1e4, 1e10}) {
    for (const double confidence : {1e-6, 0.5, 0.95, 1 - 1e-15}) {
      EXPECT_NEAR(2 * t_tail(t_critical(confidence, dof), dof) / (1 - confidence), 1,
                  1e-12);
    }
  }
}

TEST(Distributions, NameABadArgument) {
  EXPECT_THAT(error_of([] { t_tail(std::nan(""), 3); }), HasSubstr("NaN"));
  EXPECT_THAT(error_of([] { f_tail(1, 0, 3); }), HasSubstr("degrees of freedom"));
  EXPECT_THAT(error_of([] { t_critical(1, 3); }), HasSubstr("confidence"));
  EXPECT_THAT(error_of([] { normal_quantile(0); }), HasSubstr("probability"));
}

} // namespace
