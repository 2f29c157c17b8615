// For libFuzzer. Any bytes must give a consistent table or a refusal with a message.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

import lsq.table;

namespace {

void require(bool holds) {
  if (!holds) {
    throw std::logic_error("an invariant of lsq.table is broken");
  }
}

void check_cell(const std::string& cell) {
  char* end = nullptr;
  const double by_library = std::strtod(cell.c_str(), &end);
  for (const auto decimal : {lsq::Decimal::point, lsq::Decimal::comma}) {
    const auto number = lsq::read_number(cell, decimal);
    require(!number || std::isfinite(number->value));
    require(!number || decimal == lsq::Decimal::comma ||
            end != cell.data() + cell.size() || number->value == by_library);
  }
  if (const auto days = lsq::read_date(cell, lsq::DateOrder::day_first)) {
    require(!lsq::iso_date(*days).empty());
  }
  require(lsq::printable(cell).find('\x1B') == std::string::npos);
}

void check_column(const lsq::Table& table, lsq::Wanted wanted) {
  const lsq::Columns read = table.read({wanted});
  const lsq::Column& column = read.columns[0];
  require(column.values.size() == read.lines.size());
  require(std::ranges::adjacent_find(read.lines, std::greater_equal()) ==
          read.lines.end());
  require(std::ranges::is_sorted(column.levels));
  std::size_t missing = 0;
  for (const double value : column.values) {
    missing += std::isnan(value) ? 1 : 0;
    require(!std::isinf(value));
    require(column.kind != lsq::ColumnKind::category || std::isnan(value) ||
            value < static_cast<double>(column.levels.size()));
  }
  require(missing == column.missing || column.kind == lsq::ColumnKind::free_text);
  table.write_csv({{"added", column.values}}, [](std::string_view) {});
}

void allowing_refusal(const std::function<void()>& action) {
  try {
    action();
  } catch (const std::invalid_argument& refusal) {
    require(!std::string_view(refusal.what()).empty());
  }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string bytes(data, data + size);
  check_cell(bytes);
  lsq::ReadOptions options{.missing = {"-999"}, .keep_empty_rows = size % 2 == 0};
  options.expected.assign(size % 3, "y");
  options.encoding = size % 7 == 0 ? "gbk" : "";
  allowing_refusal([&] {
    const lsq::Table table(bytes, "fuzz", options);
    for (std::size_t j = 0; j < std::min<std::size_t>(table.names().size(), 4); ++j) {
      require(table.find(table.names()[j]) == j);
      allowing_refusal([&] { check_column(table, {j}); });
    }
    check_column(table, {table.find("y"), lsq::ReadAs::categories});
  });
  return 0;
}
