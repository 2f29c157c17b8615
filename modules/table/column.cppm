module;

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

export module lsq.table:column;

export namespace lsq {

/// The most different texts that a column of categories may hold.
constexpr std::size_t max_levels = 1000;

/// What a column holds.
enum class ColumnKind {
  empty,     ///< Only missing values.
  number,    ///< Numbers.
  date,      ///< Dates, as days since 1970-01-01.
  category,  ///< Texts, each as its place in the column's levels.
  free_text, ///< Too many different texts, or codes. Its values mean nothing.
};

/// One column of a file, as numbers.
struct Column {
  std::string name;                    ///< Its name in the table.
  ColumnKind kind = ColumnKind::empty; ///< What it holds.
  std::vector<double> values;          ///< One for each row; NaN where it is missing.
  std::vector<std::string> levels;     ///< The different texts of a category, sorted.
  std::size_t missing = 0;             ///< How many values are missing.
};

/// Columns that were read together.
struct Columns {
  std::vector<Column> columns;      ///< In the order in which they were asked for.
  std::vector<std::uint32_t> lines; ///< The line of the file where each row starts.
  std::vector<std::string> notes;  ///< Choices made in reading that a user should know.
  bool has_decimal_commas = false; ///< Whether any number was read with one.
};

/// How to take a column's cells.
enum class ReadAs {
  found,      ///< As whatever they turn out to be.
  values,     ///< As numbers or dates. Any other text is an error.
  categories, ///< As texts, just as they are spelled, even if they look like numbers.
};

/// A column to read.
struct Wanted {
  std::size_t place = 0;     ///< Its place in the table, counted from 0.
  ReadAs as = ReadAs::found; ///< How to take it.
};

} // namespace lsq
