// The first rows of a file, cut at one separator: how wide its table is, and which of
// its columns hold values.
module;

#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

module lsq.table:sample;

import :cells;
import :records;
import :text;

namespace lsq::reading {

// A record, with what each of its cells holds.
struct Row {
  Record record;
  std::vector<Holds> holds;

  Row(Record from, const MissingMarks& marks) : record(std::move(from)) {
    for (const std::string& cell : record.cells) {
      holds.push_back(what_is_in(cell, marks));
    }
  }

  std::size_t width() const { return holds.size(); }
  std::string_view text(std::size_t j) const { return trim(record.cells[j]); }
  std::size_t count(Holds kind) const {
    return static_cast<std::size_t>(std::ranges::count(holds, kind));
  }
  std::size_t filled() const { return width() - count(Holds::nothing); }
  bool is_comment() const {
    return text(0).starts_with('#') && holds[0] == Holds::word;
  }

  // Just past the last cell that is not empty.
  std::size_t reach() const {
    std::size_t end = width();
    while (end > 0 && holds[end - 1] == Holds::nothing) {
      --end;
    }
    return end;
  }
};

// The columns of the table, as its first rows show them.
struct Shape {
  std::size_t width = 1;       // that of most rows
  std::size_t reach = 0;       // just past the last column that is not empty
  std::vector<bool> of_values; // which columns hold mostly numbers or dates

  std::size_t value_columns() const {
    return static_cast<std::size_t>(std::ranges::count(of_values, true));
  }

  // How many of a row's cells hold this, in the columns of values.
  std::size_t among_values(const Row& row, Holds kind) const {
    std::size_t count = 0;
    for (std::size_t j = 0; j < std::min(width, row.width()); ++j) {
      count += of_values[j] && row.holds[j] == kind ? 1 : 0;
    }
    return count;
  }

  // A row may lack empty cells at its end, or have more of them.
  bool fits(const Row& row) const {
    return row.width() >= reach && row.reach() <= width;
  }
};

struct Sample {
  char separator = ',';
  std::vector<Row> rows;
  Shape shape;
  std::size_t value_rows = 0; // rows of the table's width that hold a value
  bool even = true;           // whether all rows that hold a value have that width
};

// Rows with values decide the width, since titles and notes seldom hold any.
std::size_t usual_width(const std::vector<Row>& rows) {
  std::map<std::size_t, std::pair<std::size_t, std::size_t>> votes;
  std::size_t best = 1;
  for (const Row& row : rows) {
    if (row.filled() > 0 && !row.is_comment()) {
      votes[row.width()].first += row.count(Holds::value) > 0 ? 1 : 0;
      votes[row.width()].second += 1;
      best = votes[row.width()] > votes[best] ? row.width() : best;
    }
  }
  return best;
}

Sample take_sample(std::string_view text, char separator, const MissingMarks& marks) {
  Sample sample{separator};
  for (Record& record : split_records(text, separator, 1)) {
    sample.rows.emplace_back(std::move(record), marks);
  }
  Shape& shape = sample.shape;
  shape.width = usual_width(sample.rows);
  std::vector<std::size_t> values(shape.width);
  std::vector<std::size_t> words(shape.width);
  for (const Row& row : sample.rows) {
    const bool has_value = row.count(Holds::value) > 0;
    if (row.width() != shape.width) {
      sample.even = sample.even && (!has_value || row.is_comment());
      continue;
    }
    shape.reach = std::max(shape.reach, row.reach());
    sample.value_rows += has_value ? 1 : 0;
    for (std::size_t j = 0; j < shape.width && has_value; ++j) {
      values[j] += row.holds[j] == Holds::value ? 1 : 0;
      words[j] += row.holds[j] == Holds::word ? 1 : 0;
    }
  }
  for (std::size_t j = 0; j < shape.width; ++j) {
    shape.of_values.push_back(values[j] > 0 && values[j] >= words[j]);
  }
  return sample;
}

} // namespace lsq::reading
