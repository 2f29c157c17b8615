module;

#include <cmath>
#include <cstddef>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>

export module lsq.matrix:qr;

import lsq.kernels;
import :vector;
import :dense;
import :singular;
import :triangular;

namespace lsq {

void reflect(std::span<double> x, std::span<const double> v) {
  //| A mirror at right angles to the unit vector $v$ reverses the part of $x$ that lies
  //| along $v$, and keeps the rest. No length changes, so no error is magnified.
  //| $$ x \leftarrow x - 2 (v \cdot x)\, v \label{householder_reflection} $$
  kernels::add_multiple(x, -2 * dot(v, x), v);
}

void divide(std::span<double> x, double divisor) {
  for (double& entry : x) {
    entry /= divisor;
  }
}

// Overwrites x with the normal of the mirror that sends it to (r, 0, …, 0). Returns r.
double turn_into_mirror(std::span<double> x) {
  //| We want the mirror that sends $x$ to $(r, 0, \dots, 0)$, where $r = \pm\|x\|$. Its
  //| normal points along the difference of the two. Giving $r$ the sign opposite to
  //| $x_0$ makes the subtraction an addition, which loses no digits.
  const double r = -std::copysign(norm(x), x[0]);
  if (r == 0) {
    return 0;
  }

  //| Only directions matter, so we take the difference at length 1, where nothing can
  //| overflow or vanish. Then the normal gets length 1 as well. It takes the place of $x$.
  divide(x, std::abs(r));
  x[0] -= r / std::abs(r);
  divide(x, norm(x));
  return r;
}

void require_tall(const Matrix& A) {
  if (A.rows() < A.columns()) {
    throw std::invalid_argument("QR needs at least as many rows as columns, not " +
                                shape(A));
  }
  require_finite(A, "A");
}

} // namespace lsq

export namespace lsq {

/// An n×p matrix written as QR, where Q has orthonormal columns.
struct QR {
  Matrix mirrors; ///< Q, as p reflections. Column k, from row k down, is a unit normal.
  Matrix R;       ///< The p×p upper triangle.
};

/// Factors a matrix with at least as many rows as columns, by Householder reflections.
QR factor_qr(Matrix A) {
  //| Like elimination, QR clears what is below the diagonal, column by column. It does
  //| so with reflections in place of row subtractions.
  require_tall(A);
  Matrix R(A.columns(), A.columns());
  for (std::size_t k = 0; k < A.columns(); ++k) {
    //| One mirror clears column $k$. Its normal is stored in the space that it frees.
    const std::span<double> v = A.column(k).subspan(k);
    R(k, k) = turn_into_mirror(v);

    //| The later columns pass through the same mirror, which completes row $k$ of $R$.
    for (std::size_t j = k + 1; j < A.columns(); ++j) {
      reflect(A.column(j).subspan(k), v);
      R(k, j) = std::exchange(A(k, j), 0);
    }
  }
  return {std::move(A), std::move(R)};
}

/// The n×p factor Q as a plain matrix.
Matrix orthonormal_factor(const QR& qr) {
  Matrix Q(qr.mirrors.rows(), qr.mirrors.columns());
  for (std::size_t j = 0; j < Q.columns(); ++j) {
    Q(j, j) = 1;
    for (std::size_t k = j + 1; k-- > 0;) {
      reflect(Q.column(j).subspan(k), qr.mirrors.column(k).subspan(k));
    }
  }
  return Q;
}

/// The x that makes ‖Ax − b‖ least, from the factors of A. Throws SingularMatrix.
Vector solve(const QR& qr, Vector b) {
  //| $|R_{kk}|$ is the distance of column $k$ from all combinations of earlier columns.
  //| If that is only rounding error, many different $x$ are equally good.
  const auto& [mirrors, R] = qr;
  require_right_side(mirrors.rows(), mirrors.columns(), b);
  const double level = rounding_level + static_cast<double>(b.size()) * epsilon;
  require_independent_columns(R, R.columns(), level);

  //| Send $b$ through the same mirrors. They keep lengths, so they keep the best $x$.
  for (std::size_t k = 0; k < R.columns(); ++k) {
    reflect(std::span(b).subspan(k), mirrors.column(k).subspan(k));
  }

  //| Only the triangle's equations still contain $x$, and they can be met exactly.
  //| $$ R x = Q^\top b \label{qr_solution} $$
  return solve_upper(R, Vector(std::span(b).first(R.columns())));
}

} // namespace lsq
