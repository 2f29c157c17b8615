module;

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <cstring>
#include <exception>
#include <functional>
#include <new>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <unistd.h>
#include <vector>

module lsq.cli;

import lsq.analysis;
import lsq.matrix;
import lsq.table;
import :arguments;
import :progress;

namespace lsq {

using namespace command;

namespace {

using Strings = std::vector<std::string>;

void write_out(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() ||
      std::fflush(stdout) != 0) {
    throw std::runtime_error(std::string("cannot write standard output: ") +
                             std::strerror(errno));
  }
}

Strings split_at_commas(const Strings& lists) {
  Strings pieces;
  for (const std::string& list : lists) {
    for (std::size_t start = 0; start <= list.size();
         start += pieces.back().size() + 1) {
      pieces.push_back(list.substr(start, list.find(',', start) - start));
    }
  }
  return pieces;
}

// The names in lists such as "A,B". Pieces that together name a column, as in
// "price, net", are put together again.
Strings names_in(const Strings& lists, const Table& table) {
  const Strings pieces = split_at_commas(lists);
  const auto is_column = [&](const std::string& name) {
    return !find_spellings(table.names(), name).empty();
  };
  const bool has_commas =
      std::ranges::any_of(table.names(), [](const std::string& name) {
        return name.find(',') != std::string::npos;
      });
  Strings names;
  for (std::size_t k = 0; k < pieces.size(); ++k) {
    std::string name = pieces[k];
    std::string longer = name;
    const std::size_t end = has_commas ? std::min(k + 8, pieces.size()) : k;
    for (std::size_t next = k + 1; next < end; ++next) {
      longer += "," + pieces[next];
      if (is_column(longer)) {
        name = longer;
        k = next;
      }
    }
    if (!trim(name).empty()) {
      names.push_back(name);
    }
  }
  if (names.empty() && !lists.empty()) {
    throw std::invalid_argument("a list of columns is empty");
  }
  return names;
}

// Does all of `lsq fit` but the printing, which must wait until progress is cleared.
std::string fit_file(Arguments arguments) {
  //| Check the outputs first. A mistyped folder should not cost a long fit, and no
  //| output may overwrite the data.
  Strings outputs{arguments.model, arguments.report};
  std::erase(outputs, "");
  require_safe_outputs({arguments.file}, outputs);

  //| Open the table, with the names that the user gave as hints to its header, and fit.
  Progress progress(arguments.file);
  Request& request = arguments.request;
  arguments.reading.expected = split_at_commas(request.features);
  arguments.reading.expected.push_back(request.target);
  const Table table = read_table(arguments.file, arguments.reading);
  request.features = names_in(request.features, table);
  request.categories = names_in(request.categories, table);
  request.on_stage = [&progress](const char* stage) { progress.begin(stage); };
  const Analysis analysis = analyse(table, request);

  //| Only a finished fit is written anywhere.
  std::string saved;
  if (!arguments.model.empty()) {
    save_predictor(arguments.model, analysis.predictor);
    saved += "The model is in " + printable(arguments.model) + "\n";
  }
  if (!arguments.report.empty()) {
    progress.begin("Drawing the report");
    write_atomically(arguments.report, report_page(analysis));
    saved += "The report is in " + printable(arguments.report) + "\n";
  }
  return arguments.json ? to_json(analysis)
                        : summary(analysis) + (saved.empty() ? "" : "\n") + saved;
}

void predict_file(Arguments arguments) {
  require_safe_outputs({arguments.model, arguments.file}, {});
  std::optional<Progress> progress(std::in_place, arguments.file);
  const Predictor predictor = load_predictor(arguments.model);
  ReadOptions& reading = arguments.reading;
  reading.keep_empty_rows = true;
  reading.missing.insert(reading.missing.end(), predictor.missing.begin(),
                         predictor.missing.end());
  for (const Input& input : predictor.inputs) {
    reading.expected.push_back(input.name);
  }
  const Table table = read_table(arguments.file, reading);
  const Predictions found = predict(predictor, table);

  progress->begin("Writing");
  if (isatty(STDOUT_FILENO) != 0) {
    progress.reset();
  }
  table.write_csv(
      {{"prediction", found.prediction}, {"low", found.low}, {"high", found.high}},
      write_out);
  progress.reset();
  for (const std::string& warning : found.warnings) {
    std::fprintf(stderr, "lsq: %s\n", warning.c_str());
  }
}

} // namespace

int run_command_line(int argc, char** argv) {
  //| Do what was asked, and return the status 0.
  try {
    const Arguments arguments = read_arguments(argc, argv);
    if (arguments.action == Action::predict) {
      predict_file(arguments);
    } else {
      write_out(arguments.action == Action::fit ? fit_file(arguments) : arguments.text);
    }
    return 0;
  } catch (const std::bad_alloc&) {
    //| Whatever went wrong becomes one message on standard error, and the status 2.
    std::fputs("lsq: there is not enough memory for this table\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "lsq: %s\n", error.what());
  }
  return 2;
}

} // namespace lsq
