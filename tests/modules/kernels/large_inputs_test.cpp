// The modules take faster routes on large inputs. These tests hold them to the plain ones.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <cstddef>
#include <stdexcept>

import lsq.kernels;
import lsq.matrix;
import lsq.regression;
import lsq.rng;

namespace {

using lsq::Matrix;
using lsq::Vector;

Matrix noise(std::size_t rows, std::size_t columns, unsigned seed = 1) {
  lsq::NumpyRandom random(seed);
  Matrix A(rows, columns);
  for (double& entry : A.entries()) {
    entry = random.uniform(-1, 1);
  }
  return A;
}

// Columns in very different units, of which the last is `gap` away from the first.
Matrix nearly_dependent(double gap, double unit = 1) {
  Matrix X = unit * noise(6000, 4);
  X.set_column(1, 1e3 * Vector(X.column(1)));
  X.set_column(3, Vector(X.column(0)) + gap * Vector(X.column(3)));
  return X;
}

void expect_product(const Matrix& C, const Matrix& A, const Matrix& B) {
  ASSERT_EQ(C.rows(), A.rows());
  ASSERT_EQ(C.columns(), B.columns());
  for (std::size_t i = 0; i < A.rows(); ++i) {
    const Vector row = A.row(i);
    for (std::size_t j = 0; j < B.columns(); ++j) {
      ASSERT_NEAR(C(i, j), dot(row, B.column(j)), 1e-12) << i << ", " << j;
    }
  }
}

TEST(LargeInputs, EveryProductIsRowsTimesColumns) {
  const Matrix A = noise(211, 67);
  const Matrix B = noise(67, 45, 2);
  const Matrix At = transpose(A);
  const Matrix Bt = transpose(B);
  expect_product(A * B, A, B);
  expect_product(transpose(At) * B, A, B);
  expect_product(A * transpose(Bt), A, B);
  expect_product(A * transpose(A), A, At);
  expect_product(transpose(A) * A, At, A);
}

TEST(LargeInputs, CholeskyInBlocksMatchesThePlainOne) {
  for (const std::size_t p : {1, 7, 24, 25, 203}) {
    const Matrix X = noise(3 * p, p);
    Matrix R = transpose(X) * X;
    const lsq::Cholesky plain = factor_cholesky(R);
    ASSERT_TRUE(lsq::kernels::factor_positive(R.entries(), p));
    EXPECT_LT(lsq::norm((R - plain.R).entries()), 1e-14 * lsq::norm(R.entries())) << p;

    Vector x = X.row(0);
    lsq::kernels::solve_positive(R.entries(), x);
    EXPECT_LT(norm(x - solve(plain, X.row(0))), 1e-13 * norm(x)) << p;

    Matrix indefinite = transpose(X) * X;
    indefinite(p - 1, p - 1) = 0;
    EXPECT_FALSE(lsq::kernels::factor_positive(indefinite.entries(), p));
  }
}

TEST(LargeInputs, CurvaturesAreThoseOfTheSingularValues) {
  for (const double unit : {1.0, 1e-100, 1e100}) {
    for (const double gap : {1.0, 0.1, 1e-3, 1e-7}) {
      const Matrix X = nearly_dependent(gap, unit);
      const Vector sigma = factor_svd(X).sigma;
      const Vector lambda = lsq::curvatures(X);
      ASSERT_EQ(lambda.size(), 4);
      for (std::size_t k = 0; k < 4; ++k) {
        EXPECT_NEAR(lambda[k] * 6000 / (sigma[k] * sigma[k]), 1, 1e-12) << gap;
      }
      EXPECT_NEAR(lsq::learning_rate_limit(X) * lambda[0], 2, 1e-13);
    }
  }
}

TEST(LargeInputs, ABadEntryIsStillNamed) {
  Matrix X = noise(6000, 4);
  X(5999, 2) = std::nan("");
  const auto names_it =
      testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr("X(5999, 2)"));
  EXPECT_THAT([&] { lsq::learning_rate_limit(X); }, names_it);
  EXPECT_THAT([&] { const lsq::StandardScaler scaler(X); }, names_it);
  EXPECT_THROW(lsq::learning_rate_limit(Matrix(30'000, 0)), std::invalid_argument);
}

TEST(LargeInputs, DescentConvergesOnlyWithinItsTolerance) {
  for (const double gap : {1.0, 0.3, 0.0}) {
    Matrix X = nearly_dependent(gap);
    X.set_column(1, Vector(X.column(1)) / 1e3);
    const Vector y = X * Vector{1, 2, 3, 4} + Vector(noise(6000, 1, 3).column(0));
    const lsq::Descent run = descend(X, y, {.tolerance = 1e-6});
    ASSERT_EQ(run.stop, lsq::Stop::converged) << gap;
    const double spread = norm(y - Vector(y.size(), mean(y)));
    const double miss = norm(X * (run.theta - solve_by_svd(X, y))) / spread;
    EXPECT_LE(miss, 1e-6) << gap;
    EXPECT_GE(miss, 1e-7) << gap;
    EXPECT_NEAR(run.loss.back(), loss(X, y, run.theta), 1e-14);
    EXPECT_NEAR(run.gradient_norm.back(), norm(gradient(X, y, run.theta)), 1e-14);
  }
}

TEST(LargeInputs, ScalingGivesMeanZeroAndDeviationOne) {
  Matrix X = noise(300'000, 3);
  X.set_column(1, Vector(X.column(1)) + Vector(X.rows(), 1e3));
  X.set_column(2, 1e200 * Vector(X.column(2)));
  const Matrix Z = lsq::StandardScaler(X).transform(X);
  for (std::size_t j = 0; j < 3; ++j) {
    EXPECT_NEAR(lsq::sum(Z.column(j)) / 300'000, 0, 1e-12);
    EXPECT_NEAR(lsq::dot(Z.column(j), Z.column(j)) / 300'000, 1, 1e-12);
  }
}

} // namespace
