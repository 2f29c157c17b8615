// The results, laid out for a terminal.
module;

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

module lsq.analysis;

import lsq.table;
import :contents;

namespace lsq {

using namespace analysing;

namespace {

constexpr std::size_t page_width = 80;

std::string padding(std::string_view text, std::size_t width) {
  std::string spaces(width - std::min(width, display_width(text)), ' ');
  return spaces;
}

// The pieces after `lead`, on as many lines as they need, each lined up with the first.
std::string wrapped(const std::string& lead, const Strings& pieces) {
  const std::size_t indent = std::min(display_width(lead), page_width / 3);
  std::string text = lead;
  std::size_t column = display_width(lead);
  for (const std::string& piece : pieces) {
    if (&piece != pieces.data()) {
      const bool fits = column + 1 + display_width(piece) <= page_width;
      text += fits ? " " : "\n" + std::string(indent, ' ');
      column = fits ? column + 1 : indent;
    }
    text += piece;
    column += display_width(piece);
  }
  return text + "\n";
}

// A name in quotes stays on one line.
Strings words_of(std::string_view text) {
  Strings words;
  while (!text.empty()) {
    const std::size_t closing =
        text[0] == '\'' ? text.find('\'', 1) : std::string_view::npos;
    const std::size_t end =
        text.find(' ', closing == std::string_view::npos ? 0 : closing);
    words.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(words.back().size() + 1, text.size()));
  }
  return words;
}

// Names to the left and numbers to the right.
std::string aligned(const std::vector<Strings>& rows) {
  std::vector<std::size_t> widths(rows[0].size());
  for (const Strings& row : rows) {
    for (std::size_t j = 0; j < row.size(); ++j) {
      widths[j] = std::max(widths[j], display_width(row[j]));
    }
  }
  std::string text;
  for (const Strings& row : rows) {
    text += row[0] + padding(row[0], widths[0]);
    for (std::size_t j = 1; j < row.size(); ++j) {
      text += padding(row[j], widths[j] + 2) + row[j];
    }
    text += '\n';
  }
  return text;
}

std::string bullets(const std::string& title, const Strings& items) {
  std::string text = items.empty() ? "" : "\n" + title + "\n";
  for (const std::string& item : items) {
    text += wrapped("- ", words_of(item));
  }
  return text;
}

} // namespace

std::string summary(const Analysis& analysis) {
  std::string text =
      wrapped(printable(analysis.predictor.target) + " = ", equation_parts(analysis));
  text += "\n" + aligned(coefficient_table(analysis)) + "\n";
  for (const auto& [label, fact] : facts(analysis)) {
    text += wrapped(label + padding(label, 14), words_of(fact));
  }
  return text + bullets("Notes", analysis.notes) +
         bullets("Warnings", analysis.warnings);
}

} // namespace lsq
