// From columns to the matrix X.
module;

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

module lsq.analysis:design;

import lsq.kernels;
import lsq.matrix;
import lsq.table;
import :predictor;

namespace lsq::analysing {

// Places among the rows of a table, in ascending order.
using Rows = std::vector<std::uint32_t>;

std::vector<std::uint32_t> lines_of(const Rows& rows,
                                    std::span<const std::uint32_t> all_lines) {
  std::vector<std::uint32_t> lines(rows.size());
  std::ranges::transform(rows, lines.begin(),
                         [&](std::uint32_t i) { return all_lines[i]; });
  return lines;
}

// For each input, its first column in X; and lastly the number of columns.
std::vector<std::size_t> first_columns(const std::vector<Input>& inputs) {
  std::vector<std::size_t> firsts{0};
  for (const Input& input : inputs) {
    firsts.push_back(firsts.back() + input.width());
  }
  return firsts;
}

void copy_rows(std::span<const double> values, const Rows& rows, std::span<double> to) {
  for (std::size_t i = 0; i < rows.size(); ++i) {
    to[i] = values[rows[i]];
  }
}

void write_indicators(std::span<const double> levels, const Rows& rows, Matrix& X,
                      std::size_t first) {
  //| A category's texts are its *levels*, numbered in sorted order. $X$ starts
  //| as zeros, and each level but the baseline, 0, gets a 1 in its own column.
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto level = static_cast<std::size_t>(levels[rows[i]]);
    if (level > 0) {
      X(i, first + level - 1) = 1;
    }
  }
}

// X for some rows. A category's values are places among its input's levels.
Matrix design_matrix(const std::vector<Input>& inputs, std::span<const Column> columns,
                     const Rows& rows) {
  const std::vector<std::size_t> firsts = first_columns(inputs);
  Matrix X(rows.size(), firsts.back());
  kernels::in_parallel(inputs.size(), static_cast<double>(X.entries().size()),
                       [&](std::size_t k) {
                         if (inputs[k].kind == ColumnKind::category) {
                           write_indicators(columns[k].values, rows, X, firsts[k]);
                         } else {
                           copy_rows(columns[k].values, rows, X.column(firsts[k]));
                         }
                       });
  return X;
}

// For each column of X. The powers of an indicator would only repeat it.
std::vector<int> column_degrees(const std::vector<Input>& inputs, int degree) {
  std::vector<int> degrees;
  for (const Input& input : inputs) {
    degrees.insert(degrees.end(), input.width(),
                   input.kind == ColumnKind::category ? 1 : degree);
  }
  return degrees;
}

// Without the intercept.
std::vector<std::string> term_names(const std::vector<Input>& inputs, int degree) {
  std::vector<std::string> names;
  for (const Input& input : inputs) {
    for (std::size_t level = 1; level < input.levels.size(); ++level) {
      names.push_back(input.name + "=" + input.levels[level]);
    }
    for (int power = 1; power <= degree && input.kind != ColumnKind::category;
         ++power) {
      names.push_back(power == 1 ? input.name
                                 : input.name + "^" + std::to_string(power));
    }
  }
  return names;
}

// Calls visit(input, j) for each number or date, with its column j in X.
template <typename Visit>
void for_each_quantity(const std::vector<Input>& inputs, const Visit& visit) {
  std::size_t j = 0;
  for (const Input& input : inputs) {
    if (input.kind != ColumnKind::category) {
      visit(input, j);
    }
    j += input.width();
  }
}

} // namespace lsq::analysing
