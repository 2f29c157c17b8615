module;

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>

export module lsq.kernels:pack;

namespace lsq::kernels {

// A vector register of doubles. Declared inside Pack, GCC would drop the attribute.
template <std::size_t Width>
struct Native {
  using Register [[gnu::vector_size(Width * sizeof(double))]] = double;
};

} // namespace lsq::kernels

/// Tuned inner loops. They trust their caller to have checked the shapes.
export namespace lsq::kernels {

/// How many numbers a Pack holds. It is the same on every processor, so a sum is
/// grouped in the same way, and rounds in the same way, on all of them.
inline constexpr std::size_t lanes = 8;

/// Eight numbers that are worked on together, in registers that hold `Width` each.
/// `Pack{}` is eight zeros.
template <std::size_t Width>
struct Pack {
  /// What one instruction works on.
  using Register = Native<Width>::Register;
  /// How many registers a pack takes.
  static constexpr std::size_t parts = lanes / Width;
  /// Whether the processor has an instruction for a * b + c with one rounding.
#if defined(__FP_FAST_FMA) || defined(__FMA__) || defined(__ARM_FEATURE_FMA)
  static constexpr bool fuses = true;
#else
  static constexpr bool fuses = Width > 2;
#endif

  /// The numbers. `std::array` would drop the attribute of Register.
  Register part[parts]; // NOLINT(modernize-avoid-c-arrays)

  /// The eight numbers that start at `from`.
  [[gnu::always_inline]] static inline Pack load(const double* from) {
    Pack pack;
#pragma GCC unroll 4
    for (std::size_t k = 0; k < parts; ++k) {
      std::memcpy(&pack.part[k], from + k * Width, sizeof(Register));
    }
    return pack;
  }

  /// The first `count` numbers at `from`, or eight if there are more. Zeros fill it up.
  [[gnu::always_inline]] static inline Pack load(const double* from,
                                                 std::size_t count) {
    if (count >= lanes) [[likely]] {
      return load(from);
    }
    std::array<double, lanes> padded{};
    std::copy_n(from, count, padded.begin());
    return load(padded.data());
  }

  /// Eight copies of a number.
  [[gnu::always_inline]] static inline Pack all(double value) {
    Pack pack;
#pragma GCC unroll 4
    for (std::size_t k = 0; k < parts; ++k) {
      pack.part[k] = value - Register{};
    }
    return pack;
  }

  /// Writes the eight numbers, starting at `to`.
  [[gnu::always_inline]] inline void store(double* to) const {
#pragma GCC unroll 4
    for (std::size_t k = 0; k < parts; ++k) {
      const Register value = part[k];
      std::memcpy(to + k * Width, &value, sizeof(Register));
    }
  }

  /// Writes the first `count` numbers, or all eight if there is room for more.
  [[gnu::always_inline]] inline void store(double* to, std::size_t count) const {
    if (count >= lanes) [[likely]] {
      store(to);
      return;
    }
    std::array<double, lanes> all_eight;
    store(all_eight.data());
    std::copy_n(all_eight.begin(), count, to);
  }

  /// The sum, lane by lane.
  [[gnu::always_inline]] inline Pack operator+(const Pack& other) const {
    Pack pack;
#pragma GCC unroll 4
    for (std::size_t k = 0; k < parts; ++k) {
      pack.part[k] = part[k] + other.part[k];
    }
    return pack;
  }

  /// The difference, lane by lane.
  [[gnu::always_inline]] inline Pack operator-(const Pack& other) const {
    Pack pack;
#pragma GCC unroll 4
    for (std::size_t k = 0; k < parts; ++k) {
      pack.part[k] = part[k] - other.part[k];
    }
    return pack;
  }

  /// The product, lane by lane.
  [[gnu::always_inline]] inline Pack operator*(const Pack& other) const {
    Pack pack;
#pragma GCC unroll 4
    for (std::size_t k = 0; k < parts; ++k) {
      pack.part[k] = part[k] * other.part[k];
    }
    return pack;
  }

  /// The smaller, lane by lane. Where either is NaN it keeps its own.
  [[gnu::always_inline]] inline Pack min(const Pack& other) const {
    Pack pack;
#pragma GCC unroll 4
    for (std::size_t k = 0; k < parts; ++k) {
      pack.part[k] = other.part[k] < part[k] ? other.part[k] : part[k];
    }
    return pack;
  }

  /// Every other lane of a and then of b, starting with lane `First`, which is 0 or 1.
  template <std::size_t First>
  [[gnu::always_inline]] static inline Pack alternate(const Pack& a, const Pack& b) {
    Pack pack;
#pragma GCC unroll 4
    for (std::size_t k = 0; k < parts; ++k) {
      const Register x = (2 * k < parts ? a : b).part[2 * k % parts];
      const Register y = (2 * k + 1 < parts ? a : b).part[(2 * k + 1) % parts];
      constexpr std::size_t i = First;
      if constexpr (Width == 2) {
        pack.part[k] = __builtin_shufflevector(x, y, i, i + 2);
      } else if constexpr (Width == 4) {
        pack.part[k] = __builtin_shufflevector(x, y, i, i + 2, i + 4, i + 6);
      } else {
        pack.part[k] = __builtin_shufflevector(x, y, i, i + 2, i + 4, i + 6, i + 8,
                                               i + 10, i + 12, i + 14);
      }
    }
    return pack;
  }

  /// a * b + c with one rounding, as `std::fma` gives it. Slow unless #fuses.
  [[gnu::always_inline]] static inline Pack fma(const Pack& a, const Pack& b,
                                                const Pack& c) {
    Pack pack;
#pragma GCC unroll 4
    for (std::size_t k = 0; k < parts; ++k) {
#ifdef __clang__
      pack.part[k] = __builtin_elementwise_fma(a.part[k], b.part[k], c.part[k]);
#else
      Register result{};
#pragma GCC unroll 8
      for (std::size_t i = 0; i < Width; ++i) {
        result[i] = __builtin_fma(a.part[k][i], b.part[k][i], c.part[k][i]);
      }
      pack.part[k] = result;
#endif
    }
    return pack;
  }

  /// a * b + c in the fastest way: with one rounding if #fuses, and else with two.
  [[gnu::always_inline]] static inline Pack multiply_add(const Pack& a, const Pack& b,
                                                         const Pack& c) {
    if constexpr (fuses) {
      return fma(a, b, c);
    } else {
      return a * b + c;
    }
  }

  /// The sum of the eight numbers, in one fixed order.
  [[gnu::always_inline]] inline double sum() const {
    std::array<double, lanes> x;
    store(x.data());
    return ((x[0] + x[4]) + (x[2] + x[6])) + ((x[1] + x[5]) + (x[3] + x[7]));
  }
};

} // namespace lsq::kernels

namespace lsq::kernels {

// Adds up neighbouring lanes: those of a give four sums, and those of b four more.
template <class Pack>
[[gnu::always_inline]] inline Pack fold(const Pack& a, const Pack& b) {
  return Pack::template alternate<0>(a, b) + Pack::template alternate<1>(a, b);
}

// Lane k of the result is the sum of packs[k], for 4 or 8 packs. Folding them together
// takes under half the instructions of summing each alone.
template <std::size_t Count, class Pack>
[[gnu::always_inline]] inline Pack sum_each(const Pack* packs) {
  const Pack first = fold(fold(packs[0], packs[1]), fold(packs[2], packs[3]));
  if constexpr (Count == 4) {
    return fold(first, first);
  } else {
    return fold(first, fold(fold(packs[4], packs[5]), fold(packs[6], packs[7])));
  }
}

} // namespace lsq::kernels
