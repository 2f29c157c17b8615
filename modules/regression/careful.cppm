module;

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

export module lsq.regression:careful;

import lsq.kernels;
import lsq.matrix;
import :basis;
import :elimination;

namespace lsq {

// Least squares on centred terms in double-double arithmetic. The normal equation
// squares the condition number, but 31 digits can afford that.
//
// Column 0 is the column of ones, then come the terms, and last the target. The target
// is centred and scaled like a feature, and the weights are in its unit.
struct CarefulFit {
  std::vector<Feature> features;
  Feature target;
  bool intercept = true;
  PreciseMatrix products; // the lower triangle of the columns' dot products
  Elimination elimination;
  std::vector<DoubleDouble> weights; // of all columns but the target
};

// Fills a panel. Its last column gets the residuals, or with no weights yet the target.
void write_panel(PreciseMatrix& panel, const CarefulFit& fit, const Matrix& X,
                 const Vector& y, std::size_t top) {
  const std::size_t last = panel.columns - 1;
  write_terms(panel, X, top, fit.features, fit.intercept);
  kernels::write_powers(panel, last, 1, in_panel(std::span<const double>(y), top),
                        fit.target.centre, 1 / fit.target.unit);
  for (std::size_t j = 0; j < fit.weights.size(); ++j) {
    kernels::add_column(panel, last, -fit.weights[j], j, 0, panel.rows);
  }
}

// One pass over the data for the dot products of the columns: all of them at first, and
// only those with the residuals once there are weights.
PreciseMatrix sum_products(const CarefulFit& fit, const Matrix& X, const Vector& y) {
  const std::size_t size = count_terms(fit.features) + 2;
  std::vector<PreciseMatrix> sums(slabs_for(X, size).count());
  const std::size_t work = size * (size - fit.weights.size() + 4) / 2;
  for_each_slab(X, size, work, [&](std::size_t slab, std::size_t top, std::size_t end) {
    sums[slab] = PreciseMatrix(size, size);
    PreciseMatrix panel = empty_panel(X.rows(), size);
    for (; top < end; top += panel_rows) {
      write_panel(panel, fit, X, y, top);
      kernels::add_products(sums[slab], panel, fit.weights.size());
    }
  });
  PreciseMatrix products = std::move(sums[0]);
  for (std::size_t slab = 1; slab < sums.size(); ++slab) {
    for (std::size_t j = 0; j < size; ++j) {
      for (std::size_t i = j; i < size; ++i) {
        products.set(i, j, products(i, j) + sums[slab](i, j));
      }
    }
  }
  return products;
}

double column_length(const CarefulFit& fit, std::size_t j) {
  return std::sqrt(fit.products(j, j).high);
}

// How long the errors in each column may be. A double is rounded in proportion to its
// size before centring, and the k-th power has k times the relative error. The constant
// allows for data saved to 15 digits, and for our own arithmetic.
Vector rounding_lengths(const CarefulFit& fit, std::size_t rows) {
  Vector rounding(fit.products.columns);
  std::size_t j = 1;
  for (const Feature& feature : fit.features) {
    const double offset =
        std::abs(feature.centre / feature.unit) * std::sqrt(static_cast<double>(rows));
    const double spread = column_length(fit, j);
    const double relative = spread > 0 ? 2 * epsilon * offset / spread : 0;
    for (int k = 1; k <= feature.degree; ++k, ++j) {
      rounding[j] = column_length(fit, j) * (1e-13 + k * relative);
    }
  }
  return rounding;
}

// An estimate of the condition number of the kept columns, each scaled to length 1.
double estimate_condition(const CarefulFit& fit) {
  Vector lengths(fit.products.columns);
  for (std::size_t j = 0; j < lengths.size(); ++j) {
    lengths[j] = column_length(fit, j);
  }
  double worst = 1;
  for (std::size_t j = 0; j < fit.weights.size(); ++j) {
    if (fit.elimination.kept[j]) {
      const PreciseMatrix& table = fit.elimination.table;
      worst = std::max(worst, rounding_in_remainder(table, lengths, j) /
                                  std::sqrt(table(j, j).high));
    }
  }
  return worst;
}

// Solves, then fits the residuals and adds that fit, until 18 digits are to be expected.
void solve_and_refine(CarefulFit& fit, const Matrix& X, const Vector& y) {
  fit.weights = remainder_weights(fit.elimination, fit.products.columns - 1);
  for (DoubleDouble& weight : fit.weights) {
    weight = -weight;
  }
  const double condition = estimate_condition(fit);
  const double gain = std::min(1e-30 * condition * condition, 0.01);
  double error = gain;
  while (error > 1e-18) {
    add_fit(fit.weights, fit.elimination, sum_products(fit, X, y));
    error *= gain;
  }
}

// The fit to the terms of these features.
CarefulFit fit_in_basis(const Matrix& X, const Vector& y, std::vector<Feature> features,
                        bool intercept) {
  CarefulFit fit{std::move(features), measure_target(y, intercept), intercept};
  fit.products = sum_products(fit, X, y);
  fit.elimination = eliminate(fit.products, rounding_lengths(fit, X.rows()));
  solve_and_refine(fit, X, y);
  return fit;
}

// A power of u brings in every lower power of x. So a feature that keeps a power after
// losing a lower one must not be centred. Returns whether there was such a feature.
bool uncentre_features_with_gaps(CarefulFit& fit) {
  bool changed = false;
  std::size_t first = 1;
  for (Feature& feature : fit.features) {
    for (std::size_t j = first + 1; j < first + powers_of(feature); ++j) {
      if (fit.elimination.kept[j] && !fit.elimination.kept[j - 1] &&
          feature.centre != 0) {
        feature.unit = unit_above(std::abs(feature.centre) + feature.unit);
        feature.centre = 0;
        changed = true;
      }
    }
    first += powers_of(feature);
  }
  return changed;
}

// The fit to the columns of X, with these degrees.
CarefulFit fit_carefully(const Matrix& X, const Vector& y,
                         const std::vector<int>& degrees, bool intercept) {
  CarefulFit fit =
      fit_in_basis(X, y, measure_features(X, degrees, intercept), intercept);
  while (uncentre_features_with_gaps(fit)) {
    fit = fit_in_basis(X, y, fit.features, intercept);
  }
  return fit;
}

} // namespace lsq
