// Numbers and lines in words, for messages, the summary and the report.
module;

#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

module lsq.analysis:wording;

import lsq.table;

namespace lsq::analysing {

std::string rounded(double value, int digits = 4) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(),
                                     value + 0.0, std::chars_format::general, digits)
                           .ptr};
}

std::string rounded(std::optional<double> value, int digits = 4) {
  return value ? rounded(*value, digits) : "undefined";
}

// Counts lines, and remembers the first few.
class LineList {
public:
  void add(std::uint32_t line) {
    if (++count_ <= shown) {
      first_.push_back(std::to_string(line));
    }
  }

  std::size_t count() const { return count_; }

  // "line 4", or "lines 4, 7, 9, 12, 15 and 20 more".
  std::string text() const {
    std::vector<std::string> items = first_;
    if (count_ > shown) {
      items.push_back(std::to_string(count_ - shown) + " more");
    }
    return (count_ == 1 ? "line " : "lines ") + listed(items);
  }

private:
  static constexpr std::size_t shown = 5;
  std::vector<std::string> first_;
  std::size_t count_ = 0;
};

} // namespace lsq::analysing
