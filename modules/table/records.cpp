// The only unit that includes Arrow.
module;

#include <algorithm>
#include <arrow/buffer.h>
#include <arrow/csv/chunker.h>
#include <arrow/csv/options.h>
#include <arrow/csv/parser.h>
#include <arrow/memory_pool.h>
#include <arrow/status.h>
#include <arrow/util/utf8.h>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

module lsq.table;

import :records;

namespace lsq::reading {
namespace {

using arrow::csv::BlockParser;

arrow::csv::ParseOptions dialect(char separator) {
  arrow::csv::ParseOptions options;
  options.delimiter = separator;
  options.newlines_in_values = true;
  return options;
}

void require_ok(const arrow::Status& status) {
  if (!status.ok()) {
    throw std::runtime_error(status.message());
  }
}

std::string_view as_text(const std::uint8_t* bytes, std::uint32_t size) {
  return {reinterpret_cast<const char*>(bytes), size};
}

// Returns how much of the text was parsed. Arrow's ParseFinal would accept a quote that
// is never closed, and swallow the rows after it, so a last line gets an end instead.
std::size_t parse(BlockParser& parser, std::string_view text) {
  std::uint32_t parsed = 0;
  const arrow::Status status = text.ends_with('\n')
                                   ? parser.Parse(text, &parsed)
                                   : parser.Parse(std::string(text) + '\n', &parsed);
  if (status.IsInvalid()) {
    return 0;
  }
  require_ok(status);
  return std::min<std::size_t>(parsed, text.size());
}

// Its text is empty if the row does not end within `text`.
Record first_record(std::string_view text, char separator) {
  arrow::csv::ParseOptions options = dialect(separator);
  options.ignore_empty_lines = false;
  BlockParser parser(arrow::system_memory_pool(), options, -1, -1, 1);
  Record record{.text = text.substr(0, parse(parser, text))};
  if (!record.text.empty()) {
    require_ok(
        parser.VisitLastRow([&](const std::uint8_t* bytes, std::uint32_t size, bool) {
          if (record.cells.size() <= max_columns) {
            record.cells.emplace_back(as_text(bytes, size));
          }
          return arrow::Status::OK();
        }));
  }
  return record;
}

} // namespace

std::size_t line_length(std::string_view text) {
  const auto* end =
      std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
  const auto size = static_cast<std::size_t>(end - text.begin());
  return std::min(text.size(), size + (text.substr(size, 2) == "\r\n" ? 2 : 1));
}

std::size_t count_line_ends(std::string_view text) {
  std::size_t count = 0;
  for (const char end : {'\n', '\r'}) {
    for (std::size_t at = text.find(end); at != std::string_view::npos;
         at = text.find(end, at + 1)) {
      count += end == '\r' && text.substr(at, 2) == "\r\n" ? 0 : 1;
    }
  }
  return count;
}

std::size_t whole_rows_length(std::string_view text, char separator) {
  text.remove_suffix(text.ends_with('\r') ? 1 : 0); // its \n may follow
  if (text.find('"') == std::string_view::npos) {
    return text.find_last_of("\r\n") + 1;
  }
  std::shared_ptr<arrow::Buffer> whole;
  std::shared_ptr<arrow::Buffer> rest;
  require_ok(arrow::csv::MakeChunker(dialect(separator))
                 ->Process(std::make_shared<arrow::Buffer>(text), &whole, &rest));
  return static_cast<std::size_t>(whole->size());
}

std::vector<Record> split_records(std::string_view text, char separator,
                                  std::size_t first_line) {
  std::vector<Record> records;
  for (std::size_t line = first_line; !text.empty();) {
    // Most rows are one line. For the others, look ever further.
    std::size_t reach = line_length(text);
    Record record = first_record(text.substr(0, reach), separator);
    while (record.text.empty() && reach < text.size()) {
      reach = std::min(2 * reach, text.size());
      reach += line_length(text.substr(reach));
      record = first_record(text.substr(0, reach), separator);
    }
    if (record.text.empty()) {
      break;
    }
    record.line = line;
    line += count_line_ends(record.text);
    text.remove_prefix(record.text.size());
    records.push_back(std::move(record));
  }
  return records;
}

bool split_evenly(std::string_view text, char separator, Grid& grid) {
  grid.storage.reset();
  const auto width = static_cast<std::int32_t>(grid.width);
  // Arrow sets room aside for the most rows that it is told to expect.
  const auto most_rows = static_cast<std::int32_t>(text.size() / grid.width + 2);
  const auto parser = std::make_shared<BlockParser>(
      arrow::system_memory_pool(), dialect(separator), width, -1, most_rows);
  if (parse(*parser, text) != text.size()) {
    return false;
  }
  grid.cells.resize(static_cast<std::size_t>(parser->num_rows()) * grid.width);
  for (std::int32_t j = 0; j < width; ++j) {
    auto place = static_cast<std::size_t>(j);
    require_ok(parser->VisitColumn(
        j, [&](const std::uint8_t* bytes, std::uint32_t size, bool) {
          grid.cells[place] = as_text(bytes, size);
          place += grid.width;
          return arrow::Status::OK();
        }));
  }
  grid.storage = parser;
  return true;
}

bool is_utf8(std::string_view text) {
  arrow::util::InitializeUTF8();
  return arrow::util::ValidateUTF8(text);
}

} // namespace lsq::reading
