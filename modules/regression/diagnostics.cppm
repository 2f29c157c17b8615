module;

#include <cmath>
#include <cstddef>

export module lsq.regression:diagnostics;

import lsq.matrix;
import :dataset;
import :inference;
import :intervals;
import :model;

export namespace lsq {

/// The part that each row plays in a fit. The last two are undefined, and so NaN, for an
/// exact fit and for a row whose leverage is 1.
struct Diagnostics {
  Vector leverage;       ///< How far the row's own y pulls its prediction: 0 to 1.
  Vector studentised;    ///< Its residual, in standard deviations of that residual.
  Vector cooks_distance; ///< How far the fit moves without it. Near 1 is a lot.
};

/// Leverage and influence, for the X that the model was fitted to.
Diagnostics diagnose(const Model& model, const Inference& inference, const Matrix& X) {
  require_matching_rows(X, inference.residuals);
  const std::size_t n = X.rows();
  const double s = inference.residual_sd.value_or(0);
  const auto k = static_cast<double>(model.rank());
  Diagnostics result{inference.uncertainty ? leverage(model, *inference.uncertainty, X)
                                           : Vector(n, 1),
                     Vector(n, std::nan("")), Vector(n, std::nan(""))};
  for (std::size_t i = 0; i < n; ++i) {
    const double h = result.leverage[i];
    if (h < 1 && s > 0) {
      const double r = inference.residuals[i] / s / std::sqrt(1 - h);
      result.studentised[i] = r;
      result.cooks_distance[i] = r * r * h / (k * (1 - h));
    }
  }
  return result;
}

} // namespace lsq
