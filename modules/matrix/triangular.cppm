module;

#include <cstddef>
#include <stdexcept>
#include <string>

export module lsq.matrix:triangular;

import :vector;
import :dense;
import :singular;

namespace lsq {

void require_square(const Matrix& A) {
  if (A.rows() != A.columns()) {
    throw std::invalid_argument("a square matrix is needed, not " + shape(A));
  }
}

void require_right_side(std::size_t rows, std::size_t columns, const Vector& b) {
  if (rows != b.size()) {
    throw std::invalid_argument("cannot solve with " + shape(rows, columns) +
                                " on the left and " + shape(b) + " on the right");
  }
  require_finite(b, "the right side b");
}

void require_triangular_system(const Matrix& T, const Vector& b) {
  require_square(T);
  require_right_side(T.rows(), T.columns(), b);
  for (std::size_t j = 0; j < T.columns(); ++j) {
    if (T(j, j) == 0) {
      throw SingularMatrix(j);
    }
  }
}

} // namespace lsq

export namespace lsq {

/// Solves Lx = b by forward substitution. Reads only the diagonal and what is below.
Vector solve_lower(const Matrix& L, Vector b) {
  //| The first equation of a lower triangular system has a single unknown, so one
  //| division finds it. Moving that unknown's terms to the right side leaves a smaller
  //| system of the same kind. Each answer is stored in the entry of `b` that it used up.
  require_triangular_system(L, b);
  for (std::size_t j = 0; j < b.size(); ++j) {
    b[j] /= L(j, j);
    for (std::size_t i = j + 1; i < b.size(); ++i) {
      b[i] -= L(i, j) * b[j];
    }
  }
  return b;
}

/// Solves Ux = b by back substitution. Reads only the diagonal and what is above.
Vector solve_upper(const Matrix& U, Vector b) {
  //| In an upper triangular system it is the last equation that has a single unknown.
  //| So we start there. (`j-- > 0` counts down to 0 without using a negative index.)
  require_triangular_system(U, b);
  for (std::size_t j = b.size(); j-- > 0;) {
    //| Divide to find $x_j$, and move its terms to the right side of the equations
    //| above. The answer is stored in `b[j]`, which is no longer needed.
    //| $$ x_j = b_j / U_{jj}, \qquad b_i \leftarrow b_i - U_{ij} x_j
    //|    \label{back_substitution} $$
    b[j] /= U(j, j);
    for (std::size_t i = 0; i < j; ++i) {
      b[i] -= U(i, j) * b[j];
    }
  }

  //| Entry by entry, our copy of $b$ has turned into $x$.
  return b;
}

} // namespace lsq
