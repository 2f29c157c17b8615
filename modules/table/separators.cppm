// The separators that a file may have, and the spaces around them that Arrow cannot skip.
module;

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

module lsq.table:separators;

import :source;

namespace lsq::reading {

struct Separator {
  char character;
  std::size_t gap = 0; // for aligned columns: how many spaces stand for a tab
};

// A tab or a semicolon is seldom there by chance, while a comma may be a decimal one.
// The last is a control character that no text holds: it reads a file as one column.
constexpr auto separators = std::to_array<Separator>(
    {{'\t'}, {';'}, {'|'}, {','}, {'\t', 1}, {'\t', 2}, {'\x1F'}});

// Aligned columns as tab-separated ones, line for line.
std::string with_tabs(std::string_view text, std::size_t gap) {
  std::string tabbed;
  tabbed.reserve(text.size());
  bool in_quotes = false;
  bool at_line_start = true;
  for (std::size_t at = 0; at < text.size();) {
    const char c = text[at];
    if (in_quotes || (c != ' ' && c != '\t')) {
      at_line_start = c == '\n' || c == '\r';
      const bool opens = tabbed.empty() || tabbed.back() < ' ' || tabbed.back() == '"';
      in_quotes = !at_line_start && (c == '"' ? !in_quotes && opens : in_quotes);
      tabbed += text[at++];
      continue;
    }
    const std::size_t end = std::min(text.find_first_not_of(" \t", at), text.size());
    if (!at_line_start && end < text.size() && text[end] != '\n' && text[end] != '\r') {
      tabbed += end - at >= gap ? '\t' : c;
    }
    at = end;
  }
  return tabbed;
}

// Makes `1, "a, b"` into `1,"a, b"`: a quote counts only at the very start of a cell.
std::string with_quotes_first(std::string_view text, char separator) {
  const std::string ends{separator, '\n', '\r'};
  std::string closed_up;
  closed_up.reserve(text.size());
  while (!text.empty()) {
    std::size_t end = text.find_first_not_of(' ');
    if (end != std::string_view::npos && text[end] == '"') {
      text.remove_prefix(std::exchange(end, 0));
      while (end < text.size() && text[end] == '"') { // "" reopens the quote
        end = std::min(text.find('"', end + 1), text.size() - 1) + 1;
      }
    }
    const std::string_view cell =
        text.substr(0, std::min(text.find_first_of(ends, end), text.size() - 1) + 1);
    closed_up += cell;
    text.remove_prefix(cell.size());
  }
  return closed_up;
}

// The text as Arrow needs it, line for line. It is copied only if its `head` calls for that.
Text prepared(const Text& text, std::string_view head, Separator separator) {
  if (separator.gap > 0) {
    return owned(with_tabs(text.view, separator.gap));
  }
  const bool is_padded = head.find(" \"") != std::string_view::npos &&
                         with_quotes_first(head, separator.character) != head;
  return is_padded ? owned(with_quotes_first(text.view, separator.character)) : text;
}

} // namespace lsq::reading
