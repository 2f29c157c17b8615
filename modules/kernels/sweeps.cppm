module;

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <vector>

export module lsq.kernels:sweeps;

import :pack;
import :dispatch;
import :threads;

export namespace lsq::kernels {

/// Predictions of the form level + Σ weights[j] · (x[j] − centres[j]).
struct Linear {
  std::span<const double> weights; ///< One for each column.
  std::span<const double> centres; ///< One for each column, or none for zeros.
  double level = 0;                ///< The prediction at the centres.
};

} // namespace lsq::kernels

namespace lsq::kernels {

// As many rows of a matrix as `Count` packs hold. Only a strip of one may be short.
template <class Pack, std::size_t Count>
struct Strip {
  using Packs = std::array<Pack, Count>;

  std::size_t top, rows;

  [[gnu::always_inline]] inline Pack load(const double* column, std::size_t k) const {
    return Pack::load(column + top + k * lanes, Count > 1 ? lanes : rows);
  }

  // Sends for a pack of the strip after next, if the column has one.
  [[gnu::always_inline]] inline void prefetch(const double* column, std::size_t n,
                                              std::size_t k) const {
    const std::size_t ahead = top + 3 * rows <= n ? 2 * rows : 0;
    __builtin_prefetch(column + top + ahead + k * lanes);
  }

  // X has n rows, and is stored column after column.
  template <bool Prefetch>
  [[gnu::always_inline]] inline Packs predict(const double* X, std::size_t n,
                                              Linear model) const {
    Packs sums{};
    for (std::size_t j = 0; j < model.weights.size(); ++j) {
      const Pack weight = Pack::all(model.weights[j]);
      const Pack centre = Pack::all(model.centres.empty() ? 0 : model.centres[j]);
#pragma GCC unroll 8
      for (std::size_t k = 0; k < Count; ++k) {
        if constexpr (Prefetch) {
          prefetch(X + j * n, n, k);
        }
        sums[k] = sums[k] + weight * (load(X + j * n, k) - centre);
      }
    }
    return sums;
  }
};

template <class Pack, std::size_t Count>
[[gnu::always_inline]] inline void write_predictions(Strip<Pack, Count> strip,
                                                     const double* X, Linear model,
                                                     std::span<double> out) {
  const auto sums = strip.template predict<true>(X, out.size(), model);
#pragma GCC unroll 8
  for (std::size_t k = 0; k < Count; ++k) {
    (sums[k] + Pack::all(model.level))
        .store(&out[strip.top + k * lanes], Count > 1 ? lanes : strip.rows);
  }
}

// `sums` holds a pack of running sums for each column, and then one for the squares.
template <class Pack, std::size_t Count>
[[gnu::always_inline]] inline void
add_errors(Strip<Pack, Count> strip, const double* X, std::span<const double> y,
           std::span<const double> theta, double* sums) {
  //| The errors of a strip of up to 64 rows are made in registers, and never stored.
  auto error = strip.template predict<false>(X, y.size(), {theta});
  Pack squares = Pack::load(sums + theta.size() * lanes);
#pragma GCC unroll 8
  for (std::size_t k = 0; k < Count; ++k) {
    error[k] = error[k] - strip.load(y.data(), k);
    squares = squares + error[k] * error[k];
  }
  squares.store(sums + theta.size() * lanes);

  //| The gradient needs the same rows of $X$ again, and finds them still in the cache.
  for (std::size_t j = 0; j < theta.size(); ++j) {
    const double* column = X + j * y.size();
    Pack sum = Pack::load(sums + j * lanes);
#pragma GCC unroll 8
    for (std::size_t k = 0; k < Count; ++k) {
      strip.prefetch(column, y.size(), k);
      sum = sum + error[k] * strip.load(column, k);
    }
    sum.store(sums + j * lanes);
  }
}

// Calls `visit` on strips that cover a slab, each as tall as the registers allow.
template <class Visit>
void for_each_strip(std::size_t top, std::size_t end, const Visit& visit) {
  vectorised([top, end, &visit]<class Pack>() {
    constexpr std::size_t count = 8 / Pack::parts;
    std::size_t row = top;
    for (; row + count * lanes <= end; row += count * lanes) {
      visit(Strip<Pack, count>{row, count * lanes});
    }
    for (; row < end; row += lanes) {
      visit(Strip<Pack, 1>{row, std::min(lanes, end - row)});
    }
  });
}

Slabs slabs_to_sweep(std::size_t rows, std::size_t columns) {
  return {rows, std::max<std::size_t>(100'000 / (columns + 1), 128)};
}

} // namespace lsq::kernels

export namespace lsq::kernels {

/// Writes the model's prediction for each row of X, which is stored column after column.
/// The bits are those of the plain sum over j, with the level added last.
void predict(std::span<const double> X, Linear model, std::span<double> out) {
  const Slabs slabs = slabs_to_sweep(out.size(), model.weights.size());
  in_parallel(slabs.count(), static_cast<double>(X.size()), [&](std::size_t slab) {
    for_each_strip(slabs.first(slab), slabs.end(slab),
                   [&](auto strip) __attribute__((always_inline)) {
                     write_predictions(strip, X.data(), model, out);
                   });
  });
}

/// Adds to each y[i] the polynomial in u = (x[i] − centre) · scale that has no constant
/// term and these weights for u, u² and so on. The bits are the same on every processor.
void add_polynomial(std::span<double> y, std::span<const double> weights,
                    std::span<const double> x, double centre, double scale) {
  vectorised([=]<class Pack>() {
    for (std::size_t i = 0; i < y.size(); i += lanes) {
      const std::size_t left = y.size() - i;
      const Pack u =
          Pack::load(&x[i], left) * Pack::all(scale) - Pack::all(centre * scale);
      Pack value{};
      for (std::size_t k = weights.size(); k-- > 0;) {
        value = (value + Pack::all(weights[k])) * u;
      }
      (Pack::load(&y[i], left) + value).store(&y[i], left);
    }
  });
}

/// With e = Xθ − y, writes Xᵀe and returns e·e, in one pass over X. The bits are the
/// same on every processor.
double squared_error(std::span<const double> X, std::span<const double> y,
                     std::span<const double> theta, std::span<double> Xt_e) {
  const std::size_t p = theta.size();
  const Slabs slabs = slabs_to_sweep(y.size(), p);
  std::vector<double> totals(slabs.count() * (p + 1));
  in_parallel(slabs.count(), static_cast<double>(X.size()), [&](std::size_t slab) {
    std::vector<double> sums((p + 1) * lanes);
    for_each_strip(slabs.first(slab), slabs.end(slab),
                   [&](auto strip) __attribute__((always_inline)) {
                     add_errors(strip, X.data(), y, theta, sums.data());
                   });
    for (std::size_t j = 0; j <= p; ++j) {
      totals[slab * (p + 1) + j] = Pack<2>::load(&sums[j * lanes]).sum();
    }
  });
  for (std::size_t k = p + 1; k < totals.size(); ++k) {
    totals[k % (p + 1)] += totals[k];
  }
  std::copy_n(totals.begin(), p, Xt_e.begin());
  return totals[p];
}

} // namespace lsq::kernels
