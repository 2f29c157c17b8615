module;

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

export module lsq.regression:model;

import lsq.kernels;
import lsq.matrix;
import :basis;
import :features;

export namespace lsq {

/// Why a term was left out of a fit.
enum class Reason {
  constant,   ///< It is constant (without an intercept: zero), up to rounding.
  determined, ///< Earlier terms determine it, up to rounding.
};

/// A term that adds nothing to those before it. Its coefficient is 0.
struct SetAside {
  std::size_t term = 0;             ///< Its place among the coefficients.
  Reason reason = Reason::constant; ///< Why.
  std::vector<std::size_t> by;      ///< The earlier terms that determine it.
};

/// All that a Model holds, as plain data to save and load.
struct ModelForm {
  std::vector<Feature> features;   ///< One for each column of X.
  double level = 0;                ///< The prediction where every u is 0.
  Vector weights;                  ///< What each power of each u adds to that.
  bool has_intercept = true;       ///< Whether an intercept was fitted.
  double intercept = 0;            ///< The intercept, in the caller's units.
  Vector coefficients;             ///< One for each term, in the caller's units.
  std::vector<SetAside> set_aside; ///< The terms left out, in ascending order.
  bool penalised = false;          ///< Whether ridge or lasso shrank the weights.
};

/// A fitted model. Its terms are each column's powers, in ascending order.
///
/// It reports in the caller's units, but predicts in centred form: with a timestamp for
/// x, intercept + slope · x would be a small difference of two huge numbers.
class Model {
public:
  /// Rebuilds a model from its form. Throws if the parts do not fit together.
  explicit Model(ModelForm form);

  /// The prediction where every feature is 0. It is 0 if none was fitted.
  double intercept() const { return form_.intercept; }
  /// One coefficient for each term, in the caller's units.
  const Vector& coefficients() const { return form_.coefficients; }
  /// The terms that were left out, and why.
  const std::vector<SetAside>& set_aside() const { return form_.set_aside; }
  /// How many numbers were estimated: the intercept and the terms not set aside.
  std::size_t rank() const;
  /// One prediction for each row of X, which has the columns that were fitted.
  Vector predict(const Matrix& X) const;
  /// The plain data from which `Model(form)` predicts the same bits.
  const ModelForm& form() const { return form_; }

private:
  ModelForm form_;
};

} // namespace lsq

namespace lsq {

void require_in_model(bool holds, const char* what) {
  if (!holds) {
    throw std::invalid_argument(std::string("the model is not valid: ") + what);
  }
}

void require_columns_of(const ModelForm& form, const Matrix& X) {
  if (X.columns() != form.features.size()) {
    throw std::invalid_argument("the model was fitted to " +
                                std::to_string(form.features.size()) +
                                " columns, but X is " + shape(X));
  }
}

// Checking results is cheaper than checking X, and a NaN in X always reaches them.
void require_finite_results(const Vector& results, const Matrix& X) {
  if (kernels::all_finite(results)) {
    return;
  }
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (!std::isfinite(results[i])) {
      require_finite(X, "X");
      throw std::invalid_argument("row " + std::to_string(i) +
                                  " of X is so far from the fitted data that its "
                                  "prediction overflows");
    }
  }
}

Model::Model(ModelForm form) : form_(std::move(form)) {
  for (const Feature& feature : form_.features) {
    int exponent = 0;
    require_degree(feature.degree);
    require_in_model(std::isnormal(feature.unit) &&
                         std::frexp(feature.unit, &exponent) == 0.5,
                     "a unit is not a power of two");
    require_in_model(std::isfinite(feature.centre), "a centre is not finite");
  }
  const std::size_t terms = count_terms(form_.features);
  require_in_model(form_.weights.size() == terms && form_.coefficients.size() == terms,
                   "it needs one weight and one coefficient for each term");
  require_finite(form_.weights, "the model's weights");
  require_finite(form_.coefficients, "the model's coefficients");
  require_in_model(std::isfinite(form_.level) && std::isfinite(form_.intercept),
                   "its level or its intercept is not finite");
  require_in_model(form_.has_intercept || form_.intercept == 0,
                   "it has a value for an intercept that was not fitted");
  std::size_t next = 0;
  for (const SetAside& aside : form_.set_aside) {
    require_in_model(aside.term >= next && aside.term < terms &&
                         form_.coefficients[aside.term] == 0,
                     "set-aside terms must be in order, each with a coefficient of 0");
    for (const std::size_t earlier : aside.by) {
      require_in_model(earlier < aside.term, "only earlier terms can determine a term");
    }
    next = aside.term + 1;
  }
}

std::size_t Model::rank() const {
  return (form_.has_intercept ? 1 : 0) + form_.weights.size() - form_.set_aside.size();
}

// Writes the predictions for the panel that starts at row `top`.
void predict_panel(const ModelForm& form, const Matrix& X, std::size_t top, Vector& y) {
  const std::span<double> sums = in_panel(std::span<double>(y), top);
  std::span<const double> weights = form.weights;
  for (std::size_t j = 0; j < X.columns(); ++j) {
    const Feature& feature = form.features[j];
    kernels::add_polynomial(sums, weights.first(powers_of(feature)),
                            read_panel(X, j, top), feature.centre, 1 / feature.unit);
    weights = weights.subspan(powers_of(feature));
  }
  const double level = form.level;
  for (double& sum : sums) {
    sum += level;
  }
}

Vector Model::predict(const Matrix& X) const {
  require_columns_of(form_, X);
  Vector y(X.rows());
  const std::size_t terms = form_.weights.size();
  for_each_slab(X, 0, terms, [&](std::size_t, std::size_t top, std::size_t end) {
    for (; top < end; top += panel_rows) {
      predict_panel(form_, X, top, y);
    }
  });
  require_finite_results(y, X);
  return y;
}

} // namespace lsq
