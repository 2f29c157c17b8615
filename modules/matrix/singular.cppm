// Telling a singular matrix from a difficult one, whatever its units.
module;

#include <cmath>
#include <cstddef>
#include <limits>
#include <span>
#include <stdexcept>
#include <string>

export module lsq.matrix:singular;

import lsq.kernels;
import :vector;
import :dense;

export namespace lsq {

/// The gap between 1 and the next double, about 2.2e-16.
constexpr double epsilon = std::numeric_limits<double>::epsilon();

/// Thrown when equations have no single solution, as far as doubles can tell.
class SingularMatrix : public std::invalid_argument {
public:
  /// Names the first column that adds nothing to those before it.
  explicit SingularMatrix(std::size_t column)
      : std::invalid_argument("the matrix is singular: up to rounding, its column " +
                              std::to_string(column) +
                              " (counted from 0) is zero or a combination of the "
                              "columns before it") {}
};

} // namespace lsq

namespace lsq {

// A result this small beside the numbers that cancelled to make it may be nothing but
// rounding. The margin covers the errors that XᵀX arrives with.
constexpr double rounding_level = 64 * epsilon;

// Column k of the inverse of an upper triangle: the weights with which columns 0 to k
// cancel above row k, and leave a 1 in it.
Vector cancelling_weights(const Matrix& U, std::size_t k) {
  Vector weights(k + 1);
  weights[k] = 1;
  for (std::size_t j = k + 1; j-- > 0;) {
    weights[j] /= U(j, j);
    kernels::add_multiple(std::span(weights).first(j), -weights[j],
                          U.column(j).first(j));
  }
  return weights;
}

// Throws if, of the first `count` columns of the upper triangle R, one is closer to a
// combination of those before it than `level` times the lengths that are combined.
void require_independent_columns(const Matrix& R, std::size_t count, double level) {
  Vector lengths(count);
  Vector cancellation(count); // the lengths combined over the distance left, or more
  for (std::size_t k = 0; k < count; ++k) {
    const std::span<const double> column = R.column(k).first(k + 1);
    lengths[k] = norm(column);
    // Most columns pass on a quick bound, which assumes the worst of every sign.
    double combined = lengths[k];
    for (std::size_t j = 0; j < k; ++j) {
      combined += cancellation[j] * std::abs(column[j]);
    }
    if (std::abs(column[k]) > level * combined) {
      cancellation[k] = combined / std::abs(column[k]);
      continue;
    }
    if (column[k] == 0) {
      throw SingularMatrix(k);
    }
    const Vector weights = cancelling_weights(R, k);
    for (std::size_t j = 0; j <= k; ++j) {
      cancellation[k] += std::abs(weights[j]) * lengths[j];
    }
    if (!std::isless(level * cancellation[k], 1)) {
      throw SingularMatrix(k);
    }
  }
}

// Whether pivot k of an elimination is only rounding error. It is what is left when the
// rows so far are mixed with one set of weights and the columns with another, so it is
// compared with the size of all that was mixed. The ratio does not depend on units.
bool is_rounding_error(const Matrix& L, const Matrix& U, std::size_t k) {
  if (U(k, k) == 0) {
    return true;
  }
  const Vector column_weights = cancelling_weights(U, k);
  Vector across(k + 1); // the size of each row of U, weighted
  for (std::size_t j = 0; j <= k; ++j) {
    kernels::add_magnitudes(std::span(across).first(j + 1), column_weights[j],
                            U.column(j));
  }
  Vector row_weights(k + 1);
  Vector sizes(k + 1); // likewise for each row of LU
  for (std::size_t j = k + 1; j-- > 0;) {
    const std::span<const double> column = L.column(j).first(k + 1).subspan(j);
    row_weights[j] = j == k ? 1 : -dot(std::span(row_weights).subspan(j), column);
    kernels::add_magnitudes(std::span(sizes).subspan(j), across[j], column);
  }
  double cancellation = 0;
  for (std::size_t i = 0; i <= k; ++i) {
    cancellation += std::abs(row_weights[i]) * sizes[i];
  }
  return !std::isless(rounding_level * cancellation, 1);
}

} // namespace lsq
