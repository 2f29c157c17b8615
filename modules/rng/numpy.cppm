module;

#include <cstdint>
#include <random>
#include <stdexcept>
#include <string>

export module lsq.rng:numpy;

import :random;

export namespace lsq {

/// The stream that NumPy gives after `np.random.seed(seed)`, which article 2 uses.
/// uniform(), normal() and permutation() match `rand`, `randn` and `permutation`.
class NumpyRandom final : public Random {
public:
  /// Starts the stream that belongs to this seed. Like NumPy, it takes 0 to 2³² − 1.
  explicit NumpyRandom(std::uint64_t seed);

  /// The next 32 random bits of the Mersenne Twister.
  std::uint64_t next() override;
  /// A number from 0 up to, but not including, 1.
  double uniform() override;
  using Random::uniform;

private:
  std::mt19937 twister_;
};

} // namespace lsq

namespace lsq {

NumpyRandom::NumpyRandom(std::uint64_t seed)
    : twister_(static_cast<std::uint32_t>(seed)) {
  if (seed > UINT32_MAX) {
    throw std::invalid_argument("a NumPy seed is at most 4294967295, not " +
                                std::to_string(seed));
  }
}

std::uint64_t NumpyRandom::next() {
  return twister_();
}

double NumpyRandom::uniform() {
  //| The twister gives 32 bits at a time, and a `double` holds 53. NumPy takes the top
  //| 27 bits of one draw and the top 26 of the next.
  const std::uint64_t high = next() >> 5U;
  const std::uint64_t low = next() >> 6U;
  return static_cast<double>((high << 26U) | low) / 0x1p53;
}

} // namespace lsq
