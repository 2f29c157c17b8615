// Telling the header from the titles above it and the data below.
module;

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

module lsq.table:header;

import :cells;
import :numbers;
import :sample;
import :text;

namespace lsq::reading {

// The spelling keys of the names that the caller will ask for.
using Expected = std::set<std::string>;

struct Header {
  std::size_t row = 0;
  std::vector<std::string> headings; // one for each column
  bool expected = false;             // whether it has one of the expected names
  bool whole = true;                 // whether it had a cell for every column
};

std::size_t count_expected(const Row& row, const Expected& expected) {
  return static_cast<std::size_t>(
      std::ranges::count_if(row.record.cells, [&](const std::string& cell) {
        return cell.size() < 1000 && expected.contains(spelling_key(trim(cell)));
      }));
}

// The row's values, if all are whole numbers that only rise or only fall.
std::vector<double> numbering(const Row& row) {
  std::vector<double> numbers;
  for (std::size_t j = 0; j < row.width(); ++j) {
    if (double number = 0; row.holds[j] == Holds::value) {
      if (!read_plain(row.text(j), number) || number != std::floor(number)) {
        return {};
      }
      numbers.push_back(number);
    }
  }
  const bool in_order =
      std::ranges::adjacent_find(numbers, std::greater_equal()) == numbers.end() ||
      std::ranges::adjacent_find(numbers, std::less_equal()) == numbers.end();
  return in_order ? numbers : std::vector<double>{};
}

bool is_years(const Row& row) {
  const std::vector<double> years = numbering(row);
  const auto far_apart = [](double a, double b) { return std::abs(a - b) > 10; };
  return years.size() >= 2 && years[0] >= 1800 && years[0] <= 2100 &&
         std::ranges::adjacent_find(years, far_apart) == years.end();
}

// Whether the first cells below a row are what R calls row names: words, or a count.
// Between commas, one cell too many is more likely to be half of 1,5.
bool has_row_names(const Sample& sample, std::size_t header) {
  if (sample.separator == ',') {
    return header + 1 < sample.rows.size() &&
           sample.rows[header + 1].record.text.starts_with('"') &&
           sample.rows[header].record.text.starts_with('"');
  }
  double last = -1;
  for (std::size_t i = header + 1; i < sample.rows.size(); ++i) {
    const Row& row = sample.rows[i];
    if (row.width() == sample.shape.width && row.holds[0] == Holds::value) {
      const double before = last;
      if (!read_plain(row.text(0), last) || last != std::floor(last) ||
          last <= before) {
        return row.record.text.starts_with('"');
      }
    }
  }
  return true;
}

// The row with one cell over each column, if it can be read so.
std::optional<Row> lined_up(const Sample& sample, std::size_t i,
                            const MissingMarks& marks) {
  const Shape& shape = sample.shape;
  Record record = sample.rows[i].record;
  std::vector<std::string>& cells = record.cells;
  // NumPy writes its header as a comment.
  if (cells[0] == "#" && cells.size() == shape.width + 1) {
    cells.erase(cells.begin());
  } else if (cells[0].starts_with("# ") && !cells[0].starts_with("# of ")) {
    cells[0].erase(0, 2);
  }
  if (cells.size() >= 2 && cells.size() + 1 == shape.width &&
      shape.reach == shape.width && has_row_names(sample, i)) {
    cells.insert(cells.begin(), "");
  }
  Row row(std::move(record), marks);
  if (!shape.fits(row)) {
    return std::nullopt;
  }
  row.record.cells.resize(shape.width);
  row.holds.resize(shape.width, Holds::nothing);
  return row;
}

bool looks_like_data(const Row& row, const Shape& shape) {
  return shape.fits(row) && !row.is_comment() &&
         shape.among_values(row, Holds::word) == 0 &&
         2 * shape.among_values(row, Holds::value) > shape.value_columns();
}

// A header has words, or years, over the columns of values, and no data above it. An
// expected name settles any doubt. Of several such rows, the fullest wins.
std::optional<Header> find_header(const Sample& sample, const Expected& expected,
                                  const MissingMarks& marks) {
  constexpr std::size_t most_data_above = 20; // export details can look like data
  const Shape& shape = sample.shape;
  std::optional<Header> best;
  std::tuple<std::size_t, std::size_t> best_rank;
  std::size_t data_above = 0;
  bool after_gap = false;
  for (std::size_t i = 0; i < sample.rows.size() && data_above < most_data_above; ++i) {
    // A gap parts export details from the table.
    if (sample.rows[i].filled() == 0 && data_above < 5 && shape.value_columns() > 0) {
      data_above = 0;
      after_gap = true;
    }
    const std::optional<Row> row = lined_up(sample, i, marks);
    if (!row || row->filled() == 0) {
      continue;
    }
    const std::size_t labels = shape.among_values(*row, Holds::word);
    const bool on_top = data_above == 0;
    const bool may_name =
        labels > 0 ||
        (on_top && (row->count(Holds::value) == 0 || !numbering(*row).empty()));
    const std::size_t names = may_name ? count_expected(*row, expected) : 0;
    const bool heads_values = 2 * labels > shape.value_columns() ||
                              (row->count(Holds::value) == 0 && labels > 0 &&
                               (row->filled() > 1 || row->holds[0] == Holds::nothing));
    const bool heads_years = is_years(*row) && (i + 1 == sample.rows.size() ||
                                                !is_years(sample.rows[i + 1]));
    const bool heads_texts = shape.value_columns() == 0;
    const std::tuple rank(names, row->filled());
    const bool is_better =
        !best || rank > best_rank || (after_gap && names == 0 && rank == best_rank);
    after_gap = false;
    if (is_better &&
        (names > 0 || (on_top && (heads_values || heads_years || heads_texts)))) {
      best = Header{i, {}, names > 0, sample.rows[i].width() >= shape.reach};
      for (std::size_t j = 0; j < shape.width; ++j) {
        best->headings.push_back(tidy(row->text(j)));
      }
      best_rank = rank;
    }
    data_above += looks_like_data(sample.rows[i], shape) ? 1 : 0;
  }
  return best;
}

// A row of units, or a ruled line, under the header. One word alone may be a typo.
bool is_under_header(const Row& row, const Shape& shape) {
  std::size_t units = 0;
  std::size_t rules = 0;
  bool bracketed = false;
  for (std::size_t j = 0; j < row.width(); ++j) {
    const std::string_view text = row.text(j);
    if (text.size() >= 3 && text.find_first_not_of("-=:+ ") == std::string_view::npos) {
      ++rules;
    } else if (j < shape.width && shape.of_values[j] && row.holds[j] == Holds::word) {
      units += is_digit(text[0]) ? 0 : 1;
      bracketed = bracketed || text[0] == '(' || text[0] == '[';
    }
  }
  const bool only_over_values =
      row.count(Holds::word) == units && shape.value_columns() > 2;
  return (rules > 0 && rules == row.filled()) ||
         (row.count(Holds::value) == 0 &&
          (units >= 2 || (units == 1 && (bracketed || only_over_values))));
}

} // namespace lsq::reading
