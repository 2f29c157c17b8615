module;

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

module lsq.analysis;

import lsq.kernels;
import lsq.matrix;
import lsq.regression;
import lsq.rng;
import lsq.table;
import :design;
import :selection;
import :worries;

namespace lsq {

using namespace analysing;

namespace {

void begin_stage(const Request& request, const char* stage) {
  if (request.on_stage) {
    request.on_stage(stage);
  }
}

// A level that is only in held-out rows would have no coefficient: one of its rows stays.
void train_on_every_level(const Column& column, Rows& train, Rows& test) {
  std::vector<bool> is_trained(column.levels.size());
  const auto level = [&](std::uint32_t i) {
    return static_cast<std::size_t>(column.values[i]);
  };
  for (const std::uint32_t i : train) {
    is_trained[level(i)] = true;
  }
  Rows still_held;
  for (const std::uint32_t i : test) {
    (is_trained[level(i)] ? still_held : train).push_back(i);
    is_trained[level(i)] = true;
  }
  test = std::move(still_held);
}

// Takes the rows to hold out from the chosen ones, and returns them.
Rows take_test_rows(Selection& chosen, const Request& request) {
  Rows& rows = chosen.rows;
  if (request.test_fraction == 0) {
    return {};
  }
  const std::size_t cut = training_rows(rows.size(), request.test_fraction);
  Rows train;
  Rows test;
  for (const std::size_t i : NumpyRandom(request.seed).permutation(rows.size())) {
    (train.size() < cut ? train : test).push_back(rows[i]);
  }
  for (const Column& column : chosen.columns) {
    if (column.kind == ColumnKind::category) {
      train_on_every_level(column, train, test);
    }
  }
  if (test.empty()) {
    throw std::invalid_argument(
        "no row can be held out: each is the only one of its category");
  }
  std::ranges::sort(train);
  std::ranges::sort(test);
  rows = std::move(train);
  return test;
}

bool is_penalised(const Request& request) {
  return request.penalty != Penalty::none && request.lambda != 0;
}

// Checked before X is built, so that the refusal is quick.
void require_room(std::size_t terms, std::size_t rows, const Request& request) {
  if (!is_penalised(request) && terms > max_terms) {
    throw std::invalid_argument(counted(terms, "term") + " is over the limit of " +
                                std::to_string(max_terms) +
                                ". Choose columns with --features, or lower --degree.");
  }
  const std::size_t coefficients = terms + (request.intercept ? 1 : 0);
  if (!is_penalised(request) && coefficients > rows) {
    throw std::invalid_argument("there are too few rows: " + std::to_string(rows) +
                                " for " + counted(coefficients, "coefficient") +
                                ". Choose fewer columns with --features, or add a "
                                "penalty with --ridge or --lasso.");
  }
}

Dataset dataset_of(const Selection& chosen, const std::vector<Input>& inputs,
                   const Rows& rows) {
  Dataset data{design_matrix(inputs, std::span(chosen.columns).subspan(1), rows),
               Vector(rows.size())};
  copy_rows(chosen.columns[0].values, rows, data.y);
  return data;
}

void measure_ranges(std::vector<Input>& inputs, const Matrix& X) {
  const std::vector<std::size_t> firsts = first_columns(inputs);
  kernels::in_parallel(inputs.size(), static_cast<double>(X.entries().size()),
                       [&](std::size_t k) {
                         if (inputs[k].kind != ColumnKind::category) {
                           double low = X(0, firsts[k]);
                           double high = low;
                           for (const double x : X.column(firsts[k])) {
                             low = std::min(low, x);
                             high = std::max(high, x);
                           }
                           inputs[k].low = low;
                           inputs[k].high = high;
                         }
                       });
}

// Each column's powers. The penalty acts on standardised terms, so their units are free.
Matrix powers_of_columns(const Matrix& X, const std::vector<int>& degrees,
                         std::size_t terms) {
  Matrix powers(X.rows(), terms);
  std::size_t term = 0;
  for (std::size_t j = 0; j < X.columns(); ++j) {
    const double size = largest_magnitude(X.column(j));
    const Vector x = Vector(X.column(j)) / (size > 0 ? size : 1);
    const Matrix own = polynomial_features(Matrix::from_columns({x}), degrees[j]);
    for (std::size_t k = 0; k < own.columns(); ++k) {
      powers.set_column(term++, own.column(k));
    }
  }
  return powers;
}

double cross_validated_lambda(const Dataset& data, const std::vector<int>& degrees,
                              std::size_t terms, const Request& request) {
  begin_stage(request, "Cross-validating");
  const CrossValidationOptions options{.seed = request.seed,
                                       .intercept = request.intercept};
  if (data.y.size() < options.folds) {
    throw std::invalid_argument("cross-validation needs at least " +
                                counted(options.folds, "row") +
                                ". Give the penalty as a number instead.");
  }
  const auto choose = [&](const Matrix& X) {
    return request.penalty == Penalty::ridge ? cross_validate_ridge(X, data.y, options)
                                             : cross_validate_lasso(X, data.y, options);
  };
  return (terms == data.X.columns() ? choose(data.X)
                                    : choose(powers_of_columns(data.X, degrees, terms)))
      .fit.penalty;
}

std::optional<double> uncentred_r_squared(const Vector& y, const Vector& residuals) {
  return norm(y) > 0 ? std::optional(1 - std::pow(norm(residuals) / norm(y), 2))
                     : std::nullopt;
}

// Under a penalty there are coefficients, but no errors for them.
void describe_penalised(Analysis& a, const std::vector<std::string>& names) {
  const Model& model = a.predictor.model;
  a.fitted = model.predict(a.data.X);
  a.residuals = a.data.y - a.fitted;
  a.r_squared = model.form().has_intercept ? r_squared(a.data.y, a.fitted)
                                           : uncentred_r_squared(a.data.y, a.residuals);
  for (std::size_t k = 0; k < names.size(); ++k) {
    a.terms.push_back({names[k], Estimate{model.coefficients()[k]}});
  }
  for (const SetAside& aside : model.set_aside()) {
    a.terms[aside.term].estimate.reset();
  }
  if (model.form().has_intercept) {
    a.terms.insert(a.terms.begin(), {"intercept", Estimate{model.intercept()}});
  }
}

void describe_plain(Analysis& a, const std::vector<std::string>& names) {
  const Inference& inference =
      a.inference.emplace(infer(a.predictor.model, a.data.X, a.data.y));
  const Diagnostics& rows =
      a.diagnostics.emplace(diagnose(a.predictor.model, inference, a.data.X));
  a.predictor.uncertainty = inference.uncertainty;
  a.predictor.highest_leverage = largest_magnitude(rows.leverage);
  a.residuals = inference.residuals;
  a.fitted = a.data.y - a.residuals;
  a.r_squared = inference.r_squared;
  if (inference.intercept) {
    a.terms.push_back({"intercept", inference.intercept});
  }
  for (std::size_t k = 0; k < names.size(); ++k) {
    a.terms.push_back({names[k], inference.coefficients[k]});
  }
}

HeldOut score(const Model& model, const Dataset& test) {
  const Vector y_hat = model.predict(test.X);
  return {test.y.size(), rmse(test.y, y_hat), mae(test.y, y_hat),
          r_squared(test.y, y_hat)};
}

void note_meanings(Analysis& a) {
  const bool has_intercept = a.predictor.model.form().has_intercept;
  for (const Input& input : a.predictor.inputs) {
    if (input.kind == ColumnKind::date) {
      a.notes.push_back(in_quotes(input.name) +
                        " is counted in days since 1970-01-01.");
    }
    if (input.levels.size() > 1 && !has_intercept) {
      a.notes.push_back("With no intercept, the baseline " +
                        in_quotes(input.levels[0]) + " of " + in_quotes(input.name) +
                        " has no constant of its own.");
    }
  }
  if (!has_intercept) {
    a.notes.emplace_back(
        "With no intercept, R² is uncentred: it compares the model with "
        "predicting 0, not the mean.");
  }
}

} // namespace

Analysis analyse(const Table& table, const Request& request) {
  require_degree(request.degree);
  begin_stage(request, "Reading");
  Selection chosen = select(table, request);
  std::vector<Input> inputs = make_inputs(chosen);
  const Rows test_rows = take_test_rows(chosen, request);
  const std::vector<std::string> names = term_names(inputs, request.degree);
  require_room(names.size(), chosen.rows.size(), request);
  Dataset data = dataset_of(chosen, inputs, chosen.rows);
  const Dataset test = dataset_of(chosen, inputs, test_rows);
  chosen.columns.clear();
  measure_ranges(inputs, data.X);

  FitOptions options{.intercept = request.intercept,
                     .solver = request.solver,
                     .degrees = column_degrees(inputs, request.degree)};
  if (is_penalised(request)) {
    (request.penalty == Penalty::ridge ? options.ridge : options.lasso) =
        request.lambda
            ? *request.lambda
            : cross_validated_lambda(data, options.degrees, names.size(), request);
  }
  begin_stage(request, "Fitting");
  Analysis a{.predictor{.target = table.names()[table.find(request.target)],
                        .inputs = std::move(inputs),
                        .model = fit(data.X, data.y, options),
                        .missing = table.missing_marks(),
                        .decimal_commas = chosen.decimal_commas},
             .source = table.source(),
             .data = std::move(data),
             .lines = lines_of(chosen.rows, chosen.lines),
             .rows_dropped = chosen.rows_dropped,
             .gaps = std::move(chosen.gaps),
             .unused = std::move(chosen.unused),
             .degree = request.degree,
             .penalty = is_penalised(request) ? request.penalty : Penalty::none,
             .lambda = options.ridge + options.lasso,
             .notes = std::move(chosen.notes)};

  begin_stage(request, "Checking the fit");
  is_penalised(request) ? describe_penalised(a, names) : describe_plain(a, names);
  if (!test_rows.empty()) {
    a.held_out = score(a.predictor.model, test);
  }
  note_meanings(a);
  a.warnings = find_worries(a);
  return a;
}

} // namespace lsq
