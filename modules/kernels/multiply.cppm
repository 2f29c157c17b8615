module;

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

export module lsq.kernels:multiply;

import :pack;
import :dispatch;
import :threads;
import :memory;

export namespace lsq::kernels {

/// A matrix in memory.
struct View {
  const double* entries; ///< Entry (0, 0).
  std::size_t rows;      ///< The number of rows.
  std::size_t columns;   ///< The number of columns.
  std::size_t down;      ///< The step to the next row.
  std::size_t across;    ///< The step to the next column.

  /// Whether both show the same memory in the same way.
  bool operator==(const View& other) const = default;
};

/// The same entries, with rows for columns.
View transposed(View A) {
  return {A.entries, A.columns, A.rows, A.across, A.down};
}

} // namespace lsq::kernels

namespace lsq::kernels {

// A task makes one block of AB. It takes `depth` terms of each sum at a time, so that its
// copy of A fits the second cache and its copy of a few columns of B fits the first.
constexpr std::size_t block_rows = 192;
constexpr std::size_t block_columns = 384;
constexpr std::size_t depth = 256;
constexpr std::size_t tile_columns = 6;

// The part of A from (i, j) on, of at most the given shape.
View part_of(View A, std::size_t i, std::size_t j, std::size_t rows,
             std::size_t columns) {
  return {A.entries + i * A.down + j * A.across, std::min(rows, A.rows - i),
          std::min(columns, A.columns - j), A.down, A.across};
}

// Copies A, column after column, with zeros to make up `Rows` rows.
template <std::size_t Rows>
[[gnu::always_inline]] inline void copy_padded(View A, double* to) {
  for (std::size_t k = 0; k < A.columns; ++k, to += Rows) {
    const double* from = A.entries + k * A.across;
    if (A.rows == Rows && A.down == 1) {
      __builtin_memcpy(to, from, Rows * sizeof(double));
    } else {
#pragma GCC unroll 6
      for (std::size_t i = 0; i < Rows; ++i) {
        to[i] = i < A.rows ? from[i * A.down] : 0;
      }
    }
  }
}

// Adds the product of two padded copies to the given rows and columns of C.
template <class Pack, std::size_t Count>
[[gnu::always_inline]] inline void
add_outer_products(const double* a, const double* b, std::size_t terms, double* C,
                   std::size_t stride, std::size_t rows, std::size_t columns) {
  std::array<Pack, Count * tile_columns> tile{};
  for (std::size_t k = 0; k < terms; ++k, a += Count * lanes, b += tile_columns) {
#pragma GCC unroll 24
    for (std::size_t t = 0; t < tile.size(); ++t) {
      tile[t] = Pack::multiply_add(Pack::load(a + t % Count * lanes),
                                   Pack::all(b[t / Count]), tile[t]);
    }
  }
  if (rows == Count * lanes && columns == tile_columns) {
#pragma GCC unroll 24
    for (std::size_t t = 0; t < tile.size(); ++t) {
      double* const place = C + t / Count * stride + t % Count * lanes;
      (Pack::load(place) + tile[t]).store(place);
    }
    return;
  }
  std::array<double, tile.size() * lanes> values;
#pragma GCC unroll 24
  for (std::size_t t = 0; t < tile.size(); ++t) {
    tile[t].store(&values[t * lanes]);
  }
  for (std::size_t j = 0; j < columns; ++j) {
    for (std::size_t i = 0; i < rows; ++i) {
      C[j * stride + i] += values[j * Count * lanes + i];
    }
  }
}

// Adds AB to C, for one block's rows of A and columns of B.
template <class Pack>
[[gnu::always_inline]] inline void add_block(View A, View B, double* C,
                                             std::size_t stride, double* room) {
  constexpr std::size_t count = Pack::parts == 1 ? 4 : 1; // What fits in the registers.
  constexpr std::size_t height = count * lanes;
  std::array<double, tile_columns * depth> b;
  for (std::size_t k = 0; k < A.columns; k += depth) {
    const std::size_t terms = std::min(depth, A.columns - k);
    for (std::size_t i = 0; i < A.rows; i += height) {
      copy_padded<height>(part_of(A, i, k, height, terms), room + i * terms);
    }
    for (std::size_t j = 0; j < B.columns; j += tile_columns) {
      const View columns = part_of(B, k, j, terms, tile_columns);
      copy_padded<tile_columns>(transposed(columns), b.data());
      for (std::size_t i = 0; i < A.rows; i += height) {
        add_outer_products<Pack, count>(room + i * terms, b.data(), terms,
                                        C + j * stride + i, stride,
                                        std::min(height, A.rows - i), columns.columns);
      }
    }
  }
}

} // namespace lsq::kernels

export namespace lsq::kernels {

/// Writes AB to C, which is stored column after column and starts as zeros.
void multiply(View A, View B, std::span<double> C) {
  const bool symmetric = transposed(A) == B;
  const std::size_t high = (A.rows + block_rows - 1) / block_rows;
  const std::size_t wide = (B.columns + block_columns - 1) / block_columns;
  const double work =
      static_cast<double>(C.size()) * (1 + static_cast<double>(A.columns) / 10);
  in_parallel(high * wide, work, [&](std::size_t task) {
    const std::size_t i = task % high * block_rows;
    const std::size_t end = std::min((task / high + 1) * block_columns, B.columns);
    const std::size_t j = std::max(task / high * block_columns, symmetric ? i : 0);
    if (j < end) {
      const Scratch room(block_rows * std::min(depth, A.columns));
      vectorised([&]<class Pack>() {
        add_block<Pack>(part_of(A, i, 0, block_rows, A.columns),
                        part_of(B, 0, j, B.rows, end - j), &C[j * A.rows + i], A.rows,
                        room.data());
      });
    }
  });
  // Blocks wholly below the diagonal of a symmetric product were left out.
  for (std::size_t j = 0; symmetric && j < A.rows; j += lanes) {
    for (std::size_t i = (j / block_rows + 1) * block_rows; i < A.rows; ++i) {
      for (std::size_t k = j; k < j + lanes; ++k) {
        C[k * A.rows + i] = C[i * A.rows + k];
      }
    }
  }
}

} // namespace lsq::kernels
