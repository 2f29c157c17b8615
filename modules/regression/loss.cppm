module;

#include <stdexcept>

export module lsq.regression:loss;

import lsq.matrix;
import :dataset;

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
  Vector lambda = factor_svd(X).sigma;
  for (double& value : lambda) {
    value = value / static_cast<double>(X.rows()) * value;
  }
  return lambda;
}

/// 2 / λmax. Full-batch descent converges below this learning rate and diverges above.
double learning_rate_limit(const Matrix& X) {
  return 2 / curvatures(X)[0];
}

} // namespace lsq
