// Ridge and lasso see the data only through the loss. So both start by standardising
// the data and compressing it to at most p rows that give the same loss, up to a
// constant. After that, no step depends on n.
module;

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

export module lsq.regression:compress;

import lsq.matrix;
import :dataset;
import :moments;
import :penalty;
import :scaler;

namespace lsq::penalised {

// Column j is standardised as (x − centres[j]) / scales[j]. The target is column p.
struct Units {
  Vector centres;
  Vector scales; // 0 for a column that tells nothing
};

// In standardised units, the loss is ‖Aw − b‖² / 2 plus a constant.
struct Problem {
  Units units;
  Matrix A;
  Vector b;
};

std::span<const double> column_or_target(const Matrix& X, const Vector& y,
                                         std::size_t j) {
  return j < X.columns() ? X.column(j) : std::span<const double>(y);
}

// Scaling a column that is constant up to rounding would turn the rounding into a
// feature. Without an intercept such a column is useful, and is scaled to ±1.
void set_units(Units& units, std::size_t j, double average, double deviation,
               bool intercept) {
  const bool constant = deviation <= 4 * epsilon * std::abs(average);
  const double constant_scale = intercept ? 0 : std::abs(average);
  units.centres[j] = intercept ? average : 0;
  units.scales[j] = constant ? constant_scale : deviation;
}

// False if a square overflowed or vanished, or the data holds a NaN.
bool is_in_range(const Moments& m, const Matrix& X, const Vector& y) {
  for (std::size_t j = 0; j < m.means.size(); ++j) {
    const double size = std::abs(m.means[j]) + std::sqrt(m.products(j, j));
    if (!std::isfinite(size) || size > 1e100 ||
        (size < 1e-100 && largest_magnitude(column_or_target(X, y, j)) > 0)) {
      return false;
    }
  }
  return true;
}

// ZᵀZ / n, where Z holds the standardised features and target.
Matrix standardised_products(const Moments& m, const Units& units) {
  const Vector offsets = m.means - units.centres;
  Matrix G(offsets.size(), offsets.size());
  for (std::size_t j = 0; j < G.columns(); ++j) {
    for (std::size_t i = 0; i < G.rows(); ++i) {
      const double scale = units.scales[i] * units.scales[j];
      const double product = m.products(i, j) / static_cast<double>(m.n);
      G(i, j) = scale > 0 ? (product + offsets[i] * offsets[j]) / scale : 0;
    }
  }
  return G;
}

// The first `rows` rows of [A b].
Problem split_off_target(Units units, const Matrix& Ab, std::size_t rows) {
  Matrix A(rows, Ab.columns() - 1);
  for (std::size_t j = 0; j < A.columns(); ++j) {
    A.set_column(j, Ab.column(j).first(rows));
  }
  Vector b(Ab.column(A.columns()).first(rows));
  return {std::move(units), std::move(A), std::move(b)};
}

// The quick way: a Cholesky factor of the products, taking next the feature of which
// the largest share is still unexplained. Products square the condition number, so it
// gives up unless each feature is either clearly new or a repeat up to rounding.
std::optional<Problem> compress_moments(const Moments& m, bool intercept) {
  const std::size_t p = m.means.size() - 1;
  Units units{Vector(p + 1), Vector(p + 1)};
  for (std::size_t j = 0; j <= p; ++j) {
    const double variance = m.products(j, j) / static_cast<double>(m.n);
    set_units(units, j, m.means[j], std::sqrt(variance), intercept);
  }
  const Matrix G = standardised_products(m, units);
  std::vector<std::size_t> waiting;
  for (std::size_t j = 0; j < p; ++j) {
    if (G(j, j) > 0) {
      waiting.push_back(j);
    }
  }

  Matrix R(p, p + 1);
  Vector unexplained(p, 1);
  std::size_t rows = 0;
  const auto remainder = [&](std::size_t i, std::size_t j) {
    return G(i, j) - dot(R.column(i).first(rows), R.column(j).first(rows));
  };
  for (; !waiting.empty(); ++rows) {
    const std::size_t next = *std::ranges::max_element(
        waiting, {}, [&](std::size_t j) { return unexplained[j]; });
    if (unexplained[next] < 1e-6) {
      break;
    }
    std::erase(waiting, next);
    const double pivot = std::sqrt(remainder(next, next));
    R(rows, next) = pivot;
    R(rows, p) = remainder(p, next) / pivot;
    for (const std::size_t j : waiting) {
      R(rows, j) = remainder(j, next) / pivot;
      unexplained[j] -= R(rows, j) * R(rows, j) / G(j, j);
    }
  }
  for (const std::size_t j : waiting) {
    if (unexplained[j] > 1e-13 ||
        std::abs(remainder(j, p)) > 1e-13 * std::sqrt(G(j, j) * G(p, p))) {
      return std::nullopt;
    }
  }
  return split_off_target(std::move(units), R, rows);
}

// Writes the standardised x, divided by √n, to z. A centred column has only n − 1 free
// entries, so a reflection that clears the first entry of all such columns saves a row.
void standardise(std::span<const double> x, double centre, double scale, bool intercept,
                 std::span<double> z) {
  const double root_n = std::sqrt(static_cast<double>(x.size()));
  Vector scores = (Vector(x) - Vector(x.size(), centre)) / scale / root_n;
  if (intercept) {
    const double drift = mean(scores); // what rounding the centre left behind
    scores -= Vector(x.size(), drift + (scores[0] - drift) / (root_n + 1));
  }
  std::ranges::copy(std::span(scores).last(z.size()), z.begin());
}

// The R of a QR factorisation, from one block of rows at a time to stay in the cache.
Matrix triangular_factor(const Matrix& Z) {
  const std::size_t block = std::max<std::size_t>(512, 4 * Z.columns());
  Matrix R(0, Z.columns());
  for (std::size_t first = 0; first < Z.rows(); first += block) {
    const std::size_t count = std::min(block, Z.rows() - first);
    Matrix stack(R.rows() + count, Z.columns());
    for (std::size_t j = 0; j < Z.columns(); ++j) {
      const auto below = std::ranges::copy(R.column(j), stack.column(j).begin()).out;
      std::ranges::copy(Z.column(j).subspan(first, count), below);
    }
    R = factor_qr(std::move(stack)).R;
  }
  return R;
}

// The careful way, which squares nothing. Wide data is small enough as it is.
Problem compress_rows(const Matrix& X, const Vector& y, bool intercept) {
  require_usable(X, y);
  const std::size_t p = X.columns();
  Units units{Vector(p + 1), Vector(p + 1)};
  Matrix Z(X.rows() - (intercept ? 1 : 0), p + 1);
  for (std::size_t j = 0; j <= p; ++j) {
    const std::span<const double> x = column_or_target(X, y, j);
    set_units(units, j, mean(x), standard_deviation(x), intercept);
    if (!std::isfinite(units.centres[j] + units.scales[j])) {
      throw std::invalid_argument(
          (j < p ? "column " + std::to_string(j) + " of X" : std::string("y")) +
          " holds numbers too large to add up");
    }
    if (units.scales[j] > 0) {
      standardise(x, units.centres[j], units.scales[j], intercept, Z.column(j));
    }
  }
  if (Z.rows() > p) {
    return split_off_target(std::move(units), triangular_factor(Z), p);
  }
  return split_off_target(std::move(units), Z, Z.rows());
}

void require_size(const Matrix& X, const Vector& y) {
  require_matching_rows(X, y);
  if (std::min(X.rows(), X.columns()) > max_penalised_size) {
    throw std::invalid_argument("X is " + shape(X) + ", but ridge and lasso need the " +
                                "rows or the features to number at most " +
                                std::to_string(max_penalised_size));
  }
}

Problem compress(const Matrix& X, const Vector& y, bool intercept) {
  require_size(X, y);
  std::optional<Problem> quick;
  if (X.rows() > X.columns()) {
    if (const Moments m = moments(X, y); is_in_range(m, X, y)) {
      quick = compress_moments(m, intercept);
    }
  }
  return quick ? *std::move(quick) : compress_rows(X, y, intercept);
}

// The fit whose weights, in standardised units, are w.
PenalisedFit to_original_units(const Units& units, double penalty, Vector w) {
  const std::size_t p = w.size();
  for (std::size_t j = 0; j < p; ++j) {
    w[j] = units.scales[j] > 0 ? w[j] * units.scales[p] / units.scales[j] : 0;
    if (!std::isfinite(w[j])) {
      throw std::invalid_argument("the slope of column " + std::to_string(j) +
                                  " of X is too large to hold: change its units");
    }
  }
  return {penalty, Vector(std::span(units.centres).first(p)),
          Vector(std::span(units.scales).first(p)), std::move(w), units.centres[p]};
}

} // namespace lsq::penalised
