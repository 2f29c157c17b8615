// The steps around a fit: splitting, features, scaling and scoring.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

import lsq.matrix;
import lsq.regression;
import lsq.rng;
import lsq.testing;

namespace {

using lsq::Matrix;
using lsq::Vector;
using lsq::testing::error_of;
using testing::DoubleEq;

TEST(Split, KeepsEveryRowOnceWithItsTarget) {
  lsq::XorShift64 random(7);
  for (std::size_t n = 2; n < 40; ++n) {
    Matrix X(n, 2);
    Vector y(n);
    for (std::size_t i = 0; i < n; ++i) {
      y[i] = static_cast<double>(i);
      X(i, 0) = 10 * y[i];
      X(i, 1) = -y[i];
    }
    const auto [train, test] = lsq::shuffle_and_split(X, y, 0.3, random);
    EXPECT_NEAR(test.y.size(), 0.3 * static_cast<double>(n), 0.5);
    std::vector<double> seen;
    for (const auto& part : {train, test}) {
      EXPECT_EQ(part.X, Matrix::from_columns({10 * part.y, -1 * part.y}));
      seen.insert(seen.end(), part.y.begin(), part.y.end());
    }
    std::ranges::sort(seen);
    EXPECT_EQ(Vector(seen), y);
  }
}

TEST(Split, RefusesToLeaveASideEmpty) {
  EXPECT_EQ(
      error_of([] { lsq::training_rows(10, 0.01); }),
      "this test fraction holds out 0 of 10 rows, which leaves the test set empty");
  EXPECT_EQ(error_of([] { lsq::training_rows(10, 0.99); }),
            "this test fraction holds out 10 of 10 rows, which leaves the training set "
            "empty");
  for (const double fraction : {-0.1, 20.0, std::nan("")}) {
    EXPECT_EQ(error_of([&] { lsq::training_rows(10, fraction); }),
              "the test fraction must be between 0 and 1");
  }
}

TEST(Dataset, TakesRowsInTheGivenOrder) {
  const Matrix X{{1, 2}, {3, 4}, {5, 6}};
  const Vector y{7, 8, 9};
  const auto taken = lsq::take_rows(X, y, std::vector<std::size_t>{2, 0, 2});
  EXPECT_EQ(taken.X, (Matrix{{5, 6}, {1, 2}, {5, 6}}));
  EXPECT_EQ(taken.y, (Vector{9, 7, 9}));
  EXPECT_EQ(error_of([&] { lsq::take_rows(X, y, std::vector<std::size_t>{3}); }),
            "a vector of 3 has no entry [3]");
}

TEST(Dataset, NamesWhatMakesItUnusable) {
  EXPECT_EQ(error_of([] { lsq::require_usable(Matrix(3, 2), Vector(2)); }),
            "y needs one entry for each row of X, but X is a 3×2 matrix and y is a "
            "vector of 2");
  EXPECT_EQ(error_of([] { lsq::require_usable(Matrix(0, 2), {}); }),
            "the data has no rows");
  EXPECT_EQ(error_of([] { lsq::require_usable({{1, 2}, {NAN, 4}}, {1, 2}); }),
            "X(1, 0) is NaN");
  EXPECT_EQ(error_of([] { lsq::require_usable({{1}, {2}}, {1, INFINITY}); }),
            "y[1] is infinite");
}

TEST(Features, OnesGoInFrontAndPowersAscend) {
  const Matrix X{{2, -1}, {3, 10}};
  EXPECT_EQ(lsq::with_ones(X), (Matrix{{1, 2, -1}, {1, 3, 10}}));
  EXPECT_EQ(lsq::with_ones(Matrix(2, 0)), (Matrix{{1}, {1}}));
  EXPECT_EQ(lsq::polynomial_features(X, 3),
            (Matrix{{2, 4, 8, -1, 1, -1}, {3, 9, 27, 10, 100, 1000}}));
  EXPECT_EQ(error_of([&] { lsq::polynomial_features(X, 0); }),
            "the degree must be from 1 to 30, not 0");
  EXPECT_EQ(error_of([&] { lsq::polynomial_features(X, 31); }),
            "the degree must be from 1 to 30, not 31");
}

TEST(Scaler, UsesTheTrainingMeanAndPopulationDeviation) {
  for (const double unit : {1.0, 1e-200, 1e200}) {
    const lsq::StandardScaler scaler(unit *
                                     Matrix::from_columns({{2, 4, 4, 4, 5, 5, 7, 9}}));
    EXPECT_DOUBLE_EQ(scaler.means()[0], 5 * unit);
    EXPECT_DOUBLE_EQ(scaler.deviations()[0], 2 * unit);
    EXPECT_NEAR(scaler.transform({{11 * unit}})(0, 0), 3, 1e-14);
  }
}

TEST(Scaler, KeepsTheDigitsOfTimestamps) {
  const lsq::StandardScaler scaler(Matrix{{1.7e15 + 1}, {1.7e15 + 3}});
  EXPECT_DOUBLE_EQ(scaler.deviations()[0], 1);
  EXPECT_DOUBLE_EQ(scaler.transform({{1.7e15 + 5}})(0, 0), 3);
}

TEST(Scaler, TurnsAConstantColumnIntoZeros) {
  const Matrix X = Matrix::from_columns({Vector(333, 0.1)});
  EXPECT_EQ(lsq::StandardScaler(X).transform(X), Matrix(333, 1));
}

TEST(Scaler, OriginalUnitsPredictTheSame) {
  const Matrix X{{25, 3e4}, {40, 9e4}, {58, 2e6}};
  const lsq::StandardScaler scaler(X);
  const Vector theta{3, -2, 0.5};
  const Vector gap = lsq::with_ones(scaler.transform(X)) * theta -
                     lsq::with_ones(X) * scaler.to_original_units(theta);
  EXPECT_LT(lsq::norm(gap), 1e-13);
}

TEST(Scaler, NamesBadInput) {
  const lsq::StandardScaler scaler(Matrix{{1, 2}, {3, 5}});
  EXPECT_EQ(error_of([&] { scaler.transform(Matrix(4, 3)); }),
            "a scaler for 2 columns cannot transform a 4×3 matrix");
  EXPECT_EQ(error_of([&] { scaler.transform({{1, NAN}}); }), "X(0, 1) is NaN");
  EXPECT_EQ(error_of([&] { scaler.to_original_units({1, 2}); }),
            "an intercept and 2 slopes are needed, not a vector of 2");
  EXPECT_EQ(error_of([] { lsq::StandardScaler(Matrix{{1}, {NAN}}); }),
            "X(1, 0) is NaN");
  EXPECT_THAT(error_of([] { lsq::StandardScaler(Matrix(0, 2)); }),
              testing::HasSubstr(" no "));
}

TEST(Metrics, MatchAWorkedExample) {
  // The errors are 1, 0, -2 and 1; the distances from the mean -3, -1, 1 and 3.
  const Vector y{1, 3, 5, 7};
  const Vector y_hat{2, 3, 3, 8};
  EXPECT_DOUBLE_EQ(lsq::mse(y, y_hat), 6.0 / 4);
  EXPECT_DOUBLE_EQ(lsq::mae(y, y_hat), 4.0 / 4);
  for (const double unit : {1.0, 1e-200, 1e200}) {
    EXPECT_DOUBLE_EQ(lsq::rmse(unit * y, unit * y_hat), unit * std::sqrt(6.0 / 4));
    EXPECT_THAT(lsq::r_squared(unit * y, unit * y_hat),
                testing::Optional(DoubleEq(1 - 6.0 / 20)));
  }
}

TEST(Metrics, RSquaredIsMeasuredAgainstTheMean) {
  const Vector y{1, 3, 5, 7};
  EXPECT_EQ(lsq::r_squared(y, y), 1);
  EXPECT_EQ(lsq::r_squared(y, Vector(4, 4)), 0);
  EXPECT_EQ(lsq::r_squared(y, {7, 5, 3, 1}), -3);
  EXPECT_FALSE(lsq::r_squared(Vector(333, 0.1), Vector(333, 0.2)));
}

TEST(Metrics, NameBadInput) {
  EXPECT_EQ(error_of([] { lsq::mse({1, 2}, {1}); }),
            "cannot compare a vector of 2 and a vector of 1");
  EXPECT_EQ(error_of([] { lsq::mae({}, {}); }), "there are no predictions to score");
  EXPECT_EQ(error_of([] { lsq::rmse({1, NAN}, {1, 2}); }), "y[1] is NaN");
  EXPECT_EQ(error_of([] { lsq::r_squared({1, 2}, {INFINITY, 2}); }),
            "y_hat[0] is infinite");
}

} // namespace
