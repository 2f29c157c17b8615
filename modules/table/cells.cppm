// What one cell holds: nothing, a mark for a missing value, a value or a word.
module;

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

module lsq.table:cells;

import :dates;
import :numbers;
import :text;

namespace lsq::reading {

// 1,234 and 01/02/2024 can each be read in two ways.
enum Convention { american, european };

Convention other_than(Convention convention) {
  return convention == american ? european : american;
}

Decimal decimal_of(Convention convention) {
  return convention == american ? Decimal::point : Decimal::comma;
}

struct Value {
  double number = 0;
  bool is_date = false;
  std::string_view unit;
};

std::optional<Value> read_value(std::string_view text, Convention convention) {
  if (const auto number = read_number(text, decimal_of(convention))) {
    return Value{number->value, false, number->unit};
  }
  if (const auto days =
          read_date(text, convention == american ? DateOrder::month_first
                                                 : DateOrder::day_first)) {
    return Value{*days, true, {}};
  }
  return std::nullopt;
}

bool is_value(std::string_view text) {
  return read_value(text, american) || read_value(text, european);
}

// The marks for a missing value: the usual ones, and the user's.
class MissingMarks {
public:
  explicit MissingMarks(const std::vector<std::string>& given) {
    for (const std::string& mark : given) {
      texts_.emplace_back(trim(mark));
      auto number = read_number(mark, Decimal::point);
      number = number ? number : read_number(mark, Decimal::comma);
      if (number) {
        numbers_.push_back(number->value);
      }
    }
  }

  const std::vector<std::string>& given() const { return texts_; }

  // Among categories, "None", "Na" and "-" can be real answers.
  bool among_categories(std::string_view text) const {
    static constexpr auto usual = std::to_array<std::string_view>(
        {"", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>", "\\N", "?", ".",
         "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"});
    return std::ranges::find(usual, text) != usual.end() ||
           std::ranges::find(texts_, text) != texts_.end();
  }

  bool among_values(std::string_view text) const {
    static constexpr auto usual = std::to_array<std::string_view>(
        {"na", "n/a", "n.a.", "n.a", "nan", "-nan", "nat", "null", "none", "nil",
         "missing", "#n/a", "#na", "#nv", "–", "—", "…"});
    if (among_categories(text) ||
        text.find_first_not_of("-*.?") == std::string_view::npos) {
      return true;
    }
    std::string lower(text.substr(0, 8));
    for (char& c : lower) {
      c = c >= 'A' && c <= 'Z' ? static_cast<char>(c | ' ') : c;
    }
    return std::ranges::find(usual, lower) != usual.end();
  }

  // --missing -999 also covers -999.0.
  bool has(double number) const {
    return std::ranges::find(numbers_, number) != numbers_.end();
  }
  bool has_numbers() const { return !numbers_.empty(); }

private:
  std::vector<std::string> texts_;
  std::vector<double> numbers_;
};

enum class Holds { nothing, mark, value, word };

Holds what_is_in(std::string_view cell, const MissingMarks& marks) {
  const std::string_view text = trim(cell);
  if (text.empty()) {
    return Holds::nothing;
  }
  if (is_value(text)) {
    return Holds::value;
  }
  return marks.among_values(text) ? Holds::mark : Holds::word;
}

} // namespace lsq::reading
