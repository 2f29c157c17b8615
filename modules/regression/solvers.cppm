module;

#include <stdexcept>
#include <string>

export module lsq.regression:solvers;

import lsq.matrix;
import :dataset;

namespace lsq {

void require_enough_rows(const Matrix& X) {
  if (X.rows() < X.columns()) {
    throw std::invalid_argument("X is " + shape(X) +
                                ": with fewer rows than columns, many fits are equally "
                                "good");
  }
}

} // namespace lsq

export namespace lsq {

/// The least-squares θ from XᵀXθ = Xᵀy. Fast, but it squares the condition number.
/// Like the other plain solvers it takes X as it is: see with_ones() for an intercept.
Vector solve_normal_equation(const Matrix& X, const Vector& y) {
  //| Shrink the problem to a small square system, and eliminate.
  require_squarable(X, y);
  require_enough_rows(X);
  return solve(transpose(X) * X, transpose(X) * y);
}

/// The least-squares θ by Householder QR, which never forms XᵀX.
Vector solve_by_qr(const Matrix& X, const Vector& y) {
  //| Reflect $X$ itself into a triangle, which keeps more digits.
  require_usable(X, y);
  require_enough_rows(X);
  return solve(factor_qr(X), y);
}

/// The shortest least-squares θ by the SVD. It accepts any shape and any rank.
Vector solve_by_svd(const Matrix& X, const Vector& y) {
  //| Undo $X$ one direction at a time, and skip those that it flattens.
  require_usable(X, y);
  return solve(factor_svd(X), y);
}

} // namespace lsq
