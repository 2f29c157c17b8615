module;

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

export module lsq.regression:inference;

import lsq.matrix;
import :basis;
import :distributions;
import :intervals;
import :model;
import :orthogonal;
import :robust;
import :units;

export namespace lsq {

/// How infer() works. Every field may be left out.
struct InferenceOptions {
  double confidence = 0.95; ///< How often an interval should hold the truth.
  bool robust = false; ///< HC3 errors for the coefficients and F, for uneven noise.
};

/// A coefficient, and how far to trust it. Whatever is undefined is empty.
struct Estimate {
  double value = 0;                ///< The coefficient.
  std::optional<double> std_error; ///< Its typical distance from the truth.
  std::optional<double> t;         ///< The value, counted in standard errors.
  std::optional<double> p;         ///< The chance of a larger |t| if the truth were 0.
  std::optional<double> low;       ///< The lower end of its confidence interval.
  std::optional<double> high;      ///< The upper end.
  /// The factor by which the other terms multiply its variance (VIF). The intercept
  /// has none.
  std::optional<double> inflation;
};

/// What the residuals say about a fit. Whatever is undefined is empty. A fit that is
/// exact up to the rounding of y has residuals and errors of 0, and no t, p or F.
struct Inference {
  std::optional<Estimate> intercept; ///< Empty if none was fitted.
  /// One for each term. Empty for a term that was set aside.
  std::vector<std::optional<Estimate>> coefficients;
  std::size_t degrees_of_freedom = 0; ///< The rows, less the numbers estimated.
  std::optional<double> residual_sd;  ///< s, the estimated size of the noise.
  /// R². Without an intercept it compares with predicting 0, not the mean.
  std::optional<double> r_squared;
  std::optional<double> adjusted_r_squared; ///< R² with a charge for each term.
  std::optional<double> f;                  ///< The F statistic for all slopes being 0.
  std::optional<double> f_p;                ///< The chance of a larger F if they were.
  Vector residuals;                         ///< y less its prediction, for each row.
  std::optional<Uncertainty> uncertainty;   ///< What intervals and leverage need.
};

} // namespace lsq

namespace lsq {

// Clears what is only the rounding of y, from which t and R² would make up a meaning.
void clear_rounding(Orthogonalised& fit, const Vector& y) {
  const double rounding = epsilon * norm(y);
  const double unexplained = norm(fit.residuals);
  const double total = std::hypot(norm(fit.effects), unexplained);
  const bool constant = total <= rounding / 2;
  if (constant) {
    std::ranges::fill(fit.effects, 0);
  }
  if (constant || unexplained <= std::min(2 * rounding, 1e-10 * total)) {
    std::ranges::fill(fit.residuals, 0);
  }
}

void summarise(Inference& result, const Orthogonalised& fit, std::size_t slopes) {
  const auto dof = static_cast<double>(result.degrees_of_freedom);
  const double unexplained = norm(fit.residuals);
  const double total = std::hypot(norm(fit.effects), unexplained);
  if (dof > 0) {
    result.residual_sd = unexplained / std::sqrt(dof);
  }
  if (total > 0) {
    result.r_squared = std::pow(norm(fit.effects) / total, 2);
  }
  if (total > 0 && dof > 0) {
    const double charge = (dof + static_cast<double>(slopes)) / dof;
    result.adjusted_r_squared = 1 - std::pow(unexplained / total, 2) * charge;
  }
}

void set_error(Estimate& estimate, double error, double dof, double critical) {
  estimate.std_error = error;
  estimate.low = estimate.value - critical * error;
  estimate.high = estimate.value + critical * error;
  if (error > 0) {
    const double t = estimate.value / error;
    estimate.t = t;
    estimate.p = 2 * t_tail(std::abs(t), dof);
  }
}

} // namespace lsq

export namespace lsq {

/// Standard errors, tests and intervals for a model, from the X and y it was fitted to.
/// Throws if they are other data, or if ridge or lasso shrank the model.
Inference infer(const Model& model, const Matrix& X, const Vector& y,
                const InferenceOptions& options = {}) {
  const ModelForm& form = model.form();
  require_confidence(options.confidence);
  if (form.penalised) {
    throw std::invalid_argument(
        "ridge and lasso bias the coefficients, so standard "
        "errors and p values do not apply: fit with no penalty");
  }
  Orthogonalised fit = orthogonalise(model, X, y);
  clear_rounding(fit, y);
  const std::size_t slopes = form.weights.size() - form.set_aside.size();
  Inference result{.degrees_of_freedom = X.rows() - model.rank()};
  result.coefficients.resize(form.weights.size());
  summarise(result, fit, slopes);

  const auto dof = static_cast<double>(result.degrees_of_freedom);
  const double s = result.residual_sd.value_or(0);
  const bool robust = options.robust && s > 0;
  const std::optional<Matrix> covariance =
      robust ? robust_covariance(form, fit, X, s) : std::nullopt;
  const bool has_errors = robust ? covariance.has_value() : dof > 0;
  const double critical = has_errors ? t_critical(options.confidence, dof) : 0;

  const Feature noise{.unit = unit_above(s)};
  const std::vector<int> exponents = unit_exponents(form.features, noise);
  for (std::size_t j = 0; j < exponents.size(); ++j) {
    if (fit.root(j, j) == 0) {
      continue;
    }
    const Vector row = fit.plain_root.row(j);
    Estimate estimate{j == 0 ? form.intercept : form.coefficients[j - 1]};
    if (has_errors) {
      const double factor = covariance ? robust_factor(*covariance, row) : 1;
      const double error = s / noise.unit * factor * norm(row);
      set_error(estimate, std::ldexp(error, exponents[j]), dof, critical);
    }
    if (j > 0) {
      estimate.inflation = std::pow(norm(row) * fit.spreads[j], 2);
    }
    (j == 0 ? result.intercept : result.coefficients[j - 1]) = estimate;
  }

  if (has_errors && s > 0 && slopes > 0) {
    if (const std::optional<double> wald = covariance
                                               ? robust_wald(*covariance, fit, s)
                                               : std::pow(norm(fit.effects) / s, 2)) {
      const double f = *wald / static_cast<double>(slopes);
      result.f = f;
      result.f_p = f_tail(f, static_cast<double>(slopes), dof);
    }
  }
  if (dof > 0) {
    result.uncertainty = {result.degrees_of_freedom, s, std::move(fit.root)};
  }
  result.residuals = std::move(fit.residuals);
  return result;
}

} // namespace lsq
