// Where the reader has put the controls.
module;

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>

export module lsq.live:settings;

import lsq.plot;

export namespace lsq::live {

class Settings {
public:
  // Reads `eta=0.01&epoch=3`.
  explicit Settings(std::string_view query) {
    while (!query.empty()) {
      const std::string_view pair = query.substr(0, query.find('&'));
      query.remove_prefix(std::min(query.size(), pair.size() + 1));
      const std::string name(pair.substr(0, pair.find('=')));
      const std::string text(pair.substr(std::min(pair.size(), name.size() + 1)));
      char* end = nullptr; // NOLINT(misc-const-correctness): strtod takes a char**
      values_[name] = std::strtod(text.c_str(), &end);
      if (text.empty() || *end != '\0' || std::isnan(values_[name])) {
        throw std::invalid_argument("the setting " + name + " is not a number");
      }
    }
  }

  // A value outside the range counts as its nearer end, so that no request takes long.
  double number(const std::string& name, Range allowed) const {
    if (!values_.contains(name)) {
      throw std::invalid_argument("the setting " + name + " is missing");
    }
    return std::clamp(values_.at(name), allowed.low, allowed.high);
  }

  std::size_t count(const std::string& name, Range allowed) const {
    return static_cast<std::size_t>(number(name, allowed));
  }

  bool is_on(const std::string& name) const { return number(name, {0, 1}) != 0; }

  // One coordinate of a point, which has no setting until it is dragged.
  double coordinate(const std::string& name, Range allowed, double at_first) const {
    return values_.contains(name) ? number(name, allowed) : at_first;
  }

private:
  std::map<std::string, double> values_;
};

} // namespace lsq::live
