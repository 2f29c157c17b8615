module;

#include <cstddef>
#include <span>
#include <vector>

export module lsq.regression:moments;

import lsq.kernels;
import lsq.matrix;
import :dataset;

export namespace lsq {

/// All that least squares needs to know about p features and a target, which counts as
/// column p.
struct Moments {
  std::size_t n = 0; ///< The number of rows.
  Vector means;      ///< The mean of each of the p + 1 columns.
  Matrix products;   ///< The dot products of the p + 1 columns, each less its mean.
};

/// Measures X and y without copying them. A NaN, an infinity or an overflow shows in
/// the result.
Moments moments(const Matrix& X, const Vector& y) {
  require_matching_rows(X, y);
  const std::size_t p = X.columns();
  std::vector<std::span<const double>> columns(p + 1, y);
  for (std::size_t j = 0; j < p; ++j) {
    columns[j] = X.column(j);
  }
  Moments result{X.rows(), Vector(p + 1), Matrix(p + 1, p + 1)};
  kernels::centred_products(columns, result.means, result.products.entries());
  return result;
}

} // namespace lsq
