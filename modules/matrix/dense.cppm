module;

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <initializer_list>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

export module lsq.matrix:dense;

import lsq.kernels;
import :vector;

export namespace lsq {

/// A table of numbers, stored column after column, so each feature is contiguous.
class Matrix {
public:
  /// A matrix with no rows and no columns.
  Matrix() = default;
  /// A matrix of zeros.
  Matrix(std::size_t rows, std::size_t columns);
  /// From its rows, as on paper: `Matrix{{1, 2}, {3, 4}}`.
  Matrix(std::initializer_list<std::initializer_list<double>> rows);
  /// From equally long columns: `Matrix::from_columns({age, income})`.
  static Matrix from_columns(const std::vector<Vector>& columns);
  /// Ones on the diagonal and zeros elsewhere.
  static Matrix identity(std::size_t size);

  /// The number of rows.
  inline std::size_t rows() const { return rows_; }
  /// The number of columns.
  inline std::size_t columns() const { return columns_; }

  /// The entry in row i and column j, counted from 0. Throws if there is none.
  inline double& operator()(std::size_t i, std::size_t j) {
    return entries_[place(i, j)];
  }
  /// The entry in row i and column j, counted from 0. Throws if there is none.
  inline double operator()(std::size_t i, std::size_t j) const {
    return entries_[place(i, j)];
  }

  /// A view of column j. Writing to it changes the matrix.
  std::span<double> column(std::size_t j) { return entries().subspan(top(j), rows_); }
  /// A view of column j.
  std::span<const double> column(std::size_t j) const {
    return entries().subspan(top(j), rows_);
  }
  /// A copy of row i.
  Vector row(std::size_t i) const;
  /// Overwrites column j with as many numbers as there are rows.
  void set_column(std::size_t j, std::span<const double> values);

  /// A view of all entries, column after column.
  std::span<double> entries() { return entries_; }
  /// A view of all entries, column after column.
  std::span<const double> entries() const { return entries_; }

  /// Whether both have the same shape and exactly the same entries.
  bool operator==(const Matrix& other) const {
    return rows_ == other.rows_ && columns_ == other.columns_ &&
           entries_ == other.entries_;
  }

private:
  inline std::size_t place(std::size_t i, std::size_t j) const {
    if (i >= rows_ || j >= columns_) {
      refuse_entry(i, j);
    }
    return j * rows_ + i;
  }
  std::size_t top(std::size_t j) const;
  [[noreturn]] void refuse_entry(std::size_t i, std::size_t j) const;

  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  kernels::Numbers entries_;
};

/// A shape in words, for messages: "a 100×2 matrix".
std::string shape(std::size_t rows, std::size_t columns) {
  return "a " + std::to_string(rows) + "×" + std::to_string(columns) + " matrix";
}

/// The shape of A in words.
std::string shape(const Matrix& A) {
  return shape(A.rows(), A.columns());
}

/// Throws if an entry is NaN or infinite, and names it as `name(i, j)`.
void require_finite(const Matrix& A, const std::string& name) {
  const std::span<const double> entries = A.entries();
  if (kernels::all_finite(entries)) {
    return;
  }
  for (std::size_t k = 0; k < entries.size(); ++k) {
    if (!std::isfinite(entries[k])) {
      throw std::invalid_argument(name + "(" + std::to_string(k % A.rows()) + ", " +
                                  std::to_string(k / A.rows()) + ") is " +
                                  (std::isnan(entries[k]) ? "NaN" : "infinite"));
    }
  }
}

} // namespace lsq

namespace lsq {

Matrix::Matrix(std::size_t rows, std::size_t columns) : rows_(rows), columns_(columns) {
  if (rows > max_entries || columns > max_entries / std::max<std::size_t>(rows, 1)) {
    throw std::length_error(shape(rows, columns) + " is over the limit of " +
                            std::to_string(max_entries) + " entries");
  }
  entries_.resize(rows * columns);
}

Matrix::Matrix(std::initializer_list<std::initializer_list<double>> rows)
    : Matrix(rows.size(), rows.size() == 0 ? 0 : rows.begin()->size()) {
  std::size_t i = 0;
  for (const std::span<const double> row : rows) {
    require_same_size(*rows.begin(), row, "make a matrix whose rows are");
    for (std::size_t j = 0; j < columns_; ++j) {
      (*this)(i, j) = row[j];
    }
    ++i;
  }
}

Matrix Matrix::from_columns(const std::vector<Vector>& columns) {
  Matrix A(columns.empty() ? 0 : columns[0].size(), columns.size());
  for (std::size_t j = 0; j < columns.size(); ++j) {
    A.set_column(j, columns[j]);
  }
  return A;
}

Matrix Matrix::identity(std::size_t size) {
  Matrix I(size, size);
  for (std::size_t i = 0; i < size; ++i) {
    I(i, i) = 1;
  }
  return I;
}

Vector Matrix::row(std::size_t i) const {
  Vector values(columns_);
  for (std::size_t j = 0; j < columns_; ++j) {
    values[j] = (*this)(i, j);
  }
  return values;
}

void Matrix::set_column(std::size_t j, std::span<const double> values) {
  if (values.size() != rows_) {
    throw std::invalid_argument(shape(values) + " cannot be a column of " +
                                shape(*this));
  }
  std::ranges::copy(values, column(j).begin());
}

std::size_t Matrix::top(std::size_t j) const {
  if (j >= columns_) {
    throw std::out_of_range(shape(*this) + " has no column " + std::to_string(j));
  }
  return j * rows_;
}

void Matrix::refuse_entry(std::size_t i, std::size_t j) const {
  throw std::out_of_range(shape(*this) + " has no entry (" + std::to_string(i) + ", " +
                          std::to_string(j) + ")");
}

} // namespace lsq
