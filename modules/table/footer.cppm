// Telling notes and totals under a table from its last rows.
module;

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

module lsq.table:footer;

import :cells;
import :numbers;
import :sample;
import :text;

namespace lsq::reading {

bool names_a_total(std::string_view label) {
  static constexpr auto totals = std::to_array<std::string_view>(
      {"total",  "totals", "grand total", "sum",   "mean",   "average",
       "avg",    "median", "count",       "summe", "gesamt", "mittelwert",
       "totale", "totaal", "moyenne",     "итого", "合计",   "总计",
       "合計",   "總計",   "平均",        "平均值"});
  std::string key = spelling_key(label);
  if (key.ends_with(':')) {
    key.pop_back();
  }
  return std::ranges::find(totals, key) != totals.end();
}

bool reads_as_a_remark(std::string_view text) {
  return std::ranges::count(text, ' ') >= 2 || text.find_first_of("*#(`") == 0 ||
         text.starts_with("©");
}

bool has_caption(std::string_view text) {
  return text.ends_with(':') || text.find(": ") != std::string_view::npos ||
         text.find("：") != std::string_view::npos;
}

// "Average" is no total in a column of ratings, where other rows say it too.
bool is_used_above(const Sample& sample, const Row& row, std::size_t j) {
  return std::ranges::any_of(sample.rows, [&](const Row& other) {
    return j < other.width() && other.text(j) == row.text(j) &&
           other.record.cells != row.record.cells && other.count(Holds::value) > 0;
  });
}

bool belongs_to_footer(const Row& row, bool after_gap, const Sample& sample) {
  const Shape& shape = sample.shape;
  const auto j = static_cast<std::size_t>(
      std::ranges::find_if(row.holds,
                           [](Holds holds) { return holds != Holds::nothing; }) -
      row.holds.begin());
  if (row.holds[j] != Holds::word) {
    return false;
  }
  const std::string_view label = row.text(j);
  const bool out_of_place = !shape.fits(row) || shape.of_values[j];
  if (row.count(Holds::value) > 0) {
    return (names_a_total(label) && !is_used_above(sample, row, j)) ||
           (out_of_place && (has_caption(label) || row.is_comment() ||
                             (after_gap && std::ranges::none_of(label, is_digit))));
  }
  if (!shape.fits(row)) {
    return true;
  }
  const bool alone = row.filled() == 1 && shape.reach > 1 && !is_digit(label[0]);
  return shape.value_columns() > 0 &&
         ((alone && (after_gap || out_of_place)) ||
          ((has_caption(label) || reads_as_a_remark(label)) &&
           (alone || shape.among_values(row, Holds::word) > 0)));
}

// How many of a file's last rows are still data.
std::size_t rows_before_footer(const std::vector<Row>& last, const Sample& sample) {
  std::size_t end = last.size();
  for (; end > 0; --end) {
    const bool after_gap = end > 1 && last[end - 2].filled() == 0;
    if (last[end - 1].filled() > 0 &&
        !belongs_to_footer(last[end - 1], after_gap, sample)) {
      break;
    }
  }
  return end;
}

} // namespace lsq::reading
