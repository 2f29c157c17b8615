// Which table the chapter works on, and which of its columns.
module;

#include <cstddef>
#include <stdexcept>
#include <string>
#include <vector>

export module lsq.chapter8.choices;

import lsq.chapter8.shipped;

export namespace lsq::chapter8 {

//| What the options say. An empty text means that the option was left out.
struct Choices {
  std::string file;
  std::string target;
  std::string features;
  std::string new_file;
};

//| With no file of the reader's own, the penguins fill in whatever was left out.
Choices with_defaults(Choices given) {
  if (!given.file.empty() && given.target.empty()) {
    throw std::invalid_argument("--file needs --target, the column to predict");
  }
  if (!given.file.empty()) {
    return given;
  }

  //| The usual features and the new birds go only with the usual target.
  given.file = shipped_file("penguins.csv");
  if (given.target.empty()) {
    given.target = "body_mass_g";
    if (given.features.empty()) {
      given.features = "bill_depth_mm,flipper_length_mm,species,sex";
      given.new_file =
          given.new_file.empty() ? shipped_file("new_penguins.csv") : given.new_file;
    }
  }
  return given;
}

//| The names in a list such as `a,b`.
std::vector<std::string> names_in(const std::string& list) {
  std::vector<std::string> names;
  for (std::size_t start = 0; start < list.size(); start += names.back().size() + 1) {
    names.push_back(list.substr(start, list.find(',', start) - start));
  }
  return names;
}

} // namespace lsq::chapter8
