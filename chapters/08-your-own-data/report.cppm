// What chapter 8 prints.
module;

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

export module lsq.chapter8.report;

import lsq.analysis;
import lsq.lesson;
import lsq.matrix;
import lsq.regression;
import lsq.table;
import lsq.chapter8;

namespace lsq::chapter8 {

std::string contents_of(const Column& column) {
  switch (column.kind) {
  case ColumnKind::number:
    return "numbers";
  case ColumnKind::date:
    return "dates";
  case ColumnKind::category:
    return "categories: " + printable(listed(column.levels, 4));
  case ColumnKind::free_text:
    return "free text";
  default:
    return "nothing";
  }
}

} // namespace lsq::chapter8

export namespace lsq::chapter8 {

void print_columns(std::span<const Column> columns) {
  heading("The table");
  print("{} rows", columns[0].values.size());
  for (const Column& column : columns) {
    print("{:18} {:4} missing   {}", printable(column.name), column.missing,
          contents_of(column));
  }
}

void print_summary(std::string_view title, const Analysis& analysis) {
  heading(title);
  const std::string lines = summary(analysis);
  print("{}", std::string_view(lines).substr(0, lines.size() - 1));
}

void print_groups(std::span<const Group> groups) {
  heading("Inside the groups");
  for (const auto& [level, data] : groups) {
    const bool has_slope = standard_deviation(data.X.column(0)) > 0;
    print("{:12} {:4} rows   slope {}", printable(level), data.y.size(),
          has_slope ? text("{:.6g}", fit(data.X, data.y).coefficients()[0])
                    : "undefined");
  }
}

void print_judgement(const HeldOut& test) {
  heading("Held out");
  print("on {} unseen rows: RMSE {:.6g}, R² {}", test.rows, test.rmse,
        test.r_squared ? text("{:.4f}", *test.r_squared) : "undefined");
}

void print_predictions(const Predictions& found) {
  heading("Predictions");
  const std::size_t shown = std::min<std::size_t>(found.prediction.size(), 10);
  for (std::size_t i = 0; i < shown; ++i) {
    const std::string interval =
        std::isnan(found.low[i])
            ? ""
            : text(", 95% from {:.6g} to {:.6g}", found.low[i], found.high[i]);
    print("row {}: {}{}", i + 1,
          std::isnan(found.prediction[i]) ? "none"
                                          : text("{:.6g}", found.prediction[i]),
          interval);
  }
  if (shown < found.prediction.size()) {
    print("and {} more rows, which `lsq predict` writes out",
          found.prediction.size() - shown);
  }
  for (const std::string& warning : found.warnings) {
    print("{}", warning);
  }
}

} // namespace lsq::chapter8
