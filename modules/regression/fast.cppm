module;

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

export module lsq.regression:fast;

import lsq.kernels;
import lsq.matrix;
import :basis;
import :model;
import :moments;

namespace lsq {

// Under this many entries, the careful path is quick enough. Powers always take it.
bool suits_fast_path(const Matrix& X, std::size_t terms) {
  return terms == X.columns() && X.entries().size() >= 50'000;
}

// The normal equation for columns, and a target, that are scaled to length 1.
struct ScaledEquation {
  Vector lengths; // before scaling; the target's is last
  Matrix left;    // until it is factored
  Vector right;
};

// Empty if a column is so large, small or far from 0 that its moments have lost digits.
std::optional<ScaledEquation> scale_moments(const Moments& measured, bool intercept) {
  const std::size_t p = measured.means.size() - 1;
  const auto n = static_cast<double>(measured.n);
  const Vector offsets = intercept ? Vector(p + 1) : std::sqrt(n) * measured.means;
  ScaledEquation equation{Vector(p + 1), Matrix(p, p), Vector(p)};
  Vector& lengths = equation.lengths;
  for (std::size_t j = 0; j <= p; ++j) {
    lengths[j] = std::sqrt(measured.products(j, j) + offsets[j] * offsets[j]);
    const double offset = std::sqrt(n) * std::abs(measured.means[j]);
    const bool ordinary =
        lengths[j] > 1e-100 && lengths[j] < 1e100 && offset < 1e4 * lengths[j];
    if (!ordinary) {
      return std::nullopt;
    }
    for (std::size_t i = 0; i <= j && i < p; ++i) {
      const double entry = (measured.products(i, j) + offsets[i] * offsets[j]) /
                           (lengths[i] * lengths[j]);
      if (j < p) {
        equation.left(i, j) = equation.left(j, i) = entry;
      } else {
        equation.right[i] = entry;
      }
    }
  }
  return equation;
}

// The most that solving with RᵀR can lengthen a vector, by the power method from an
// irregular start. It approaches from below, so the result is doubled.
double largest_growth(const Matrix& R) {
  Vector probe(R.rows());
  for (std::size_t j = 0; j < probe.size(); ++j) {
    probe[j] = std::sin(static_cast<double>((j + 1) * (j + 1)));
  }
  for (int step = 0; step < 3; ++step) {
    const double length = norm(probe);
    probe = std::move(probe) / length;
    kernels::solve_positive(R.entries(), probe);
  }
  return 2 * norm(probe);
}

// The relative error of a dot product. It is largest for columns with few distinct
// values, whose rounding errors all lean the same way.
constexpr double product_error = 8 * epsilon;

// Rounding disturbs each equation by about this much, when the solution is w.
double disturbance(const Vector& w) {
  return product_error * (1 + norm(w));
}

// The scaled normal equation, solved as RᵀRw = right.
struct FastSolution {
  Moments measured;
  ScaledEquation equation;
  Matrix R;
  Vector w;
  double growth = 0;
};

// One pass over X. Empty where only the careful path can say what is wrong.
std::optional<FastSolution> solve_fast(const Matrix& X, const Vector& y,
                                       bool intercept) {
  Moments measured = moments(X, y);
  std::optional<ScaledEquation> equation = scale_moments(measured, intercept);
  if (!equation) {
    return std::nullopt;
  }
  Matrix R = std::move(equation->left);
  if (!kernels::factor_positive(R.entries(), R.rows())) {
    return std::nullopt;
  }
  const double growth = largest_growth(R);
  if (!std::isless(growth * epsilon, 1e-2)) {
    return std::nullopt;
  }
  Vector w = equation->right;
  kernels::solve_positive(R.entries(), w);
  return FastSolution{std::move(measured), *std::move(equation), std::move(R),
                      std::move(w), growth};
}

// Empty unless each coefficient can be expected to be right to 1e-10 of its size, or of
// its standard error if that is larger.
std::optional<ModelForm> fit_fast(const Matrix& X, const Vector& y, bool intercept) {
  const std::optional<FastSolution> fast = solve_fast(X, y, intercept);
  if (!fast) {
    return std::nullopt;
  }
  const auto& [measured, equation, R, w, growth] = *fast;
  const std::size_t p = X.columns();
  const auto n = static_cast<double>(X.rows());
  const double error = growth * disturbance(w);
  ModelForm form{.features = std::vector<Feature>(p),
                 .level = intercept ? measured.means[p] : 0,
                 .weights = Vector(p),
                 .has_intercept = intercept};
  form.intercept = form.level;
  Vector reach(p + 1, std::abs(form.level)); // what an error in w does to the intercept
  bool digits_of_size = true;
  for (std::size_t j = 0; j < p; ++j) {
    const double scale = equation.lengths[p] / equation.lengths[j];
    form.features[j].centre = intercept ? measured.means[j] : 0;
    form.weights[j] = w[j] * scale;
    form.intercept -= form.weights[j] * form.features[j].centre;
    reach[j] = scale * form.features[j].centre;
    digits_of_size = digits_of_size && error <= 1e-10 * std::abs(w[j]);
  }
  form.coefficients = form.weights;
  digits_of_size =
      digits_of_size && error * norm(reach) <= 1e-10 * std::abs(form.intercept);

  const double unexplained = 1 - dot(w, equation.right) - error * norm(w);
  const bool digits_of_standard_error =
      std::sqrt(growth) * disturbance(w) <=
      1e-10 * std::sqrt(std::max(unexplained, 0.0) / n);
  if (!digits_of_size && !digits_of_standard_error) {
    return std::nullopt;
  }
  return form;
}

} // namespace lsq
