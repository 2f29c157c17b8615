// Reads a figure back as a browser or a script would: from its XML alone.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <pugixml.hpp>
#include <sstream>
#include <string>
#include <vector>

using Values = std::vector<double>;

struct Pixel {
  double x;
  double y;
};
using Stroke = std::vector<Pixel>;

inline Values numbers_in(const char* text) {
  Values numbers;
  for (char* end = nullptr; *text != '\0'; text = end) {
    numbers.push_back(std::strtod(text, &end));
    if (end == text) {
      ADD_FAILURE() << "not a number: " << text;
      break;
    }
  }
  return numbers;
}

inline double number(pugi::xml_node node, const char* attribute) {
  return node.attribute(attribute).as_double(NAN);
}

// The value that a label such as "−1.5×10", raised "−12", shows.
inline double value_shown(pugi::xml_node label) {
  std::string text = label.child_value();
  const std::string exponent = label.child_value("tspan");
  if (!exponent.empty()) {
    text = (text == "10" ? "1" : text.substr(0, text.find("×"))) + "e" + exponent;
  }
  for (auto at = text.find("−"); at != std::string::npos; at = text.find("−")) {
    text.replace(at, std::string("−").size(), "-");
  }
  return numbers_in(text.c_str()).at(0);
}

class Figure {
public:
  explicit Figure(const std::string& svg) {
    const auto parsed = document_.load_string(svg.c_str());
    EXPECT_TRUE(parsed) << parsed.description();
    panel = root().child("svg");
    const Values frame = numbers_in(panel.attribute("data-frame").value());
    left = frame.at(0);
    top = frame.at(1);
    right = left + frame.at(2);
    bottom = top + frame.at(3);
    x = numbers_in(panel.attribute("data-x").value());
    y = numbers_in(panel.attribute("data-y").value());
  }

  pugi::xml_node root() const { return document_.child("svg"); }

  // The first panel's elements of a class, or what `below` selects under them.
  std::vector<pugi::xml_node> all(const std::string& name,
                                  const std::string& below = "") const {
    const std::string query =
        ".//*[contains(concat(' ', @class, ' '), ' lsq-" + name + " ')]" + below;
    auto found = panel.select_nodes(query.c_str());
    found.sort();
    std::vector<pugi::xml_node> nodes;
    for (const auto& one : found) {
      nodes.push_back(one.node());
    }
    return nodes;
  }

  std::vector<std::string> texts(const std::string& name,
                                 const std::string& below = "") const {
    std::vector<std::string> lines;
    for (const auto node : all(name, below)) {
      lines.emplace_back(node.child_value());
    }
    return lines;
  }

  // Every unbroken run of every path that draws data.
  std::vector<Stroke> strokes() const {
    std::vector<Stroke> runs;
    for (const auto path : all("series", "//path")) {
      std::istringstream commands(path.attribute("d").value());
      for (char command = 0; commands >> command;) {
        Pixel to{};
        commands >> to.x;
        if (command == 'h') {
          continue;
        }
        EXPECT_TRUE(commands >> to.y);
        if (command == 'M') {
          runs.emplace_back();
        }
        runs.back().push_back(to);
      }
    }
    return runs;
  }

  // Where the panel's attributes say that a value belongs.
  double column_of(double value) const {
    return std::lerp(left, right, fraction(value, x, "data-x-scale"));
  }
  double row_of(double value) const {
    return std::lerp(bottom, top, fraction(value, y, "data-y-scale"));
  }

  bool holds(Pixel pixel, double slack = 0.03) const {
    return pixel.x >= left - slack && pixel.x <= right + slack &&
           pixel.y >= top - slack && pixel.y <= bottom + slack;
  }

  void expect_at(Pixel pixel, double data_x, double data_y) const {
    EXPECT_NEAR(pixel.x, column_of(data_x), 0.03);
    EXPECT_NEAR(pixel.y, row_of(data_y), 0.03);
  }

  pugi::xml_node panel;
  double left, top, right, bottom;
  Values x, y;

private:
  double fraction(double value, const Values& ends, const char* scale) const {
    if (std::string(panel.attribute(scale).value()) == "log") {
      return (std::log(value) - std::log(ends[0])) /
             (std::log(ends[1]) - std::log(ends[0]));
    }
    return (value / 2 - ends[0] / 2) / (ends[1] / 2 - ends[0] / 2);
  }

  pugi::xml_document document_;
};
