module;

#include <cmath>
#include <cstddef>
#include <span>
#include <stdexcept>
#include <string>

export module lsq.regression:penalty;

import lsq.matrix;

export namespace lsq {

/// The most penalties on one path.
constexpr std::size_t max_penalties = 10'000;

/// Ridge and lasso refuse data that has more than this many rows and also more than
/// this many features.
constexpr std::size_t max_penalised_size = 10'000;

/// A ridge or lasso fit in the caller's units. It predicts
/// `level + Σ slopes[j] * (x[j] - centres[j])`, which keeps its digits far from 0.
struct PenalisedFit {
  double penalty = 0; ///< λ.
  Vector centres;     ///< The mean of each feature, or zeros if there is no intercept.
  Vector scales;    ///< Each feature's deviation, or 0 if it was left out as constant.
  Vector slopes;    ///< The change in the prediction for one unit of each feature.
  double level = 0; ///< The prediction at the centres.

  /// The prediction where every feature is 0.
  double intercept() const;
  /// The weights w that the penalty saw: the slopes of the standardised features.
  Vector weights() const;
  /// One prediction for each row of X.
  Vector predict(const Matrix& X) const;
};

/// `count` numbers from `first` to `last`, each the same multiple of the one before.
Vector log_spaced(double first, double last, std::size_t count) {
  if (!std::isfinite(first) || !std::isfinite(last) || first <= 0 || last <= 0) {
    throw std::invalid_argument("both ends of a logarithmic grid must be above 0");
  }
  Vector grid(count, first);
  for (std::size_t k = 1; k < count; ++k) {
    const double share = static_cast<double>(k) / static_cast<double>(count - 1);
    grid[k] = std::pow(first, 1 - share) * std::pow(last, share);
  }
  return grid;
}

} // namespace lsq

namespace lsq {

double PenalisedFit::intercept() const {
  return level - dot(slopes, centres);
}

Vector PenalisedFit::weights() const {
  Vector w = slopes;
  for (std::size_t j = 0; j < w.size(); ++j) {
    w[j] *= scales[j];
  }
  return w;
}

Vector PenalisedFit::predict(const Matrix& X) const {
  if (X.columns() != slopes.size()) {
    throw std::invalid_argument("a fit to " + std::to_string(slopes.size()) +
                                " features cannot predict from " + shape(X));
  }
  Vector y_hat(X.rows());
  const std::span<double> total = y_hat;
  for (std::size_t j = 0; j < X.columns(); ++j) {
    const std::span<const double> x = X.column(j);
    const double slope = slopes[j];
    const double centre = centres[j];
    for (std::size_t i = 0; i < x.size(); ++i) {
      total[i] += slope * (x[i] - centre);
    }
  }
  if (!std::isfinite(sum(y_hat))) {
    require_finite(X, "X");
  }
  return y_hat + Vector(X.rows(), level);
}

} // namespace lsq

// The workings of ridge and lasso.
namespace lsq::penalised {

void require_penalties(const Vector& penalties) {
  if (penalties.size() == 0 || penalties.size() > max_penalties) {
    throw std::invalid_argument("a path takes from 1 to " +
                                std::to_string(max_penalties) + " penalties, not " +
                                std::to_string(penalties.size()));
  }
  for (const double penalty : penalties) {
    if (!std::isfinite(penalty) || penalty < 0) {
      throw std::invalid_argument("a penalty must be a finite number, 0 or more");
    }
  }
}

} // namespace lsq::penalised
