module;

#include <cmath>
#include <cstddef>
#include <span>
#include <stdexcept>
#include <string>

export module lsq.regression:scaler;

import lsq.kernels;
import lsq.matrix;

namespace lsq {

// The root mean square of v − mu. Only norm() copes with squares that overflow or vanish.
double spread_about(std::span<const double> v, double mu) {
  const double squares = kernels::squared_distance(v, mu);
  const double length = squares > 1e-280 && squares < 1e280
                            ? std::sqrt(squares)
                            : norm(Vector(v) - Vector(v.size(), mu));
  return length / std::sqrt(static_cast<double>(v.size()));
}

// Calls task(j) for each column of X. If X is large, several threads share the columns.
template <class Task>
void for_each_column(const Matrix& X, const Task& task) {
  kernels::in_parallel(X.columns(), static_cast<double>(X.entries().size()), task);
}

} // namespace lsq

export namespace lsq {

/// The population standard deviation: the typical distance from the mean.
double standard_deviation(std::span<const double> v) {
  return spread_about(v, mean(v));
}

/// Remembers the mean and deviation of each training column, so that all later data
/// can be turned into z-scores in the same way.
class StandardScaler {
public:
  /// Measures the columns of the training data.
  explicit StandardScaler(const Matrix& X);

  /// The mean of each training column.
  const Vector& means() const { return means_; }
  /// The population deviation of each training column, or 1 for a constant one.
  const Vector& deviations() const { return deviations_; }

  /// The z-scores of X, by the training data's means and deviations.
  Matrix transform(Matrix X) const;
  /// Turns θ = (intercept, slopes…) for z-scores into θ for the original columns.
  Vector to_original_units(Vector theta) const;

private:
  Vector means_;
  Vector deviations_;
};

} // namespace lsq

namespace lsq {

StandardScaler::StandardScaler(const Matrix& X)
    : means_(X.columns()), deviations_(X.columns()) {
  for_each_column(X, [&](std::size_t j) {
    means_[j] = mean(X.column(j));
    if (!std::isfinite(means_[j])) {
      require_finite(X, "X");
    }
    const double deviation = spread_about(X.column(j), means_[j]);
    deviations_[j] = deviation > 0 ? deviation : 1;
  });
}

Matrix StandardScaler::transform(Matrix X) const {
  if (X.columns() != means_.size()) {
    throw std::invalid_argument("a scaler for " + std::to_string(means_.size()) +
                                " columns cannot transform " + shape(X));
  }
  require_finite(X, "X");
  for_each_column(X, [&](std::size_t j) {
    const double mu = means_[j];
    const double sigma = deviations_[j];
    for (double& x : X.column(j)) {
      x = (x - mu) / sigma;
    }
  });
  return X;
}

Vector StandardScaler::to_original_units(Vector theta) const {
  if (theta.size() != means_.size() + 1) {
    throw std::invalid_argument("an intercept and " + std::to_string(means_.size()) +
                                " slopes are needed, not " + shape(theta));
  }
  for (std::size_t j = 0; j < means_.size(); ++j) {
    theta[j + 1] /= deviations_[j];
    theta[0] -= theta[j + 1] * means_[j];
  }
  return theta;
}

} // namespace lsq
