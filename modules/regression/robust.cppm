// HC3 errors, which let each row have noise of its own size.
module;

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <stdexcept>
#include <vector>

export module lsq.regression:robust;

import lsq.matrix;
import :intervals;
import :model;
import :orthogonal;

namespace lsq {

// The covariance of Qᵀy, in units of s². With even noise it would be the identity.
// Empty if a row has full leverage, since nothing then tells the size of its noise.
std::optional<Matrix> robust_covariance(const ModelForm& form,
                                        const Orthogonalised& fit, const Matrix& X,
                                        double s) {
  const std::size_t size = fit.root.rows();
  std::vector<Matrix> sums(slabs_for(X, size).count(), Matrix(size, size));
  const Vector leverages = visit_orthogonal_panels(
      form, fit.root, X,
      [&](std::size_t slab, std::size_t top, Matrix& Q, std::span<const double> h) {
        Vector noise(h.size());
        for (std::size_t i = 0; i < h.size(); ++i) {
          noise[i] = fit.residuals[top + i] / s / (1 - h[i]);
        }
        for (std::size_t j = 0; j < size; ++j) {
          std::ranges::transform(Q.column(j), noise, Q.column(j).begin(),
                                 [](double q, double e) { return q * e; });
        }
        sums[slab] = sums[slab] + transpose(Q) * Q;
      });
  if (largest_magnitude(leverages) >= 1) {
    return std::nullopt;
  }
  Matrix total(size, size);
  for (const Matrix& part : sums) {
    total = total + part;
  }
  return total;
}

// How much the robust error of a coefficient exceeds the usual one, as a factor.
double robust_factor(const Matrix& covariance, const Vector& root_row) {
  const Vector direction = root_row / norm(root_row);
  return std::sqrt(std::max(dot(direction, covariance * direction), 0.0));
}

// Wald's statistic for all slopes being 0, before it is divided by their number.
std::optional<double> robust_wald(Matrix covariance, const Orthogonalised& fit,
                                  double s) {
  for (std::size_t j = 0; j < covariance.rows(); ++j) {
    covariance(0, j) = covariance(j, 0) = 0;
    if (j == 0 || fit.root(j, j) == 0) {
      covariance(j, j) = 1; // not a slope, and its effect is 0
    }
  }
  try {
    const Vector effects = fit.effects / s;
    return dot(effects, solve(factor_cholesky(covariance), effects));
  } catch (const std::invalid_argument&) {
    return std::nullopt;
  }
}

} // namespace lsq
