module;

#include <optional>
#include <stdexcept>
#include <string>

export module lsq.regression:loss;

import lsq.matrix;
import :dataset;
import :spectrum;

export namespace lsq {

/// Half the mean squared error of the predictions Xθ: ‖Xθ − y‖² / 2n.
double loss(const Matrix& X, const Vector& y, const Vector& theta) {
  require_matching_rows(X, y);
  const Vector error = X * theta - y;
  return dot(error, error) / (2 * static_cast<double>(y.size()));
}

/// The slope of the loss along each entry of θ: Xᵀ(Xθ − y) / n.
Vector gradient(const Matrix& X, const Vector& y, const Vector& theta) {
  require_matching_rows(X, y);
  return transpose(X) * (X * theta - y) / static_cast<double>(y.size());
}

/// How sharply the loss curves along each of its axes, sharpest first. These are the
/// eigenvalues of XᵀX / n, less the zeros that more columns than rows would add.
Vector curvatures(const Matrix& X) {
  if (X.rows() == 0 || X.columns() == 0) {
    throw std::invalid_argument("there is no loss to measure for " + shape(X));
  }
  require_finite(X, "X");
  Vector lambda = spectrum::singular_values(X);
  for (double& value : lambda) {
    value = value / static_cast<double>(X.rows()) * value;
  }
  return lambda;
}

} // namespace lsq

namespace lsq {

// The first of the curvatures. It alone is always safe to take from XᵀX, which is faster.
double sharpest_curvature(const Matrix& X) {
  if (const std::optional<Matrix> XtX = spectrum::usable_square(X)) {
    return -spectrum::least_eigenvalue(-1 * *XtX) / static_cast<double>(X.rows());
  }
  return curvatures(X)[0];
}

} // namespace lsq

export namespace lsq {

/// 2 / λmax. Full-batch descent converges below this learning rate and diverges above.
double learning_rate_limit(const Matrix& X) {
  return 2 / sharpest_curvature(X);
}

} // namespace lsq
