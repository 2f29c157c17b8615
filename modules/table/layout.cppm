// Finding the separator, the header and the first row of data.
module;

#include <algorithm>
#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

module lsq.table:layout;

import :cells;
import :header;
import :reader;
import :records;
import :sample;
import :separators;
import :source;
import :text;

namespace lsq::reading {

// The longest row. Arrow counts a block's bytes in 31 bits.
constexpr std::size_t max_row_bytes = 16'000'000;

// Enough lines to get past a long preamble, but few if they are long.
std::string_view first_lines(std::string_view text) {
  std::size_t size = 0;
  for (std::size_t line = 1; line <= 400 && (line <= 12 || size < 200'000); ++line) {
    const std::size_t length = line_length(text.substr(size, max_row_bytes + 1));
    if (length > max_row_bytes) {
      throw std::invalid_argument(line_name(line) +
                                  " is longer than the limit of 16 MB");
    }
    size += length;
  }
  return text.substr(0, size);
}

struct Layout {
  Separator separator{};
  Text head; // what the sample points into
  Sample sample;
  std::optional<Header> header;
  // A row that has an expected name but not the table's width, if no header has one.
  std::optional<std::size_t> misfit;
};

std::optional<std::size_t> find_misfit(const Sample& sample, const Expected& expected) {
  for (std::size_t i = 0; i < sample.rows.size(); ++i) {
    const Row& row = sample.rows[i];
    if (row.count(Holds::value) > 0 && row.width() == sample.shape.width) {
      break;
    }
    if (row.width() > 1 && row.width() != sample.shape.width &&
        count_expected(row, expected) > 0) {
      return i;
    }
  }
  return std::nullopt;
}

// Tries each separator, and takes the first under which the file looks most like a table.
Layout find_layout(std::string_view text, const Expected& expected,
                   const MissingMarks& marks) {
  const std::string_view head = first_lines(text);
  std::vector<Layout> layouts;
  std::size_t most_value_rows = 0;
  for (const Separator separator : separators) {
    const bool is_last = separator.character == separators.back().character;
    Layout layout{separator, prepared({head, {}}, head, separator)};
    if (!is_last &&
        layout.head.view.find(separator.character) == std::string_view::npos) {
      continue;
    }
    layout.sample = take_sample(layout.head.view, separator.character, marks);
    layout.header = find_header(layout.sample, expected, marks);
    const bool named = layout.header && layout.header->expected;
    layout.misfit = named ? std::nullopt : find_misfit(layout.sample, expected);
    const bool only_words =
        separator.gap > 0 && layout.sample.value_rows == 0 && !named;
    if (is_last || (layout.sample.shape.width > 1 && !only_words)) {
      most_value_rows = std::max(most_value_rows, layout.sample.value_rows);
      layouts.push_back(std::move(layout));
    }
  }
  const auto rank = [&](const Layout& layout) {
    return std::tuple(layout.header && layout.header->expected,
                      2 * layout.sample.value_rows >= most_value_rows,
                      layout.misfit.has_value(), layout.header.has_value(),
                      layout.sample.even, layout.header && layout.header->whole);
  };
  return std::move(*std::ranges::max_element(layouts, {}, rank));
}

// The place in the sample of the first row of data.
std::size_t first_data_row(const Layout& layout) {
  const std::vector<Row>& rows = layout.sample.rows;
  const Shape& shape = layout.sample.shape;
  if (!layout.header) {
    const auto is_title = [&](const Row& row) {
      return row.is_comment() ||
             (row.count(Holds::value) + row.count(Holds::mark) == 0);
    };
    return static_cast<std::size_t>(std::ranges::find_if_not(rows, is_title) -
                                    rows.begin());
  }
  const std::size_t below = layout.header->row + 1;
  std::size_t first = below;
  while (first < std::min(rows.size(), below + 2) &&
         is_under_header(rows[first], shape)) {
    ++first;
  }
  return first;
}

[[noreturn]] void refuse_width(std::size_t line, std::size_t cells, std::size_t width) {
  throw std::invalid_argument(
      line_name(line) + " has " + counted(cells, "cell") + ", but the table has " +
      counted(width, "column") +
      (cells > width ? ". Put quotes around any cell that holds the separator."
                     : ". Write each missing value as an empty cell or as NA."));
}

void require_header_fits(const Layout& layout) {
  if (!layout.misfit) {
    return;
  }
  const std::vector<Row>& rows = layout.sample.rows;
  const std::size_t width = layout.sample.shape.width;
  for (std::size_t i = *layout.misfit; i < rows.size(); ++i) {
    if (rows[i].width() == width) {
      refuse_width(rows[i].record.line, width, rows[*layout.misfit].width());
    }
  }
}

} // namespace lsq::reading
