module;

#include <cstdint>
#include <stdexcept>

export module lsq.rng:xorshift;

import :random;

export namespace lsq {

/// One step of Marsaglia's xorshift64 generator, with the shifts 13, 7 and 17.
std::uint64_t xorshift(std::uint64_t state) {
  //| The generator's whole memory is one 64-bit integer. `<<` and `>>` slide its bits
  //| left and right, and `^=` flips the bits of `state` wherever the slid copy has a
  //| one. These three shifts visit every non-zero value before any repeats. Zero would
  //| stay zero for ever, which is why it is refused as a seed.
  state ^= state << 13U;
  state ^= state >> 7U;
  state ^= state << 17U;
  return state;
}

/// Turns 64 random bits into a number from 0 up to, but not including, 1.
double to_unit_interval(std::uint64_t bits) {
  //| A `double` holds 53 binary digits. Drop the lowest 11 of the 64 bits, and divide
  //| what is left by $2^{53}$, which C++ writes as `0x1p53`.
  //| $$ u = \lfloor \text{bits} / 2^{11} \rfloor \,/\, 2^{53} \label{unit_interval} $$
  return static_cast<double>(bits >> 11U) / 0x1p53;
}

/// The generator of article 1: three shifts a number.
class XorShift64 final : public Random {
public:
  /// Starts the stream that belongs to this seed. Throws if the seed is 0.
  explicit XorShift64(std::uint64_t seed) : state_(seed) {
    if (seed == 0) {
      throw std::invalid_argument(
          "the xorshift seed must not be 0: from there it gives only zeros");
    }
  }

  /// The next 64 random bits.
  std::uint64_t next() override { return state_ = xorshift(state_); }
  /// A number from 0 up to, but not including, 1.
  double uniform() override { return to_unit_interval(next()); }
  using Random::uniform;

private:
  std::uint64_t state_;
};

} // namespace lsq
