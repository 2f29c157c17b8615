// What the command line asks for. options.cpp reads it.
module;

#include <functional>
#include <string>
#include <vector>

module lsq.cli:arguments;

import lsq.analysis;
import lsq.table;

namespace lsq::command {

enum class Action { print_text, fit, predict };

struct Arguments {
  Action action = Action::print_text;
  std::string text; // the help or the version
  std::string file;
  std::string model; // to save, or to predict with
  std::string report;
  bool json = false;
  ReadOptions reading;
  Request request; // its features and categories are still lists with commas
};

Arguments read_arguments(int argc, char** argv);

} // namespace lsq::command
