module;

#include <atomic>
#include <cstddef>

// GCC does not yet allow the `target` attribute in a module's interface.
#if defined(__x86_64__) && defined(__clang__)
#define CHOOSES_WIDTH
#endif

export module lsq.kernels:dispatch;

import :pack;

namespace lsq::kernels {

std::atomic<std::size_t> width_limit = lanes;

// The width to use when there is no choice, or nothing better.
#if !defined(CHOOSES_WIDTH) && defined(__AVX512VL__)
inline constexpr std::size_t base_width = 8;
#elif !defined(CHOOSES_WIDTH) && defined(__AVX2__) && defined(__FMA__)
inline constexpr std::size_t base_width = 4;
#else
inline constexpr std::size_t base_width = 2;
#endif

#ifdef CHOOSES_WIDTH
// `target` lets these two use instructions that the rest of the program may not, and
// `flatten` compiles the kernel into them.
template <class Kernel>
[[gnu::target("avx512vl,fma"), gnu::flatten]] auto with_avx512(const Kernel& kernel) {
  return kernel.template operator()<Pack<8>>();
}

template <class Kernel>
[[gnu::target("avx2,fma"), gnu::flatten]] auto with_avx2(const Kernel& kernel) {
  return kernel.template operator()<Pack<4>>();
}
#endif

} // namespace lsq::kernels

export namespace lsq::kernels {

/// Keeps the whole process to registers of at most this many numbers, to compare widths.
/// It has no effect where the width is fixed at compile time, as it is under GCC.
void limit_vector_width(std::size_t width) {
  width_limit = width;
}

/// How many numbers the kernels put in a register: 8 with AVX-512, 4 with AVX2, else 2.
std::size_t vector_width() {
#ifdef CHOOSES_WIDTH
  static const std::size_t widest = [] {
    __builtin_cpu_init();
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) {
      return 2U;
    }
    return __builtin_cpu_supports("avx512vl") ? 8U : 4U;
  }();
  const std::size_t limit = width_limit.load(std::memory_order_relaxed);
  for (std::size_t width = widest; width > 2; width /= 2) {
    if (width <= limit) {
      return width;
    }
  }
#endif
  return base_width;
}

/// Runs `[&]<class Pack>() { … }` with the best Pack for this processor. Each function
/// that it calls with packs must be `[[gnu::always_inline]]`, or it will be slow.
template <class Kernel>
auto vectorised(const Kernel& kernel) {
  //| The compiler makes a copy of the kernel for each width, and the program picks one
  //| as it runs. So one executable suits both an old laptop and a new server.
#ifdef CHOOSES_WIDTH
  const std::size_t width = vector_width();
  if (width > 2) {
    return width == 8 ? with_avx512(kernel) : with_avx2(kernel);
  }
#endif
  return kernel.template operator()<Pack<base_width>>();
}

} // namespace lsq::kernels
