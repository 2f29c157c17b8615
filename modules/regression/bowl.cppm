module;

#include <cmath>
#include <cstddef>
#include <optional>
#include <utility>

export module lsq.regression:bowl;

import lsq.kernels;
import lsq.matrix;
import :spectrum;

namespace lsq {

struct LossAndGradient {
  double loss = 0;
  Vector gradient;
};

// Gives what loss() and gradient() give, at one θ after another, but seldom reads a large
// X. The loss is a quadratic, so one measurement and H = XᵀX / n describe all of it.
class Bowl {
public:
  Bowl(const Matrix& X, const Vector& y)
      : X_(X), y_(y), n_(static_cast<double>(y.size())) {}

  LossAndGradient at(const Vector& theta) {
    if (std::optional<LossAndGradient> known = from_last_measurement(theta)) {
      return *std::move(known);
    }
    Vector Xt_e(X_.columns());
    const double squares = kernels::squared_error(X_.entries(), y_, theta, Xt_e);
    measured_at_ = theta;
    measured_ = {squares / (2 * n_), Xt_e / n_};

    // H waits until the passes so far have cost about as much as it will.
    if (++passes_ == 2 + X_.columns() / 16) {
      if (const std::optional<Matrix> XtX = spectrum::usable_square(X_)) {
        H_ = *XtX / n_;
      }
    }
    return measured_;
  }

private:
  std::optional<LossAndGradient> from_last_measurement(const Vector& theta) const {
    if (!H_) {
      return std::nullopt;
    }
    const Matrix& H = *H_;
    const Vector d = theta - measured_at_;
    const Vector gradient = measured_.gradient + H * d;
    const double loss = measured_.loss + dot(d, measured_.gradient + gradient) / 2;

    // Rounding grows with how far the predictions may have moved. Measure again before
    // it takes more than three digits from the gradient or the loss.
    double moved = 0;
    double pull = 0;
    for (std::size_t j = 0; j < d.size(); ++j) {
      moved += std::abs(d[j]) * std::sqrt(H(j, j));
      pull += std::abs(gradient[j]) / std::sqrt(H(j, j));
    }
    if (moved <= 1e3 * pull && moved * moved <= 1e3 * loss) {
      return LossAndGradient{loss, gradient};
    }
    return std::nullopt;
  }

  const Matrix& X_;
  const Vector& y_;
  double n_;
  std::size_t passes_ = 0;
  Vector measured_at_;
  LossAndGradient measured_;
  std::optional<Matrix> H_;
};

} // namespace lsq
