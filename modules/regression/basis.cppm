module;

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

export module lsq.regression:basis;

import lsq.kernels;
import lsq.matrix;
import :scaler;

export namespace lsq {

/// How one column x enters a model: as the powers 1 to `degree` of
/// u = (x − centre) / unit. Powers of u stay distinct where powers of x would not.
struct Feature {
  double centre = 0; ///< Near the middle of the column, or 0.
  double unit = 1;   ///< A power of two, so that dividing by it is exact.
  int degree = 1;    ///< The highest power.
};

} // namespace lsq

namespace lsq {

using kernels::DoubleDouble;
using kernels::PreciseMatrix;

std::size_t powers_of(const Feature& feature) {
  return static_cast<std::size_t>(feature.degree);
}

std::size_t count_terms(const std::vector<Feature>& features) {
  std::size_t terms = 0;
  for (const Feature& feature : features) {
    terms += powers_of(feature);
  }
  return terms;
}

// The power of two just above `size`, kept to where its inverse is a double too.
double unit_above(double size) {
  return size > 0 ? std::ldexp(2.0, std::clamp(std::ilogb(size), -1020, 1020)) : 1;
}

// Chooses the centre and unit of a column. A NaN or an infinity gives a NaN centre.
Feature measure_feature(std::span<const double> x, int degree, bool centred) {
  const auto [low, high, middle] = kernels::extent(x);
  if (std::isnan(middle)) {
    return {std::nan(""), 1, degree};
  }
  const double centre = centred ? middle : 0;
  return {centre, unit_above(std::max(high - centre, centre - low)), degree};
}

std::vector<Feature> measure_features(const Matrix& X, const std::vector<int>& degrees,
                                      bool centred) {
  std::vector<Feature> features(X.columns());
  for_each_column(X, [&](std::size_t j) {
    features[j] = measure_feature(X.column(j), degrees[j], centred);
    if (std::isnan(features[j].centre)) {
      require_finite(X, "X");
    }
  });
  return features;
}

Feature measure_target(const Vector& y, bool centred) {
  const Feature target = measure_feature(y, 1, centred);
  if (std::isnan(target.centre)) {
    require_finite(y, "y");
  }
  return target;
}

// Turns the coefficients of a polynomial in t, constant first, into those of the same
// polynomial in t − origin. This is Horner's scheme, repeated on each quotient.
void move_origin(std::span<DoubleDouble> coefficients, double origin) {
  for (std::size_t done = 0; done + 1 < coefficients.size(); ++done) {
    for (std::size_t k = coefficients.size() - 1; k > done; --k) {
      coefficients[k - 1] =
          coefficients[k - 1] + DoubleDouble{origin} * coefficients[k];
    }
  }
}

// Rewrites the weights of (1, the powers of each u) as weights of (1, the powers of
// each x / unit). With a direction of −1 it goes the other way.
std::vector<DoubleDouble> uncentre(std::vector<DoubleDouble> weights,
                                   const std::vector<Feature>& features,
                                   double direction = 1) {
  // Each polynomial borrows the entry before it as its constant term.
  std::size_t before = 0;
  for (const Feature& feature : features) {
    std::swap(weights[0], weights[before]);
    move_origin(std::span(weights).subspan(before, powers_of(feature) + 1),
                -direction * feature.centre / feature.unit);
    std::swap(weights[0], weights[before]);
    before += powers_of(feature);
  }
  return weights;
}

// Rows are worked on a panel at a time, so that X is never copied whole.
constexpr std::size_t panel_rows = 256;

// The part of a column that lies in the panel which starts at row `top`.
template <typename Number>
std::span<Number> in_panel(std::span<Number> column, std::size_t top) {
  return column.subspan(top, std::min(panel_rows, column.size() - top));
}

// The part of column j in a panel. The part in the next panel is sent for meanwhile.
std::span<const double> read_panel(const Matrix& X, std::size_t j, std::size_t top) {
  kernels::prefetch(in_panel(X.column(j), std::min(top + panel_rows, X.rows())));
  return in_panel(X.column(j), top);
}

// How the rows of X are shared among threads, when each slab keeps sums of its own for
// every pair of this many columns.
kernels::Slabs slabs_for(const Matrix& X, std::size_t columns) {
  return {X.rows(), 2048 + 16 * columns};
}

// Calls visit(slab, top, end) for runs of whole panels, perhaps each on its own thread.
// `work` is for one row, and is counted as kernels::threads_for() counts it.
template <class Visit>
void for_each_slab(const Matrix& X, std::size_t columns, std::size_t work,
                   const Visit& visit) {
  const std::size_t count = slabs_for(X, columns).count();
  const std::size_t panels = (X.rows() + panel_rows - 1) / panel_rows;
  const double total = static_cast<double>(X.rows()) * static_cast<double>(work);
  kernels::in_parallel(count, total, [&](std::size_t slab) {
    visit(slab, panels * slab / count * panel_rows,
          std::min(panels * (slab + 1) / count * panel_rows, X.rows()));
  });
}

// Room for a panel of a table with this many rows, in whole vector registers.
PreciseMatrix empty_panel(std::size_t rows, std::size_t columns) {
  return {std::min(panel_rows, (rows + 7) / 8 * 8), columns};
}

// Fills a panel with a column of ones (of zeros, without an intercept) and the terms.
void write_terms(PreciseMatrix& panel, const Matrix& X, std::size_t top,
                 const std::vector<Feature>& features, bool intercept) {
  const std::size_t ones = intercept ? std::min(panel.rows, X.rows() - top) : 0;
  std::fill_n(std::fill_n(panel.high.begin(), ones, 1), panel.rows - ones, 0);
  std::size_t first = 1;
  for (std::size_t j = 0; j < features.size(); ++j) {
    const Feature& feature = features[j];
    kernels::write_powers(panel, first, powers_of(feature), read_panel(X, j, top),
                          feature.centre, 1 / feature.unit);
    first += powers_of(feature);
  }
}

// A panel's column, rounded to doubles.
std::span<const double> rounded(const PreciseMatrix& panel, std::size_t j) {
  return std::span(panel.high).subspan(j * panel.rows, panel.rows);
}

} // namespace lsq
