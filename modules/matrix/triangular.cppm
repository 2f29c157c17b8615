module;

#include <cmath>
#include <cstddef>
#include <limits>
#include <span>
#include <stdexcept>
#include <string>

export module lsq.matrix:triangular;

import lsq.kernels;
import :vector;
import :dense;

export namespace lsq {

/// The gap between 1 and the next double, about 2.2e-16.
constexpr double epsilon = std::numeric_limits<double>::epsilon();

/// Thrown when equations have no single solution, as far as doubles can tell.
class SingularMatrix : public std::invalid_argument {
public:
  /// Names the first column that adds nothing to those before it.
  explicit SingularMatrix(std::size_t column)
      : std::invalid_argument("the matrix is singular: up to rounding, its column " +
                              std::to_string(column) +
                              " (counted from 0) is zero or a combination of the "
                              "columns before it") {}
};

} // namespace lsq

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

// A result this small beside the numbers that cancelled to make it may be nothing but
// rounding. The margin covers the errors that XᵀX arrives with.
constexpr double rounding_level = 64 * epsilon;

// Column k of the inverse of an upper triangle: the weights with which columns 0 to k
// cancel above row k, and leave a 1 in it.
Vector cancelling_weights(const Matrix& U, std::size_t k) {
  Vector weights(k + 1);
  weights[k] = 1;
  for (std::size_t j = k + 1; j-- > 0;) {
    weights[j] /= U(j, j);
    kernels::add_multiple(std::span(weights).first(j), -weights[j],
                          U.column(j).first(j));
  }
  return weights;
}

// Throws if, of the first `count` columns of the upper triangle R, one is closer to a
// combination of those before it than `level` times the lengths that are combined.
void require_independent_columns(const Matrix& R, std::size_t count, double level) {
  Vector lengths(count);
  Vector cancellation(count); // the lengths combined over the distance left, or more
  for (std::size_t k = 0; k < count; ++k) {
    const std::span<const double> column = R.column(k).first(k + 1);
    lengths[k] = norm(column);
    // Most columns pass on a quick bound, which assumes the worst of every sign.
    double combined = lengths[k];
    for (std::size_t j = 0; j < k; ++j) {
      combined += cancellation[j] * std::abs(column[j]);
    }
    if (std::abs(column[k]) > level * combined) {
      cancellation[k] = combined / std::abs(column[k]);
      continue;
    }
    if (column[k] == 0) {
      throw SingularMatrix(k);
    }
    const Vector weights = cancelling_weights(R, k);
    for (std::size_t j = 0; j <= k; ++j) {
      cancellation[k] += std::abs(weights[j]) * lengths[j];
    }
    if (!std::isless(level * cancellation[k], 1)) {
      throw SingularMatrix(k);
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
  //| Divide to find it, move its terms to the right side of the equations above, and
  //| go on upwards. (`j-- > 0` counts down to 0 without ever using a negative index.)
  require_triangular_system(U, b);
  for (std::size_t j = b.size(); j-- > 0;) {
    b[j] /= U(j, j);
    for (std::size_t i = 0; i < j; ++i) {
      b[i] -= U(i, j) * b[j];
    }
  }
  return b;
}

} // namespace lsq
