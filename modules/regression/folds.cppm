module;

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

export module lsq.regression:folds;

import lsq.kernels;
import lsq.matrix;
import lsq.rng;
import :compress;
import :dataset;
import :moments;
import :penalty;

export namespace lsq {

/// The most folds that cross-validation takes.
constexpr std::size_t max_folds = 1000;

/// The row numbers in one fold, ascending.
using Fold = std::vector<std::size_t>;

/// Deals n shuffled rows into k folds whose sizes differ by at most one. They are the
/// folds of scikit-learn's `KFold(k, shuffle=True, random_state=seed)`.
std::vector<Fold> make_folds(std::size_t n, std::size_t k, std::uint64_t seed) {
  if (k < 2 || k > max_folds) {
    throw std::invalid_argument("cross-validation takes from 2 to " +
                                std::to_string(max_folds) + " folds, not " +
                                std::to_string(k));
  }
  if (n < k) {
    throw std::invalid_argument("cross-validation with " + std::to_string(k) +
                                " folds needs at least as many rows, not " +
                                std::to_string(n));
  }
  const std::vector<std::size_t> order = NumpyRandom(seed).permutation(n);
  std::vector<std::uint16_t> fold_of(n);
  std::vector<Fold> folds(k);
  std::size_t dealt = 0;
  for (std::size_t f = 0; f < k; ++f) {
    const std::size_t size = n / k + (f < n % k ? 1 : 0);
    folds[f].reserve(size);
    for (std::size_t i = 0; i < size; ++i) {
      fold_of[order[dealt++]] = static_cast<std::uint16_t>(f);
    }
  }
  for (std::size_t i = 0; i < n; ++i) {
    folds[fold_of[i]].push_back(i);
  }
  return folds;
}

/// The rows of the fold as the test set, and all others as the training set.
Split split_at_fold(const Matrix& X, const Vector& y, const Fold& fold) {
  Split split{.test = take_rows(X, y, fold)};
  std::vector<bool> is_held(X.rows());
  for (const std::size_t i : fold) {
    is_held[i] = true;
  }
  std::vector<std::size_t> others;
  for (std::size_t i = 0; i < X.rows(); ++i) {
    if (!is_held[i]) {
      others.push_back(i);
    }
  }
  split.train = take_rows(X, y, others);
  return split;
}

} // namespace lsq

namespace lsq::penalised {

// The moments of two sets of rows together. Nothing is subtracted, so nothing cancels.
Moments combine(Moments a, const Moments& b) {
  if (a.n == 0 || b.n == 0) {
    return a.n == 0 ? b : a;
  }
  const double share = static_cast<double>(b.n) / static_cast<double>(a.n + b.n);
  const Vector gap = b.means - a.means;
  for (std::size_t j = 0; j < gap.size(); ++j) {
    const double factor = static_cast<double>(a.n) * share * gap[j];
    kernels::add_multiple(a.products.column(j), 1, b.products.column(j));
    kernels::add_multiple(a.products.column(j), factor, gap);
  }
  a.means += share * gap;
  a.n += b.n;
  return a;
}

// The moments of some rows, with the means measured from `origin`. `part` is room to
// gather them in.
Moments measure_rows(const Matrix& X, const Vector& y,
                     std::span<const std::size_t> rows, const Vector& origin,
                     Dataset& part) {
  const std::size_t p = X.columns();
  if (part.y.size() != rows.size()) {
    part = {Matrix(rows.size(), p), Vector(rows.size())};
  }
  for (std::size_t j = 0; j <= p; ++j) {
    const std::span<const double> from = column_or_target(X, y, j);
    const std::span<double> to = j < p ? part.X.column(j) : std::span(part.y);
    const double zero = origin[j];
    for (std::size_t i = 0; i < rows.size(); ++i) {
      to[i] = from[rows[i]] - zero;
    }
  }
  return moments(part.X, part.y);
}

// The moments of each fold, from one pass over the data in blocks that fit the cache.
// An origin inside the data keeps an offset from costing the gaps between means digits.
std::vector<Moments> measure_folds(const Matrix& X, const Vector& y,
                                   const std::vector<Fold>& folds,
                                   const Vector& origin) {
  const std::size_t block = 1024;
  const kernels::Slabs slabs(folds[0].size(), 4 * block + 16 * X.columns());
  std::vector<std::vector<Moments>> measured(slabs.count());
  const auto work = static_cast<double>(X.entries().size());
  kernels::in_parallel(slabs.count(), work, [&](std::size_t s) {
    measured[s].resize(folds.size());
    Dataset part;
    for (std::size_t first = slabs.first(s); first < slabs.end(s); first += block) {
      for (std::size_t f = 0; f < folds.size() && first < folds[f].size(); ++f) {
        const std::size_t end =
            std::min({first + block, slabs.end(s), folds[f].size()});
        const auto rows = std::span(folds[f]).subspan(first, end - first);
        measured[s][f] =
            combine(std::move(measured[s][f]), measure_rows(X, y, rows, origin, part));
      }
    }
  });
  for (std::size_t s = 1; s < slabs.count(); ++s) {
    for (std::size_t f = 0; f < folds.size(); ++f) {
      measured[0][f] = combine(std::move(measured[0][f]), measured[s][f]);
    }
  }
  return std::move(measured[0]);
}

// The root mean squared error of a fit on the rows that m measures. It is a difference
// of large sums, so it is left out if fewer than about six of its digits survive.
std::optional<double> rmse_from_moments(const PenalisedFit& fit, const Moments& m) {
  const std::size_t p = fit.slopes.size();
  const auto n = static_cast<double>(m.n);
  Vector v(p + 1, -1);
  std::ranges::copy(fit.slopes, v.begin());
  double bias = fit.level - m.means[p];
  double squares = 0;
  double size = 0;
  for (std::size_t j = 0; j <= p; ++j) {
    if (v[j] != 0) {
      bias += j < p ? v[j] * (m.means[j] - fit.centres[j]) : 0;
      squares += v[j] * dot(m.products.column(j), v);
      size += v[j] * m.products(j, j) * v[j];
    }
  }
  squares += n * bias * bias;
  return squares >= 1e-9 * size ? std::optional(std::sqrt(squares / n)) : std::nullopt;
}

} // namespace lsq::penalised
