module;

#include <cmath>
#include <cstddef>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

export module lsq.regression:dataset;

import lsq.matrix;
import lsq.rng;

export namespace lsq {

/// Samples: row i of X holds the features that go with the target y[i].
struct Dataset {
  Matrix X; ///< One row for each sample, one column for each feature.
  Vector y; ///< One target for each sample.
};

/// Rows to learn from, and other rows to be judged on.
struct Split {
  Dataset train; ///< What the model may see.
  Dataset test;  ///< What is held back.
};

/// Throws unless X has rows, and y has one entry for each.
void require_matching_rows(const Matrix& X, const Vector& y) {
  if (X.rows() != y.size()) {
    throw std::invalid_argument("y needs one entry for each row of X, but X is " +
                                shape(X) + " and y is " + shape(y));
  }
  if (X.rows() == 0) {
    throw std::invalid_argument("the data has no rows");
  }
}

/// As require_matching_rows(), and also names any NaN or infinity.
void require_usable(const Matrix& X, const Vector& y) {
  require_matching_rows(X, y);
  require_finite(X, "X");
  require_finite(y, "y");
}

/// As require_usable(), for methods that square the data. It also refuses a column, or
/// a y, whose length is neither 0 nor between 1e-140 and 1e140.
void require_squarable(const Matrix& X, const Vector& y) {
  require_matching_rows(X, y);
  for (std::size_t j = 0; j <= X.columns(); ++j) {
    const double length = j < X.columns() ? norm(X.column(j)) : norm(y);
    if (length == 0 || (length >= 1e-140 && length <= 1e140)) {
      continue;
    }
    require_usable(X, y);
    throw std::invalid_argument(
        (j < X.columns() ? "column " + std::to_string(j) + " of X" : "y") + " is too " +
        (length < 1 ? "small" : "large") + " to square: change its units");
  }
}

/// The given rows of the data, in the given order.
Dataset take_rows(const Matrix& X, const Vector& y, std::span<const std::size_t> rows) {
  require_matching_rows(X, y);
  Dataset taken{Matrix(rows.size(), X.columns()), Vector(rows.size())};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    taken.y[i] = y[rows[i]];
  }
  for (std::size_t j = 0; j < X.columns(); ++j) {
    const std::span<const double> from = X.column(j);
    const std::span<double> to = taken.X.column(j);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      to[i] = from[rows[i]];
    }
  }
  return taken;
}

/// How many of n rows are left for training when this fraction, rounded to whole rows,
/// is held out. Throws if either side would be empty.
std::size_t training_rows(std::size_t n, double test_fraction) {
  if (std::isnan(test_fraction) || test_fraction < 0 || test_fraction > 1) {
    throw std::invalid_argument("the test fraction must be between 0 and 1");
  }
  const auto held_out =
      static_cast<std::size_t>(std::round(test_fraction * static_cast<double>(n)));
  if (held_out == 0 || held_out == n) {
    throw std::invalid_argument("this test fraction holds out " +
                                std::to_string(held_out) + " of " + std::to_string(n) +
                                " rows, which leaves the " +
                                (held_out == 0 ? "test" : "training") + " set empty");
  }
  return n - held_out;
}

/// Shuffles the rows, and holds out the last `test_fraction` of them.
Split shuffle_and_split(const Matrix& X, const Vector& y, double test_fraction,
                        Random& random) {
  const std::size_t cut = training_rows(X.rows(), test_fraction);
  const std::vector<std::size_t> order = random.permutation(X.rows());
  return {take_rows(X, y, std::span(order).first(cut)),
          take_rows(X, y, std::span(order).subspan(cut))};
}

/// Article 2's practice data, which chapter 2 spells out: one feature between 0 and 10,
/// and y = 2.5 x + 1.2 plus normal noise of deviation `noise`.
Dataset noisy_line(std::size_t n, Random& random, double noise = 1.5) {
  Dataset data{Matrix(n, 1), Vector(n)};
  for (double& x : data.X.column(0)) {
    x = random.uniform(0, 10);
  }
  for (std::size_t i = 0; i < n; ++i) {
    data.y[i] = 2.5 * data.X(i, 0) + 1.2 + random.normal(0, noise);
  }
  return data;
}

} // namespace lsq
