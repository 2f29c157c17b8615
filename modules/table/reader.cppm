module;

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

export module lsq.table:reader;

import :column;
import :numbers;

export namespace lsq {

/// The largest file, in bytes.
constexpr std::size_t max_file_bytes = 4'000'000'000;

/// The most columns that a file may have.
constexpr std::size_t max_columns = 20'000;

/// What a file cannot say about itself. Every field may be left out.
struct ReadOptions {
  std::string encoding;              ///< As iconv names it. UTF-8 if left out.
  std::vector<std::string> missing;  ///< Marks for a missing value, beyond the usual.
  std::optional<Decimal> decimal;    ///< Settles what 1,234 means.
  std::vector<std::string> expected; ///< Names that tell the header from other rows.
  bool keep_empty_rows = false;      ///< Whether a row of empty cells counts as a row.
};

/// A column of numbers to write beside a table's own.
struct AddedColumn {
  std::string name; ///< Its heading.
  std::span<const double>
      values; ///< One for each row. NaN is written as an empty cell.
};

/// A file in which the separator, the header and the rows have been found. Cells become
/// values only in read(), so a fault in a column that nobody uses does no harm.
///
/// Faults in the file throw `std::invalid_argument`, with a message for the user.
class Table {
public:
  /// The table in `bytes`. Messages call it `source`.
  Table(std::string bytes, const std::string& source, const ReadOptions& options = {});

  /// What messages call the file.
  const std::string& source() const;
  /// The columns' names, all different. One with no heading is `column3`, say.
  const std::vector<std::string>& names() const;
  /// The heading of a column as the file has it, which may be empty.
  const std::string& heading(std::size_t place) const;
  /// Whether the first column is an index with no name, as pandas and R write one.
  bool has_index() const;
  /// Which lines were skipped as titles, units or footers.
  const std::vector<std::string>& notes() const;
  /// The marks for a missing value that the options added.
  const std::vector<std::string>& missing_marks() const;

  /// The place of the column with this name, in any letter case. If there is none, the
  /// message lists the near ones.
  std::size_t find(std::string_view name) const;

  /// The values of some columns, read in one pass on all cores. If an earlier file of the
  /// same data had decimal commas, say so: then 1.234 is not taken for a fraction unproven.
  Columns read(const std::vector<Wanted>& wanted, bool commas_before = false) const;

  /// Hands `write` the table as comma-separated UTF-8, piece by piece, with more columns
  /// on its right. Text that a spreadsheet would run as a formula gets a ' in front.
  void write_csv(const std::vector<AddedColumn>& added,
                 const std::function<void(std::string_view)>& write) const;

  /// The file's text and layout.
  struct Contents;
  /// Takes over a file that read_table() has opened.
  explicit Table(std::shared_ptr<const Contents> contents);

private:
  std::shared_ptr<const Contents> contents_;
};

/// Opens the file at `path`, or standard input if that is "-".
Table read_table(const std::string& path, const ReadOptions& options = {});

} // namespace lsq
