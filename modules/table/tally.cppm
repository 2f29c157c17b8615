// Reading a column's cells as numbers or dates, and judging what was seen.
module;

#include <array>
#include <cstddef>
#include <limits>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

module lsq.table:tally;

import :cells;
import :numbers;
import :records;
import :source;
import :text;

namespace lsq::reading {

constexpr double missing_value = std::numeric_limits<double>::quiet_NaN();

// The first cell of some sort, for messages.
struct Sighting {
  std::size_t line = 0;
  std::string cell;

  explicit operator bool() const { return line > 0; }
  void see(std::size_t at, std::string_view text) {
    if (line == 0) {
      line = at;
      cell = text;
    }
  }
  void merge(const Sighting& later) { see(later.line, later.cell); }
  std::string shown() const { return in_quotes(cell) + " on " + line_name(line); }
};

[[noreturn]] void refuse_cell(const std::string& column, const Sighting& seen,
                              const std::string& why) {
  throw std::invalid_argument(line_name(seen.line) + ", column " + in_quotes(column) +
                              ": " + in_quotes(seen.cell) + " " + why);
}

// What a column's cells were, so far.
struct Tally {
  std::size_t numbers = 0;
  std::size_t dates = 0;
  std::size_t words = 0;
  std::size_t missing = 0;
  Sighting number;
  Sighting date;
  Sighting word;
  std::array<Sighting, 2> only; // can be read under one convention only
  Sighting ambiguous;           // has a different value under each
  Sighting whole;               // a number with no point or comma
  Sighting bare;                // a number other than 0 with no unit
  Sighting with_unit;
  Sighting with_other_unit;
  std::string_view unit;

  void see_unit(std::size_t line, std::string_view text, std::string_view its_unit) {
    unit = unit.empty() ? its_unit : unit;
    (its_unit == unit ? with_unit : with_other_unit).see(line, text);
  }

  void merge(const Tally& later) {
    numbers += later.numbers;
    dates += later.dates;
    words += later.words;
    missing += later.missing;
    for (const auto sort : {&Tally::number, &Tally::date, &Tally::word,
                            &Tally::ambiguous, &Tally::whole, &Tally::bare}) {
      (this->*sort).merge(later.*sort);
    }
    only[american].merge(later.only[american]);
    only[european].merge(later.only[european]);
    if (later.with_unit) {
      see_unit(later.with_unit.line, later.with_unit.cell, later.unit);
    }
    with_other_unit.merge(later.with_other_unit);
  }
};

// Notes what a value says about the column's convention.
void weigh(Tally& tally, std::size_t line, std::string_view text, const Value& value,
           Convention convention) {
  if (!value.is_date && text.find_first_of(".,") == std::string_view::npos) {
    tally.whole.see(line, text);
  } else if (const std::optional<Value> other =
                 read_value(text, other_than(convention))) {
    if (other->number != value.number) {
      tally.ambiguous.see(line, text);
    }
  } else {
    tally.only[convention].see(line, text);
  }
}

bool starts_with_year(std::string_view date) {
  return date.size() > 4 && is_digit(date[1]) && is_digit(date[2]);
}

double read_cell(Tally& tally, std::size_t line, std::string_view cell,
                 Convention convention, const MissingMarks& marks) {
  const std::string_view text = trim(cell);
  std::optional<Value> value = read_value(text, convention);
  if (value ? marks.has(value->number) && !value->is_date : marks.among_values(text)) {
    ++tally.missing;
    return missing_value;
  }
  if (!value) {
    value = read_value(text, other_than(convention));
    if (!value) {
      ++tally.words;
      tally.word.see(line, text);
      return missing_value;
    }
    tally.only[other_than(convention)].see(line, text);
  } else if (value->is_date && marks.among_categories(text)) {
    ++tally.missing;
    return missing_value;
  } else if (!tally.only[convention] && !(value->is_date && starts_with_year(text))) {
    weigh(tally, line, text, *value, convention);
  }
  ++(value->is_date ? tally.dates : tally.numbers);
  (value->is_date ? tally.date : tally.number).see(line, text);
  if (!value->unit.empty()) {
    tally.see_unit(line, text, value->unit);
  } else if (value->number != 0) {
    tally.bare.see(line, text);
  }
  return value->number;
}

// Reads column j of the grid into `values`.
void read_values(Tally& tally, const Grid& grid, std::size_t j, Convention convention,
                 const MissingMarks& marks, double* values) {
  const Decimal decimal = decimal_of(convention);
  const char mark = convention == american ? '.' : ',';
  const bool all_count = !marks.has_numbers();
  for (std::size_t i = 0; i < grid.rows(); ++i) {
    const std::string_view cell = grid.cell(i, j);
    // Once a plain number can teach the tally nothing, it need only be counted.
    if (all_count && tally.bare &&
        (tally.only[convention] ||
         (tally.whole && cell.find(mark) == std::string_view::npos)) &&
        read_quickly(cell, decimal, values[i])) {
      ++tally.numbers;
    } else {
      values[i] = read_cell(tally, grid.lines[i], cell, convention, marks);
    }
  }
}

// What the rest of the file, and the user, say about decimal marks.
struct Evidence {
  std::optional<Decimal> given;
  char separator = ',';
  std::array<bool, 2> seen{};
  bool commas_before = false; // in an earlier file of the same data

  void add(const Tally& tally) {
    if (tally.numbers > tally.words + tally.dates) {
      seen[american] = seen[american] || tally.only[american];
      seen[european] = seen[european] || tally.only[european];
    }
  }
};

// The column's convention, or nothing if it cannot be told.
std::optional<Convention> choose_convention(const Tally& tally, const Evidence& file) {
  //| If the user named the decimal mark, that is that.
  const bool of_dates = tally.dates > tally.numbers;
  if (file.given && !of_dates) {
    return file.given == Decimal::point ? american : european;
  }

  //| Next best is proof from the column itself. If it has cells of both sorts, the
  //| earlier one wins here, and the other is reported later.
  if (tally.only[american] || tally.only[european]) {
    const bool american_first =
        !tally.only[european] ||
        (tally.only[american] && tally.only[american].line < tally.only[european].line);
    return american_first ? american : european;
  }

  //| With no doubtful cell, either way gives the same values. Doubtful dates are never
  //| guessed.
  if (!tally.ambiguous) {
    return american;
  }
  if (of_dates) {
    return std::nullopt;
  }

  //| Every point or comma here has three digits after it. Ask the other columns.
  const bool has_point = tally.ambiguous.cell.find('.') != std::string::npos;
  const bool in_dollars = tally.unit == "$" || tally.unit == "£" || tally.unit == "¥";
  if (file.seen[european]) {
    const bool in_doubt =
        file.seen[american] || in_dollars || (has_point && file.separator == ',');
    return in_doubt ? std::nullopt : std::optional(european);
  }

  //| Last come the separator and the currency: a file with commas between its cells,
  //| or with prices in dollars, has decimal points.
  const bool looks_european =
      file.separator == ';' && (tally.whole || tally.unit == "€");
  const bool points_are_usual =
      !file.commas_before &&
      (has_point ? !looks_european : file.separator == ',' || in_dollars);
  return file.seen[american] || points_are_usual ? std::optional(american)
                                                 : std::nullopt;
}

[[noreturn]] void refuse_word(const std::string& column, const Sighting& word,
                              bool of_dates) {
  refuse_cell(column, word,
              std::string(of_dates ? "is not a date" : "is not a number") +
                  ". Correct it, or add --missing " + in_quotes(word.cell) +
                  " if it marks a missing value. If the column holds categories, name "
                  "it in --categories.");
}

// Throws unless the column's cells are all of one sort, and can be read in one way.
void require_consistent(const std::string& column, const Tally& tally,
                        std::optional<Convention> convention) {
  const bool of_dates = tally.dates > tally.numbers;
  if (tally.word) {
    refuse_word(column, tally.word, of_dates);
  }
  if (tally.number && tally.date) {
    refuse_word(column, of_dates ? tally.number : tally.date, of_dates);
  }
  if (!convention) {
    refuse_cell(
        column, tally.ambiguous,
        of_dates
            ? "could have its day or its month first. Save the dates as YYYY-MM-DD."
            : "could hold a fraction or thousands. Name the file's decimal "
              "mark with --decimal point or --decimal comma.");
  }
  if (const Sighting& stray = tally.only[other_than(*convention)]) {
    const Sighting& usual = tally.only[*convention];
    refuse_cell(column, stray,
                usual ? "is not written like " + usual.shown() +
                            ". Write them all one way."
                      : "does not have the decimal mark that --decimal names.");
  }
  if (tally.with_other_unit) {
    refuse_cell(column, tally.with_other_unit,
                "is not in the unit of " + tally.with_unit.shown() + ". Use one unit.");
  }
  if (tally.unit == "%" && tally.bare) {
    refuse_cell(column, tally.bare,
                "has no percent sign, but " + tally.with_unit.shown() +
                    " has. Give it to all or to none.");
  }
}

// Readings that were chosen, not forced.
void note_choices(const std::string& column, const Tally& tally, Convention convention,
                  const Evidence& file, std::vector<std::string>& notes) {
  const auto note = [&](const Sighting& seen, const std::string& reading) {
    notes.push_back("In " + in_quotes(column) + ", " + in_quotes(seen.cell) +
                    " is read " + reading);
  };
  if (tally.unit == "%") {
    note(tally.with_unit, "as hundredths, so 100% is 1.");
  }
  const char thousands = convention == american ? ',' : '.';
  if (tally.ambiguous && !tally.only[convention] && !file.given && tally.unit.empty() &&
      tally.ambiguous.cell.find(thousands) != std::string::npos) {
    note(tally.ambiguous,
         std::string("as thousands. If it is a fraction, add --decimal ") +
             (convention == american ? "comma." : "point."));
  }
}

} // namespace lsq::reading
