module;

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

module lsq.analysis;

import lsq.matrix;
import lsq.regression;
import lsq.table;
import :design;
import :selection;
import :wording;

namespace lsq {

using namespace analysing;

namespace {

void require_kind(const Input& input, const Column& column) {
  if (column.kind == ColumnKind::free_text) {
    refuse_column(column.name, "holds more than the limit of " +
                                   std::to_string(max_levels) + " different texts");
  }
  if (column.kind != input.kind && column.kind != ColumnKind::empty) {
    refuse_column(column.name,
                  input.kind == ColumnKind::date
                      ? "holds numbers, but the model was fitted to dates"
                      : "holds dates, but the model was fitted to numbers");
  }
}

// Renumbers a column's levels as the input's. Those that it has not seen become missing.
void match_levels(const Input& input, Column& column,
                  std::span<const std::uint32_t> lines,
                  std::vector<std::string>& warnings) {
  std::vector<double> places;
  std::vector<std::string> unseen;
  for (const std::string& level : column.levels) {
    const std::vector<std::size_t> found = find_spellings(input.levels, level);
    places.push_back(found.size() == 1 ? static_cast<double>(found[0]) : std::nan(""));
    if (found.size() != 1) {
      unseen.push_back(level);
    }
  }
  LineList where;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (double& value = column.values[i]; !std::isnan(value)) {
      value = places[static_cast<std::size_t>(value)];
      if (std::isnan(value)) {
        where.add(lines[i]);
      }
    }
  }
  column.missing += where.count();
  if (!unseen.empty()) {
    warnings.push_back("No prediction for " + where.text() + ": in " +
                       in_quotes(column.name) + " the model has never seen " +
                       listed_in_quotes(unseen) + ". It knows " +
                       listed_in_quotes(input.levels) + ".");
  }
}

void warn_of_gaps(const Column& column, std::span<const std::uint32_t> lines,
                  std::vector<std::string>& warnings) {
  LineList where;
  for (std::size_t i = 0; where.count() < column.missing; ++i) {
    if (std::isnan(column.values[i])) {
      where.add(lines[i]);
    }
  }
  if (where.count() > 0) {
    warnings.push_back("No prediction for " + where.text() + ": " +
                       in_quotes(column.name) + " is missing.");
  }
}

// Returns, for each row of X, whether one of its inputs is outside the fitted range.
std::vector<bool> warn_of_ranges(const std::vector<Input>& inputs, const Matrix& X,
                                 std::span<const std::uint32_t> lines,
                                 std::vector<std::string>& warnings) {
  std::vector<bool> outside(X.rows());
  for_each_quantity(inputs, [&](const Input& input, std::size_t j) {
    const std::span<const double> x = X.column(j);
    LineList where;
    for (std::size_t i = 0; i < x.size(); ++i) {
      if (x[i] < input.low || x[i] > input.high) {
        where.add(lines[i]);
        outside[i] = true;
      }
    }
    const auto shown = [&](double value) {
      return input.kind == ColumnKind::date ? iso_date(value) : rounded(value, 15);
    };
    if (where.count() > 0) {
      warnings.push_back("Extrapolation on " + where.text() + ": " +
                         in_quotes(input.name) + " is outside the fitted range, " +
                         shown(input.low) + " to " + shown(input.high) + ".");
    }
  });
  return outside;
}

// Each value of a row may be in range, and the row still be far from every fitted one.
void warn_of_combinations(const Vector& leverages, double highest,
                          const std::vector<bool>& outside,
                          std::span<const std::uint32_t> lines,
                          std::vector<std::string>& warnings) {
  //| *Leverage* measures how unusual a row is, in all its columns at once. Collect the
  //| rows that are more unusual than any fitted one, and have no warning yet.
  LineList where;
  for (std::size_t i = 0; i < leverages.size(); ++i) {
    if (leverages[i] > 1.001 * highest && !outside[i]) {
      where.add(lines[i]);
    }
  }
  if (where.count() > 0) {
    warnings.push_back(
        "Extrapolation on " + where.text() +
        ": each value is in range, but together they are unlike any fitted row.");
  }
}

// The values in their rows' places, with NaN in the others.
Vector in_place(const Vector& values, const Rows& rows, std::size_t count) {
  Vector all(count, std::nan(""));
  for (std::size_t i = 0; i < values.size(); ++i) {
    all[rows[i]] = values[i];
  }
  return all;
}

} // namespace

Predictions predict(const Predictor& predictor, const Table& table) {
  std::vector<Wanted> wanted;
  wanted.reserve(predictor.inputs.size());
  for (const Input& input : predictor.inputs) {
    const std::size_t place = table.find(input.name);
    if (std::ranges::find(wanted, place, &Wanted::place) != wanted.end()) {
      refuse_column(table.names()[place],
                    "matches two of the model's inputs, which differ only in spelling");
    }
    wanted.push_back({place, input.kind == ColumnKind::category ? ReadAs::categories
                                                                : ReadAs::values});
  }
  Columns read = table.read(wanted, predictor.decimal_commas);
  std::vector<std::string> warnings = table.notes();
  warnings.insert(warnings.end(), read.notes.begin(), read.notes.end());
  for (std::size_t k = 0; k < wanted.size(); ++k) {
    require_kind(predictor.inputs[k], read.columns[k]);
    warn_of_gaps(read.columns[k], read.lines, warnings);
    if (read.columns[k].kind == ColumnKind::category) {
      match_levels(predictor.inputs[k], read.columns[k], read.lines, warnings);
    }
  }

  const std::size_t count = read.lines.size();
  const Rows rows = complete_rows(read.columns, count);
  const Matrix X = design_matrix(predictor.inputs, read.columns, rows);
  read.columns.clear();
  const std::vector<std::uint32_t> lines = lines_of(rows, read.lines);
  const std::vector<bool> outside =
      warn_of_ranges(predictor.inputs, X, lines, warnings);
  Intervals found;
  try {
    if (const auto& uncertainty = predictor.uncertainty) {
      found = prediction_intervals(predictor.model, *uncertainty, X);
      warn_of_combinations(leverage(predictor.model, *uncertainty, X),
                           predictor.highest_leverage, outside, lines, warnings);
    } else {
      found.prediction = predictor.model.predict(X);
    }
  } catch (const std::invalid_argument&) {
    if (std::ranges::find(outside, true) == outside.end()) {
      throw;
    }
    throw std::invalid_argument("a prediction overflows. " + warnings.back());
  }
  return {in_place(found.prediction, rows, count), in_place(found.low, rows, count),
          in_place(found.high, rows, count), std::move(warnings)};
}

} // namespace lsq
