// What fit() promises about units, offsets, useless columns and bad input.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <gmock/gmock.h>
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
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

TEST(Fit, FindsAKnownPolynomial) {
  const Model model = fit({{0}, {1}, {2}, {3}}, {5, 4, 7, 14}, {.degree = 2});
  EXPECT_DOUBLE_EQ(model.intercept(), 5);
  EXPECT_THAT(model.coefficients(), ElementsAre(-3, 2));
  EXPECT_DOUBLE_EQ(model.predict({{10}})[0], 175);
}

TEST(Fit, GivesEachColumnItsOwnDegree) {
  const auto [X, y] = random_problem(30, 2);
  const Matrix powers = polynomial_features(Matrix::from_columns({column(X, 1)}), 2);
  const Matrix terms =
      Matrix::from_columns({column(X, 0), column(powers, 0), column(powers, 1)});
  EXPECT_LT(
      relative_gap(fit(X, y, {.intercept = false, .degrees = {1, 2}}).coefficients(),
                   solve_by_qr(terms, y)),
      1e-13);
}

TEST(Fit, WithNoColumnsPredictsTheMean) {
  EXPECT_THAT(fit(Matrix(3, 0), {1, 2, 6}).predict(Matrix(1, 0)), ElementsAre(3));
}

TEST(Fit, UnitsChangeNoPredictionOrTest) {
  for (const std::size_t n : both_paths) {
    for (const int degree : {1, 3}) {
      const auto [X, y] = random_problem(n, 3);
      const Model model = fit(X, y, {.degree = degree});
      const std::vector<Estimate> before = estimates(infer(model, X, y));
      for (const double unit : {1e-20, 1e14, 1e-90}) {
        const Matrix U = Matrix::from_columns(
            {unit * column(X, 0), column(X, 1), column(X, 2) / unit});
        const Vector v = y / 1e-20;
        const Model scaled = fit(U, v, {.degree = degree});
        EXPECT_LT(relative_gap(1e-20 * scaled.predict(U), model.predict(X)), 1e-13);
        const std::vector<Estimate> after = estimates(infer(scaled, U, v));
        ASSERT_EQ(after.size(), before.size());
        for (std::size_t j = 0; j < after.size(); ++j) {
          EXPECT_NEAR(number(after[j].t) / number(before[j].t), 1, 1e-9);
          EXPECT_NEAR(number(after[j].p), number(before[j].p),
                      1e-8 * number(before[j].p));
        }
      }
    }
  }
}

TEST(Fit, SurvivesUnitsWhoseSquaresNoDoubleHolds) {
  for (const std::size_t n : both_paths) {
    const auto [X, y] = random_problem(n, 3);
    const Estimate plain = term(infer(fit(X, y), X, y, {.robust = true}), 1);
    for (const double unit : {1e-250, 1e250}) {
      const Model model = fit(unit * X, unit * y);
      const Estimate scaled =
          term(infer(model, unit * X, unit * y, {.robust = true}), 1);
      EXPECT_NEAR(scaled.value / plain.value, 1, 1e-12);
      EXPECT_NEAR(number(scaled.std_error) / number(plain.std_error), 1, 1e-12);
    }
  }
  const auto [X, y] = random_problem(20, 1);
  const auto t_of_square = [](const Matrix& A, const Vector& b) {
    return number(term(infer(fit(A, b, {.degree = 2}), A, b), 1).t);
  };
  EXPECT_NEAR(t_of_square(1e-200 * X, 1e-300 * y) / t_of_square(X, y), 1, 1e-12);
  EXPECT_THAT(error_of([&] { fit(1e-200 * X, 1e200 * y); }), HasSubstr("too large"));
}

TEST(Fit, AnOffsetChangesNoPredictionOrInterval) {
  for (const std::size_t n : both_paths) {
    for (const int degree : {1, 3}) {
      const auto [X, y] = random_problem(n, 3);
      const Model model = fit(X, y, {.degree = degree});
      const Inference before = infer(model, X, y);
      for (const double offset : {2027.0, 1.7e9, -1.7e12}) {
        Matrix T = X;
        T.set_column(1, shifted(column(X, 1), offset));
        const Model moved = fit(T, y, {.degree = degree});
        const Inference after = infer(moved, T, y);
        EXPECT_LT(relative_gap(moved.predict(T), model.predict(X)), 1e-12);
        EXPECT_LT(relative_gap(diagnose(moved, after, T).leverage,
                               diagnose(model, before, X).leverage),
                  1e-11);
        const auto highest = static_cast<std::size_t>(2 * degree - 1);
        EXPECT_NEAR(term(after, highest).value / term(before, highest).value, 1, 1e-12);
        EXPECT_NEAR(number(term(after, highest).t) / number(term(before, highest).t), 1,
                    1e-11);
      }
    }
  }
}

TEST(Fit, KeepsTwoTimestampsThatDifferByMilliseconds) {
  const auto [X, y] = random_problem(40, 2);
  const Vector start = shifted(0x1p30 * column(X, 0), 1.7e12);
  const Model model = fit(Matrix::from_columns({start, start + column(X, 1)}), y);
  EXPECT_THAT(model.set_aside(), IsEmpty());
  EXPECT_NEAR(model.coefficients()[1] / fit(X, y).coefficients()[1], 1, 1e-13);
}

TEST(Fit, SetsAsideTheSameColumnsInAnyRowOrder) {
  for (const std::size_t n : both_paths) {
    const auto [X, y] = random_problem(n, 2);
    const Vector a = column(X, 0) / 3;
    const Vector b = column(X, 1) / 7;
    Vector nearly_flat(n, 0.3);
    nearly_flat[5] = 0.1 + 0.2;
    const Matrix wide =
        Matrix::from_columns({nearly_flat, a, shifted(1.8 * a, 1e6 + 0.1), b,
                              0.1 * a - 1e-3 * b, Vector(n)});
    const Vector expected = fit(Matrix::from_columns({a, b}), y).coefficients();
    NumpyRandom random(n);
    for (int shuffle = 0; shuffle < 5; ++shuffle) {
      const Dataset data = take_rows(wide, y, random.permutation(n));
      const Model model = fit(data.X, data.y);
      const auto aside = [](std::size_t place, Reason reason, auto... by) {
        return ::testing::FieldsAre(place, reason, ElementsAre(by...));
      };
      EXPECT_THAT(model.set_aside(), ElementsAre(aside(0, Reason::constant),
                                                 aside(2, Reason::determined, 1U),
                                                 aside(4, Reason::determined, 1U, 3U),
                                                 aside(5, Reason::constant)));
      EXPECT_LT(
          relative_gap(model.coefficients(), {0, expected[0], 0, expected[1], 0, 0}),
          1e-11);
      EXPECT_EQ(model.rank(), 3U);
    }
  }
}

TEST(Fit, SetsAsideAPowerThatAnotherColumnAlreadyIs) {
  const auto [X, y] = random_problem(30, 1);
  const Matrix both = polynomial_features(X + Matrix::from_columns({Vector(30, 5)}), 2);
  const Model model = fit(both, y, {.degree = 2}); // x, x², x² again, and x⁴
  ASSERT_EQ(model.set_aside().size(), 1U);
  EXPECT_EQ(model.set_aside()[0].term, 2U);
  const Matrix terms = polynomial_features(both, 2);
  const Matrix kept =
      Matrix::from_columns({column(terms, 0), column(terms, 1), column(terms, 3)});
  const Inference expected = infer(fit(kept, y), kept, y);
  const Inference actual = infer(model, both, y);
  EXPECT_NEAR(term(actual, 3).value / term(expected, 2).value, 1, 1e-12);
  EXPECT_NEAR(number(term(actual, 1).t) / number(term(expected, 1).t), 1, 1e-12);
}

TEST(Fit, AConstantColumnIsUsefulWithoutAnIntercept) {
  const Model model = fit({{2, 0}, {2, 1}, {2, 2}}, {6, 7, 8}, {.intercept = false});
  EXPECT_THAT(model.coefficients(), ElementsAre(3, 1));
  EXPECT_EQ(model.intercept(), 0);
}

TEST(Fit, PointsToRidgeAndLassoWhenRowsAreTooFew) {
  const auto [X, y] = random_problem(5, 5);
  EXPECT_THROW(fit(X, y), TooFewRows);
  EXPECT_THAT(
      error_of([&] { fit(X, y); }),
      AllOf(HasSubstr("6 coefficients from 5 rows"), HasSubstr("ridge or lasso")));
  EXPECT_LT(relative_gap(fit(X, y, {.intercept = false}).predict(X), y), 1e-13);
  EXPECT_TRUE(fit(X, y, {.ridge = 1}).form().penalised);
  EXPECT_TRUE(fit(X, y, {.lasso = 1}).form().penalised);
}

TEST(Fit, NamesEachNumberThatIsNotFinite) {
  for (const std::size_t n : both_paths) {
    for (const FitOptions& options :
         {FitOptions{}, {.degree = 2}, {.ridge = 1}, {.degree = 2, .lasso = 1}}) {
      const Dataset clean = random_problem(n, 3);
      Dataset bad = clean;
      bad.X(7, 2) = std::nan("");
      bad.y[0] = -HUGE_VAL;
      EXPECT_EQ(error_of([&] { fit(bad.X, clean.y, options); }), "X(7, 2) is NaN");
      EXPECT_EQ(error_of([&] { fit(clean.X, bad.y, options); }), "y[0] is infinite");
      const Model model = fit(clean.X, clean.y, options);
      EXPECT_EQ(error_of([&] { model.predict(bad.X); }), "X(7, 2) is NaN");
    }
  }
}

TEST(Fit, NamesBadShapesAndOptions) {
  const Dataset data = random_problem(10, 2);
  const auto refusal = [&](const FitOptions& options) {
    return error_of([&] { fit(data.X, data.y, options); });
  };
  EXPECT_THAT(error_of([&] { fit(data.X, Vector(9)); }),
              AllOf(HasSubstr("10×2"), HasSubstr("vector of 9")));
  EXPECT_THAT(error_of([] { fit(Matrix(0, 2), Vector()); }), HasSubstr("no rows"));
  EXPECT_THAT(error_of([&] { fit(data.X, data.y).predict(Matrix(4, 3)); }),
              AllOf(HasSubstr("2 columns"), HasSubstr("4×3")));
  EXPECT_THAT(refusal({.degree = 0}), HasSubstr("degree must be from 1 to 30"));
  EXPECT_THAT(refusal({.degrees = {1, 31}}), HasSubstr("not 31"));
  EXPECT_THAT(refusal({.degrees = {1}}), HasSubstr("1 degrees"));
  EXPECT_THAT(refusal({.ridge = -1}), HasSubstr("0 or more"));
  EXPECT_THAT(refusal({.lasso = std::nan("")}), HasSubstr("finite"));
  EXPECT_THAT(refusal({.ridge = 1, .lasso = 1}), HasSubstr("not both"));
  EXPECT_THAT(refusal({.solver = Solver::qr, .ridge = 1}), HasSubstr("own solvers"));
  EXPECT_THAT(error_of([] { fit(Matrix(6000, 170), Vector(6000), {.degree = 30}); }),
              HasSubstr("5100 terms is over the limit of 5000"));
}

TEST(Fit, PenalisesTheStandardisedPowers) {
  const auto [centred, y] = random_problem(50, 2);
  const Matrix X = Matrix::from_columns(
      {shifted(column(centred, 0), 20), 1e-9 * column(centred, 1), Vector(50, 4)});
  for (const bool intercept : {true, false}) {
    for (const int degree : {1, 3}) {
      const Matrix terms = polynomial_features(X, degree);
      const PenalisedFit expected = fit_ridge(terms, y, 0.1, intercept);
      const Model model =
          fit(X, y, {.degree = degree, .intercept = intercept, .ridge = 0.1});
      EXPECT_LT(relative_gap(model.coefficients(), expected.slopes), 1e-10);
      EXPECT_NEAR(model.intercept(), expected.intercept(), 1e-9);
      EXPECT_LT(relative_gap(model.predict(X), expected.predict(terms)), 1e-11);
      EXPECT_EQ(model.set_aside().size(),
                static_cast<std::size_t>(intercept ? degree : 0));
    }
  }
}

TEST(Fit, EachPlainSolverAgreesWhateverTheUnits) {
  const auto [plain, y] = random_problem(60, 2);
  const Matrix X = Matrix::from_columns(
      {1e14 * column(plain, 0), Vector(60, 1), shifted(column(plain, 1), 1.7e9)});
  const Model exact = fit(X, y);
  for (const Solver solver :
       {Solver::qr, Solver::svd, Solver::normal, Solver::descent}) {
    const Model model = fit(X, y, {.solver = solver});
    EXPECT_LT(relative_gap(model.predict(X), exact.predict(X)), 1e-9);
    EXPECT_NEAR(number(term(infer(model, X, y), 2).t) /
                    number(term(infer(exact, X, y), 2).t),
                1, 1e-8);
  }
}

TEST(Fit, RefusesAPlainSolverThatWouldBeWrong) {
  const auto [plain, y] = random_problem(60, 2);
  const Matrix X = Matrix::from_columns(
      {column(plain, 0), column(plain, 0) + 1e-7 * column(plain, 1)});
  for (const Solver solver : {Solver::normal, Solver::descent}) {
    EXPECT_THAT(error_of([&] { fit(X, y, {.solver = solver}); }),
                HasSubstr("use the automatic solver"));
  }
}

TEST(Fit, DescentWithNoRateIsSafeAndNeverCallsAStallConverged) {
  int converged = 0;
  for (std::size_t seed = 0; seed < 40; ++seed) {
    auto [features, y] = random_problem(30, 2, seed);
    NumpyRandom random(seed);
    const double unit = std::pow(10, random.uniform(-4, 3));
    features.set_column(0, unit * shifted(column(features, 0), random.uniform(0, 5)));
    const Matrix X = with_ones(features);
    const Descent run = descend(X, y, {.epochs = 3000});
    EXPECT_NE(run.stop, Stop::diverged);
    EXPECT_LT(run.loss.back(), run.loss.front());
    if (run.stop == Stop::converged) {
      ++converged;
      EXPECT_LT(relative_gap(X * run.theta, X * solve_by_qr(X, y)), 1e-7);
    }
  }
  EXPECT_GT(converged, 2);
  EXPECT_LT(converged, 38);
}

TEST(Model, IsRebuiltFromItsFormAndRefusesADamagedOne) {
  const auto [X, y] = random_problem(20, 2);
  const Model model = fit(X, y, {.degree = 2});
  EXPECT_EQ(Model(model.form()).predict(X), model.predict(X));
  const auto refusal = [&](const auto& damage) {
    ModelForm form = model.form();
    damage(form);
    return error_of([&] { return Model(form); });
  };
  EXPECT_THAT(refusal([](ModelForm& form) { form.features[0].unit = 3; }),
              HasSubstr("power of two"));
  EXPECT_THAT(refusal([](ModelForm& form) { form.features[0].degree = 3; }),
              HasSubstr("one weight"));
  EXPECT_THAT(refusal([](ModelForm& form) { form.set_aside = {{.term = 9}}; }),
              HasSubstr("set-aside"));
  EXPECT_THAT(error_of([&] { model.predict({{1e300, 0}}); }), HasSubstr("overflows"));
}

} // namespace
