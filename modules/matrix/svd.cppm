module;

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

export module lsq.matrix:svd;

import :vector;
import :dense;
import :products;
import :singular;
import :triangular;
import :qr;

export namespace lsq {

/// The singular value decomposition A = U diag(σ) Vᵀ, with min(n, p) singular values.
/// The columns of U and of V are orthonormal, but where σ is 0 one of the two is zero.
struct SVD {
  Matrix U;     ///< The directions that A sends the columns of V to.
  Vector sigma; ///< How much A stretches each of them, largest first.
  Matrix V;     ///< The directions that A keeps at right angles to one another.
};

} // namespace lsq

namespace lsq {

void rotate(std::span<double> a, std::span<double> b, double cosine, double sine) {
  for (std::size_t i = 0; i < a.size(); ++i) {
    const double old_a = a[i];
    a[i] = cosine * old_a - sine * b[i];
    b[i] = sine * old_a + cosine * b[i];
  }
}

// Rotates columns i and j of W to right angles, and V alike. False if they already are.
bool make_perpendicular(Matrix& W, Matrix& V, std::size_t i, std::size_t j) {
  //| Three dot products describe the columns $w_i$ and $w_j$. There is nothing to do if
  //| the two are perpendicular up to rounding, or if one has shrunk to nothing.
  const double ii = dot(W.column(i), W.column(i));
  const double jj = dot(W.column(j), W.column(j));
  const double ij = dot(W.column(i), W.column(j));
  if (std::abs(ij) <= 4 * epsilon * std::sqrt(ii) * std::sqrt(jj) ||
      std::min(ii, jj) < 1e-300) {
    return false;
  }

  //| Otherwise turn them into $w_i \cos\varphi - w_j \sin\varphi$ and
  //| $w_i \sin\varphi + w_j \cos\varphi$, by the angle that makes their dot product 0.
  //| $$ \tan 2\varphi = \frac{2\, w_i \cdot w_j}{\|w_j\|^2 - \|w_i\|^2}
  //|    \label{jacobi_angle} $$
  const double phi = std::atan(2 * ij / (jj - ii)) / 2;
  rotate(W.column(i), W.column(j), std::cos(phi), std::sin(phi));
  rotate(V.column(i), V.column(j), std::cos(phi), std::sin(phi));
  return true;
}

// Splits the perpendicular columns of W into lengths and directions, longest first.
SVD sort_by_length(const Matrix& W, const Matrix& V) {
  const std::size_t p = W.columns();
  std::vector<std::pair<double, std::size_t>> lengths(p);
  for (std::size_t j = 0; j < p; ++j) {
    lengths[j] = {norm(W.column(j)), j};
  }
  std::ranges::sort(lengths);
  SVD svd{Matrix(p, p), Vector(p), Matrix(p, p)};
  for (std::size_t k = 0; k < p; ++k) {
    const auto [length, j] = lengths[p - 1 - k];
    svd.V.set_column(k, V.column(j));
    if (length >= 1e-150) {
      svd.sigma[k] = length;
      svd.U.set_column(k, Vector(W.column(j)) / length);
    }
  }
  return svd;
}

// One-sided Jacobi, for a square W whose largest entry is about 1.
SVD rotate_until_perpendicular(Matrix W) {
  //| Fixing one pair disturbs others, but by less each time, so we sweep over all pairs
  //| until none moves. That takes about ten sweeps, and more if the rows differ hugely
  //| in size. $V$ collects the rotations, and the lengths of the final columns are the
  //| singular values.
  Matrix V = Matrix::identity(W.columns());
  for (int sweep = 0; sweep < 1000; ++sweep) {
    bool moved = false;
    for (std::size_t j = 1; j < W.columns(); ++j) {
      for (std::size_t i = 0; i < j; ++i) {
        moved = make_perpendicular(W, V, i, j) || moved;
      }
    }
    if (!moved) {
      return sort_by_length(W, V);
    }
  }
  throw std::runtime_error("the SVD did not settle in 1000 sweeps");
}

SVD factor_tall_svd(const Matrix& A) {
  // QR first, so that the rotations work on p rows and not on n.
  const QR qr = factor_qr(A);
  const double largest = largest_magnitude(qr.R.entries());
  const double unit = largest > 0 ? largest : 1;
  const SVD small = rotate_until_perpendicular(qr.R / unit);
  return {orthonormal_factor(qr) * small.U, unit * small.sigma, small.V};
}

} // namespace lsq

export namespace lsq {

/// Factors any matrix. A singular value under 1e-150 of the largest entry becomes 0.
SVD factor_svd(const Matrix& A) {
  require_finite(A, "A");
  if (A.rows() >= A.columns()) {
    return factor_tall_svd(A);
  }
  SVD svd = factor_tall_svd(transpose(A));
  std::swap(svd.U, svd.V);
  return svd;
}

/// How many singular values stand clear of rounding error: those above
/// max(n, p) · ε · σ₀, which is also the rule of NumPy's `matrix_rank`.
std::size_t rank(const SVD& svd) {
  //| Rounding leaves a singular value that should be 0 at a few times
  //| $\varepsilon \sigma_0$, and more in a larger matrix. Count those that stand clear.
  const auto size = static_cast<double>(std::max(svd.U.rows(), svd.V.rows()));
  std::size_t r = 0;
  while (r < svd.sigma.size() && svd.sigma[r] > size * epsilon * svd.sigma[0]) {
    ++r;
  }
  return r;
}

/// The number of independent columns of A.
std::size_t rank(const Matrix& A) {
  //| Given a plain matrix, factor it first.
  return rank(factor_svd(A));
}

/// The largest singular value over the smallest; infinite if that is 0 or A is empty.
double condition_number(const Matrix& A) {
  //| It is 1 for a circle, and infinite for an ellipse that is quite flat.
  //| $$ \operatorname{cond}(A) = \sigma_\text{max} / \sigma_\text{min}
  //|    \label{condition_number} $$
  const Vector sigma = factor_svd(A).sigma;
  const double smallest = sigma.size() == 0 ? 0 : sigma[sigma.size() - 1];
  return smallest > 0 ? sigma[0] / smallest : std::numeric_limits<double>::infinity();
}

/// The shortest x among those that make ‖Ax − b‖ least, from the factors of A.
Vector solve(const SVD& svd, const Vector& b) {
  //| Measure $b$ along each direction $u_k$, undo the stretch, and go that far along
  //| $v_k$. Directions past the rank $r$ were squashed flat, so we leave them at zero.
  require_right_side(svd.U.rows(), svd.V.rows(), b);
  const std::size_t r = rank(svd);
  Vector x(svd.V.rows());

  //| Here $u_k$ and $v_k$ are column $k$ of $U$ and of $V$.
  //| $$ x = \sum_{k<r} \frac{u_k \cdot b}{\sigma_k}\, v_k \label{svd_solution} $$
  for (std::size_t k = 0; k < r; ++k) {
    x += dot(svd.U.column(k), b) / svd.sigma[k] * Vector(svd.V.column(k));
  }
  return x;
}

/// The matrix that turns any b into `solve(factor_svd(A), b)`.
Matrix pseudo_inverse(const Matrix& A) {
  const SVD svd = factor_svd(A);
  const std::size_t r = rank(svd);
  Matrix unstretched(svd.V.rows(), svd.V.columns());
  for (std::size_t k = 0; k < r; ++k) {
    unstretched.set_column(k, Vector(svd.V.column(k)) / svd.sigma[k]);
  }
  return unstretched * transpose(svd.U);
}

} // namespace lsq
