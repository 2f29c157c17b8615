// The only unit that includes CLI11.
module;

#include <CLI/CLI.hpp>
#include <cmath>
#include <cstdint>
#include <functional>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

module lsq.cli;

import lsq.analysis;
import lsq.regression;
import lsq.table;
import :arguments;

namespace lsq::command {
namespace {

[[noreturn]] void refuse(const std::string& option, const std::string& wanted,
                         const std::string& given) {
  throw std::invalid_argument(option + " needs " + wanted + ", not " +
                              in_quotes(given));
}

// NaN if it is not one, which fails every test of its size.
double number_in(const std::string& given) {
  const auto number = read_number(given, Decimal::point);
  return number ? number->value : std::nan("");
}

CLI::Option* add(CLI::App& app, const std::string& name, const std::string& value,
                 const std::string& help,
                 const std::function<void(const std::string&)>& set) {
  return app.add_option_function<std::string>(name, set, help)->option_text(value);
}

template <typename Whole>
void add_whole(CLI::App& app, const std::string& name, const std::string& value,
               const std::string& help, Whole& whole, std::uint32_t low,
               std::uint32_t high) {
  add(app, name, value, help, [=, &whole](const std::string& given) {
    const double number = number_in(given);
    if (number != std::floor(number) || number < low || number > high) {
      refuse(name,
             "a whole number from " + std::to_string(low) + " to " +
                 std::to_string(high),
             given);
    }
    whole = static_cast<Whole>(number);
  });
}

template <typename Choice, typename Place>
void add_choice(CLI::App& app, const std::string& name, const std::string& help,
                Place& place, const std::map<std::string, Choice>& choices) {
  std::string names;
  for (const auto& choice : choices) {
    names += (names.empty() ? "" : "|") + choice.first;
  }
  add(app, name, names, help, [=, &place](const std::string& given) {
    const auto found = choices.find(spelling_key(given));
    if (found == choices.end()) {
      refuse(name, "one of " + names, given);
    }
    place = found->second;
  });
}

void add_repeatable(CLI::App& app, const std::string& name, const std::string& value,
                    const std::string& help, std::vector<std::string>& values) {
  add(app, name, value, help, [&values](const std::string& given) {
    values.push_back(given);
  })->trigger_on_parse();
}

void add_output(CLI::App& app, const std::string& name, const std::string& value,
                const std::string& help, std::string& path) {
  add(app, name, value, help, [name, &path](const std::string& given) {
    if (given.empty() || given.starts_with('-')) {
      refuse(name, "the name of a file", given);
    }
    path = given;
  });
}

void add_penalty(CLI::App& app, const std::string& name, const std::string& help,
                 Penalty penalty, Request& request) {
  add(app, name, "LAMBDA|cv", help, [=, &request](const std::string& given) {
    if (request.penalty != Penalty::none) {
      throw std::invalid_argument("choose one of --ridge and --lasso");
    }
    request.penalty = penalty;
    if (spelling_key(given) != "cv") {
      const double lambda = number_in(given);
      if (std::isnan(lambda) || lambda < 0) {
        refuse(name, "a number, 0 or more, or cv", given);
      }
      request.lambda = lambda;
    }
  });
}

void add_reading(CLI::App& app, Arguments& arguments) {
  ReadOptions& reading = arguments.reading;
  app.add_option("FILE", arguments.file, "The table, or - for standard input")
      ->required()
      ->option_text(" ");
  app.add_option("--encoding", reading.encoding,
                 "The file's encoding, if it is not UTF-8")
      ->option_text("NAME");
  add_repeatable(app, "--missing", "TEXT",
                 "Another mark for a missing value; may be repeated", reading.missing);
  add_choice<Decimal>(
      app, "--decimal", "The decimal mark, if the file leaves it in doubt",
      reading.decimal, {{"point", Decimal::point}, {"comma", Decimal::comma}});
}

void add_fitting(CLI::App& app, Arguments& arguments) {
  Request& request = arguments.request;
  app.add_option("--target", request.target, "The column to predict (required)")
      ->required()
      ->option_text("NAME");
  add_repeatable(app, "--features", "A,B",
                 "The columns to predict it from (default: all)", request.features);
  add_repeatable(app, "--categories", "A,B",
                 "Features to take as categories, even if numbers", request.categories);
  add_whole(app, "--degree", "K", "Fit powers of each feature up to K (default: 1)",
            request.degree, 1, max_degree);
  app.add_flag_callback(
      "--no-intercept", [&request] { request.intercept = false; },
      "Fit no constant term");
  add_choice<Solver>(app, "--solver", "How to find the coefficients (default: auto)",
                     request.solver,
                     {{"auto", Solver::automatic},
                      {"qr", Solver::qr},
                      {"svd", Solver::svd},
                      {"normal", Solver::normal},
                      {"descent", Solver::descent}});
  add_penalty(app, "--ridge", "Shrink the coefficients; cv chooses how much",
              Penalty::ridge, request);
  add_penalty(app, "--lasso", "Shrink them, and set some to 0", Penalty::lasso,
              request);
  add(app, "--test-fraction", "F", "Hold out this share of the rows, to test on",
      [&request](const std::string& given) {
        request.test_fraction = number_in(given);
        if (std::isnan(request.test_fraction) || request.test_fraction < 0 ||
            request.test_fraction >= 1) {
          refuse("--test-fraction", "a number from 0 to below 1", given);
        }
      });
  add_whole(app, "--seed", "S", "Shuffles rows for that and for cv (default: 42)",
            request.seed, 0, UINT32_MAX);
  add_output(app, "--save", "MODEL.json", "Save the model, for lsq predict",
             arguments.model);
  add_output(app, "--report", "PAGE.html", "Write a page with diagnostic figures",
             arguments.report);
  app.add_flag("--json", arguments.json, "Print the results as JSON");
}

} // namespace

Arguments read_arguments(int argc, char** argv) {
  Arguments arguments;
  CLI::App app("Fits a table by least squares, and predicts from the fit.", "lsq");
  app.set_version_flag("--version", "lsq " LSQ_VERSION);
  app.require_subcommand(0, 1);
  app.footer("For example: lsq fit houses.csv --target price");
  CLI::App& fit = *app.add_subcommand("fit", "Fit one column of a table to others");
  add_fitting(fit, arguments);
  add_reading(fit, arguments);
  CLI::App& predict =
      *app.add_subcommand("predict", "Print a table as CSV, with predictions added");
  predict.add_option("MODEL", arguments.model, "A model from lsq fit --save")
      ->required()
      ->option_text(" ");
  predict.footer("For example: lsq predict model.json new.csv > predicted.csv");
  add_reading(predict, arguments);
  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    return {.text = app.help()};
  } catch (const CLI::CallForVersion&) {
    return {.text = app.version() + "\n"};
  } catch (const CLI::ParseError& error) {
    throw std::invalid_argument(printable(error.what()) +
                                " (--help lists the options)");
  }
  if (!fit && !predict) {
    throw std::invalid_argument("say what to do: lsq fit FILE --target NAME, or lsq "
                                "predict MODEL FILE (--help says more)");
  }
  if (arguments.request.penalty != Penalty::none &&
      arguments.request.solver != Solver::automatic) {
    throw std::invalid_argument(
        "--ridge and --lasso have solvers of their own, so leave out --solver");
  }
  arguments.action = fit ? Action::fit : Action::predict;
  return arguments;
}

} // namespace lsq::command
