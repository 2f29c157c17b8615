module;

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

export module lsq.kernels:gram;

import :pack;
import :dispatch;
import :threads;

export namespace lsq::kernels {

/// Equally long columns, which may lie anywhere in memory.
using Columns = std::span<const std::span<const double>>;

} // namespace lsq::kernels

namespace lsq::kernels {

constexpr std::size_t panel_rows = 256;
constexpr std::size_t group = 4; // Columns that lie interleaved in a panel.
constexpr std::size_t step = group * lanes;

// Some rows of each column, less its shift, and then a column of ones.
struct Panel {
  double* entries;
  std::size_t height; // A multiple of `lanes`. Rows past the data are zero.

  // Each next pack of the column lies `step` numbers further on.
  double* column(std::size_t j) const {
    return entries + j / group * group * height + j % group * lanes;
  }
};

template <class Pack>
[[gnu::always_inline]] inline void copy_shifted(const double* from, std::size_t rows,
                                                double shift, double* to) {
  std::size_t i = 0;
  for (; i + lanes <= rows; i += lanes, to += step) {
    (Pack::load(from + i) - Pack::all(shift)).store(to);
  }
  for (std::size_t k = 0; i < rows && k < lanes; ++k) {
    to[k] = i + k < rows ? from[i + k] - shift : 0;
  }
}

template <class Pack, std::size_t Size>
[[gnu::always_inline]] inline void add_tile(const double* left, const double* right,
                                            std::size_t height, double* sums,
                                            std::size_t stride) {
  //| A tile is the products of four columns with four others. Its sixteen running sums
  //| stay in registers, and each pack that is loaded is used four times.
  std::array<std::array<Pack, Size>, Size> tile{};
  for (std::size_t k = 0; k < height * group; k += step) {
#pragma GCC unroll 16
    for (std::size_t t = 0; t < Size * Size; ++t) {
      Pack& sum = tile[t / Size][t % Size];
      sum = Pack::multiply_add(Pack::load(left + k + t % Size * lanes),
                               Pack::load(right + k + t / Size * lanes), sum);
    }
  }

  //| Only at the foot of the panel are the lanes added up and written to memory.
#pragma GCC unroll 16
  for (std::size_t t = 0; t < Size * Size; ++t) {
    sums[t / Size * stride + t % Size] += tile[t / Size][t % Size].sum();
  }
}

// The part of the work that one task does: these rows, for these columns of the result.
struct Share {
  std::size_t first_row, end_row, first_column, end_column;
};

template <class Pack>
[[gnu::always_inline]] inline void add_share(Columns columns, const double* shifts,
                                             Share share, double* space, double* sums,
                                             std::size_t stride) {
  constexpr std::size_t size = Pack::parts == 1 ? 4 : 2; // What fits in the registers.
  constexpr std::size_t block = 64;                      // What fits in the cache.
  const std::size_t q = columns.size();
  for (std::size_t top = share.first_row; top < share.end_row; top += panel_rows) {
    const std::size_t rows = std::min(panel_rows, share.end_row - top);
    const Panel panel{space, (rows + lanes - 1) / lanes * lanes};
    for (std::size_t j = 0; j < std::min(q + 1, share.end_column); ++j) {
      static constexpr std::array<double, panel_rows> zeros{};
      copy_shifted<Pack>(j < q ? columns[j].data() + top : zeros.data(), rows,
                         j < q ? shifts[j] : -1, panel.column(j));
    }
    for (std::size_t start = 0; start < share.end_column; start += block) {
      for (std::size_t j = std::max(start, share.first_column); j < share.end_column;
           j += size) {
        for (std::size_t i = start; i <= j && i < start + block; i += size) {
          add_tile<Pack, size>(panel.column(i), panel.column(j), panel.height,
                               sums + j * stride + i, stride);
        }
      }
    }
  }
}

// Writes the sums of the shifted columns, and their dot products with one another.
void shifted_products(Columns columns, std::span<const double> shifts,
                      std::span<double> totals, std::span<double> products) {
  const std::size_t q = columns.size();
  const std::size_t n = columns[0].size();
  const std::size_t groups = q / group + 1;
  const std::size_t width = groups * group;
  const double work = static_cast<double>(n * q) * (1 + static_cast<double>(q) / 20);
  const Slabs slabs(n, std::max<std::size_t>(8192 / groups + 8 * width, 2048));
  // With few slabs, threads also share out the result, in bands of equal area.
  const std::size_t bands = (threads_for(work) + slabs.count() - 1) / slabs.count();
  const auto edge = [&](std::size_t band) {
    const double part =
        std::sqrt(static_cast<double>(band) / static_cast<double>(bands));
    return static_cast<std::size_t>(part * static_cast<double>(groups)) * group;
  };

  std::vector<double> sums(slabs.count() * width * width);
  in_parallel(slabs.count() * bands, work, [&](std::size_t task) {
    const std::size_t slab = task / bands;
    const Share share{slabs.first(slab), slabs.end(slab), edge(task % bands),
                      edge(task % bands + 1)};
    struct alignas(64) Line {
      std::array<double, lanes> numbers;
    };
    std::vector<Line> space(width * (std::min(panel_rows, n) / lanes + 1));
    vectorised([&]<class Pack>() {
      add_share<Pack>(columns, shifts.data(), share, space[0].numbers.data(),
                      &sums[slab * width * width], width);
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
        totals[i] = sum;
      }
    }
  }
}

// An entry near the middle of the values: the median of three medians of three medians.
double typical_entry(std::span<const double> v, int depth = 3) { // NOLINT(*-recursion)
  const std::size_t third = v.size() / 3;
  if (depth == 0 || third == 0) {
    return v[v.size() / 2];
  }
  const double a = typical_entry(v.first(third), depth - 1);
  const double b = typical_entry(v.subspan(third, third), depth - 1);
  const double c = typical_entry(v.last(third), depth - 1);
  return std::max(std::min(a, b), std::min(std::max(a, b), c));
}

} // namespace lsq::kernels

export namespace lsq::kernels {

/// Writes the means of q columns that are not empty, and the q×q dot products of the
/// columns less their means. A constant column gives exact zeros.
void centred_products(Columns columns, std::span<double> means,
                      std::span<double> products) {
  const std::size_t q = columns.size();
  const auto n = static_cast<double>(columns[0].size());
  std::vector<double> totals(q);
  for (std::size_t j = 0; j < q; ++j) {
    means[j] = typical_entry(columns[j]);
  }
  for (int pass = 0; pass < 2; ++pass) {
    shifted_products(columns, means, totals, products);
    bool close = true;
    for (std::size_t j = 0; j < q; ++j) {
      for (std::size_t i = 0; i < q; ++i) {
        products[j * q + i] -= totals[std::min(i, j)] * (totals[std::max(i, j)] / n);
      }
      means[j] += totals[j] / n;
      close = close && !(totals[j] * (totals[j] / n) > 16 * products[j * q + j]);
    }
    if (close) {
      return;
    }
  }
}

} // namespace lsq::kernels
