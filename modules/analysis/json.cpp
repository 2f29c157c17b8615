// The only unit that includes nlohmann_json: the results, and the saved model.
module;

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <cstring>
#include <exception>
#include <memory>
#include <nlohmann/json.hpp>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

module lsq.analysis;

import lsq.matrix;
import lsq.regression;
import lsq.table;
import :design;

namespace lsq {
namespace {

using Json = nlohmann::ordered_json;

constexpr const char* format_name = "lsq-model";
constexpr int format_version = 1;

struct KindName {
  ColumnKind kind;
  const char* name;
};
constexpr auto kind_names =
    std::to_array<KindName>({{ColumnKind::number, "number"},
                             {ColumnKind::date, "date"},
                             {ColumnKind::category, "category"}});

// Doubles are written with the digits that read back as the same bits.
std::string text_of(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

Json or_null(std::optional<double> value) {
  return value ? Json(*value) : Json();
}

Json list_of(std::span<const double> values) {
  return std::vector<double>(values.begin(), values.end());
}

Json write_input(const Input& input) {
  Json json{{"name", input.name},
            {"kind", std::ranges::find(kind_names, input.kind, &KindName::kind)->name}};
  if (input.kind == ColumnKind::category) {
    json["levels"] = input.levels;
  } else {
    json["low"] = input.low;
    json["high"] = input.high;
  }
  return json;
}

Json write_model(const ModelForm& form) {
  Json features = Json::array();
  for (const Feature& feature : form.features) {
    features.push_back({{"centre", feature.centre},
                        {"unit", feature.unit},
                        {"degree", feature.degree}});
  }
  Json set_aside = Json::array();
  for (const SetAside& aside : form.set_aside) {
    set_aside.push_back({{"term", aside.term}, {"by", aside.by}});
  }
  return {{"features", features},
          {"level", form.level},
          {"weights", list_of(form.weights)},
          {"intercept", form.has_intercept ? Json(form.intercept) : Json()},
          {"coefficients", list_of(form.coefficients)},
          {"set_aside", set_aside},
          {"penalised", form.penalised}};
}

// The root is upper triangular, so each column is written down to the diagonal.
Json write_uncertainty(const Uncertainty& uncertainty, double highest_leverage) {
  Json root = Json::array();
  for (std::size_t j = 0; j < uncertainty.root.columns(); ++j) {
    root.push_back(list_of(uncertainty.root.column(j).first(j + 1)));
  }
  return {{"degrees_of_freedom", uncertainty.degrees_of_freedom},
          {"residual_sd", uncertainty.residual_sd},
          {"highest_leverage", highest_leverage},
          {"root", root}};
}

void require(bool holds, const char* what) {
  if (!holds) {
    throw std::invalid_argument(what);
  }
}

std::size_t read_count(const Json& json) {
  require(json.is_number_unsigned(), "a count is not a whole number");
  return json.get<std::size_t>();
}

Vector read_vector(const Json& json) {
  return Vector(json.get<std::vector<double>>());
}

Input read_input(const Json& json) {
  const auto* kind = std::ranges::find(kind_names, json.at("kind").get<std::string>(),
                                       &KindName::name);
  require(kind != kind_names.end(), "an input is of an unknown kind");
  Input input{json.at("name").get<std::string>(), kind->kind};
  if (input.kind == ColumnKind::category) {
    json.at("levels").get_to(input.levels);
    require(!input.levels.empty(), "a category has no levels");
  } else {
    json.at("low").get_to(input.low);
    json.at("high").get_to(input.high);
  }
  return input;
}

Model read_model(const Json& json) {
  const Json& intercept = json.at("intercept");
  ModelForm form{.level = json.at("level").get<double>(),
                 .weights = read_vector(json.at("weights")),
                 .has_intercept = !intercept.is_null(),
                 .intercept = intercept.is_null() ? 0 : intercept.get<double>(),
                 .coefficients = read_vector(json.at("coefficients")),
                 .penalised = json.at("penalised").get<bool>()};
  for (const Json& feature : json.at("features")) {
    const std::size_t degree = read_count(feature.at("degree"));
    require(degree <= max_degree, "a degree is over the limit");
    form.features.push_back({feature.at("centre").get<double>(),
                             feature.at("unit").get<double>(),
                             static_cast<int>(degree)});
  }
  for (const Json& saved : json.at("set_aside")) {
    SetAside aside{.term = read_count(saved.at("term"))};
    for (const Json& term : saved.at("by")) {
      aside.by.push_back(read_count(term));
      aside.reason = Reason::determined;
    }
    form.set_aside.push_back(aside);
  }
  return Model(std::move(form));
}

Uncertainty read_uncertainty(const Json& json, std::size_t terms) {
  const Json& root = json.at("root");
  require(terms <= max_terms && root.size() == terms + 1,
          "the root does not match the terms");
  Uncertainty uncertainty{read_count(json.at("degrees_of_freedom")),
                          json.at("residual_sd").get<double>(),
                          Matrix(terms + 1, terms + 1)};
  require(uncertainty.degrees_of_freedom > 0 && uncertainty.residual_sd >= 0,
          "its degrees of freedom or its residual deviation are impossible");
  for (std::size_t j = 0; j <= terms; ++j) {
    const Vector column = read_vector(root.at(j));
    require(column.size() == j + 1, "the root is not triangular");
    std::ranges::copy(column, uncertainty.root.column(j).begin());
  }
  return uncertainty;
}

Predictor read_predictor(const Json& json) {
  require(json.is_object() && json.contains("format") &&
              json.at("format") == format_name,
          "it was not written by lsq fit --save");
  if (const std::size_t version = read_count(json.at("version"));
      version != format_version) {
    throw std::invalid_argument("it is of version " + std::to_string(version) +
                                ", and this lsq reads version " +
                                std::to_string(format_version));
  }
  Predictor predictor{.target = json.at("target").get<std::string>(),
                      .model = read_model(json.at("model")),
                      .missing = json.at("missing").get<std::vector<std::string>>(),
                      .decimal_commas = json.at("decimal_commas").get<bool>()};
  for (const Json& input : json.at("inputs")) {
    predictor.inputs.push_back(read_input(input));
  }
  const ModelForm& form = predictor.model.form();
  require(analysing::first_columns(predictor.inputs).back() == form.features.size(),
          "its inputs do not match its features");
  if (const Json& saved = json.at("uncertainty"); !saved.is_null()) {
    predictor.uncertainty = read_uncertainty(saved, form.weights.size());
    saved.at("highest_leverage").get_to(predictor.highest_leverage);
  }
  return predictor;
}

} // namespace

std::string to_json(const Analysis& analysis) {
  Json terms = Json::array();
  for (const Term& term : analysis.terms) {
    const Estimate estimate = term.estimate.value_or(Estimate{});
    terms.push_back({{"name", term.name},
                     {"estimate", term.estimate ? Json(estimate.value) : Json()},
                     {"std_error", or_null(estimate.std_error)},
                     {"t", or_null(estimate.t)},
                     {"p", or_null(estimate.p)},
                     {"low", or_null(estimate.low)},
                     {"high", or_null(estimate.high)}});
  }
  std::vector<std::string> warnings = analysis.notes;
  warnings.insert(warnings.end(), analysis.warnings.begin(), analysis.warnings.end());
  const auto& inference = analysis.inference;
  Json json{{"rows_used", analysis.lines.size()},
            {"rows_dropped", analysis.rows_dropped},
            {"rank", analysis.predictor.model.rank()},
            {"r_squared", or_null(analysis.r_squared)},
            {"adjusted_r_squared",
             inference ? or_null(inference->adjusted_r_squared) : Json()},
            {"residual_sd", inference ? or_null(inference->residual_sd) : Json()},
            {"terms", terms},
            {"warnings", warnings}};
  if (analysis.penalty != Penalty::none) {
    json[analysis.penalty == Penalty::ridge ? "ridge" : "lasso"] = analysis.lambda;
  }
  if (const auto& test = analysis.held_out) {
    json["test"] = {{"rows", test->rows},
                    {"rmse", test->rmse},
                    {"mae", test->mae},
                    {"r_squared", or_null(test->r_squared)}};
  }
  return text_of(json);
}

void save_predictor(const std::string& path, const Predictor& predictor) {
  Json inputs = Json::array();
  for (const Input& input : predictor.inputs) {
    inputs.push_back(write_input(input));
  }
  const auto& uncertainty = predictor.uncertainty;
  write_atomically(
      path, text_of({{"format", format_name},
                     {"version", format_version},
                     {"target", predictor.target},
                     {"inputs", inputs},
                     {"missing", predictor.missing},
                     {"decimal_commas", predictor.decimal_commas},
                     {"model", write_model(predictor.model.form())},
                     {"uncertainty",
                      uncertainty
                          ? write_uncertainty(*uncertainty, predictor.highest_leverage)
                          : Json()}}));
}

Predictor load_predictor(const std::string& path) {
  const auto close = [](std::FILE* file) { std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(
      std::fopen(path.c_str(), "rb"));
  const std::string refusal = "cannot load the model " + printable(path) + ": ";
  if (!file) {
    throw std::invalid_argument(refusal + std::strerror(errno));
  }
  try {
    return read_predictor(Json::parse(file.get()));
  } catch (const Json::parse_error& error) {
    throw std::invalid_argument(refusal + "it is not JSON, or is damaged at byte " +
                                std::to_string(error.byte));
  } catch (const Json::exception& error) {
    const std::string_view what = error.what(); // after the library's own code for it
    throw std::invalid_argument(refusal + printable(what.substr(what.find("] ") + 2)));
  } catch (const std::exception& error) {
    throw std::invalid_argument(refusal + error.what());
  }
}

} // namespace lsq
