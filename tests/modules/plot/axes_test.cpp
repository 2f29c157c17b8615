// Scales, ticks, text and the shape of the document.
#include "figure.hpp"

#include <cfloat>
#include <cmath>
#include <cstddef>
#include <random>
#include <set>
#include <string>
#include <utility>
#include <vector>

import lsq.plot;
import lsq.testing;

using lsq::Plot;
using lsq::Range;
using lsq::to_svg;
using lsq::testing::error_of;
using testing::ElementsAre;
using testing::HasSubstr;

namespace {

Values tick_values(const Figure& figure, const std::string& axis) {
  Values values;
  for (const auto tick : figure.all(axis + "-tick")) {
    values.push_back(value_shown(tick));
  }
  return values;
}

// What the label "value − 1700000000" says has been taken from the ticks.
double offset_of(const Figure& figure, const std::string& axis) {
  std::string label;
  for (const std::string& line : figure.texts(axis + "-label")) {
    label += line + " ";
  }
  if (label.empty()) {
    return 0;
  }
  label.pop_back();
  std::string size = label.substr(label.rfind(' ') + 1);
  if (const auto minus = size.find("−"); minus != std::string::npos) {
    size.replace(minus, std::string("−").size(), "-");
  }
  return numbers_in(size.c_str()).at(0) * (label.starts_with("value +") ? -1 : 1);
}

// Each label, read as a number, must belong at the pixel where it is written.
void expect_true_ticks(const Figure& figure) {
  for (const std::string axis : {"x", "y"}) {
    const auto ticks = figure.all(axis + "-tick");
    const Values values = tick_values(figure, axis);
    EXPECT_GE(ticks.size(), 2U) << axis;
    EXPECT_EQ(std::set(values.begin(), values.end()).size(), ticks.size()) << axis;
    for (std::size_t i = 0; i < ticks.size(); ++i) {
      const double value = values[i] + offset_of(figure, axis);
      const Pixel at = axis == "x" ? Pixel{number(ticks[i], "x"), figure.top}
                                   : Pixel{figure.left, number(ticks[i], "y") - 5};
      EXPECT_TRUE(figure.holds(at));
      EXPECT_NEAR(axis == "x" ? at.x : at.y,
                  axis == "x" ? figure.column_of(value) : figure.row_of(value), 0.3);
    }
  }
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) {
    all += text;
  }
  return all;
}

} // namespace

TEST(Equation, data_to_pixel) {
  // The same map as a weighted mean of the two end pixels.
  for (const double v : {-7.0, -3.0, 0.5, 9.0, 20.0}) {
    EXPECT_NEAR(lsq::to_pixel(v, {-3, 9}, {60, 540}),
                (60 * (9 - v) + 540 * (v + 3)) / 12, 1e-10);
    EXPECT_NEAR(lsq::to_pixel(v, {-3, 9}, {330, 60}),
                (330 * (9 - v) + 60 * (v + 3)) / 12, 1e-10);
  }
}

TEST(RoundStep, IsTheSmallestEasyStepThatIsLongEnough) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 500; ++trial) {
    const double length =
        std::pow(10.0, std::uniform_real_distribution(-290.0, 290.0)(random));
    const int steps = 1 + trial % 12;
    double expected = INFINITY;
    for (int power = 300; power >= -300; --power) {
      for (const int digit : {5, 2, 1}) {
        const double step = digit * std::pow(10.0, power);
        expected = step * steps >= length ? step : expected;
      }
    }
    EXPECT_NEAR(lsq::round_step(length, steps) / expected, 1, 1e-12) << length;
  }
  EXPECT_EQ(lsq::round_step(10, 5), 2);
}

TEST(Ticks, AreWrittenWithoutRoundingNoise) {
  const Figure figure(to_svg(Plot({.x_range = Range{-0.2, 0.7}})));
  EXPECT_THAT(figure.texts("x-tick"), ElementsAre("−0.2", "−0.1", "0", "0.1", "0.2",
                                                  "0.3", "0.4", "0.5", "0.6", "0.7"));
}

TEST(Ticks, FallOnWholeNumbersForWholeData) {
  const Figure figure(to_svg(Plot().line(Values{0, 1, 2, 3}, Values{0.5, 1, 2, 3})));
  EXPECT_THAT(figure.texts("x-tick"), ElementsAre("0", "1", "2", "3"));
  EXPECT_THAT(Figure(to_svg(Plot().line(Values{0, 1}, Values{0, 1}))).texts("x-tick"),
              ElementsAre("0", "1"));
}

TEST(Ticks, TimestampsAreCountedFromAnOffset) {
  const Figure figure(to_svg(
      Plot({.x_label = "time"}).line(Values{1700000000, 1700000040}, Values{0, 1})));
  EXPECT_THAT(figure.texts("x-label"), ElementsAre("time − 1700000000"));
  EXPECT_THAT(tick_values(figure, "x"), ElementsAre(0, 5, 10, 15, 20, 25, 30, 35, 40));
}

TEST(Ticks, AreTrueAtEveryScaleAndOffset) {
  std::vector<Range> ranges{{0, 1e-12},     {-1e12, 1e12},
                            {0, 1e300},     {-DBL_MAX, DBL_MAX},
                            {0, 0},         {5, 5},
                            {0, 1e-315},    {DBL_MAX, DBL_MAX},
                            {1, 1 + 3e-16}, {-1e-300, -1e-300}};
  std::mt19937 random(2);
  std::uniform_real_distribution<double> unit;
  for (int trial = 0; trial < 400; ++trial) {
    const double size =
        std::pow(10.0, (unit(random) - 0.5) * (trial % 2 == 0 ? 580 : 24));
    const double low = trial % 3 == 0 ? -size : size;
    ranges.push_back({low, low + size * std::pow(10.0, 2 - 18 * unit(random))});
  }
  for (const auto [low, high] : ranges) {
    SCOPED_TRACE(testing::PrintToString(Values{low, high - low}));
    const Plot plot = Plot().scatter(Values{low, high}, Values{low, high});
    for (const std::string& svg : {to_svg(plot), to_svg({plot, plot})}) {
      const Figure figure(svg);
      expect_true_ticks(figure);
      EXPECT_EQ(figure.all("series", "//circle").size(), 2U);
    }
  }
}

TEST(Ticks, AreTrueOnLogAxesFromASliverToSixHundredDecades) {
  std::mt19937 random(3);
  std::uniform_real_distribution<double> unit;
  for (int trial = 0; trial < 400; ++trial) {
    const double low = -300 * unit(random) * (trial % 2 == 0 ? 1 : 0.01);
    const double decades =
        600 * std::pow(10.0, -unit(random) * (trial % 3 == 0 ? 14 : 3.5));
    const Values ends{std::pow(10.0, low),
                      std::pow(10.0, std::min(low + decades, 308.0))};
    SCOPED_TRACE(testing::PrintToString(Values{low, decades}));
    const Plot plot = Plot({.log_x = true, .log_y = true}).line(ends, ends);
    expect_true_ticks(Figure(to_svg({plot, plot})));
  }
}

TEST(Ticks, OnALongLogAxisArePowersOfTen) {
  const Figure figure(to_svg(Plot({.log_y = true, .y_range = Range{1e-2, 1e2}})));
  EXPECT_THAT(figure.texts("y-tick"), testing::Each("10"));
  EXPECT_THAT(figure.texts("y-tick", "/tspan"), ElementsAre("−2", "−1", "0", "1", "2"));
}

TEST(Ticks, SurviveTheSmallestDoubles) {
  const Figure figure(to_svg(Plot().scatter(Values{0, 2e-323}, Values{0, 1})));
  const auto dots = figure.all("series", "//circle");
  const auto ticks = figure.all("x-tick");
  ASSERT_EQ(dots.size(), 2U);
  ASSERT_EQ(figure.texts("x-tick", "/tspan").back(), "−323");
  ASSERT_EQ(figure.texts("x-tick").back(), "2×10");
  // The double nearest to 2e-323 is 4 × 4.9407e-324.
  EXPECT_NEAR((number(dots[1], "cx") - number(dots[0], "cx")) /
                  (number(ticks.back(), "x") - number(ticks[0], "x")),
              0.98813, 1e-3);
}

TEST(Axes, EqualScaleMakesUnitsEquallyLong) {
  for (const double height : {1e-9, 0.3, 1.0, 1.4, 50.0, 1e200}) {
    const Figure figure(
        to_svg(Plot({.equal_scale = true}).scatter(Values{0, 1}, Values{0, height})));
    const double across = (figure.right - figure.left) / (figure.x[1] - figure.x[0]);
    const double up = (figure.bottom - figure.top) / (figure.y[1] - figure.y[0]);
    EXPECT_NEAR(across / up, 1, 1e-3) << height;
    EXPECT_EQ(figure.all("series", "//circle").size(), 2U);
  }
}

TEST(Text, MarkupStaysText) {
  const std::string text = R"(<b a="1">&amp; ]]> '面')";
  const Figure figure(to_svg(
      Plot({.title = text, .x_label = text, .y_label = text, .description = text})
          .bars({text}, Values{1}, {.label = text})
          .note(0, 0.5, text)));
  for (const char* name : {"title", "x-label", "y-label", "name"}) {
    EXPECT_THAT(figure.texts(name), ElementsAre(text)) << name;
  }
  EXPECT_THAT(figure.texts("legend", "/text"), ElementsAre(text));
  EXPECT_THAT(figure.texts("note", "/text"), ElementsAre(text));
  EXPECT_EQ(figure.root().child_value("title"), text);
  EXPECT_EQ(figure.root().child_value("desc"), text);
  EXPECT_EQ(figure.panel.attribute("aria-label").value(), text);
}

TEST(Text, WhatXmlForbidsIsReplaced) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {std::string(1, '\0'), "�"},
      {"\x1b", "�"},
      {"\xff", "�"},
      {"\x80", "�"},
      {"\xc0\xbc", "�"},
      {"\xe4\xb8", "��"},
      {"\xed\xa0\x80", "�"},
      {"\xef\xbf\xbf", "�"},
      {"\xf4\x90\x80\x80", "�"},
      {"é中😀", "é中😀"}};
  for (const auto& [given, shown] : cases) {
    EXPECT_THAT(Figure(to_svg(Plot({.title = "a" + given}))).texts("title"),
                ElementsAre("a" + shown));
  }
}

// An ideograph is exactly as wide as the font size, so the true width is known.
TEST(Text, LongLabelsWrapInsideThePanelAndLoseNothing) {
  for (const int count : {5, 30, 41, 200}) {
    const std::string text = repeated("宽", count);
    const Figure figure(to_svg(Plot({.title = text, .x_label = text, .y_label = text})
                                   .bars({text}, Values{1}, {.label = text})
                                   .note(0.4, 1, text)));
    const std::vector<std::pair<std::string, std::string>> parts{
        {"title", ""}, {"x-label", ""},     {"y-label", ""},
        {"name", ""},  {"legend", "/text"}, {"note", "/text"}};
    for (const auto& [name, below] : parts) {
      SCOPED_TRACE(name + " of " + std::to_string(count));
      std::string joined;
      for (const auto line : figure.all(name, below)) {
        const std::string words = line.child_value();
        const std::string classes = line.attribute("class").value();
        const auto is = [&](const char* look) {
          return classes.find(look) != std::string::npos;
        };
        const double size = (is("title") ? 15 : 14) - (is("small") ? 2 : 0);
        const double length = size * static_cast<double>(words.size()) / 3;
        const double before = length * ((is("middle") ? 0.5 : 0) + (is("end") ? 1 : 0));
        const Pixel at{number(line, "x"), number(line, "y")};
        const bool turned = !line.attribute("transform").empty();
        const Pixel first = turned ? Pixel{at.x - size, at.y + before - length}
                                   : Pixel{at.x - before, at.y - 0.9 * size};
        const Pixel last =
            turned ? Pixel{at.x, at.y + before} : Pixel{first.x + length, at.y};
        EXPECT_GE(std::min(first.x, first.y), 0);
        EXPECT_LE(last.x, number(figure.panel, "width"));
        EXPECT_LE(last.y, number(figure.panel, "height"));
        EXPECT_EQ(figure.holds(first), name == "note");
        EXPECT_EQ(figure.holds(last), name == "note");
        joined += words;
      }
      EXPECT_EQ(joined, text);
    }
  }
}

TEST(Document, PanelsTileTheFigureWithLevelFrames) {
  const Plot tall =
      Plot({.title = repeated("long ", 40)}).horizontal(1, {.label = "one"});
  const Figure figure(to_svg({Plot(), tall, Plot()}));
  const auto children = figure.root().children("svg");
  const std::vector<pugi::xml_node> panels(children.begin(), children.end());
  ASSERT_EQ(panels.size(), 3U);
  for (const auto panel : panels) {
    EXPECT_STREQ(panel.attribute("class").value(), "panel");
    EXPECT_THAT(numbers_in(panel.attribute("viewBox").value()),
                ElementsAre(0, 0, 420, number(panel, "height")));
  }
  EXPECT_EQ(number(panels[1], "x"), 420);
  EXPECT_EQ(numbers_in(panels[1].attribute("data-frame").value())[1], figure.top);
  EXPECT_EQ(number(panels[2], "x"), 0);
  EXPECT_EQ(number(panels[2], "y"), number(panels[0], "height"));
  EXPECT_THAT(
      numbers_in(figure.root().attribute("viewBox").value()),
      ElementsAre(0, 0, 840, number(panels[2], "y") + number(panels[2], "height")));
}

TEST(Document, CanShareAPageWithOthers) {
  const Figure figure(to_svg(Plot().scatter(Values{1}, Values{1})));
  EXPECT_STREQ(figure.root().attribute("role").value(), "img");
  EXPECT_TRUE(figure.root().select_nodes("//*[@id]").empty());
  ASSERT_EQ(figure.root().select_nodes("//style").size(), 1U);
  const std::string style = figure.root().child_value("style");
  EXPECT_THAT(style, HasSubstr("@media (prefers-color-scheme:dark)"));
  for (auto open = style.find('{'); open != std::string::npos;
       open = style.find('{', open + 1)) {
    const auto start = style.find_last_of("{}\n", open - 1) + 1;
    EXPECT_THAT(style.substr(start, open - start),
                testing::MatchesRegex(R"(@media.*|(\.lsq-[a-z]+,?)+)"));
  }
}

TEST(BadInput, NamesTheCause) {
  const Values two(2);
  const Values three(3);
  EXPECT_EQ(error_of([&] { Plot().scatter(two, three); }),
            "cannot plot 2 x values against 3 y values");
  EXPECT_THAT(error_of([&] { Plot().line(three, two); }),
              HasSubstr("3 x values against 2"));
  EXPECT_THAT(error_of([&] { Plot().segments(two, two, two, three); }),
              HasSubstr("3 y1"));
  EXPECT_THAT(error_of([&] { Plot().band(two, two, three); }), HasSubstr("3 high"));
  EXPECT_THAT(error_of([&] { Plot().bars({"a"}, two); }),
              HasSubstr("1 names against 2"));
  EXPECT_THAT(
      error_of([] { Plot().bars(std::vector<std::string>(10'001), Values(10'001)); }),
      HasSubstr("limit is 10000"));
  EXPECT_THAT(error_of([] { Plot({.log_x = true}).bars({}, {}); }),
              HasSubstr("logarithmic"));
  EXPECT_THAT(error_of([] { Plot({.x_range = Range{1, 0}}); }),
              HasSubstr("low to high"));
  EXPECT_THAT(error_of([] { Plot({.y_range = Range{0, NAN}}); }), HasSubstr("finite"));
  EXPECT_THAT(error_of([] { Plot({.log_y = true, .y_range = Range{0, 1}}); }),
              HasSubstr("positive"));
  EXPECT_THAT(error_of([] { Plot({.log_y = true, .equal_scale = true}); }),
              HasSubstr("equal scales"));
  EXPECT_THAT(error_of([] { to_svg({Plot(), Plot()}, 0); }), HasSubstr("one column"));
  EXPECT_THAT(error_of([] { to_svg(std::vector<Plot>{}); }), HasSubstr("one panel"));
}
