module;

#include <cmath>
#include <optional>
#include <stdexcept>

export module lsq.regression:metrics;

import lsq.matrix;

namespace lsq {

Vector prediction_errors(const Vector& y, const Vector& y_hat) {
  require_same_size(y, y_hat, "compare");
  if (y.size() == 0) {
    throw std::invalid_argument("there are no predictions to score");
  }
  require_finite(y, "y");
  require_finite(y_hat, "y_hat");
  return y_hat - y;
}

} // namespace lsq

export namespace lsq {

/// The mean squared error of the predictions `y_hat`.
double mse(const Vector& y, const Vector& y_hat) {
  const Vector error = prediction_errors(y, y_hat);
  return dot(error, error) / static_cast<double>(y.size());
}

/// The root of the mean squared error, in the units of y.
double rmse(const Vector& y, const Vector& y_hat) {
  return norm(prediction_errors(y, y_hat)) / std::sqrt(static_cast<double>(y.size()));
}

/// The mean absolute error, in the units of y.
double mae(const Vector& y, const Vector& y_hat) {
  Vector distance = prediction_errors(y, y_hat);
  for (double& entry : distance) {
    entry = std::abs(entry);
  }
  return mean(distance);
}

/// The share of the squared error of predicting the mean of y that `y_hat` removes.
/// It is undefined, and so empty, if y is constant.
std::optional<double> r_squared(const Vector& y, const Vector& y_hat) {
  const double error = rmse(y, y_hat);
  const double baseline = rmse(y, Vector(y.size(), mean(y)));
  if (baseline == 0) {
    return std::nullopt;
  }
  return 1 - (error / baseline) * (error / baseline);
}

} // namespace lsq
