// What an open Table holds.
module;

#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

module lsq.table:contents;

import :body;
import :cells;
import :reader;
import :source;
import :tally;
import :text;

namespace lsq {

struct Table::Contents {
  std::string source;
  reading::MissingMarks marks;
  reading::Text text;
  reading::Body body;
  bool has_header = false;
  std::vector<std::string> headings;
  std::vector<std::string> names;
  std::vector<std::string> notes;
  // From the first rows: a guess at each column, and the file's decimal mark.
  std::vector<reading::Tally> first_rows;
  reading::Evidence evidence;
};

} // namespace lsq

namespace lsq::reading {

// Runs `action`, and puts the file's name in front of what it has to say against it.
template <typename Action>
auto naming(const std::string& source, const Action& action) {
  try {
    return action();
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(printable(source) + ": " + error.what());
  }
}

} // namespace lsq::reading
