module;

#include <cmath>
#include <cstddef>
#include <stdexcept>
#include <string>
#include <utility>

export module lsq.matrix:cholesky;

import :vector;
import :dense;
import :products;
import :singular;
import :triangular;

namespace lsq {

void require_symmetric(const Matrix& A) {
  require_square(A);
  require_finite(A, "A");
  for (std::size_t j = 0; j < A.columns(); ++j) {
    for (std::size_t i = 0; i < j; ++i) {
      if (A(i, j) == A(j, i)) {
        continue;
      }
      const double size = std::sqrt(std::abs(A(i, i))) * std::sqrt(std::abs(A(j, j)));
      if (std::abs(A(i, j) - A(j, i)) > 1e-10 * size) {
        throw std::invalid_argument("the matrix is not symmetric: A(" +
                                    std::to_string(i) + ", " + std::to_string(j) +
                                    ") differs from its mirror image");
      }
    }
  }
}

// A holds the squares of lengths, so R can resolve only the root of its rounding level.
void require_nonsingular(const Matrix& R, std::size_t columns) {
  require_independent_columns(R, columns, std::sqrt(rounding_level));
}

// Says why a pivot is not positive. Rounding can push a zero one either way.
[[noreturn]] void refuse_pivot(double pivot, const Matrix& A, const Matrix& R,
                               std::size_t j) {
  require_nonsingular(R, j + 1);
  if (pivot >= -1e-6 * std::abs(A(j, j))) {
    throw SingularMatrix(j);
  }
  throw std::invalid_argument("the matrix is not positive definite: column " +
                              std::to_string(j) + " has a negative pivot");
}

} // namespace lsq

export namespace lsq {

/// A symmetric positive definite matrix, such as XᵀX, written as RᵀR.
struct Cholesky {
  Matrix R; ///< Upper triangular, with a positive diagonal.
};

/// Factors a symmetric positive definite matrix in half the work of LU. Throws
/// SingularMatrix, or says that A is not symmetric or not positive definite.
Cholesky factor_cholesky(const Matrix& A) {
  //| $A = R^\top R$ says that $A_{ij}$ is the dot product of columns $i$ and $j$ of $R$.
  //| Taken in the right order, each of these equations has just one new unknown.
  require_symmetric(A);
  Matrix R(A.rows(), A.rows());
  for (std::size_t j = 0; j < A.rows(); ++j) {
    //| Above the diagonal, that unknown is the last term of the dot product.
    //| $$ R_{ij} = \Bigl(A_{ij} - \sum_{k<i} R_{ki} R_{kj}\Bigr) / R_{ii}
    //|    \label{cholesky_entry} $$
    for (std::size_t i = 0; i < j; ++i) {
      R(i, j) = (A(i, j) - dot(R.column(i).first(i), R.column(j).first(i))) / R(i, i);
    }

    //| On the diagonal it appears squared. Only a positive number has a root that we
    //| can go on to divide by.
    //| $$ R_{jj} = \sqrt{A_{jj} - \sum_{k<j} R_{kj}^2} \label{cholesky_diagonal} $$
    const double pivot = A(j, j) - dot(R.column(j).first(j), R.column(j).first(j));
    R(j, j) = std::sqrt(std::abs(pivot));
    if (pivot <= 0) {
      refuse_pivot(pivot, A, R, j);
    }
  }

  //| A pivot that is positive only through rounding error is no better than zero.
  require_nonsingular(R, A.rows());
  return {std::move(R)};
}

/// Solves Ax = b from the Cholesky factor of A.
Vector solve(const Cholesky& cholesky, const Vector& b) {
  //| As with LU, two triangular systems remain: first $R^\top$, then $R$.
  return solve_upper(cholesky.R, solve_lower(transpose(cholesky.R), b));
}

} // namespace lsq
