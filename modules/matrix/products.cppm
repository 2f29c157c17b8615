module;

#include <cstddef>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

export module lsq.matrix:products;

import lsq.kernels;
import :vector;
import :dense;

namespace lsq {

[[noreturn]] void refuse_product(const std::string& left, const std::string& right) {
  throw std::invalid_argument("cannot multiply " + left + " by " + right);
}

Matrix add_multiple(Matrix A, double factor, const Matrix& B, const std::string& verb) {
  if (A.rows() != B.rows() || A.columns() != B.columns()) {
    throw std::invalid_argument("cannot " + verb + " " + shape(A) + " and " + shape(B));
  }
  kernels::add_multiple(A.entries(), factor, B.entries());
  return A;
}

// Whether a product of this many entries, each a sum of this many terms, should go to the
// tiled kernels. The plain loops keep small ones, and round alike on every processor.
bool is_large(const Matrix& product, std::size_t terms) {
  const auto entries = static_cast<double>(product.entries().size());
  return product.columns() > 2 && entries * static_cast<double>(terms) > 250'000;
}

kernels::View view(const Matrix& A) {
  return {A.entries().data(), A.rows(), A.columns(), 1, A.rows()};
}

// Writes AᵀA to C.
void multiply_by_itself(const Matrix& A, Matrix& C) {
  std::vector<std::span<const double>> columns(A.columns());
  for (std::size_t j = 0; j < A.columns(); ++j) {
    columns[j] = A.column(j);
  }
  Vector totals(A.columns());
  kernels::shifted_products(columns, Vector(A.columns()), totals, C.entries());
}

} // namespace lsq

export namespace lsq {

/// A matrix read with its rows as columns. It refers to the original and copies
/// nothing, so use it in the expression that made it, or store it in a Matrix.
struct Transposed {
  const Matrix& original; ///< The matrix before transposing.

  /// Makes the copy: `const Matrix At = transpose(A);`.
  operator Matrix() const;
};

/// The transpose of A, as a view.
Transposed transpose(const Matrix& A) {
  return {A};
}

/// The product Ax: the columns of A, weighted by the entries of x and added up.
Vector operator*(const Matrix& A, const Vector& x) {
  if (A.columns() != x.size()) {
    refuse_product(shape(A), shape(x));
  }
  Vector y(A.rows());
  kernels::predict(A.entries(), {x}, y);
  return y;
}

/// The product Aᵀx: the dot product of x with each column of A.
Vector operator*(Transposed At, const Vector& x) {
  const Matrix& A = At.original;
  if (A.rows() != x.size()) {
    refuse_product(shape(A.columns(), A.rows()), shape(x));
  }
  Vector y(A.columns());
  kernels::in_parallel(A.columns(), static_cast<double>(A.entries().size()),
                       [&](std::size_t j) { y[j] = dot(A.column(j), x); });
  return y;
}

/// The product AB.
Matrix operator*(const Matrix& A, const Matrix& B) {
  if (A.columns() != B.rows()) {
    refuse_product(shape(A), shape(B));
  }
  Matrix C(A.rows(), B.columns());
  if (is_large(C, A.columns())) {
    kernels::multiply(view(A), view(B), C.entries());
    return C;
  }
  for (std::size_t j = 0; j < B.columns(); ++j) {
    kernels::predict(A.entries(), {B.column(j)}, C.column(j));
  }
  return C;
}

/// The product AᵀB: the dot product of each column of A with each column of B.
Matrix operator*(Transposed At, const Matrix& B) {
  const Matrix& A = At.original;
  if (A.rows() != B.rows()) {
    refuse_product(shape(A.columns(), A.rows()), shape(B));
  }
  Matrix C(A.columns(), B.columns());
  if (!is_large(C, A.rows())) {
    for (std::size_t j = 0; j < B.columns(); ++j) {
      for (std::size_t i = 0; i < A.columns(); ++i) {
        C(i, j) = dot(A.column(i), B.column(j));
      }
    }
  } else if (&A == &B) {
    multiply_by_itself(A, C);
  } else {
    kernels::multiply(transposed(view(A)), view(B), C.entries());
  }
  return C;
}

/// The product ABᵀ.
Matrix operator*(const Matrix& A, Transposed Bt) {
  const Matrix& B = Bt.original;
  if (A.columns() != B.columns()) {
    refuse_product(shape(A), shape(B.columns(), B.rows()));
  }
  Matrix C(A.rows(), B.rows());
  if (is_large(C, A.columns())) {
    kernels::multiply(view(A), transposed(view(B)), C.entries());
    return C;
  }
  for (std::size_t j = 0; j < B.rows(); ++j) {
    for (std::size_t k = 0; k < A.columns(); ++k) {
      kernels::add_multiple(C.column(j), B(j, k), A.column(k));
    }
  }
  return C;
}

/// The sum, entry by entry.
Matrix operator+(const Matrix& A, const Matrix& B) {
  return add_multiple(A, 1, B, "add");
}

/// The difference, entry by entry.
Matrix operator-(const Matrix& A, const Matrix& B) {
  return add_multiple(A, -1, B, "subtract");
}

/// Every entry times a number.
Matrix operator*(double factor, Matrix A) {
  for (double& entry : A.entries()) {
    entry *= factor;
  }
  return A;
}

/// Every entry times a number.
Matrix operator*(Matrix A, double factor) {
  return factor * std::move(A);
}

/// Every entry divided by a number.
Matrix operator/(Matrix A, double divisor) {
  for (double& entry : A.entries()) {
    entry /= divisor;
  }
  return A;
}

} // namespace lsq

lsq::Transposed::operator Matrix() const {
  Matrix copy(original.columns(), original.rows());
  for (std::size_t j = 0; j < original.columns(); ++j) {
    for (std::size_t i = 0; i < original.rows(); ++i) {
      copy(j, i) = original(i, j);
    }
  }
  return copy;
}
