module;

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

export module lsq.regression:ridge;

import lsq.matrix;
import :compress;
import :penalty;
import :tridiagonal;

namespace lsq::penalised {

// Slow, but right for any λ. Directions that are only rounding error get no weight.
Vector ridge_by_svd(const SVD& svd, const Vector& b, double lambda) {
  Vector along = transpose(svd.U) * b;
  for (std::size_t k = 0; k < along.size(); ++k) {
    const double sigma = svd.sigma[k];
    along[k] *= sigma > 1e-14 * svd.sigma[0] ? sigma / (sigma * sigma + lambda) : 0;
  }
  return svd.V * along;
}

// The weights are (AᵀA + λI)⁻¹Aᵀb, which is also Aᵀ(AAᵀ + λI)⁻¹b. A is never taller
// than wide, so the second form has the smaller system. A penalty that leaves its
// condition number above `worst_condition` goes to the SVD.
std::vector<PenalisedFit> solve_ridge(const Problem& problem, const Vector& penalties,
                                      double worst_condition = 1e8) {
  const auto& [units, A, b] = problem;
  Matrix K = A * transpose(A);
  const double trace = dot(A.entries(), A.entries());
  if (penalties.size() == 1 && trace < worst_condition * penalties[0]) {
    for (std::size_t i = 0; i < K.rows(); ++i) {
      K(i, i) += penalties[0];
    }
    const Vector w = transpose(A) * solve(factor_cholesky(K), b);
    return {to_original_units(units, penalties[0], w)};
  }

  const ShiftedSystem system(std::move(K), b);
  std::optional<SVD> svd;
  Matrix duals(A.rows(), penalties.size());
  std::vector<bool> is_quick(penalties.size());
  for (std::size_t k = 0; k < penalties.size(); ++k) {
    is_quick[k] = system.is_positive(penalties[k] - system.size() / worst_condition);
    if (is_quick[k]) {
      duals.set_column(k, system.solve(penalties[k]));
    }
  }
  const Matrix W = transpose(A) * duals;
  std::vector<PenalisedFit> fits;
  for (std::size_t k = 0; k < penalties.size(); ++k) {
    Vector w(W.column(k));
    if (!is_quick[k]) {
      if (!svd) {
        svd = factor_svd(A);
      }
      w = ridge_by_svd(*svd, b, penalties[k]);
    }
    fits.push_back(to_original_units(units, penalties[k], std::move(w)));
  }
  return fits;
}

} // namespace lsq::penalised

export namespace lsq {

/// One ridge fit for each penalty, in the order given, from one pass over the data.
std::vector<PenalisedFit> ridge_path(const Matrix& X, const Vector& y,
                                     const Vector& penalties, bool intercept = true) {
  penalised::require_penalties(penalties);
  return penalised::solve_ridge(penalised::compress(X, y, intercept), penalties);
}

/// Minimises the loss plus λ‖w‖²/2, where w are the slopes of the standardised
/// features. X needs no column of ones, and may have any shape and rank.
PenalisedFit fit_ridge(const Matrix& X, const Vector& y, double penalty,
                       bool intercept = true) {
  return ridge_path(X, y, {penalty}, intercept).front();
}

} // namespace lsq
