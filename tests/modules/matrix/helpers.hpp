// What the tests of lsq.matrix share. Include it last: it imports.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <cstddef>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "eigen.hpp"

import lsq.matrix;
import lsq.rng;
import lsq.testing;

using lsq::Matrix;
using lsq::Vector;
using lsq::testing::error_of;

inline Matrix random_matrix(std::size_t rows, std::size_t columns,
                            lsq::Random& random) {
  Matrix A(rows, columns);
  for (double& entry : A.entries()) {
    entry = random.normal();
  }
  return A;
}

inline Vector random_vector(std::size_t size, lsq::Random& random) {
  return Vector(random_matrix(size, 1, random).entries());
}

inline eigen::View view(const Matrix& A) {
  return {A.entries(), A.rows(), A.columns()};
}

inline eigen::View view(const Vector& v) {
  return {v, v.size(), 1};
}

/// Whether each entry is within `tolerance` times the largest expected one. NaN is not.
inline testing::AssertionResult agree(std::span<const double> actual,
                                      std::span<const double> expected,
                                      double tolerance = 1e-11) {
  if (actual.size() != expected.size()) {
    return testing::AssertionFailure()
           << actual.size() << " entries, not " << expected.size();
  }
  const double allowed = tolerance * lsq::largest_magnitude(expected);
  for (std::size_t i = 0; i < actual.size(); ++i) {
    if (!std::islessequal(std::abs(actual[i] - expected[i]), allowed)) {
      return testing::AssertionFailure() << "entry " << i << " is " << actual[i]
                                         << ", off by " << actual[i] - expected[i];
    }
  }
  return testing::AssertionSuccess();
}

inline testing::AssertionResult agree(const Matrix& actual, const Matrix& expected,
                                      double tolerance = 1e-11) {
  if (actual.rows() != expected.rows() || actual.columns() != expected.columns()) {
    return testing::AssertionFailure() << shape(actual) << ", not " << shape(expected);
  }
  return agree(actual.entries(), expected.entries(), tolerance);
}
