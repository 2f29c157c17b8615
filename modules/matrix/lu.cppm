module;

#include <cmath>
#include <cstddef>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

export module lsq.matrix:lu;

import lsq.kernels;
import :vector;
import :dense;
import :singular;
import :triangular;

export namespace lsq {

/// Gaussian elimination, written down: the rows of A, reordered, equal L times U.
struct LU {
  Matrix L;                       ///< The multipliers, with ones on the diagonal.
  Matrix U;                       ///< The upper triangle that elimination leaves.
  std::vector<std::size_t> order; ///< Row i of LU is row `order[i]` of A.
};

} // namespace lsq

namespace lsq {

void bring_up_largest_pivot(LU& lu, std::size_t k) {
  //| Of the rows from $k$ down, find the one with the largest entry in column $k$.
  auto& [L, U, order] = lu;
  std::size_t best = k;
  for (std::size_t i = k + 1; i < U.rows(); ++i) {
    best = std::abs(U(i, k)) > std::abs(U(best, k)) ? i : best;
  }

  //| Swap it with row $k$. Its multipliers so far go with it, and `order` takes note.
  std::swap(order[k], order[best]);
  for (std::size_t j = 0; j < k; ++j) {
    std::swap(L(k, j), L(best, j));
  }
  for (std::size_t j = k; j < U.columns(); ++j) {
    std::swap(U(k, j), U(best, j));
  }

  //| If the best pivot is as good as zero, column $k$ adds nothing to those before it.
  if (is_rounding_error(L, U, k)) {
    throw SingularMatrix(k);
  }
}

LU before_elimination(const Matrix& A) {
  require_square(A);
  require_finite(A, "A");
  LU lu{Matrix::identity(A.rows()), A, std::vector<std::size_t>(A.rows())};
  std::iota(lu.order.begin(), lu.order.end(), 0);
  return lu;
}

} // namespace lsq

export namespace lsq {

/// Factors a square matrix, with partial pivoting. Throws SingularMatrix.
LU factor_lu(const Matrix& A) {
  //| This is the elimination taught at school. $U$ starts as a copy of $A$ and loses
  //| what is below its diagonal, one column at a time. $L$ starts as the identity and
  //| records how.
  LU lu = before_elimination(A);
  auto& [L, U, order] = lu;
  const std::size_t n = A.rows();

  //| We are about to divide by the diagonal entry $U_{kk}$, the *pivot*. A small pivot
  //| would magnify rounding errors, so the row with the largest candidate is swapped
  //| into place. If even that one is nothing but rounding error, $A$ is singular.
  for (std::size_t k = 0; k < n; ++k) {
    bring_up_largest_pivot(lu, k);

    //| Row $i$ loses its entry in column $k$ if we subtract this multiple of row $k$.
    //| $$ L_{ik} = U_{ik} / U_{kk} \label{lu_multiplier} $$
    for (std::size_t i = k + 1; i < n; ++i) {
      L(i, k) = U(i, k) / U(k, k);
      U(i, k) = 0;
    }

    //| The rest of each row takes the same subtraction. `add_multiple(y, a, x)` adds
    //| $a x$ to $y$, here for all the rows $i$ below $k$ at once.
    //| $$ U_{ij} \leftarrow U_{ij} - L_{ik} U_{kj} \label{lu_elimination} $$
    const auto multipliers = L.column(k).subspan(k + 1);
    for (std::size_t j = k + 1; j < n; ++j) {
      kernels::add_multiple(U.column(j).subspan(k + 1), -U(k, j), multipliers);
    }
  }

  //| Now $U$ is a triangle, and $L$ knows how it was made.
  return lu;
}

/// Solves Ax = b from the factors of A, which can serve many right sides.
Vector solve(const LU& lu, const Vector& b) {
  //| The right side gets the same row swaps as the matrix did.
  require_right_side(lu.U.rows(), lu.U.columns(), b);
  Vector swapped(b.size());
  for (std::size_t i = 0; i < b.size(); ++i) {
    swapped[i] = b[lu.order[i]];
  }

  //| Now $LUx = b$ is two easy systems: find $Ux$ from $L$, and then $x$ from $U$.
  return solve_upper(lu.U, solve_lower(lu.L, swapped));
}

/// Solves Ax = b for a square A, by elimination. Throws SingularMatrix.
Vector solve(const Matrix& A, const Vector& b) {
  //| So solving is factoring, and then substituting.
  return solve(factor_lu(A), b);
}

/// The inverse of a square matrix. To solve equations, prefer solve().
Matrix inverse(const Matrix& A) {
  //| $A A^{-1} = I$, so column $j$ of the inverse solves $Ax = $ column $j$ of $I$.
  //| An inverse costs a solve for every column, where one was all we needed.
  const LU lu = factor_lu(A);
  Matrix result = Matrix::identity(A.rows());
  for (std::size_t j = 0; j < A.rows(); ++j) {
    result.set_column(j, solve(lu, Vector(result.column(j))));
  }
  return result;
}

} // namespace lsq
