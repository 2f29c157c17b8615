module;

#include <cmath>
#include <cstddef>
#include <stdexcept>
#include <string>
#include <vector>

export module lsq.regression:units;

import lsq.kernels;
import lsq.matrix;
import :basis;
import :model;

namespace lsq {

// For the intercept and each term, the power of two that takes a weight on the powers
// of x / unit, in the target's unit, to a coefficient in the caller's units.
std::vector<int> unit_exponents(const std::vector<Feature>& features,
                                const Feature& target) {
  std::vector<int> exponents{std::ilogb(target.unit)};
  for (const Feature& feature : features) {
    for (int k = 1; k <= feature.degree; ++k) {
      exponents.push_back(exponents[0] - k * std::ilogb(feature.unit));
    }
  }
  return exponents;
}

// Refuses a coefficient that matters to the fit but that no double can hold.
double in_callers_units(double weight, int exponent) {
  const double coefficient = std::ldexp(weight, exponent);
  const double lost = std::abs(std::ldexp(coefficient, -exponent) - weight);
  if (!std::isfinite(coefficient) || lost > 1e-15) {
    throw std::invalid_argument(
        std::string("a coefficient is too ") +
        (std::isfinite(coefficient) ? "small" : "large") +
        " for a double: change the units of the data, or lower the degree");
  }
  return coefficient;
}

// A model's form from its weights in the target's unit, the one for the column of ones
// first: `centred` on the powers of u, and `plain` on the powers of x / unit.
ModelForm make_form(const std::vector<Feature>& features, const Feature& target,
                    bool intercept, const std::vector<DoubleDouble>& centred,
                    const std::vector<DoubleDouble>& plain) {
  const std::vector<int> exponents = unit_exponents(features, target);
  const DoubleDouble middle{target.centre / target.unit};
  ModelForm form{.features = features,
                 .level = in_callers_units((centred[0] + middle).high, exponents[0]),
                 .weights = Vector(centred.size() - 1),
                 .has_intercept = intercept,
                 .intercept = in_callers_units((plain[0] + middle).high, exponents[0]),
                 .coefficients = Vector(centred.size() - 1)};
  for (std::size_t j = 1; j < centred.size(); ++j) {
    form.weights[j - 1] = in_callers_units(centred[j].high, exponents[0]);
    form.coefficients[j - 1] = in_callers_units(plain[j].high, exponents[j]);
  }
  return form;
}

} // namespace lsq
