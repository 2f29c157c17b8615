module;

#include <array>
#include <cstddef>
#include <span>

export module lsq.kernels:panel;

import :pack;

export namespace lsq::kernels {

/// Equally long columns, which may lie anywhere in memory.
using Columns = std::span<const std::span<const double>>;

} // namespace lsq::kernels

namespace lsq::kernels {

// A few rows of every column, copied to where they stay in the cache. The packs of a
// group of columns take turns, so that a tile reads memory straight through.
struct Panel {
  static constexpr std::size_t most_rows = 256;
  static constexpr std::size_t group = 4;

  double* entries;
  std::size_t rows;

  // The rows, rounded up to whole packs. The extra ones hold zeros.
  [[gnu::always_inline]] inline std::size_t height() const {
    return (rows + lanes - 1) / lanes * lanes;
  }

  // The pack that starts at row i of the column lies i * group numbers further on.
  [[gnu::always_inline]] inline double* column(std::size_t j) const {
    return entries + j / group * group * height() + j % group * lanes;
  }
};

// Fills column j of the panel with the numbers at `from`, less `shift`.
template <class Pack>
[[gnu::always_inline]] inline void fill_column(Panel panel, std::size_t j,
                                               const double* from, double shift) {
  double* const to = panel.column(j);
  std::size_t i = 0;
  for (; i + lanes <= panel.rows; i += lanes) {
    (Pack::load(from + i) - Pack::all(shift)).store(to + i * Panel::group);
  }
  for (std::size_t k = 0; i < panel.rows && k < lanes; ++k) {
    to[i * Panel::group + k] = i + k < panel.rows ? from[i + k] - shift : 0;
  }
}

// Fills `width` columns: the given ones from row `top`, then ones for the rest.
template <class Pack>
[[gnu::always_inline]] inline void fill_panel(Panel panel, std::size_t width,
                                              Columns columns, std::size_t top,
                                              const double* shifts) {
  static constexpr std::array<double, Panel::most_rows> zeros{};
  for (std::size_t j = 0; j < width; ++j) {
    const bool given = j < columns.size();
    fill_column<Pack>(panel, j, given ? &columns[j][top] : zeros.data(),
                      given ? shifts[j] : -1);
  }
}

} // namespace lsq::kernels
