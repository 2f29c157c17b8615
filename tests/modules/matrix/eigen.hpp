// Eigen's answers, on plain arrays. Eigen is slow to compile, so it stays in eigen.cpp,
// which imports nothing of ours and is not rebuilt when a module changes.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace eigen {

/// A matrix, as its entries column after column. So are the results below.
struct View {
  std::span<const double> entries;
  std::size_t rows;
  std::size_t columns;
};

std::vector<double> product(View A, View B);
/// U and, below the diagonal, L.
std::vector<double> packed_lu(View A);
std::vector<double> cholesky_factor(View A);
/// The upper triangle of QR, each row signed so that the diagonal is not negative.
std::vector<double> qr_triangle(View A);
std::vector<double> singular_values(View A);
/// The shortest least-squares solution for each column of B.
std::vector<double> least_squares(View A, View B);

} // namespace eigen
