module;

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>

export module lsq.kernels:gram;

import :pack;
import :dispatch;
import :memory;
import :threads;
import :vectors;
import :panel;

namespace lsq::kernels {

// One task's part of the work: these rows, for these columns of the result.
struct Share {
  std::size_t first_row, end_row, first_column, end_column;
  double* sums;       // The result, column after column.
  std::size_t stride; // The distance between its columns.
};

// Two runs of memory that will be needed soon.
using Upcoming = std::array<const double*, 2>;

// Adds the lanes of each pack of a tile to its entry, from `corner` on.
template <std::size_t Size, class Pack>
[[gnu::always_inline]] inline void add_totals(const std::array<Pack, Size * Size>& tile,
                                              double* corner, std::size_t stride) {
  constexpr std::size_t count = std::min(lanes, Size * Size);
#pragma GCC unroll 2
  for (std::size_t first = 0; first < tile.size(); first += count) {
    std::array<double, lanes> totals;
    sum_each<count>(&tile[first]).store(totals.data());
#pragma GCC unroll 8
    for (std::size_t t = 0; t < count; ++t) {
      corner[(first + t) / Size * stride + t % Size] += totals[t];
    }
  }
}

template <class Pack, std::size_t Size, bool OnDiagonal>
[[gnu::always_inline]] inline void add_tile(Panel panel, std::size_t i, std::size_t j,
                                            Share share, Upcoming upcoming) {
  //| A tile holds the products of `Size` columns from $i$ on with as many from $j$ on.
  //| With AVX-512 that is 4 by 4: sixteen packs of running sums, all in registers.
  std::array<Pack, Size * Size> tile{};
  const double* left = panel.column(i);
  const double* right = OnDiagonal ? left : panel.column(j);

  //| Each turn loads eight packs and does sixteen multiply-adds, where separate dot
  //| products would load thirty-two. A tile on the diagonal skips its mirror half.
  //| Meanwhile a *prefetch* asks for the next panel, so that it arrives before its turn.
  for (std::size_t row = 0; row < panel.rows; row += lanes) {
    __builtin_prefetch(upcoming[0] + row);
    __builtin_prefetch(upcoming[1] + row);
#pragma GCC unroll 16
    for (std::size_t t = 0; t < tile.size(); ++t) {
      const Pack a = Pack::load(left + row * Panel::group + t % Size * lanes);
      const Pack b = Pack::load(right + row * Panel::group + t / Size * lanes);
      if (!OnDiagonal || t % Size <= t / Size) {
        tile[t] = Pack::multiply_add(a, b, tile[t]);
      }
    }
  }

  //| Only at the foot of the panel are the lanes added up and written to memory.
  add_totals<Size>(tile, share.sums + j * share.stride + i, share.stride);
}

template <class Pack>
[[gnu::always_inline]] inline void add_share(Columns columns, const double* shifts,
                                             Share share, double* room) {
  constexpr std::size_t size = Pack::parts == 1 ? 4 : 2; // What fits in the registers.
  constexpr std::size_t block = 64; // Columns that fit in the cache, in a wide panel.
  const std::size_t width = share.end_column;
  // Main memory is quickest when every column is read a little at a time.
  const bool is_cached = columns.size() * columns[0].size() < 500'000;
  const std::size_t height = is_cached ? Panel::most_rows : Panel::most_rows / 4;
  for (std::size_t top = share.first_row; top < share.end_row; top += height) {
    const Panel panel{room, std::min(height, share.end_row - top)};
    fill_panel<Pack>(panel, width, columns, top, shifts);

    const std::size_t next = top + panel.rows;
    std::size_t to_fetch = next + panel.rows <= share.end_row ? columns.size() : 0;
    const auto fetch = [&] { return to_fetch > 0 ? &columns[--to_fetch][next] : room; };
    for (std::size_t start = 0; start < width; start += block) {
      for (std::size_t j = std::max(start, share.first_column); j < width; j += size) {
        for (std::size_t i = start; i < j && i < start + block; i += size) {
          add_tile<Pack, size, false>(panel, i, j, share, {fetch(), fetch()});
        }
        if (j < start + block) {
          add_tile<Pack, size, true>(panel, j, j, share, {fetch(), fetch()});
        }
      }
    }
  }
}

// Column `band` of `bands` equal areas of a triangle starts here, in whole groups.
std::size_t band_edge(std::size_t band, std::size_t bands, std::size_t width) {
  const double part = std::sqrt(static_cast<double>(band) / static_cast<double>(bands));
  const auto edge = static_cast<std::size_t>(part * static_cast<double>(width));
  return edge - edge % Panel::group;
}

} // namespace lsq::kernels

export namespace lsq::kernels {

/// Takes its shift from each of q columns, and writes their q sums and their q×q dot
/// products. It reads the data once, and needs at least one column.
void shifted_products(Columns columns, std::span<const double> shifts,
                      std::span<double> totals, std::span<double> products) {
  const std::size_t q = columns.size();
  const std::size_t n = columns[0].size();
  const std::size_t width = (q / Panel::group + 1) * Panel::group;
  const double work = static_cast<double>(n * q) * (1 + static_cast<double>(q) / 20);

  // Each slab has a result of its own. With few slabs, threads share that out in bands.
  const Slabs slabs(n, std::max<std::size_t>(4096, 8 * width));
  const std::size_t bands = (threads_for(work) + slabs.count() - 1) / slabs.count();
  Numbers sums(slabs.count() * width * width);
  in_parallel(slabs.count() * bands, work, [&](std::size_t task) {
    const std::size_t slab = task / bands;
    const Share share{slabs.first(slab),
                      slabs.end(slab),
                      band_edge(task % bands, bands, width),
                      band_edge(task % bands + 1, bands, width),
                      &sums[slab * width * width],
                      width};
    const Scratch room(width * std::min(Panel::most_rows, n + lanes));
    vectorised([&]<class Pack>() {
      add_share<Pack>(columns, shifts.data(), share, room.data());
    });
  });

  // Adding the slabs in pairs, and then pairs of pairs, rounds least.
  for (std::size_t half = sums.size() / 2; half >= width * width; half /= 2) {
    add_multiple(std::span(sums).first(half), 1, std::span(sums).subspan(half));
  }
  for (std::size_t j = 0; j < q; ++j) {
    totals[j] = sums[q * width + j]; // Column q of each panel holds ones.
    for (std::size_t i = 0; i <= j; ++i) {
      products[j * q + i] = products[i * q + j] = sums[j * width + i];
    }
  }
}

} // namespace lsq::kernels
