module;

#include <cstddef>
#include <memory>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

module lsq.kernels;

namespace lsq::kernels {
namespace {

constexpr std::size_t small_block = 2048;
constexpr std::align_val_t cache_line{lanes * sizeof(double)};

// Only advice: if the system declines, the pages stay ordinary.
void ask_for_large_pages([[maybe_unused]] void* block,
                         [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t large_page = std::size_t{2} << 20U;
  if (std::align(large_page, large_page, block, bytes) != nullptr) {
    madvise(block, bytes - bytes % large_page, MADV_HUGEPAGE);
  }
#endif
}

} // namespace

void* allocate_bytes(std::size_t bytes) {
  if (bytes < small_block) {
    return ::operator new(bytes);
  }
  void* const block = ::operator new(bytes, cache_line);
  ask_for_large_pages(block, bytes);
  return block;
}

void release_bytes(void* block, std::size_t bytes) {
  if (bytes < small_block) {
    ::operator delete(block);
  } else {
    ::operator delete(block, cache_line);
  }
}

} // namespace lsq::kernels
