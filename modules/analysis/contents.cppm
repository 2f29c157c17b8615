// What the summary and the report both say, before either lays it out.
module;

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

module lsq.analysis:contents;

import lsq.matrix;
import lsq.regression;
import lsq.table;
import :design;
import :predictor;
import :request;
import :results;
import :wording;

namespace lsq::analysing {

using Strings = std::vector<std::string>;

// Where large terms cancel, as with timestamps, six digits would give a wrong equation.
int equation_digits(const Analysis& a) {
  const Model& model = a.predictor.model;
  double largest = std::abs(model.intercept());
  std::size_t term = 0;
  for (const Input& input : a.predictor.inputs) {
    const bool is_category = input.kind == ColumnKind::category;
    const double x =
        is_category ? 1 : std::max(std::abs(input.low), std::abs(input.high));
    for (std::size_t column = 0; column < input.width(); ++column) {
      for (int power = 1; power <= (is_category ? 1 : a.degree); ++power) {
        largest = std::max(largest,
                           std::abs(model.coefficients()[term++]) * std::pow(x, power));
      }
    }
  }
  const double spread = standard_deviation(a.data.y);
  const double lost = spread > 0 ? std::log10(largest / spread) : 0;
  return lost > 2 ? static_cast<int>(std::min(5 + lost, 17.0)) : 6;
}

// The right-hand side, term by term: "1.5", "+ 2 × mass", "− 3 × [sex=male]".
Strings equation_parts(const Analysis& a) {
  const int digits = equation_digits(a);
  const bool has_intercept = a.predictor.model.form().has_intercept;
  Strings parts;
  for (const Term& term : a.terms) {
    if (!term.estimate || term.estimate->value == 0) {
      continue;
    }
    const double value = term.estimate->value;
    std::string part = value < 0 ? "- " : "+ ";
    if (parts.empty()) {
      part = rounded(value, digits);
    } else {
      part += rounded(std::abs(value), digits);
    }
    if (!has_intercept || &term != a.terms.data()) {
      const bool is_indicator = term.name.find('=') != std::string::npos;
      part += " × " + printable(is_indicator ? "[" + term.name + "]" : term.name);
    }
    parts.push_back(part);
  }
  return parts.empty() ? Strings{"0"} : parts;
}

// With its headings as the first row.
std::vector<Strings> coefficient_table(const Analysis& a) {
  std::vector<Strings> rows{
      {"term", "estimate", "std error", "t", "p", "95% low", "95% high"}};
  const auto cell = [](std::optional<double> value, int digits) {
    return value ? rounded(*value, digits) : "-";
  };
  for (const Term& term : a.terms) {
    const Estimate e = term.estimate.value_or(Estimate{});
    rows.push_back(
        {printable(term.name), term.estimate ? rounded(e.value, 6) : "set aside",
         cell(e.std_error, 4), cell(e.t, 4), e.p == 0 ? "<1e-300" : cell(e.p, 2),
         cell(e.low, 6), cell(e.high, 6)});
  }
  for (Strings& row : rows) {
    row.resize(a.inference ? row.size() : 2);
  }
  return rows;
}

std::string describe_rows(const Analysis& a) {
  std::string rows = std::to_string(a.lines.size()) + " used";
  if (a.held_out) {
    rows += ", " + std::to_string(a.held_out->rows) + " held out";
  }
  if (a.rows_dropped > 0) {
    rows += ", " + std::to_string(a.rows_dropped) + " dropped for a missing value (" +
            listed(a.gaps) + ")";
  }
  return rows;
}

std::string describe_inputs(const Analysis& a) {
  Strings inputs;
  for (const Input& input : a.predictor.inputs) {
    inputs.push_back(printable(input.name));
    if (input.levels.size() > 1) {
      inputs.back() += " (compared with " + printable(input.levels[0]) + ")";
    }
  }
  return listed(inputs, 30);
}

// Pairs of a label and what there is to say under it.
std::vector<std::pair<std::string, std::string>> facts(const Analysis& a) {
  std::vector<std::pair<std::string, std::string>> list{
      {a.predictor.model.form().has_intercept ? "R²" : "Uncentred R²",
       rounded(a.r_squared, 6)}};
  if (const auto& inference = a.inference) {
    list.emplace_back("Adjusted R²", rounded(inference->adjusted_r_squared, 6));
    list.emplace_back("Residual SD",
                      rounded(inference->residual_sd, 6) + ", on " +
                          counted(inference->degrees_of_freedom, "degree") +
                          " of freedom");
  } else {
    list.emplace_back("RMSE", rounded(rmse(a.data.y, a.fitted), 6));
    list.emplace_back(
        a.penalty == Penalty::ridge ? "Ridge" : "Lasso",
        "λ = " + rounded(a.lambda, 6) +
            ". A penalty biases the coefficients, so they have no standard errors.");
  }
  if (const auto& test = a.held_out) {
    list.emplace_back("Held out", "R² " + rounded(test->r_squared, 6) + ", RMSE " +
                                      rounded(test->rmse, 6) + ", MAE " +
                                      rounded(test->mae, 6));
  }
  list.emplace_back("Rows", describe_rows(a));
  list.emplace_back("Features", describe_inputs(a));
  if (!a.unused.empty()) {
    list.emplace_back("Left out", printable(listed(a.unused, 30)));
  }
  return list;
}

} // namespace lsq::analysing
