// A ridge or lasso fit as a Model.
module;

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

export module lsq.regression:shrunk;

import lsq.kernels;
import lsq.matrix;
import :basis;
import :model;
import :penalty;
import :units;

namespace lsq {

// The powers of each x / unit. Standardised, they equal the standardised powers of x,
// but they cannot overflow.
Matrix scaled_powers(const Matrix& X, const std::vector<Feature>& features) {
  Matrix terms(X.rows(), count_terms(features));
  std::size_t term = 0;
  for (std::size_t j = 0; j < X.columns(); ++j) {
    Vector power(X.rows(), 1);
    for (int k = 1; k <= features[j].degree; ++k) {
      for (std::size_t i = 0; i < X.rows(); ++i) {
        power[i] *= X(i, j) / features[j].unit;
      }
      terms.set_column(term++, power);
    }
  }
  return terms;
}

ModelForm mark_as_shrunk(ModelForm form, const PenalisedFit& fit) {
  form.penalised = true;
  for (std::size_t term = 0; term < fit.scales.size(); ++term) {
    if (fit.scales[term] == 0) {
      form.set_aside.push_back({.term = term});
    }
  }
  return form;
}

// The form of a fit to the columns of X themselves.
ModelForm shrunk_line(const PenalisedFit& fit, bool intercept) {
  ModelForm form{.level = fit.level,
                 .weights = fit.slopes,
                 .has_intercept = intercept,
                 .intercept = fit.intercept(),
                 .coefficients = fit.slopes};
  for (const double centre : fit.centres) {
    form.features.push_back({.centre = centre});
  }
  return mark_as_shrunk(form, fit);
}

// The form of a fit to scaled_powers(), with each feature centred on its mean.
ModelForm shrunk_polynomial(const PenalisedFit& fit, std::vector<Feature> features,
                            const Feature& target, bool intercept) {
  std::vector<DoubleDouble> plain{
      kernels::exact_sum(fit.level / target.unit, -target.centre / target.unit)};
  for (std::size_t term = 0; term < fit.slopes.size(); ++term) {
    plain.push_back({fit.slopes[term] / target.unit});
    plain[0] = plain[0] + plain.back() * DoubleDouble{-fit.centres[term]};
  }
  std::size_t first = 0;
  for (Feature& feature : features) {
    feature.centre = fit.centres[first] * feature.unit;
    first += powers_of(feature);
  }
  return mark_as_shrunk(
      make_form(features, target, intercept, uncentre(plain, features, -1), plain),
      fit);
}

// `solve(terms)` is the ridge or lasso fit of y to a matrix of terms.
template <class Solve>
ModelForm fit_shrunk(const Matrix& X, const Vector& y, const std::vector<int>& degrees,
                     bool intercept, const Solve& solve) {
  if (std::ranges::all_of(degrees, [](int degree) { return degree == 1; })) {
    return shrunk_line(solve(X), intercept);
  }
  const std::vector<Feature> features = measure_features(X, degrees, false);
  const Feature target = measure_target(y, intercept);
  return shrunk_polynomial(solve(scaled_powers(X, features)), features, target,
                           intercept);
}

} // namespace lsq
