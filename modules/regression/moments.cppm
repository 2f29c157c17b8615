module;

#include <cstddef>

export module lsq.regression:moments;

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

/// Measures X and y. A NaN, an infinity or an overflow shows in the result.
Moments moments(const Matrix& X, const Vector& y) {
  require_matching_rows(X, y);
  const std::size_t p = X.columns();
  Vector means(p + 1);
  Matrix centred(X.rows(), p + 1);
  for (std::size_t j = 0; j <= p; ++j) {
    const Vector column = j < p ? Vector(X.column(j)) : y;
    means[j] = mean(column);
    centred.set_column(j, column - Vector(X.rows(), means[j]));
  }
  return {X.rows(), means, transpose(centred) * centred};
}

} // namespace lsq
