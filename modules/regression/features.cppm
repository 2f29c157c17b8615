module;

#include <cstddef>
#include <stdexcept>
#include <string>

export module lsq.regression:features;

import lsq.matrix;

export namespace lsq {

/// The highest power that a feature can be raised to.
constexpr int max_degree = 30;

/// Throws unless the degree is from 1 to #lsq::max_degree.
void require_degree(int degree) {
  if (degree < 1 || degree > max_degree) {
    throw std::invalid_argument("the degree must be from 1 to " +
                                std::to_string(max_degree) + ", not " +
                                std::to_string(degree));
  }
}

/// X with a column of ones in front, whose coefficient is the intercept.
Matrix with_ones(const Matrix& X) {
  Matrix design(X.rows(), X.columns() + 1);
  design.set_column(0, Vector(X.rows(), 1));
  for (std::size_t j = 0; j < X.columns(); ++j) {
    design.set_column(j + 1, X.column(j));
  }
  return design;
}

/// Each column x replaced by x, x², … up to the degree. Columns are not mixed.
Matrix polynomial_features(const Matrix& X, int degree) {
  require_degree(degree);
  const auto powers = static_cast<std::size_t>(degree);
  Matrix terms(X.rows(), X.columns() * powers);
  for (std::size_t j = 0; j < X.columns(); ++j) {
    for (std::size_t i = 0; i < X.rows(); ++i) {
      double power = 1;
      for (std::size_t k = 0; k < powers; ++k) {
        power *= X(i, j);
        terms(i, j * powers + k) = power;
      }
    }
  }
  return terms;
}

} // namespace lsq
