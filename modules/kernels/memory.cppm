module;

#include <cstddef>
#include <span>
#include <vector>

export module lsq.kernels:memory;

import :pack;

namespace lsq::kernels {

// All but small blocks start on a cache line, so that no pack straddles two. Large ones
// ask for large pages: the first touch of each ordinary page stops the program.
void* allocate_bytes(std::size_t bytes);
void release_bytes(void* block, std::size_t bytes);

template <class Number>
struct Allocator {
  using value_type = Number;

  Allocator() = default;
  template <class Other>
  explicit Allocator(const Allocator<Other>& /*other*/) {}

  Number* allocate(std::size_t size) {
    return static_cast<Number*>(allocate_bytes(size * sizeof(Number)));
  }
  void deallocate(Number* block, std::size_t size) {
    release_bytes(block, size * sizeof(Number));
  }
  bool operator==(const Allocator& /*other*/) const { return true; }
};

// Room for numbers, not yet set.
class Scratch {
public:
  explicit Scratch(std::size_t size)
      : size_(size), data_(Allocator<double>().allocate(size)) {}
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { Allocator<double>().deallocate(data_, size_); }

  double* data() const { return data_; }

private:
  std::size_t size_;
  double* data_;
};

} // namespace lsq::kernels

export namespace lsq::kernels {

/// A `std::vector` of doubles, placed in memory where the kernels read it fastest.
using Numbers = std::vector<double, Allocator<double>>;

/// Has the processor fetch these numbers into its cache while it works on others.
void prefetch(std::span<const double> soon) {
  for (std::size_t i = 0; i < soon.size(); i += lanes) {
    __builtin_prefetch(&soon[i]);
  }
}

} // namespace lsq::kernels
