// Cholesky's method for the fast path of a fit. lsq.matrix has the version to learn from.
module;

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <utility>

export module lsq.kernels:positive;

import :memory;
import :vectors;
import :multiply;

namespace lsq::kernels {

// Takes from `count` columns, from `first` on, what the finished ones before explain.
// That is nearly all of the work, and it is one matrix product.
void subtract_finished(std::span<double> A, std::size_t n, std::size_t first,
                       std::size_t count) {
  const std::size_t rows = n - first;
  Numbers product(rows * count);
  multiply({&A[first], rows, first, 1, n}, {&A[first], first, count, n, 1}, product);
  for (std::size_t j = 0; j < count; ++j) {
    add_multiple(A.subspan((first + j) * n + first, rows), -1,
                 std::span(product).subspan(j * rows));
  }
}

} // namespace lsq::kernels

export namespace lsq::kernels {

/// Overwrites a symmetric n×n matrix A with the upper triangle R for which RᵀR = A.
/// Returns false, and leaves A spoilt, if a pivot is not positive.
bool factor_positive(std::span<double> A, std::size_t n) {
  // Rᵀ is made first, because its columns are long runs of memory.
  constexpr std::size_t block = 24;
  for (std::size_t j = 0; j < n; ++j) {
    const std::size_t first = j - j % block;
    if (j == first && j > 0) {
      subtract_finished(A, n, first, std::min(block, n - first));
    }
    const std::span<double> column = A.subspan(j * n + j, n - j);
    for (std::size_t k = first; k < j; ++k) {
      add_multiple(column, -A[k * n + j], A.subspan(k * n + j));
    }
    if (!std::isgreater(column[0], 0)) {
      return false;
    }
    const double root = std::sqrt(column[0]);
    for (double& entry : column) {
      entry /= root;
    }
  }
  for (std::size_t j = 0; j < n; ++j) {
    for (std::size_t i = 0; i < j; ++i) {
      A[j * n + i] = std::exchange(A[i * n + j], 0);
    }
  }
  return true;
}

/// Overwrites b with the solution of RᵀRx = b, for the R of factor_positive().
void solve_positive(std::span<const double> R, std::span<double> b) {
  const std::size_t n = b.size();
  for (std::size_t j = 0; j < n; ++j) {
    b[j] = (b[j] - dot(R.subspan(j * n, j), b)) / R[j * n + j];
  }
  for (std::size_t j = n; j-- > 0;) {
    b[j] /= R[j * n + j];
    add_multiple(b.first(j), -b[j], R.subspan(j * n));
  }
}

} // namespace lsq::kernels
