// What the page and the WebAssembly say to each other.
module;

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <exception>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

export module lsq.live:protocol;

import lsq.plot;
import :descent;
import :exact_fit;
import :frame;
import :outlier;
import :overfitting;
import :scaling;
import :settings;
import :splits;

namespace lsq::live {

using Experiment = std::pair<std::string_view, Frame (*)(const Settings&)>;

constexpr std::array experiments{Experiment{"descent", descent::draw},
                                 Experiment{"exact-fit", exact_fit::draw},
                                 Experiment{"scaling", scaling::draw},
                                 Experiment{"splits", splits::draw},
                                 Experiment{"overfitting", overfitting::draw},
                                 Experiment{"outlier", outlier::draw}};

std::string json_number(double value) {
  std::array<char, 32> digits{};
  std::snprintf(digits.data(), digits.size(), "%.17g", value);
  return std::isfinite(value) ? digits.data() : "null";
}

// Every name and text in a frame is ours, and none needs escaping.
std::string to_json(const Frame& frame) {
  std::string readings;
  for (const auto& [name, value, decimals] : frame.readings) {
    readings += readings.empty() ? "\"" : ",\"";
    readings += name + R"(":{"value":)" + json_number(value) + R"(,"text":")" +
                shown(value, decimals) + "\"}";
  }
  std::string handles;
  for (const auto [x, y] : frame.handles) {
    handles += handles.empty() ? "[" : ",[";
    handles += json_number(x) + "," + json_number(y) + "]";
  }
  return R"({"state":")" + frame.state + R"(","isLast":)" +
         (frame.is_last ? "true" : "false") + R"(,"readings":{)" + readings +
         R"(},"handles":[)" + handles + "]}";
}

} // namespace lsq::live

export namespace lsq::live {

// Runs a request such as `descent?eta=0.01&epoch=3`.
Frame run(std::string_view request) {
  const std::string_view name = request.substr(0, request.find('?'));
  request.remove_prefix(std::min(request.size(), name.size() + 1));
  for (const auto& [known, draw] : experiments) {
    if (known == name) {
      return draw(Settings(request));
    }
  }
  throw std::invalid_argument("there is no experiment named " + std::string(name));
}

// A line of JSON and then the SVG, or else the line `null` and then what went wrong.
std::string respond(std::string_view request) {
  try {
    const Frame frame = run(request);
    return to_json(frame) + "\n" + to_svg(frame.panels, frame.panels.size());
  } catch (const std::exception& error) {
    return std::string("null\n") + error.what();
  }
}

} // namespace lsq::live
