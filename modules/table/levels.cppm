// Reading a column's cells as categories.
module;

#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

module lsq.table:levels;

import :cells;
import :column;
import :numbers;
import :records;
import :tally;
import :text;

namespace lsq::reading {

struct Level {
  Sighting first;
  std::size_t count = 0;
};

// The different texts in part of a column, in order of appearance.
class Dictionary {
public:
  // Reads column j of the grid into `codes`, as places in levels().
  void read(const Grid& grid, std::size_t j, const MissingMarks& marks, double* codes) {
    for (std::size_t i = 0; i < grid.rows() && !is_full(); ++i) {
      const std::string_view text = trim(grid.cell(i, j));
      auto found = places_.find(text);
      if (found == places_.end()) {
        if (marks.among_categories(text)) {
          codes[i] = missing_value;
          continue;
        }
        found = places_.emplace(text, levels_.size()).first;
        levels_.push_back({{grid.lines[i], std::string(text)}});
      }
      ++levels_[found->second].count;
      codes[i] = static_cast<double>(found->second);
    }
  }

  const std::vector<Level>& levels() const { return levels_; }
  // With room for other spellings of as many levels as are allowed.
  bool is_full() const { return levels_.size() > 2 * max_levels; }

private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };
  std::unordered_map<std::string, std::size_t, Hash, std::equal_to<>> places_;
  std::vector<Level> levels_;
};

// A whole column's levels, by their tidy text.
using Levels = std::map<std::string, Level>;

bool looks_like_short_date(std::string_view text) {
  const auto marks =
      std::max(std::ranges::count(text, '/'), std::ranges::count(text, '-'));
  return marks == 2 && text.size() >= 6 && text.size() <= 9 && is_digit(text[0]) &&
         is_value(std::string(text).insert(text.size() - 2, "20"));
}

// What follows the number in "12 kg". Empty if there is no number.
std::string_view unit_after_number(std::string_view text) {
  const std::size_t end = text.find_first_not_of("0123456789.,- ");
  return end != std::string_view::npos && is_value(text.substr(0, end))
             ? text.substr(end)
             : "";
}

// False for codes such as ticket numbers, of which many have letters and many have none.
// Throws if these are really numbers or dates, written in a way that cannot be read.
bool are_categories(const std::string& column, const Levels& levels,
                    const MissingMarks& marks) {
  std::size_t value_levels = 0;
  std::size_t value_cells = 0;
  std::size_t word_levels = 0;
  std::size_t word_cells = 0;
  std::size_t short_dates = 0;
  std::size_t same_unit = 0;
  bool of_dates = false;
  const Level* word = nullptr;
  for (const auto& [text, level] : levels) {
    if (is_value(text)) {
      ++value_levels;
      value_cells += level.count;
      of_dates =
          !read_number(text, Decimal::point) && !read_number(text, Decimal::comma);
    } else if (!marks.among_values(text)) {
      ++word_levels;
      word_cells += level.count;
      word = word == nullptr || level.first.line < word->first.line ? &level : word;
    }
  }
  if (word == nullptr) {
    return true;
  }
  if (value_levels > word_levels || value_cells >= word_cells) {
    if (word_levels >= 50 && 4 * word_cells > value_cells) {
      return false;
    }
    refuse_word(column, word->first, of_dates);
  }
  const std::string first = tidy(word->first.cell);
  const std::string_view unit = unit_after_number(first);
  for (const auto& each : levels) {
    short_dates += looks_like_short_date(each.first) ? 1 : 0;
    same_unit += !unit.empty() && unit_after_number(each.first) == unit ? 1 : 0;
  }
  if (short_dates == word_levels) {
    refuse_cell(column, word->first,
                "is a date with no century. Save the dates as YYYY-MM-DD, or leave the "
                "column out with --features.");
  }
  if (same_unit == word_levels && same_unit >= 5) {
    refuse_cell(column, word->first,
                "is a number with text after it. Move " + in_quotes(unit) +
                    " to the header, or name the column in --categories.");
  }
  return true;
}

// For each level, its commonest spelling: "Male" and "male" are one. Short codes, as in
// "Aa" and "AA", may differ on purpose.
std::map<std::string, std::string> usual_spellings(const std::string& column,
                                                   const Levels& levels,
                                                   std::vector<std::string>& notes) {
  std::map<std::string, std::vector<const Levels::value_type*>> groups;
  for (const auto& level : levels) {
    groups[spelling_key(level.first)].push_back(&level);
  }
  std::map<std::string, std::string> spellings;
  std::vector<std::string> merged;
  for (const auto& [key, group] : groups) {
    const auto* usual = *std::ranges::max_element(
        group, {}, [](const auto* level) { return level->second.count; });
    for (const auto* level : group) {
      spellings[level->first] = usual->first;
      if (level != usual && key.size() <= 2 && key != "no") {
        refuse_cell(
            column, level->second.first,
            "may or may not mean " + usual->second.first.shown() +
                ". Spell them alike, or name the column in --categories to keep "
                "them apart.");
      }
      if (level != usual) {
        merged.push_back(in_quotes(level->first) + " as " + in_quotes(usual->first));
      }
    }
  }
  if (!merged.empty()) {
    notes.push_back("In " + in_quotes(column) + ", other spellings are read as one: " +
                    listed(merged, 4) + ". --categories keeps them apart.");
  }
  return spellings;
}

} // namespace lsq::reading
