// The rows of data, cut into blocks that can be read apart.
module;

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

module lsq.table:body;

import lsq.kernels;
import :cells;
import :layout;
import :records;
import :source;
import :text;

namespace lsq::reading {

// A block and its cells fit in a core's own cache.
constexpr std::size_t block_bytes = std::size_t{96} * 1024;

struct Block {
  std::string_view text;
  std::size_t first_line = 0;
  std::size_t lines = 0;
};

struct Body {
  std::vector<Block> blocks;
  char separator = ',';
  std::size_t width = 1;
  std::size_t fewest_cells = 1; // columns past these are empty, and rows may omit them
  bool keep_empty_rows = false;
  double work = 0; // for kernels::in_parallel

  // At least as many as the block has.
  std::size_t most_rows(const Block& block) const {
    return std::min(block.lines, block.text.size() / fewest_cells + 1);
  }
};

[[noreturn]] void refuse_open_quote(std::size_t line) {
  throw std::invalid_argument(line_name(line) + " opens a quote that is never closed");
}

// The length of some whole rows at the start of the text, about a block of them.
std::size_t block_length(std::string_view text, char separator) {
  for (std::size_t reach = block_bytes; reach < text.size(); reach *= 2) {
    if (const std::size_t length =
            whole_rows_length(text.substr(0, reach), separator)) {
      return length;
    }
    if (reach > max_row_bytes) {
      return 0;
    }
  }
  return text.size();
}

std::vector<Block> cut_blocks(std::string_view text, char separator,
                              std::size_t first_line) {
  const double work = static_cast<double>(text.size()) / 8;
  std::vector<Block> blocks;
  while (const std::size_t length = block_length(text, separator)) {
    blocks.push_back({text.substr(0, length)});
    text.remove_prefix(length);
  }
  kernels::in_parallel(blocks.size(), work, [&](std::size_t b) {
    const std::string_view rows = blocks[b].text;
    blocks[b].lines =
        count_line_ends(rows) + (rows.ends_with('\n') || rows.ends_with('\r') ? 0 : 1);
  });
  for (Block& block : blocks) {
    block.first_line = first_line;
    first_line += block.lines;
  }
  if (!text.empty()) {
    throw std::invalid_argument(
        line_name(first_line) +
        " opens a quote that is never closed, or is longer than "
        "the limit of 16 MB");
  }
  return blocks;
}

template <typename Cells>
bool all_blank(const Cells& cells) {
  return std::ranges::all_of(cells,
                             [](std::string_view cell) { return trim(cell).empty(); });
}

// Gives each row of the grid its line, past empty lines and line ends inside cells.
void number_lines(const Block& block, Grid& grid) {
  const std::size_t rows = grid.cells.size() / grid.width;
  grid.lines.resize(rows);
  std::string_view rest = block.text;
  std::size_t line = block.first_line;
  const auto next_line = [&] {
    rest.remove_prefix(line_length(rest));
    ++line;
  };
  for (std::size_t i = 0; i < rows; ++i) {
    if (rows == block.lines) {
      grid.lines[i] = line++;
      continue;
    }
    while (rest.starts_with('\n') || rest.starts_with('\r')) {
      next_line();
    }
    grid.lines[i] = line;
    for (std::size_t j = 0; j < grid.width; ++j) {
      for (std::size_t ends = count_line_ends(grid.cell(i, j)); ends > 0; --ends) {
        next_line();
      }
    }
    next_line();
  }
}

// The slow way, for a block with comments, or with rows of other widths.
void split_unevenly(const Body& body, const Block& block, Grid& grid) {
  const auto records = std::make_shared<std::vector<Record>>(
      split_records(block.text, body.separator, block.first_line));
  grid = {.width = body.width, .storage = records};
  std::size_t parsed = 0;
  for (const Record& record : *records) {
    parsed += record.text.size();
    const std::span<const std::string> cells = record.cells;
    const std::size_t kept = std::min(cells.size(), body.width);
    const bool is_empty_line = cells.size() == 1 && body.width > 1 && all_blank(cells);
    if (!is_empty_line && kept >= body.fewest_cells && all_blank(cells.subspan(kept))) {
      grid.cells.insert(grid.cells.end(), cells.begin(), cells.first(kept).end());
      grid.lines.push_back(record.line);
      grid.cells.resize(grid.rows() * grid.width);
    } else if (!all_blank(cells) &&
               !(record.text.starts_with('#') && cells[0] != "#N/A")) {
      refuse_width(record.line, cells.size(), body.width);
    }
  }
  if (parsed < block.text.size()) {
    refuse_open_quote(block.first_line + count_line_ends(block.text.substr(0, parsed)));
  }
}

void remove_empty_rows(Grid& grid) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < grid.rows(); ++i) {
    const auto row = std::span(grid.cells).subspan(i * grid.width, grid.width);
    if (all_blank(row)) {
      continue;
    }
    if (kept < i) {
      std::ranges::copy(row, &grid.cells[kept * grid.width]);
      grid.lines[kept] = grid.lines[i];
    }
    ++kept;
  }
  grid.lines.resize(kept);
}

// Fills the grid with the block's rows. Reusing one grid saves allocations.
void split_block(const Body& body, const Block& block, Grid& grid) {
  grid.width = body.width;
  // In a file of one column, an empty line is a row of empty cells.
  const bool empty_lines_count = body.keep_empty_rows && body.width == 1;
  if (split_evenly(block.text, body.separator, grid) &&
      (!empty_lines_count || grid.cells.size() == block.lines)) {
    number_lines(block, grid);
  } else {
    split_unevenly(body, block, grid);
  }
  if (!body.keep_empty_rows) {
    remove_empty_rows(grid);
  }
}

} // namespace lsq::reading
