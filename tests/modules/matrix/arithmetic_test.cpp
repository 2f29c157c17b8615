// Vectors, matrices and their products.
#include "helpers.hpp"

namespace {

TEST(Vector, ParenthesesGiveASizeAndBracesTheEntries) {
  EXPECT_EQ(Vector(3), (Vector{0, 0, 0}));
  EXPECT_EQ(Vector(2, 7), (Vector{7, 7}));
  EXPECT_EQ(Vector{3}, Vector(1, 3));
  EXPECT_EQ(Vector(0), Vector{});
  const Matrix A{{1, 2}, {3, 4}};
  EXPECT_EQ(Vector(A.column(1)), (Vector{2, 4}));
  EXPECT_EQ(Vector{A.column(1)}, (Vector{2, 4}));
  EXPECT_EQ(Vector(std::vector<double>{5, 6}), (Vector{5, 6}));
}

TEST(Vector, EntriesInParenthesesAreNotTakenForASize) {
  EXPECT_FALSE((std::is_constructible_v<Vector, double>));
  EXPECT_FALSE((std::is_constructible_v<Vector, double, double>));
  EXPECT_FALSE((std::is_convertible_v<int, Vector>));
}

TEST(Vector, IsNotAMatrix) {
  EXPECT_FALSE((std::is_constructible_v<Matrix, Vector>));
  EXPECT_FALSE((std::is_constructible_v<Vector, Matrix>));
}

TEST(Vector, Arithmetic) {
  const Vector a{1, -2, 2};
  const Vector b{4, 0, -5};
  EXPECT_EQ(a + b, (Vector{5, -2, -3}));
  EXPECT_EQ(a - b, (Vector{-3, -2, 7}));
  EXPECT_EQ(3 * a / 2, (Vector{1.5, -3, 3}));
  EXPECT_EQ(-a * 2, (Vector{-2, 4, -4}));
  EXPECT_EQ(dot(a, b), -6);
  EXPECT_EQ(sum(b), -1);
  EXPECT_EQ(largest_magnitude(b), 5);
  Vector twice = a;
  twice += twice;
  EXPECT_EQ(twice, (Vector{2, -4, 4}));
}

TEST(Vector, NormSurvivesSquaresThatOverflowOrVanish) {
  for (const double unit : {0.0, 1e-300, 1e-200, 1e-160, 1.0, 1e160, 1e200, 1e300}) {
    EXPECT_DOUBLE_EQ(norm(Vector{3 * unit, -4 * unit}), 5 * unit);
  }
  EXPECT_EQ(norm(Vector{}), 0);
  EXPECT_EQ(norm(Vector{1, INFINITY}), INFINITY);
}

TEST(Vector, ANaNNeverPassesForASmallError) {
  for (const Vector& v : {Vector{NAN}, Vector{NAN, 1}, Vector{1, NAN, 2}}) {
    EXPECT_TRUE(std::isnan(norm(v)));
    EXPECT_TRUE(std::isnan(largest_magnitude(v)));
  }
}

TEST(Vector, MeanKeepsItsDigits) {
  EXPECT_EQ(mean(Vector(1001, 0.1)), 0.1);
  EXPECT_EQ(mean(Vector{4e15 + 1, 4e15 + 2, 4e15 + 6}), 4e15 + 3);
}

TEST(Vector, NamesBadInput) {
  const Vector a(3);
  const Vector b(1);
  EXPECT_EQ(error_of([&] { a + b; }), "cannot add a vector of 3 and a vector of 1");
  EXPECT_EQ(error_of([&] { a - b; }),
            "cannot subtract a vector of 3 and a vector of 1");
  EXPECT_EQ(error_of([&] { dot(a, b); }),
            "cannot take the dot product of a vector of 3 and a vector of 1");
  EXPECT_EQ(error_of([&] { a[3]; }), "a vector of 3 has no entry [3]");
  EXPECT_EQ(error_of([] { mean(Vector{}); }), "cannot take the mean of no numbers");
  EXPECT_EQ(error_of([] { Vector(2'000'000'000); }),
            "a vector of 2000000000 is over the limit of 1000000000 entries");
}

TEST(Matrix, IsWrittenByRowsAndStoredByColumns) {
  Matrix A{{1, 2, 3}, {4, 5, 6}};
  EXPECT_EQ(Vector(A.entries()), (Vector{1, 4, 2, 5, 3, 6}));
  EXPECT_EQ(A, Matrix::from_columns({{1, 4}, {2, 5}, {3, 6}}));
  EXPECT_EQ(A.row(1), (Vector{4, 5, 6}));
  A.column(2)[0] = 9;
  EXPECT_EQ(A(0, 2), 9);
  EXPECT_NE(Matrix(2, 3), Matrix(3, 2));
  EXPECT_EQ(Matrix::identity(2), (Matrix{{1, 0}, {0, 1}}));
}

TEST(Matrix, Arithmetic) {
  const Matrix A{{1, 2}, {3, 4}};
  EXPECT_EQ(A + Matrix::identity(2), (Matrix{{2, 2}, {3, 5}}));
  EXPECT_EQ(A - Matrix::identity(2), (Matrix{{0, 2}, {3, 3}}));
  EXPECT_EQ(A * 2, (Matrix{{2, 4}, {6, 8}}));
  EXPECT_EQ(3 * A / 2, (Matrix{{1.5, 3}, {4.5, 6}}));
}

TEST(Matrix, TransposeIsAViewUntilItIsStored) {
  Matrix A{{1, 2, 3}, {4, 5, 6}};
  EXPECT_EQ(&transpose(A).original, &A);
  A = transpose(A);
  EXPECT_EQ(A, (Matrix{{1, 4}, {2, 5}, {3, 6}}));
}

TEST(Matrix, ProductsMatchEigen) {
  lsq::NumpyRandom random(1);
  for (const std::size_t n : {0, 1, 7, 67}) {
    for (const std::size_t p : {0, 1, 3, 18}) {
      SCOPED_TRACE(lsq::shape(n, p));
      const Matrix A = random_matrix(n, p, random);
      const Matrix B = random_matrix(p, 5, random);
      const Matrix At = transpose(A);
      const Matrix Bt = transpose(B);
      const Vector x = random_vector(p, random);
      EXPECT_TRUE(agree(A * x, eigen::product(view(A), view(x))));
      EXPECT_TRUE(agree((A * B).entries(), eigen::product(view(A), view(B))));
      EXPECT_TRUE(agree(transpose(At) * x, A * x));
      EXPECT_TRUE(agree(transpose(At) * B, A * B));
      EXPECT_TRUE(agree(A * transpose(Bt), A * B));
      EXPECT_TRUE(
          agree((transpose(A) * A).entries(), eigen::product(view(At), view(A))));
    }
  }
}

TEST(Matrix, AMismatchNamesBothShapes) {
  const Matrix A(4, 2);
  const Matrix B(3, 5);
  const Vector v(3);
  EXPECT_EQ(error_of([&] { A* v; }), "cannot multiply a 4×2 matrix by a vector of 3");
  EXPECT_EQ(error_of([&] { transpose(A) * v; }),
            "cannot multiply a 2×4 matrix by a vector of 3");
  EXPECT_EQ(error_of([&] { A* B; }), "cannot multiply a 4×2 matrix by a 3×5 matrix");
  EXPECT_EQ(error_of([&] { transpose(A) * B; }),
            "cannot multiply a 2×4 matrix by a 3×5 matrix");
  EXPECT_EQ(error_of([&] { A* transpose(B); }),
            "cannot multiply a 4×2 matrix by a 5×3 matrix");
  EXPECT_EQ(error_of([&] { A + B; }), "cannot add a 4×2 matrix and a 3×5 matrix");
  EXPECT_EQ(error_of([&] { A - B; }), "cannot subtract a 4×2 matrix and a 3×5 matrix");
}

TEST(Matrix, NamesBadInput) {
  const Matrix A(4, 2);
  EXPECT_EQ(error_of([&] { A(4, 0); }), "a 4×2 matrix has no entry (4, 0)");
  EXPECT_EQ(error_of([&] { A(0, 2); }), "a 4×2 matrix has no entry (0, 2)");
  EXPECT_EQ(error_of([&] { A.column(2); }), "a 4×2 matrix has no column 2");
  EXPECT_EQ(error_of([] { Matrix{{1, 2}, {3}}; }),
            "cannot make a matrix whose rows are a vector of 2 and a vector of 1");
  EXPECT_EQ(error_of([] { Matrix::from_columns({{1, 2}, {3}}); }),
            "a vector of 1 cannot be a column of a 2×2 matrix");
  EXPECT_EQ(error_of([] { Matrix(1ULL << 32U, 1ULL << 32U); }),
            "a 4294967296×4294967296 matrix is over the limit of 1000000000 entries");
}

} // namespace
