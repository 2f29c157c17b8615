module;

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <stdexcept>
#include <string>

export module lsq.regression:intervals;

import lsq.kernels;
import lsq.matrix;
import :basis;
import :distributions;
import :model;

export namespace lsq {

/// What intervals need besides the Model, as plain data to save and load.
struct Uncertainty {
  std::size_t degrees_of_freedom = 0; ///< The rows, less the numbers estimated.
  double residual_sd = 0;             ///< s, the estimated size of the noise.
  /// The upper triangular W for which s²WWᵀ is the covariance of the model's level and
  /// weights. It has one row and one column more than there are terms.
  Matrix root;
};

/// For each row of X, a prediction and the ends of an interval around it.
struct Intervals {
  Vector prediction; ///< As Model::predict() gives it.
  Vector low;        ///< The lower end.
  Vector high;       ///< The upper end.
};

} // namespace lsq

namespace lsq {

// A panel of a column of ones and the powers of each u, in plain doubles.
Matrix panel_of_terms(const ModelForm& form, const Matrix& X, std::size_t top) {
  Matrix Z(std::min(panel_rows, X.rows() - top), form.weights.size() + 1);
  std::ranges::fill(Z.column(0), 1);
  std::size_t term = 1;
  for (std::size_t j = 0; j < X.columns(); ++j) {
    const std::span<const double> x = in_panel(X.column(j), top);
    const double scale = 1 / form.features[j].unit;
    const double shift = form.features[j].centre * scale;
    std::span<const double> lower = Z.column(0);
    for (int k = 1; k <= form.features[j].degree; ++k) {
      const std::span<double> power = Z.column(term++);
      for (std::size_t i = 0; i < x.size(); ++i) {
        power[i] = lower[i] * (x[i] * scale - shift);
      }
      lower = power;
    }
  }
  return Z;
}

// Whether a row's leverage h is 1, for all that rounding lets us tell. A fitted row of
// that kind has a coefficient to itself, so its residual is 0 whatever its y.
bool has_full_leverage(double h, const Vector& terms, const Matrix& root) {
  Vector sizes(terms.size()); // of what was added up to make each entry of Q
  for (std::size_t j = 0; j < terms.size(); ++j) {
    for (std::size_t k = 0; k <= j; ++k) {
      sizes[j] += std::abs(terms[k] * root(k, j));
    }
  }
  return std::abs(h - 1) < 1e-10 + 16 * epsilon * norm(sizes);
}

// Returns the leverages. On the way it calls visit(slab, top, Q, leverages) for each
// panel of Q = ZW. Each slab of rows may be on a thread of its own.
template <class Visit>
Vector visit_orthogonal_panels(const ModelForm& form, const Matrix& root,
                               const Matrix& X, const Visit& visit) {
  Vector leverages(X.rows());
  const std::size_t size = root.columns();
  const std::size_t work = size + size * size / 4;
  for_each_slab(X, size, work, [&](std::size_t slab, std::size_t top, std::size_t end) {
    for (; top < end; top += panel_rows) {
      const Matrix Z = panel_of_terms(form, X, top);
      Matrix Q = Z * root;
      const std::span<double> h = in_panel(std::span<double>(leverages), top);
      for (std::size_t j = 0; j < Q.columns(); ++j) {
        const std::span<const double> q = Q.column(j);
        for (std::size_t i = 0; i < q.size(); ++i) {
          h[i] += q[i] * q[i];
        }
      }
      for (std::size_t i = 0; i < h.size(); ++i) {
        if (std::abs(h[i] - 1) < 0.01 && has_full_leverage(h[i], Z.row(i), root)) {
          h[i] = 1;
        }
      }
      visit(slab, top, Q, h);
    }
  });
  return leverages;
}

void require_uncertainty_of(const Model& model, const Uncertainty& uncertainty) {
  const std::size_t size = model.coefficients().size() + 1;
  if (uncertainty.root.rows() != size || uncertainty.root.columns() != size) {
    throw std::invalid_argument("the root of this model's uncertainty must be " +
                                shape(size, size) + ", not " + shape(uncertainty.root));
  }
  require_finite(uncertainty.root, "root");
  require_in_model(std::isfinite(uncertainty.residual_sd) &&
                       uncertainty.residual_sd >= 0,
                   "its residual deviation must be a finite number, 0 or more");
}

} // namespace lsq

export namespace lsq {

/// How unusual each row of X is: the variance of its prediction, in units of the noise's.
/// A fitted row has from 0 to 1. A new row far above the fitted ones is an extrapolation.
Vector leverage(const Model& model, const Uncertainty& uncertainty, const Matrix& X) {
  require_columns_of(model.form(), X);
  require_uncertainty_of(model, uncertainty);
  Vector h =
      visit_orthogonal_panels(model.form(), uncertainty.root, X, [](auto&&...) {});
  require_finite_results(h, X);
  return h;
}

} // namespace lsq

namespace lsq {

// `noise` is 1 if the interval must hold a new row's own noise too, and else 0.
Intervals make_intervals(const Model& model, const Uncertainty& uncertainty,
                         const Matrix& X, double confidence, double noise) {
  const double reach =
      uncertainty.residual_sd *
      t_critical(confidence, static_cast<double>(uncertainty.degrees_of_freedom));
  Intervals result{model.predict(X), leverage(model, uncertainty, X), Vector(X.rows())};
  for (std::size_t i = 0; i < X.rows(); ++i) {
    const double half_width = reach * std::sqrt(noise + result.low[i]);
    result.low[i] = result.prediction[i] - half_width;
    result.high[i] = result.prediction[i] + half_width;
  }
  return result;
}

} // namespace lsq

export namespace lsq {

/// Where the mean of y lies at each row of X, if the noise is the same size everywhere.
Intervals confidence_intervals(const Model& model, const Uncertainty& uncertainty,
                               const Matrix& X, double confidence = 0.95) {
  return make_intervals(model, uncertainty, X, confidence, 0);
}

/// Where one new y will fall at each row of X, if the noise is normal and the same size
/// everywhere.
Intervals prediction_intervals(const Model& model, const Uncertainty& uncertainty,
                               const Matrix& X, double confidence = 0.95) {
  return make_intervals(model, uncertainty, X, confidence, 1);
}

} // namespace lsq
