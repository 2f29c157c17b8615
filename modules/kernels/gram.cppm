module;

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

export module lsq.kernels:gram;

import :pack;
import :dispatch;
import :threads;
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

template <class Pack, std::size_t Size>
[[gnu::always_inline]] inline void add_tile(Panel panel, std::size_t i, std::size_t j,
                                            Share share, Upcoming upcoming) {
  //| A tile holds the products of `Size` columns from $i$ on with as many from $j$ on.
  //| With AVX-512 that is 4 by 4: sixteen packs of running sums, all in registers.
  std::array<Pack, Size * Size> tile{};
  const double* left = panel.column(i);
  const double* right = panel.column(j);

  //| Each turn loads eight packs and does sixteen multiply-adds, where separate dot
  //| products would load thirty-two. Meanwhile a prefetch has the next panel sent for.
  for (std::size_t row = 0; row < panel.rows; row += lanes) {
    __builtin_prefetch(upcoming[0] + row, 0, 2);
    __builtin_prefetch(upcoming[1] + row, 0, 2);
#pragma GCC unroll 16
    for (std::size_t t = 0; t < tile.size(); ++t) {
      const Pack a = Pack::load(left + row * Panel::group + t % Size * lanes);
      const Pack b = Pack::load(right + row * Panel::group + t / Size * lanes);
      tile[t] = Pack::multiply_add(a, b, tile[t]);
    }
  }

  //| Only at the foot of the panel are the lanes added up and written to memory.
#pragma GCC unroll 16
  for (std::size_t t = 0; t < tile.size(); ++t) {
    share.sums[(j + t / Size) * share.stride + i + t % Size] += tile[t].sum();
  }
}

template <class Pack>
[[gnu::always_inline]] inline void add_share(Columns columns, const double* shifts,
                                             Share share, double* room) {
  constexpr std::size_t size = Pack::parts == 1 ? 4 : 2; // What fits in the registers.
  constexpr std::size_t block = 64; // Columns that fit in the cache, in a wide panel.
  const std::size_t width = share.end_column;
  for (std::size_t top = share.first_row; top < share.end_row;
       top += Panel::most_rows) {
    const Panel panel{room, std::min(Panel::most_rows, share.end_row - top)};
    fill_panel<Pack>(panel, width, columns, top, shifts);

    const std::size_t next = top + panel.rows;
    std::size_t to_fetch = next + panel.rows <= share.end_row ? columns.size() : 0;
    const auto fetch = [&] { return to_fetch > 0 ? &columns[--to_fetch][next] : room; };
    for (std::size_t start = 0; start < width; start += block) {
      for (std::size_t j = std::max(start, share.first_column); j < width; j += size) {
        for (std::size_t i = start; i <= j && i < start + block; i += size) {
          add_tile<Pack, size>(panel, i, j, share, {fetch(), fetch()});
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
  std::vector<double> sums(slabs.count() * width * width);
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

  for (std::size_t j = 0; j <= q; ++j) {
    for (std::size_t i = 0; i <= j && i < q; ++i) {
      double sum = 0;
      for (std::size_t slab = 0; slab < slabs.count(); ++slab) {
        sum += sums[(slab * width + j) * width + i];
      }
      if (j < q) {
        products[j * q + i] = products[i * q + j] = sum;
      } else {
        totals[i] = sum; // Column q of each panel holds ones.
      }
    }
  }
}

} // namespace lsq::kernels
