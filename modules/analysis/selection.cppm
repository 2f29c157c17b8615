// Choosing the columns and the rows of a fit.
module;

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <numeric>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

module lsq.analysis:selection;

import lsq.table;
import :design;
import :predictor;
import :request;

namespace lsq::analysing {

struct Selection {
  std::vector<Column> columns; // the target, then the features
  std::vector<std::uint32_t> lines;
  Rows rows; // those that have every value
  std::size_t rows_dropped = 0;
  std::vector<std::string> gaps;
  std::vector<std::string> unused;
  std::vector<std::string> notes;
  bool decimal_commas = false;
};

[[noreturn]] void refuse_column(const std::string& name, const std::string& why) {
  throw std::invalid_argument("the column " + in_quotes(name) + " " + why);
}

// The target, then the features.
std::vector<Wanted> wanted_columns(const Table& table, const Request& request,
                                   std::vector<std::string>& notes) {
  const std::size_t target = table.find(request.target);
  std::vector<Wanted> wanted{{target}};
  for (const std::string& name : request.features) {
    const std::size_t place = table.find(name);
    if (std::ranges::find(wanted, place, &Wanted::place) != wanted.end()) {
      refuse_column(name, place == target
                              ? "is the target, so it cannot be a feature too"
                              : "is named twice in --features");
    }
    wanted.push_back({place});
  }
  for (std::size_t j = 0; j < table.names().size() && request.features.empty(); ++j) {
    if (j != target && j == 0 && table.has_index()) {
      notes.push_back(in_quotes(table.names()[0]) +
                      " is left out: it is an index with no name.");
    } else if (j != target) {
      wanted.push_back({j});
    }
  }
  for (const std::string& name : request.categories) {
    const auto found = std::ranges::find(wanted, table.find(name), &Wanted::place);
    if (found == wanted.begin() || found == wanted.end()) {
      refuse_column(name, "is in --categories, but it is not a feature");
    }
    found->as = ReadAs::categories;
  }
  return wanted;
}

void require_target(const Column& target) {
  if (target.kind == ColumnKind::empty) {
    refuse_column(target.name, "has no values, so it cannot be the target");
  }
  if (target.kind != ColumnKind::number) {
    const std::string example =
        target.levels.empty() ? "" : ", such as " + in_quotes(target.levels.back());
    refuse_column(target.name,
                  (target.kind == ColumnKind::date ? "holds dates" : "holds text") +
                      example + ". The target must be a number.");
  }
}

// Why a column cannot be a feature, or should not be one unasked. Empty if it can.
std::string objection_to(const Column& column, bool asked_for) {
  if (column.kind == ColumnKind::empty) {
    return "has no values";
  }
  if (column.kind == ColumnKind::free_text) {
    return "holds codes, or more than the limit of " + std::to_string(max_levels) +
           " different texts";
  }
  const std::size_t levels = column.levels.size();
  const std::size_t filled = column.values.size() - column.missing;
  if (!asked_for && 2 * levels > filled && (levels > 10 || levels == filled)) {
    return "holds text that identifies rows (" + std::to_string(levels) +
           " different in " + std::to_string(filled) + ")";
  }
  return "";
}

void choose_columns(const Table& table, const Request& request, Selection& chosen) {
  const std::vector<Wanted> wanted = wanted_columns(table, request, chosen.notes);
  Columns read = table.read(wanted);
  if (read.lines.empty()) {
    throw std::invalid_argument(printable(table.source()) + " has no rows of data");
  }
  require_target(read.columns[0]);
  chosen.lines = std::move(read.lines);
  chosen.decimal_commas = read.has_decimal_commas;
  chosen.notes.insert(chosen.notes.end(), read.notes.begin(), read.notes.end());
  std::vector<std::string> unused = table.names();
  for (std::size_t k = 0; k < wanted.size(); ++k) {
    Column& column = read.columns[k];
    const bool asked_for =
        !request.features.empty() || wanted[k].as == ReadAs::categories;
    const std::string objection = objection_to(column, asked_for);
    if (objection.empty()) {
      unused[wanted[k].place].clear();
      chosen.columns.push_back(std::move(column));
    } else if (asked_for) {
      refuse_column(column.name, objection + ", so it cannot be a feature");
    } else if (column.kind == ColumnKind::empty &&
               table.heading(wanted[k].place).empty()) {
      unused[wanted[k].place].clear(); // only a separator too many
    } else {
      chosen.notes.push_back(in_quotes(column.name) + " is left out: it " + objection +
                             ".");
    }
  }
  std::erase(unused, "");
  chosen.unused = std::move(unused);
}

// The rows in which no column is NaN.
Rows complete_rows(std::span<const Column> columns, std::size_t count) {
  Rows rows(count);
  std::iota(rows.begin(), rows.end(), 0);
  for (const Column& column : columns) {
    if (column.missing > 0) {
      std::erase_if(rows,
                    [&](std::uint32_t i) { return std::isnan(column.values[i]); });
    }
  }
  return rows;
}

// Whether the last row holds the sum of each column of numbers, whatever its label.
bool ends_with_totals(std::span<const Column> columns) {
  const auto is_totalled = [](const Column& column) {
    double sum = 0;
    std::size_t addends = 0;
    for (const double value :
         std::span(column.values).first(column.values.size() - 1)) {
      sum += std::isnan(value) ? 0 : value;
      addends += std::abs(value) > 0 ? 1 : 0;
    }
    return addends >= 4 && sum != 0 &&
           std::abs(column.values.back() - sum) <= 1e-9 * std::abs(sum);
  };
  return std::ranges::all_of(columns, [&](const Column& column) {
    return column.kind != ColumnKind::number || is_totalled(column);
  });
}

void choose_rows(Selection& chosen) {
  std::size_t count = chosen.lines.size();
  if (chosen.columns.size() > 1 && ends_with_totals(chosen.columns)) {
    chosen.notes.push_back("Line " + std::to_string(chosen.lines[--count]) +
                           " is skipped: it holds the totals of the rows above it.");
  }
  chosen.rows = complete_rows(chosen.columns, count);
  chosen.rows_dropped = count - chosen.rows.size();
  for (const Column& column : chosen.columns) {
    if (column.missing > 0) {
      chosen.gaps.push_back(std::to_string(column.missing) + " in " +
                            in_quotes(column.name));
    }
  }
  if (chosen.rows.empty()) {
    throw std::invalid_argument(
        "every row has a missing value: " + listed(chosen.gaps) +
        ". Choose columns with --features.");
  }
}

Selection select(const Table& table, const Request& request) {
  Selection chosen{.notes = table.notes()};
  choose_columns(table, request, chosen);
  choose_rows(chosen);
  if (chosen.columns.size() == 1) {
    throw std::invalid_argument(
        "there is no column to predict " + in_quotes(request.target) + " from" +
        (chosen.unused.empty() ? ""
                               : ". To use " + listed_in_quotes(chosen.unused) +
                                     ", name it in --features."));
  }
  return chosen;
}

// Forgets the levels that only dropped rows have, and renumbers the others.
void keep_levels_of(const Rows& rows, Column& column) {
  std::vector<bool> is_used(column.levels.size());
  for (const std::uint32_t i : rows) {
    is_used[static_cast<std::size_t>(column.values[i])] = true;
  }
  std::vector<std::string> levels;
  std::vector<double> places;
  for (std::size_t level = 0; level < is_used.size(); ++level) {
    places.push_back(static_cast<double>(levels.size()));
    if (is_used[level]) {
      levels.push_back(column.levels[level]);
    }
  }
  for (const std::uint32_t i : rows) {
    column.values[i] = places[static_cast<std::size_t>(column.values[i])];
  }
  column.levels = std::move(levels);
}

// One for each feature, still without its range.
std::vector<Input> make_inputs(Selection& chosen) {
  std::vector<Input> inputs;
  for (Column& column : std::span(chosen.columns).subspan(1)) {
    if (column.kind == ColumnKind::category) {
      keep_levels_of(chosen.rows, column);
    }
    inputs.push_back({column.name, column.kind, column.levels});
  }
  return inputs;
}

} // namespace lsq::analysing
