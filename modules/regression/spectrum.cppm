module;

#include <cmath>
#include <cstddef>
#include <optional>
#include <utility>

export module lsq.regression:spectrum;

import lsq.matrix;
import :tridiagonal;

// Short cuts to the singular values of a large X, through the small matrix XᵀX.
namespace lsq::spectrum {

// Whether an SVD of X would take long enough to be worth avoiding.
bool is_large_and_tall(const Matrix& X) {
  return X.rows() >= X.columns() && X.entries().size() >= 20'000;
}

// Whether no column of X is so long or so short that XᵀX overflowed or lost it.
bool is_in_range(const Matrix& XtX) {
  for (std::size_t j = 0; j < XtX.columns(); ++j) {
    if (std::isnan(XtX(j, j)) || XtX(j, j) < 1e-140 || XtX(j, j) > 1e140) {
      return false;
    }
  }
  return true;
}

// XᵀX, where it is worth forming and holds every column of X.
std::optional<Matrix> usable_square(const Matrix& X) {
  if (is_large_and_tall(X)) {
    if (Matrix XtX = transpose(X) * X; is_in_range(XtX)) {
      return XtX;
    }
  }
  return std::nullopt;
}

// The least eigenvalue of a symmetric K, by bisection: the largest λ that leaves K − λI
// positive definite. Its error is about ε times the largest entry.
double least_eigenvalue(Matrix K) {
  const std::size_t size = K.rows();
  const penalised::ShiftedSystem system(std::move(K), Vector(size));
  double high = system.size();
  double low = -high;
  for (int step = 0; step < 56; ++step) {
    const double middle = (low + high) / 2;
    (system.is_positive(-middle) ? low : high) = middle;
  }
  return low;
}

// The square of X's smallest singular value, once its columns are scaled to length 1.
// It is 0 where XᵀX cannot tell.
double independence(Matrix XtX) {
  if (!is_in_range(XtX)) {
    return 0;
  }
  Vector lengths(XtX.columns());
  for (std::size_t j = 0; j < XtX.columns(); ++j) {
    lengths[j] = std::sqrt(XtX(j, j));
    for (std::size_t i = 0; i <= j; ++i) {
      XtX(j, i) = XtX(i, j) /= lengths[i] * lengths[j];
    }
  }
  const double least = least_eigenvalue(std::move(XtX));
  return least > 1e-8 ? least : 0;
}

// The singular values of X. A triangle R with RᵀR = XᵀX has the same ones.
Vector singular_values(const Matrix& X) {
  if (!is_large_and_tall(X)) {
    return factor_svd(X).sigma;
  }
  const Matrix XtX = transpose(X) * X;
  const bool keeps_digits = independence(XtX) > 1e-3;
  return factor_svd(keeps_digits ? factor_cholesky(XtX).R : factor_qr(X).R).sigma;
}

} // namespace lsq::spectrum
