// LU, Cholesky, QR and the SVD, against Eigen and against what defines them.
#include "helpers.hpp"

namespace {

const auto sizes = {1U, 2U, 3U, 8U, 21U};
const auto units = {1.0, 1e-200, 1e200};

Matrix random_gram(std::size_t p, lsq::Random& random) {
  const Matrix X = random_matrix(3 * p, p, random);
  return transpose(X) * X;
}

Matrix diagonal(const Vector& entries) {
  Matrix D(entries.size(), entries.size());
  for (std::size_t i = 0; i < entries.size(); ++i) {
    D(i, i) = entries[i];
  }
  return D;
}

void expect_lu_matches_eigen(const Matrix& A) {
  const auto [L, U, order] = factor_lu(A);
  const std::vector<double> packed = eigen::packed_lu(view(A));
  Matrix lower = Matrix::identity(A.rows());
  Matrix upper(A.rows(), A.rows());
  Matrix reordered(A.rows(), A.rows());
  for (std::size_t j = 0; j < A.rows(); ++j) {
    for (std::size_t i = 0; i < A.rows(); ++i) {
      (i > j ? lower : upper)(i, j) = packed[j * A.rows() + i];
      reordered(i, j) = A(order[i], j);
    }
  }
  EXPECT_TRUE(agree(L, lower));
  EXPECT_TRUE(agree(U, upper));
  EXPECT_TRUE(agree(L * U, reordered));
}

void expect_is_qr_of(const Matrix& A) {
  const lsq::QR qr = factor_qr(A);
  const Matrix Q = orthonormal_factor(qr);
  EXPECT_TRUE(agree(transpose(Q) * Q, Matrix::identity(A.columns()), 1e-13));
  EXPECT_TRUE(agree(Q * qr.R, A, 1e-13));
}

void expect_svd_matches_eigen(const Matrix& A) {
  SCOPED_TRACE(shape(A));
  const auto [U, sigma, V] = factor_svd(A);
  EXPECT_TRUE(agree(sigma, eigen::singular_values(view(A)), 1e-13));
  EXPECT_TRUE(agree(U * diagonal(sigma) * transpose(V), A, 1e-13));
  for (std::size_t j = 0; j < sigma.size() && sigma[j] > 0; ++j) {
    for (std::size_t i = 0; i <= j; ++i) {
      ASSERT_NEAR(lsq::dot(U.column(i), U.column(j)), i == j ? 1 : 0, 1e-13);
      ASSERT_NEAR(lsq::dot(V.column(i), V.column(j)), i == j ? 1 : 0, 1e-13);
    }
  }
}

TEST(Triangular, ReadsOnlyItsOwnHalf) {
  EXPECT_EQ(solve_lower(Matrix{{2, NAN}, {3, 4}}, {2, 11}), (Vector{1, 2}));
  EXPECT_EQ(solve_upper(Matrix{{2, 3}, {NAN, 4}}, {8, 8}), (Vector{1, 2}));
}

TEST(Equation, back_substitution) {
  lsq::NumpyRandom random(1);
  for (const std::size_t n : sizes) {
    const Matrix U = factor_qr(random_matrix(2 * n, n, random)).R;
    const Vector b = random_vector(n, random);
    EXPECT_TRUE(agree(solve_upper(U, b), eigen::least_squares(view(U), view(b))));
  }
}

TEST(Equation, lu_multiplier) {
  const lsq::LU lu = factor_lu(Matrix{{4, 2}, {1, 3}});
  EXPECT_EQ(lu.L, (Matrix{{1, 0}, {1.0 / 4, 1}}));
  EXPECT_EQ(lu.U, (Matrix{{4, 2}, {0, 2.5}}));
}

TEST(Equation, lu_elimination) {
  lsq::NumpyRandom random(2);
  for (const std::size_t n : sizes) {
    for (const double unit : units) {
      expect_lu_matches_eigen(unit * random_matrix(n, n, random));
    }
  }
}

TEST(LU, SolvesAndInvertsLikeEigen) {
  lsq::NumpyRandom random(3);
  for (const std::size_t n : sizes) {
    for (const double unit : units) {
      const Matrix A = unit * random_matrix(n, n, random);
      const Vector b = random_vector(n, random);
      EXPECT_TRUE(agree(solve(A, b), eigen::least_squares(view(A), view(b))));
      EXPECT_TRUE(agree(inverse(A) * A, Matrix::identity(n)));
    }
  }
}

TEST(LU, SwapsAwayASmallPivot) {
  EXPECT_EQ(solve(Matrix{{0, 1}, {1, 0}}, {2, 3}), (Vector{3, 2}));
  EXPECT_EQ(solve(Matrix{{1e-20, 1}, {1, 1}}, {1, 2}), (Vector{1, 1}));
}

TEST(LU, SolvesALargeSystem) {
  lsq::NumpyRandom random(4);
  const Matrix A = random_matrix(300, 300, random);
  const Vector x = random_vector(300, random);
  EXPECT_TRUE(agree(solve(A, A * x), x, 1e-9));
}

TEST(Equation, cholesky_entry) {
  lsq::NumpyRandom random(5);
  for (const std::size_t p : sizes) {
    for (const double unit : units) {
      const Matrix A = unit * random_gram(p, random);
      const lsq::Cholesky cholesky = factor_cholesky(A);
      const Vector b = random_vector(p, random);
      EXPECT_TRUE(agree(cholesky.R.entries(), eigen::cholesky_factor(view(A))));
      EXPECT_TRUE(agree(solve(cholesky, b), eigen::least_squares(view(A), view(b))));
    }
  }
}

TEST(Equation, cholesky_diagonal) {
  // √4 = 2, and √(10 − 1²) = 3.
  EXPECT_EQ(factor_cholesky(Matrix{{4, 2}, {2, 10}}).R, (Matrix{{2, 1}, {0, 3}}));
}

TEST(Equation, householder_reflection) {
  lsq::NumpyRandom random(6);
  for (const std::size_t p : sizes) {
    for (const std::size_t n : {p, 2 * p + 1}) {
      const Matrix A = random_matrix(n, p, random);
      Matrix R = factor_qr(A).R;
      Vector signs(p);
      for (std::size_t k = 0; k < p; ++k) {
        signs[k] = std::copysign(1, R(k, k));
      }
      EXPECT_TRUE(agree((diagonal(signs) * R).entries(), eigen::qr_triangle(view(A))));
      for (const double unit : units) {
        expect_is_qr_of(unit * A);
      }
    }
  }
}

TEST(Equation, qr_solution) {
  lsq::NumpyRandom random(7);
  for (const std::size_t p : sizes) {
    for (const double unit : units) {
      const Matrix A = unit * random_matrix(2 * p + 1, p, random);
      const Vector b = random_vector(A.rows(), random);
      EXPECT_TRUE(
          agree(solve(factor_qr(A), b), eigen::least_squares(view(A), view(b))));
    }
  }
}

TEST(QR, StaysOrthonormalWhenNothingIsLeftOfAColumn) {
  expect_is_qr_of(Matrix(4, 3));
  expect_is_qr_of({{1, 0, 2}, {1, 0, 3}, {1, 0, 5}});
  // Each copy leaves 16 fewer digits than the last, down to the smallest doubles.
  for (const double unit : units) {
    for (const std::size_t n : {45, 50, 61}) {
      expect_is_qr_of(Matrix::from_columns(std::vector(40, Vector(n, 0.1 * unit))));
    }
  }
  expect_is_qr_of({{1, 1, 1}, {0, 3e-323, 2}, {0, 2e-323, 3}});
}

TEST(SVD, MatchesEigenAtAnyShapeRankAndSize) {
  lsq::NumpyRandom random(8);
  for (const std::size_t n : sizes) {
    for (const std::size_t p : sizes) {
      const Matrix A = random_matrix(n, p, random);
      expect_svd_matches_eigen(A);
      expect_svd_matches_eigen((n % 2 == 0 ? 1e200 : 1e-200) * A);
      const std::size_t r = (n < p ? n : p) / 2;
      const Matrix flat = random_matrix(n, r, random) * random_matrix(r, p, random);
      expect_svd_matches_eigen(flat);
      EXPECT_EQ(rank(flat), r);
    }
  }
}

TEST(SVD, ConvergesOnAwkwardMatrices) {
  lsq::NumpyRandom random(9);
  const std::size_t p = 30;
  Vector falling(p);
  Vector rising(p);
  Matrix hilbert(p, p);
  Matrix shift(p, p);
  for (std::size_t i = 0; i < p; ++i) {
    falling[i] = rising[p - 1 - i] = std::pow(1e-6, i);
    shift(i / 2, i) = 1;
    for (std::size_t j = 0; j < p; ++j) {
      hilbert(i, j) = 1 / static_cast<double>(i + j + 1);
    }
  }
  const Matrix A = random_matrix(p, p, random);
  expect_svd_matches_eigen(A * diagonal(falling));
  expect_svd_matches_eigen(A * diagonal(rising));
  expect_svd_matches_eigen(diagonal(falling) * A);
  expect_svd_matches_eigen(diagonal(rising) * A);
  expect_svd_matches_eigen(hilbert);
  expect_svd_matches_eigen(shift);
  expect_svd_matches_eigen(orthonormal_factor(factor_qr(A)));
  expect_svd_matches_eigen(Matrix::from_columns(std::vector(p, Vector(50, 0.1))));
}

TEST(SVD, ConvergesOnALargeMatrixWithGradedRows) {
  lsq::NumpyRandom random(10);
  Vector falling(200);
  for (std::size_t i = 0; i < falling.size(); ++i) {
    falling[i] = std::pow(0.2, i);
  }
  const lsq::SVD svd = factor_svd(diagonal(falling) * random_matrix(200, 200, random));
  EXPECT_TRUE(agree(transpose(svd.U) * svd.U, Matrix::identity(200), 1e-12));
}

TEST(Equation, svd_solution) {
  lsq::NumpyRandom random(11);
  for (const auto& [n, p] : {std::pair(9U, 4U), {4U, 9U}, {6U, 6U}}) {
    for (const std::size_t r : {1, 2, 4}) {
      for (const double unit : units) {
        const Matrix A =
            unit * random_matrix(n, r, random) * random_matrix(r, p, random);
        const Vector b = random_vector(n, random);
        EXPECT_TRUE(
            agree(solve(factor_svd(A), b), eigen::least_squares(view(A), view(b))));
        EXPECT_TRUE(agree(pseudo_inverse(A).entries(),
                          eigen::least_squares(view(A), view(Matrix::identity(n)))));
      }
    }
  }
}

TEST(Equation, condition_number) {
  EXPECT_DOUBLE_EQ(condition_number(Matrix{{2, 1}, {1, 2}}), 3);
  EXPECT_DOUBLE_EQ(condition_number(Matrix{{1e-20, 0}, {0, 1e20}}), 1e40);
  EXPECT_EQ(condition_number(Matrix{{-5}}), 1);
  EXPECT_EQ(condition_number(Matrix{{1, 0}, {2, 0}}), INFINITY);
}

TEST(Factorisations, TakeEmptyAndZeroMatrices) {
  EXPECT_EQ(solve(Matrix(), Vector()), Vector());
  EXPECT_EQ(inverse(Matrix()), Matrix());
  EXPECT_EQ(solve(factor_cholesky(Matrix()), Vector()), Vector());
  EXPECT_EQ(solve(factor_qr(Matrix(3, 0)), Vector(3)), Vector());
  for (const auto& [n, p] :
       {std::pair(0U, 0U), {3U, 0U}, {0U, 3U}, {3U, 2U}, {2U, 3U}}) {
    EXPECT_EQ(rank(Matrix(n, p)), 0U);
    EXPECT_EQ(condition_number(Matrix(n, p)), INFINITY);
    EXPECT_EQ(pseudo_inverse(Matrix(n, p)), Matrix(p, n));
    EXPECT_EQ(solve(factor_svd(Matrix(n, p)), Vector(n, 1)), Vector(p));
  }
}

TEST(Factorisations, NameBadInput) {
  const Matrix I = Matrix::identity(2);
  const Matrix holed{{1, NAN}, {0, 1}};
  const std::string not_square = "a square matrix is needed, not a 2×3 matrix";
  EXPECT_EQ(error_of([] { inverse(Matrix(2, 3)); }), not_square);
  EXPECT_EQ(error_of([] { factor_cholesky(Matrix(2, 3)); }), not_square);
  EXPECT_EQ(error_of([] { solve_upper(Matrix(2, 3), Vector(2)); }), not_square);
  EXPECT_EQ(error_of([] { factor_qr(Matrix(2, 3)); }),
            "QR needs at least as many rows as columns, not a 2×3 matrix");
  EXPECT_EQ(error_of([&] { factor_lu(holed); }), "A(0, 1) is NaN");
  EXPECT_EQ(error_of([&] { factor_cholesky(holed); }), "A(0, 1) is NaN");
  EXPECT_EQ(error_of([&] { factor_qr(holed); }), "A(0, 1) is NaN");
  EXPECT_EQ(error_of([&] { factor_svd(holed); }), "A(0, 1) is NaN");
  EXPECT_EQ(error_of([] { factor_cholesky(Matrix{{2, 1}, {0, 2}}); }),
            "the matrix is not symmetric: A(0, 1) differs from its mirror image");
  EXPECT_EQ(error_of([] { factor_cholesky(Matrix{{1, 2}, {2, 1}}); }),
            "the matrix is not positive definite: column 1 has a negative pivot");

  const auto expect_checks_right_side = [](const auto& factors) {
    EXPECT_EQ(
        error_of([&] { solve(factors, Vector(3)); }),
        "cannot solve with a 2×2 matrix on the left and a vector of 3 on the right");
    EXPECT_EQ(error_of([&] { solve(factors, Vector{0, INFINITY}); }),
              "the right side b[1] is infinite");
  };
  expect_checks_right_side(I);
  expect_checks_right_side(factor_cholesky(I));
  expect_checks_right_side(factor_qr(I));
  expect_checks_right_side(factor_svd(I));
}

// The worked examples of modules/matrix/page.md.

TEST(Lesson, Elimination) {
  const Matrix A{{2, 6, 8}, {4, 4, 8}, {1, 4, 7}};
  EXPECT_EQ(factor_lu(A).L, (Matrix{{1, 0, 0}, {0.5, 1, 0}, {0.25, 0.75, 1}}));
  EXPECT_EQ(factor_lu(A).U, (Matrix{{4, 4, 8}, {0, 4, 4}, {0, 0, 2}}));
  EXPECT_EQ(solve(A, {26, 28, 18}), (Vector{3, 2, 1}));
}

TEST(Lesson, QrTellsApartWhatTheNormalEquationCannot) {
  const Matrix X{{1, 1}, {1e-9, 0}, {0, 1e-9}};
  EXPECT_THROW(factor_lu(transpose(X) * X), lsq::SingularMatrix);
  EXPECT_THROW(factor_cholesky(transpose(X) * X), lsq::SingularMatrix);
  EXPECT_TRUE(agree(solve(factor_qr(X), X * Vector{1, 2}), Vector{1, 2}, 1e-6));
  EXPECT_EQ(factor_qr(Matrix{{3}, {4}}).R(0, 0), -5);
}

TEST(Lesson, NearlyParallelLines) {
  const double delta = 0x1p-20;
  const Matrix A{{1, 1}, {1, 1 + delta}};
  EXPECT_NEAR(condition_number(A) * delta, 4, 1e-4);
  EXPECT_EQ(solve(A, {2, 2}), (Vector{2, 0}));
  EXPECT_EQ(solve(A, {2, 2 + delta}), (Vector{1, 1}));
}

// Where the line is drawn between a singular matrix and a difficult one.

std::string singular_at(std::size_t column) {
  return "the matrix is singular: up to rounding, its column " +
         std::to_string(column) +
         " (counted from 0) is zero or a combination of the columns before it";
}

// Expects each solver to refuse the last column, whatever the data and its units.
void expect_always_refused(const auto& make_columns) {
  lsq::NumpyRandom random(12);
  int missed_by_lu = 0;
  int missed_by_cholesky = 0;
  int missed_by_qr = 0;
  for (std::size_t n = 10; n < 1000; n += 10) {
    std::vector<Vector> columns = make_columns(n, random);
    for (Vector& column : columns) {
      column = std::pow(10, random.uniform(-6, 6)) * column;
    }
    const Matrix X = Matrix::from_columns(columns);
    const Matrix gram = transpose(X) * X;
    const std::string expected = singular_at(X.columns() - 1);
    missed_by_lu += error_of([&] { factor_lu(gram); }) == expected ? 0 : 1;
    missed_by_cholesky += error_of([&] { factor_cholesky(gram); }) == expected ? 0 : 1;
    missed_by_qr +=
        error_of([&] { solve(factor_qr(X), Vector(n)); }) == expected ? 0 : 1;
  }
  EXPECT_EQ(missed_by_lu, 0);
  EXPECT_EQ(missed_by_cholesky, 0);
  EXPECT_EQ(missed_by_qr, 0);
}

TEST(Singular, TheSameFeatureInTwoUnits) {
  expect_always_refused([](std::size_t n, lsq::Random& random) {
    const Vector celsius = Vector(n, 20) + 5 * random_vector(n, random);
    return std::vector{Vector(n, 1), celsius, 1.8 * celsius + Vector(n, 32)};
  });
}

TEST(Singular, AConstantBesideTheOnes) {
  expect_always_refused([](std::size_t n, lsq::Random& random) {
    return std::vector{Vector(n, 1), random_vector(n, random), Vector(n, 0.1)};
  });
}

TEST(Singular, ASmallDifferenceOfLargeColumns) {
  expect_always_refused([](std::size_t n, lsq::Random& random) {
    const Vector start = Vector(n, 2000) + 10 * random_vector(n, random);
    const Vector end = start + random_vector(n, random);
    return std::vector{Vector(n, 1), start, end, end - start};
  });
}

TEST(Singular, AnIndicatorForEveryLevel) {
  expect_always_refused([](std::size_t n, lsq::Random& /*random*/) {
    std::vector columns{Vector(n, 1), Vector(n), Vector(n), Vector(n)};
    for (std::size_t i = 0; i < n; ++i) {
      columns[i == 0 ? 3 : 1 + i % 2][i] = 1;
    }
    return columns;
  });
}

TEST(Singular, SmallExamples) {
  EXPECT_EQ(error_of([] { inverse(Matrix(1, 1)); }), singular_at(0));
  EXPECT_EQ(error_of([] { factor_cholesky(Matrix(1, 1)); }), singular_at(0));
  EXPECT_EQ(error_of([] { solve(factor_qr(Matrix(2, 1)), Vector(2)); }),
            singular_at(0));
  EXPECT_EQ(error_of([] { solve_lower(Matrix{{1, 0}, {1, 0}}, {1, 1}); }),
            singular_at(1));
  for (const double unit : units) {
    const Matrix A = unit * Matrix{{0.1, 0.2, 0.3}, {0.4, 0.5, 0.6}, {0.7, 0.8, 0.9}};
    EXPECT_THROW(inverse(A), lsq::SingularMatrix);
    EXPECT_THROW(solve(factor_qr(A), Vector(3)), lsq::SingularMatrix);
  }
}

TEST(NotSingular, ColumnsInWildlyDifferentUnits) {
  lsq::NumpyRandom random(13);
  for (int trial = 0; trial < 100; ++trial) {
    Vector scales(5);
    for (double& scale : scales) {
      scale = std::pow(10, random.uniform(-60, 60));
    }
    const Matrix D = diagonal(scales);
    const Matrix plain = random_matrix(40, 5, random);
    const Vector y = random_vector(40, random);
    const std::vector<double> expected = eigen::least_squares(view(plain), view(y));
    const Matrix X = plain * D;
    const Matrix gram = transpose(X) * X;
    EXPECT_TRUE(agree(D * solve(gram, transpose(X) * y), expected, 1e-10));
    EXPECT_TRUE(agree(D * solve(factor_cholesky(gram), transpose(X) * y), expected));
    EXPECT_TRUE(agree(D * solve(factor_qr(X), y), expected));
  }
}

TEST(NotSingular, ColumnsAtBothEndsOfTheRangeOfDoubles) {
  const Matrix D = diagonal({1e-200, 1e200});
  const Matrix A = Matrix{{2, 1}, {1, 3}} * D;
  EXPECT_TRUE(agree(D * solve(A, {4, 7}), Vector{1, 2}));
  EXPECT_TRUE(agree(D * solve(factor_qr(A), {4, 7}), Vector{1, 2}));
}

TEST(NotSingular, NearlyCollinearColumnsKeepTheirFewDigits) {
  lsq::NumpyRandom random(14);
  const Vector x = random_vector(300, random);
  const Vector wobble = random_vector(300, random);
  const Vector theta{1, 2};
  const Matrix X = Matrix::from_columns({x, x + 1e-6 * wobble});
  const Matrix gram = transpose(X) * X;
  EXPECT_TRUE(agree(solve(gram, gram * theta), theta, 1e-2));
  EXPECT_TRUE(agree(solve(factor_cholesky(gram), gram * theta), theta, 1e-2));
  const Matrix closer = Matrix::from_columns({x, x + 1e-12 * wobble});
  EXPECT_TRUE(agree(solve(factor_qr(closer), closer * theta), theta, 1e-2));
}

} // namespace
