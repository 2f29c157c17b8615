// Cutting text into rows and cells. Arrow does the work, in records.cpp.
module;

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

module lsq.table:records;

namespace lsq::reading {

// One row, with as many cells as it happens to have.
struct Record {
  std::vector<std::string> cells; // never more than it takes to be over the limit
  std::size_t line = 0;
  std::string_view text; // with its line end
};

// Rows of equal width.
struct Grid {
  std::size_t width = 0;
  std::vector<std::string_view> cells; // row after row
  std::vector<std::size_t> lines;      // one for each row
  std::shared_ptr<void> storage;       // what the cells point into

  std::size_t rows() const { return lines.size(); }
  inline std::string_view cell(std::size_t i, std::size_t j) const {
    return cells[i * width + j];
  }
};

// The length of the first line, with its \n, \r\n or \r.
std::size_t line_length(std::string_view text);

std::size_t count_line_ends(std::string_view text);

// The length of the longest start of the text that ends with a whole row.
std::size_t whole_rows_length(std::string_view text, char separator);

// Every row of the text, up to a quote that is never closed. An empty line has one cell.
std::vector<Record> split_records(std::string_view text, char separator,
                                  std::size_t first_line);

// The quick way: fills the grid's cells, but not its lines, and skips empty lines.
// False unless every other row has the grid's width.
bool split_evenly(std::string_view text, char separator, Grid& grid);

bool is_utf8(std::string_view text);

} // namespace lsq::reading
