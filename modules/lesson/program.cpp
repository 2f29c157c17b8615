module;

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <filesystem>
#include <format>
#include <fstream>
#include <functional>
#include <stdexcept>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

module lsq.lesson;

import lsq.plot;

namespace lsq {
namespace {

std::string in_words(Limits limits) {
  return std::isinf(limits.high)
             ? text("{:.15g} or more", limits.low)
             : text("from {:.15g} to {:.15g}", limits.low, limits.high);
}

bool within(double value, Limits limits) {
  return std::isfinite(value) && value >= limits.low && value <= limits.high;
}

[[noreturn]] void refuse(const std::string& name, const std::string& wanted,
                         const std::string& given) {
  throw std::invalid_argument(text("{} needs {}, not '{}'", name, wanted, given));
}

} // namespace

Lesson::Lesson(const std::string& folder, std::string title)
    : folder_(folder), title_(std::move(title)), out_("figures/" + folder) {}

void Lesson::option(const std::string& name, double& value, const std::string& help,
                    Limits limits) {
  const auto set = [name, limits, &value](const std::string& given) {
    char* end = nullptr;
    value = std::strtod(given.c_str(), &end);
    if (given.empty() || *end != '\0' || !within(value, limits)) {
      refuse(name, "a number, " + in_words(limits), given);
    }
  };
  options_.push_back(
      {name, "NUMBER", help + " (" + in_words(limits) + ")", text("{}", value), set});
}

void Lesson::option(const std::string& name, std::size_t& value,
                    const std::string& help, Limits limits) {
  const auto set = [name, limits, &value](const std::string& given) {
    const char* last = given.data() + given.size();
    const auto [end, error] = std::from_chars(given.data(), last, value);
    if (error == std::errc::result_out_of_range && std::isinf(limits.high)) {
      refuse(name, "a whole number that fits in 64 bits", given);
    }
    if (error != std::errc() || end != last ||
        !within(static_cast<double>(value), limits)) {
      refuse(name, "a whole number, " + in_words(limits), given);
    }
  };
  const std::string range =
      std::isinf(limits.high) ? "" : " (" + in_words(limits) + ")";
  options_.push_back({name, "WHOLE", help + range, text("{}", value), set});
}

void Lesson::option(const std::string& name, std::string& value,
                    const std::string& help, const std::vector<std::string>& choices) {
  std::string wanted;
  for (const std::string& choice : choices) {
    wanted += (wanted.empty() ? "one of " : ", ") + choice;
  }
  const auto set = [name, choices, wanted, &value](const std::string& given) {
    if (!choices.empty() && std::ranges::find(choices, given) == choices.end()) {
      refuse(name, wanted, given);
    }
    value = given;
  };
  options_.push_back(
      {name, "TEXT", choices.empty() ? help : help + " (" + wanted + ")", value, set});
}

// False if the reader only asked for help.
bool Lesson::read_options(int argc, char** argv) {
  option("--out", out_, "Folder for the figures");
  CLI::App app(title_, folder_);
  for (const Option& each : options_) {
    app.add_option_function<std::string>(each.name, each.set, each.help)
        ->type_name(each.kind)
        ->default_str(each.default_value);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    std::fputs(app.help().c_str(), stdout);
    return false;
  } catch (const CLI::ParseError& error) {
    throw std::invalid_argument(text("{} (--help lists the options)", error.what()));
  }
  return true;
}

int Lesson::run(int argc, char** argv, const std::function<void()>& steps) {
  //| Read the options, and make the folder for the figures. Both can fail, so they come
  //| before any work is done.
  try {
    if (!read_options(argc, argv)) {
      return 0;
    }
    std::error_code error;
    std::filesystem::create_directories(out_, error);
    if (error) {
      throw std::invalid_argument(
          text("cannot make the --out folder '{}': {}", out_, error.message()));
    }

    //| Run the chapter's lambda, and say where its figures went. Status 0 means success.
    print("{}", title_);
    steps();
    if (!saved_.empty()) {
      heading("Figures");
      print("In {}:{}", out_, saved_);
    }
    return 0;
  } catch (const std::exception& error) {
    //| Whatever was thrown, and however deep, becomes one line and the status 2.
    std::fflush(stdout);
    std::fprintf(stderr, "%s: %s\n", folder_.c_str(), error.what());
    return 2;
  }
}

void Lesson::save(const std::string& name, const Plot& plot) {
  write_figure(name, to_svg(plot));
}

void Lesson::save(const std::string& name, const std::vector<Plot>& panels,
                  std::size_t columns) {
  write_figure(name, to_svg(panels, columns));
}

void Lesson::write_figure(const std::string& name, const std::string& svg) {
  std::ofstream file(std::filesystem::path(out_) / (name + ".svg"), std::ios::binary);
  file << svg;
  file.close();
  if (!file) {
    throw std::runtime_error(text("cannot write {}.svg in the --out folder '{}': {}",
                                  name, out_, std::strerror(errno)));
  }
  saved_ += " " + name + ".svg";
}

} // namespace lsq
