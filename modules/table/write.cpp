// Writing a table again as CSV, with more columns.
module;

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

module lsq.table;

import lsq.kernels;
import :body;
import :cells;
import :contents;
import :records;

namespace lsq {

using namespace reading;

namespace {

// A spreadsheet runs a cell that starts with one of these, unless it is just a number.
bool would_run(std::string_view cell) {
  const std::string_view text = trim(cell);
  if (text.empty() ||
      (text[0] != '=' && text[0] != '+' && text[0] != '-' && text[0] != '@')) {
    return false;
  }
  return text[0] == '=' || text[0] == '@' ||
         (text.find_first_not_of('-') != std::string_view::npos && !is_value(text));
}

// Digits, points and a leading minus are nearly all that a large file holds.
bool is_bare_number(std::string_view cell) {
  static constexpr auto is_other = [] {
    std::array<unsigned char, 256> table{};
    table.fill(1);
    for (const char c : std::string_view("0123456789.")) {
      table[static_cast<unsigned char>(c)] = 0;
    }
    return table;
  }();
  cell.remove_prefix(cell.starts_with('-') ? 1 : 0);
  unsigned others = 0;
  for (const char c : cell) {
    others |= is_other[static_cast<unsigned char>(c)];
  }
  return others == 0;
}

void append_cell(std::string& csv, std::string_view cell) {
  if (is_bare_number(cell)) {
    csv += cell;
    return;
  }
  // Semicolons and tabs are separators to some spreadsheets.
  const bool needs_quotes = cell.find_first_of(",\"\r\n;\t") != std::string_view::npos;
  csv += needs_quotes ? "\"" : "";
  csv += would_run(cell) ? "'" : "";
  for (const char c : cell) {
    csv.append(c == '"' ? 2 : 1, c);
  }
  csv += needs_quotes ? "\"" : "";
}

// With the fewest digits that read back as the same bits.
void append_number(std::string& csv, double value) {
  if (!std::isnan(value)) {
    std::array<char, 32> digits{};
    csv.append(digits.data(),
               std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
  }
}

void write_rows(std::string& csv, const Grid& grid,
                const std::vector<AddedColumn>& added, std::size_t first_row) {
  csv.clear();
  for (std::size_t i = 0; i < grid.rows(); ++i) {
    for (std::size_t j = 0; j < grid.width; ++j) {
      append_cell(csv, grid.cell(i, j));
      csv += ',';
    }
    for (const AddedColumn& column : added) {
      if (first_row + i >= column.values.size()) {
        throw std::invalid_argument("the added column " + in_quotes(column.name) +
                                    " is too short");
      }
      append_number(csv, column.values[first_row + i]);
      csv += ',';
    }
    csv.back() = '\n';
  }
}

} // namespace

void Table::write_csv(const std::vector<AddedColumn>& added,
                      const std::function<void(std::string_view)>& write) const {
  std::string header;
  for (std::size_t j = 0; j < names().size(); ++j) {
    append_cell(header, contents_->has_header ? heading(j) : names()[j]);
    header += ',';
  }
  for (const AddedColumn& column : added) {
    append_cell(header, column.name);
    header += ',';
  }
  header.back() = '\n';
  write(header);

  // A batch of blocks at a time, so that the output is never in memory whole.
  constexpr std::size_t batch = 32;
  const Body& body = contents_->body;
  std::vector<Grid> grids(batch);
  std::vector<std::string> pieces(batch);
  std::vector<std::size_t> first_rows(batch);
  std::size_t rows = 0;
  for (std::size_t top = 0; top < body.blocks.size(); top += batch) {
    const std::size_t count = std::min(batch, body.blocks.size() - top);
    kernels::in_parallel(count, body.work, [&](std::size_t b) {
      split_block(body, body.blocks[top + b], grids[b]);
    });
    for (std::size_t b = 0; b < count; ++b) {
      first_rows[b] = rows;
      rows += grids[b].rows();
    }
    kernels::in_parallel(count, body.work, [&](std::size_t b) {
      write_rows(pieces[b], grids[b], added, first_rows[b]);
    });
    std::ranges::for_each(std::span(pieces).first(count), write);
  }
}

} // namespace lsq
