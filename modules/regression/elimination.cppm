module;

#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

export module lsq.regression:elimination;

import lsq.kernels;
import lsq.matrix;
import :basis;

namespace lsq {

// Gram–Schmidt, done on the dot products of the columns in place of the columns.
//
// The *remainder* of column j is what is left of it once the kept columns before it have
// explained all they can. Above the diagonal, column j of the table holds how much of
// each of those columns to add to get the remainder. The diagonal holds the remainder's
// squared length. So with y as the last column, that column holds minus the weights.
struct Elimination {
  PreciseMatrix table;
  std::vector<bool> kept;
};

// The length that rounding alone could give to the remainder of column j.
double rounding_in_remainder(const PreciseMatrix& table, const Vector& rounding,
                             std::size_t j) {
  double squares = rounding[j] * rounding[j];
  for (std::size_t k = 0; k < j; ++k) {
    const double share = table(k, j).high * rounding[k];
    squares += share * share;
  }
  return std::sqrt(squares);
}

// `products` is the lower triangle of the dot products. `rounding[j]` is the length of
// the errors in column j. A column is kept only if its remainder stands clear of them.
Elimination eliminate(PreciseMatrix products, const Vector& rounding) {
  const std::size_t size = products.columns;
  Elimination result{std::move(products), std::vector<bool>(size)};
  PreciseMatrix& table = result.table;
  for (std::size_t j = 0; j < size; ++j) {
    for (std::size_t k = 0; k < j; ++k) {
      if (result.kept[k]) {
        const DoubleDouble multiple = -table(j, k) / table(k, k);
        kernels::add_column(table, j, multiple, k, 0, k);
        table.set(k, j, multiple);
        kernels::add_column(table, j, multiple, k, j, size);
      }
    }
    const double noise = rounding_in_remainder(table, rounding, j);
    result.kept[j] = table(j, j).high > noise * noise;
  }
  return result;
}

// The weights that make the remainder of column j, for all columns but the last.
std::vector<DoubleDouble> remainder_weights(const Elimination& elimination,
                                            std::size_t j) {
  std::vector<DoubleDouble> weights(elimination.kept.size() - 1);
  for (std::size_t k = 0; k <= j && k < weights.size(); ++k) {
    weights[k] = k < j ? elimination.table(k, j) : DoubleDouble{1};
  }
  return weights;
}

// Adds to `weights` the fit of a new last column, whose dot products are the last row
// of `products`. The remainders are at right angles, so each is fitted on its own.
void add_fit(std::vector<DoubleDouble>& weights, const Elimination& elimination,
             const PreciseMatrix& products) {
  for (std::size_t j = 0; j < weights.size(); ++j) {
    if (!elimination.kept[j]) {
      continue;
    }
    const std::vector<DoubleDouble> remainder = remainder_weights(elimination, j);
    DoubleDouble along;
    for (std::size_t k = 0; k <= j; ++k) {
      along = along + remainder[k] * products(weights.size(), k);
    }
    along = along / elimination.table(j, j);
    for (std::size_t k = 0; k <= j; ++k) {
      weights[k] = weights[k] + along * remainder[k];
    }
  }
}

} // namespace lsq
