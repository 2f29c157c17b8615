// Opening a table: from bytes to names and blocks of rows.
module;

#include <algorithm>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

module lsq.table;

import :body;
import :cells;
import :contents;
import :footer;
import :header;
import :layout;
import :records;
import :sample;
import :separators;
import :source;
import :tally;

namespace lsq {

using namespace reading;

namespace {

std::vector<std::string> distinct_names(const std::vector<std::string>& headings) {
  std::map<std::string, std::size_t> uses;
  for (const std::string& heading : headings) {
    ++uses[heading];
  }
  std::vector<std::string> names;
  for (const std::string& heading : headings) {
    const std::string position = "column" + std::to_string(names.size() + 1);
    std::string name = heading.empty() ? position : heading;
    while (uses[name] > (name == heading ? 1U : 0U)) {
      name += " (" + position + ")";
    }
    names.push_back(name);
  }
  return names;
}

void note_skipped(std::span<const Row> rows, const std::string& where,
                  std::vector<std::string>& notes) {
  const auto has_text = [](const Row& row) { return row.filled() > 0; };
  const auto first = std::ranges::find_if(rows, has_text);
  if (first == rows.end()) {
    return;
  }
  const auto last = std::ranges::find_if(rows.rbegin(), rows.rend(), has_text);
  const std::string from = std::to_string(first->record.line);
  notes.push_back((&*first == &*last ? "Line " + from + " is"
                                     : "Lines " + from + " to " +
                                           std::to_string(last->record.line) + " are") +
                  " skipped, " + where + ": " +
                  in_quotes(tidy(first->record.text.substr(0, 1000))) + ".");
}

// The text without the empty rows at its end, of which spreadsheets can leave thousands.
std::string_view without_empty_end(std::string_view text, char separator) {
  const std::size_t last =
      text.find_last_not_of(std::string(" \t\r\n\x1A") + separator) + 1;
  if (last == 0) {
    return {};
  }
  text = text.substr(0, last + line_length(text.substr(last)));
  return text.substr(0, text.size() - (text.ends_with('\x1A') ? 1 : 0));
}

// Shortens the blocks by the notes and totals at their end.
void remove_footer(Table::Contents& table, const Sample& sample) {
  constexpr std::size_t footer_bytes = 8000;
  std::vector<Block>& blocks = table.body.blocks;
  if (blocks.empty()) {
    return;
  }
  const Block& from = blocks[blocks.size() - std::min<std::size_t>(2, blocks.size())];
  std::string_view tail(from.text.begin(), blocks.back().text.end());
  const std::size_t skipped = whole_rows_length(
      tail.substr(0, tail.size() - std::min(tail.size(), footer_bytes)),
      table.body.separator);
  const std::size_t first_line =
      from.first_line + count_line_ends(tail.substr(0, skipped));
  tail.remove_prefix(skipped);
  std::vector<Row> last;
  for (Record& record : split_records(tail, table.body.separator, first_line)) {
    last.emplace_back(std::move(record), table.marks);
  }
  if (last.empty() || last.back().record.text.end() != tail.end()) {
    return; // an open quote, which reading will name
  }
  const auto footer = std::span(last).subspan(rows_before_footer(last, sample));
  if (footer.empty()) {
    return;
  }
  note_skipped(footer, "below the table", table.notes);
  const Record& end = footer[0].record;
  std::erase_if(blocks,
                [&](const Block& block) { return block.first_line >= end.line; });
  if (!blocks.empty()) {
    blocks.back().text = {blocks.back().text.begin(), end.text.begin()};
    blocks.back().lines = end.line - blocks.back().first_line;
  }
}

void tally_first_rows(Table::Contents& table, std::span<const Row> rows) {
  const std::vector<Block>& blocks = table.body.blocks;
  const std::size_t end =
      blocks.empty() ? 0 : blocks.back().first_line + blocks.back().lines;
  table.first_rows.resize(table.body.width);
  for (const Row& row : rows) {
    if (row.record.line >= end ||
        (row.is_comment() && row.width() != table.body.width)) {
      continue;
    }
    for (std::size_t j = 0; j < std::min(row.width(), table.body.width); ++j) {
      read_cell(table.first_rows[j], row.record.line, row.record.cells[j], american,
                table.marks);
    }
  }
  for (const Tally& tally : table.first_rows) {
    table.evidence.add(tally);
  }
}

void find_table(Table::Contents& table, const ReadOptions& options) {
  if (trim(table.text.view).empty()) {
    throw std::invalid_argument("it is empty");
  }
  Expected expected;
  for (const std::string& name : options.expected) {
    expected.insert(spelling_key(name));
  }
  expected.erase("");
  const Layout layout = find_layout(table.text.view, expected, table.marks);
  const std::span<const Row> rows = layout.sample.rows;
  const Shape& shape = layout.sample.shape;
  if (rows.empty()) {
    refuse_open_quote(1);
  }
  if (shape.width > max_columns) {
    throw std::invalid_argument("it has more than the limit of " +
                                counted(max_columns, "column"));
  }
  require_header_fits(layout);
  table.text = prepared(table.text, first_lines(table.text.view), layout.separator);

  const std::size_t first = first_data_row(layout);
  const std::size_t top = layout.header ? layout.header->row : first;
  table.has_header = layout.header.has_value();
  table.headings =
      layout.header ? layout.header->headings : std::vector<std::string>(shape.width);
  table.names = distinct_names(table.headings);
  note_skipped(rows.first(top), "above the table", table.notes);
  note_skipped(rows.first(first).subspan(std::min(first, top + 1)), "under the header",
               table.notes);

  std::size_t start = 0;
  for (const Row& row : rows.first(first)) {
    start += row.record.text.size();
  }
  const char separator = layout.separator.character;
  const std::string_view data =
      without_empty_end(table.text.view.substr(start), separator);
  table.body = {
      .blocks = cut_blocks(data, separator,
                           1 + count_line_ends(table.text.view.substr(0, start))),
      .separator = separator,
      .width = shape.width,
      .fewest_cells = std::max(
          {shape.reach, top < first ? std::min(rows[top].reach(), shape.width) : 0,
           std::size_t{1}}),
      .keep_empty_rows = options.keep_empty_rows,
      .work = static_cast<double>(data.size())};
  remove_footer(table, layout.sample);
  table.evidence = {options.decimal, separator};
  tally_first_rows(table, rows.subspan(first));
}

std::shared_ptr<const Table::Contents> open(Text bytes, const std::string& source,
                                            const ReadOptions& options) {
  auto table = std::make_shared<Table::Contents>(
      Table::Contents{source, MissingMarks(options.missing),
                      as_utf8(std::move(bytes), options.encoding)});
  find_table(*table, options);
  return table;
}

} // namespace

Table::Table(std::shared_ptr<const Contents> contents)
    : contents_(std::move(contents)) {}

Table::Table(std::string bytes, const std::string& source, const ReadOptions& options)
    : Table(naming(source,
                   [&] { return open(owned(std::move(bytes)), source, options); })) {}

Table read_table(const std::string& path, const ReadOptions& options) {
  const std::string source = path == "-" ? "standard input" : path;
  return Table(naming(source, [&] { return open(read_bytes(path), source, options); }));
}

const std::string& Table::source() const {
  return contents_->source;
}

const std::vector<std::string>& Table::names() const {
  return contents_->names;
}

const std::string& Table::heading(std::size_t place) const {
  return contents_->headings.at(place);
}

bool Table::has_index() const {
  const Tally& first = contents_->first_rows[0];
  return contents_->has_header && first.numbers + first.dates + first.words > 0 &&
         (heading(0).empty() || heading(0) == "Unnamed: 0");
}

const std::vector<std::string>& Table::notes() const {
  return contents_->notes;
}

const std::vector<std::string>& Table::missing_marks() const {
  return contents_->marks.given();
}

std::size_t Table::find(std::string_view name) const {
  const std::vector<std::size_t> places = find_spellings(names(), name);
  if (places.size() == 1) {
    return places[0];
  }
  const std::vector<std::string> near = near_names(names(), name);
  std::string message =
      printable(source()) + " has no column " + in_quotes(name) + ". ";
  if (!contents_->has_header) {
    message += "It has no header, so its columns are " + listed_in_quotes(names(), 3);
  } else if (near.empty()) {
    message += "Its columns are " + listed_in_quotes(names(), 20);
  } else {
    message += (near.size() == 1 ? "The nearest is " : "The nearest are ") +
               listed_in_quotes(near);
  }
  throw std::invalid_argument(message + ".");
}

} // namespace lsq
