module;

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <cstddef>
#include <span>

export module lsq.kernels:vectors;

import :pack;
import :dispatch;
import :threads;

namespace lsq::kernels {

template <class Pack>
[[gnu::always_inline]] inline double dot_in_packs(const double* a, const double* b,
                                                  std::size_t n) {
  //| Two packs hold sixteen running sums. None waits for another.
  Pack even{};
  Pack odd{};
  std::size_t i = 0;
  for (; i + 2 * lanes <= n; i += 2 * lanes) {
    even = even + Pack::load(a + i) * Pack::load(b + i);
    odd = odd + Pack::load(a + i + lanes) * Pack::load(b + i + lanes);
  }

  //| The last few terms do not fill the packs, so they are added one at a time.
  double rest = 0;
  for (; i < n; ++i) {
    rest += a[i] * b[i];
  }
  return (even + odd).sum() + rest;
}

template <class Pack>
[[gnu::always_inline]] inline void add_in_packs(double* y, double factor,
                                                const double* x, std::size_t n) {
  std::size_t i = 0;
  for (; i + lanes <= n; i += lanes) {
    (Pack::load(y + i) + Pack::all(factor) * Pack::load(x + i)).store(y + i);
  }
  for (; i < n; ++i) {
    y[i] += factor * x[i];
  }
}

template <class Pack>
[[gnu::always_inline]] inline double squares_in_packs(std::span<const double> v,
                                                      double centre, double factor) {
  Pack sums{};
  std::size_t i = 0;
  for (; i + lanes <= v.size(); i += lanes) {
    const Pack distance = Pack::load(&v[i]) - Pack::all(centre);
    sums = sums + Pack::all(factor) * distance * distance;
  }
  double rest = 0;
  for (; i < v.size(); ++i) {
    rest += factor * (v[i] - centre) * (v[i] - centre);
  }
  return sums.sum() + rest;
}

} // namespace lsq::kernels

export namespace lsq::kernels {

/// The sum of a[i] * b[i], with the same bits on every processor.
double dot(std::span<const double> a, std::span<const double> b) {
  return vectorised(
      [&]<class Pack>() { return dot_in_packs<Pack>(a.data(), b.data(), a.size()); });
}

/// Adds factor * x[i] to each y[i], with the same bits as the plain loop.
void add_multiple(std::span<double> y, double factor, std::span<const double> x) {
  vectorised(
      [&]<class Pack>() { add_in_packs<Pack>(y.data(), factor, x.data(), y.size()); });
}

/// Adds |factor * x[i]| to each y[i].
void add_magnitudes(std::span<double> y, double factor, std::span<const double> x) {
  vectorised([=]<class>() {
    for (std::size_t i = 0; i < y.size(); ++i) {
      y[i] += std::abs(factor * x[i]);
    }
  });
}

/// The sum of (v[i] − centre)², with the same bits on every processor.
double squared_distance(std::span<const double> v, double centre) {
  return vectorised([&]<class Pack>() { return squares_in_packs<Pack>(v, centre, 1); });
}

/// Where some numbers lie.
struct Extent {
  double low;    ///< The least.
  double high;   ///< The greatest.
  double middle; ///< The mean, up to rounding. NaN if any of the numbers is not finite.
};

/// Measures at least one number, with the same bits on every processor.
Extent extent(std::span<const double> v) {
  constexpr double shrink = 0x1p-32; // So that no sum can overflow.
  return vectorised([v]<class Pack>() {
    const Pack origin = Pack::all(v[0] * shrink);
    Pack low = Pack::all(v[0]);
    Pack minus_high = Pack::all(-v[0]);
    Pack distance{};
    const auto take = [&](const double* from) __attribute__((always_inline)) {
      const Pack x = Pack::load(from);
      low = low.min(x);
      minus_high = minus_high.min(x * Pack::all(-1));
      distance = distance + (x * Pack::all(shrink) - origin);
    };
    const std::size_t whole = v.size() - v.size() % lanes;
    for (std::size_t i = 0; i < whole; i += lanes) {
      take(&v[i]);
    }
    std::array<double, lanes> rest;
    rest.fill(v[0]);
    std::ranges::copy(v.subspan(whole), rest.begin());
    take(rest.data());

    const auto least = [&](const Pack& pack) __attribute__((always_inline)) {
      pack.store(rest.data());
      return std::ranges::min(rest);
    };
    const double step = distance.sum() / static_cast<double>(v.size());
    Extent result{least(low), -least(minus_high), std::nan("")};
    if (std::isfinite(step)) {
      result.middle = std::clamp(v[0] + step / shrink, result.low, result.high);
    }
    return result;
  });
}

/// Whether no entry is NaN or infinite.
bool all_finite(std::span<const double> v) {
  // Zero times a finite number is zero, and times any other is NaN.
  const Slabs slabs(v.size(), 100'000);
  std::atomic<bool> finite = true;
  in_parallel(slabs.count(), static_cast<double>(v.size()), [&](std::size_t slab) {
    const auto part = v.first(slabs.end(slab)).subspan(slabs.first(slab));
    if (vectorised([&]<class Pack>() { return squares_in_packs<Pack>(part, 0, 0); }) !=
        0) {
      finite = false;
    }
  });
  return finite;
}

} // namespace lsq::kernels
