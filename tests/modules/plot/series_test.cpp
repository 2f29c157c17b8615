// Where each kind of series is drawn.
#include "figure.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstddef>
#include <functional>
#include <random>
#include <string>
#include <vector>

import lsq.plot;

using lsq::Plot;
using lsq::Range;
using lsq::to_svg;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Pointwise;
using testing::SizeIs;

namespace {

const lsq::Axes ten_by_ten{.x_range = Range{0, 10}, .y_range = Range{0, 10}};

double area_of(const Stroke& polygon) {
  double twice = 0;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Pixel next = polygon[(i + 1) % polygon.size()];
    twice += polygon[i].x * next.y - next.x * polygon[i].y;
  }
  return std::abs(twice) / 2;
}

// The data at a pixel of a figure with linear axes.
Pixel data_at(const Figure& figure, Pixel pixel) {
  const double across = (pixel.x - figure.left) / (figure.right - figure.left);
  const double up = (figure.bottom - pixel.y) / (figure.bottom - figure.top);
  return {std::lerp(figure.x[0], figure.x[1], across),
          std::lerp(figure.y[0], figure.y[1], up)};
}

Values normal_values(std::size_t n, unsigned seed) {
  std::mt19937 random(seed);
  std::normal_distribution<double> normal;
  Values values(n);
  std::ranges::generate(values, [&] { return normal(random); });
  return values;
}

bool draws_near(const Figure& figure, double x, double y) {
  return std::ranges::any_of(figure.strokes(), [&](const Stroke& stroke) {
    return std::ranges::any_of(stroke, [&](Pixel pixel) {
      return std::hypot(pixel.x - figure.column_of(x), pixel.y - figure.row_of(y)) < 1;
    });
  });
}

} // namespace

TEST(Scatter, PutsEachPointInItsPlaceWithRoomAround) {
  const Values x{1, 20, 300};
  const Values y{5, 0.01, 2};
  for (const bool log : {false, true}) {
    const Figure figure(
        to_svg(Plot({.log_x = log, .log_y = log}).scatter(x, y).line(x, y)));
    const auto dots = figure.all("series", "//circle");
    ASSERT_THAT(dots, SizeIs(3));
    for (std::size_t i = 0; i < 3; ++i) {
      const Pixel centre{number(dots[i], "cx"), number(dots[i], "cy")};
      figure.expect_at(centre, x[i], y[i]);
      EXPECT_TRUE(figure.holds(centre, -number(dots[i], "r")));
    }
  }
}

TEST(Scatter, SeriesDifferInColourAndShape) {
  const Values one{1};
  const Figure figure(to_svg(Plot()
                                 .scatter(one, one)
                                 .scatter(one, one, {.colour = lsq::Colour::blue})
                                 .scatter(one, one)));
  const auto series = figure.all("series");
  EXPECT_THAT(series.at(0).attribute("class").value(), EndsWith("orange"));
  EXPECT_THAT(series.at(1).attribute("class").value(), EndsWith("blue"));
  EXPECT_THAT(series.at(2).attribute("class").value(), EndsWith("green"));
  EXPECT_THAT(figure.all("series", "//circle"), SizeIs(1));
  EXPECT_THAT(figure.strokes(), ElementsAre(SizeIs(3), SizeIs(4)));
}

TEST(Plot, SaysWhenItHasNoData) {
  EXPECT_THAT(to_svg(Plot().line({}, {}).histogram({})), HasSubstr(">no data<"));
}

TEST(Line, BreaksAtWhatItCannotShowAndCountsIt) {
  const Figure figure(to_svg(Plot({.log_y = true})
                                 .line(Values{0, 1, 2, 3, 4, 5, 6, 7},
                                       Values{1, 2, NAN, 3, 0, HUGE_VAL, 4, 5})));
  const auto strokes = figure.strokes();
  ASSERT_THAT(strokes, SizeIs(3));
  figure.expect_at(strokes[0].back(), 1, 2);
  figure.expect_at(strokes[1].back(), 3, 3); // alone, it shows as a dot
  figure.expect_at(strokes[2].front(), 6, 4);
  EXPECT_THAT(figure.texts("left-out"),
              ElementsAre("Left out: 2 points that are not finite; 1 point that is not "
                          "positive, on a log axis"));
}

TEST(Line, IsCutWhereItCrossesTheFrame) {
  for (const double far : {20.0, 1e300}) {
    const Figure figure(to_svg(Plot(ten_by_ten)
                                   .line(Values{2, 2 + far}, Values{1, 1 + far / 2})
                                   .line(Values{3, 3 - far / 4}, Values{2, 2 + far})
                                   .line(Values{1, 9}, Values{-far, far})
                                   .line(Values{-far, far}, Values{11, 12})));
    const auto strokes = figure.strokes();
    ASSERT_THAT(strokes, ElementsAre(SizeIs(2), SizeIs(2), SizeIs(2)));
    figure.expect_at(strokes[0][0], 2, 1);
    figure.expect_at(strokes[0][1], 10, 5);
    figure.expect_at(strokes[1][1], 1, 10);
    figure.expect_at(strokes[2][0], 5, 0);
    figure.expect_at(strokes[2][1], 5 + 40 / far, 10);
  }
}

TEST(Curve, FollowsItsFunctionEvenlyOnALogAxis) {
  const Figure figure(
      to_svg(Plot({.log_x = true})
                 .curve([](double x) { return std::log10(x); }, {1e-3, 1e3})));
  const Stroke stroke = figure.strokes().at(0);
  for (std::size_t i = 0; i < stroke.size(); ++i) {
    const double power =
        -3 + 6 * static_cast<double>(i) / static_cast<double>(stroke.size() - 1);
    figure.expect_at(stroke[i], std::pow(10.0, power), power);
  }
}

TEST(Segments, AreSeparateStrokes) {
  const Figure figure(
      to_svg(Plot().segments(Values{1, 2}, Values{3, 4}, Values{5, 6}, Values{7, 9})));
  const auto strokes = figure.strokes();
  ASSERT_THAT(strokes, ElementsAre(SizeIs(2), SizeIs(2)));
  figure.expect_at(strokes[1][0], 2, 4);
  figure.expect_at(strokes[1][1], 6, 9);
}

TEST(Band, CoversTheAreaBetweenItsSidesThatIsInTheFrame) {
  const Figure figure(
      to_svg(Plot(ten_by_ten)
                 .band(Values{-2, 4, 5, 6, 8}, Values{1, 1, NAN, -1e300, -1e300},
                       Values{3, 3, 3, 8, 12})));
  const double unit = (figure.right - figure.left) * (figure.bottom - figure.top) / 100;
  const auto polygons = figure.strokes();
  ASSERT_THAT(polygons, SizeIs(2));
  EXPECT_NEAR(area_of(polygons[0]) / unit, 4 * 2, 0.01);
  EXPECT_NEAR(area_of(polygons[1]) / unit, 9 + 10, 0.01);
}

TEST(ReferenceLines, SpanTheFrameAndWidenTheRange) {
  const Figure figure(
      to_svg(Plot().scatter(Values{0}, Values{0}).horizontal(50).vertical(-7)));
  const auto strokes = figure.strokes();
  ASSERT_THAT(strokes, SizeIs(2));
  figure.expect_at(strokes[0][0], figure.x[0], 50);
  figure.expect_at(strokes[0][1], figure.x[1], 50);
  figure.expect_at(strokes[1][0], -7, figure.y[1]);
  figure.expect_at(strokes[1][1], -7, figure.y[0]);
}

TEST(Note, KeepsOffTheLine) {
  const Figure figure(to_svg(
      Plot(ten_by_ten).line(Values{5, 10}, Values{5, 6.5}).note(5, 5, "the start")));
  const auto dot = figure.all("note", "/circle").at(0);
  figure.expect_at({number(dot, "cx"), number(dot, "cy")}, 5, 5);
  const auto text = figure.all("note", "/text").at(0);
  EXPECT_TRUE(number(text, "y") > number(dot, "cy") ||
              number(text, "x") < number(dot, "cx"));
}

TEST(Bars, AreGroupedByNameAndRiseOrHangFromZero) {
  const Figure figure(to_svg(Plot()
                                 .bars({"a", "b"}, Values{2, -1.256})
                                 .bars({"b", "a"}, Values{1234.4, 3e-7})));
  EXPECT_THAT(figure.texts("name"), ElementsAre("a", "b"));
  Values written;
  for (const auto value : figure.all("value")) {
    written.push_back(value_shown(value));
    EXPECT_TRUE(figure.holds({number(value, "x"), number(value, "y")}));
  }
  EXPECT_THAT(written, ElementsAre(2, -1.26, 1234, 3e-7));
  const auto bars = figure.all("bar");
  ASSERT_THAT(bars, SizeIs(4));
  const auto top = [&](std::size_t i) { return number(bars[i], "y"); };
  const auto bottom = [&](std::size_t i) { return top(i) + number(bars[i], "height"); };
  EXPECT_THAT(
      (Values{top(1), bottom(1), top(2), bottom(2)}),
      Pointwise(DoubleNear(0.03), Values{figure.row_of(0), figure.row_of(-1.256),
                                         figure.row_of(1234.4), figure.row_of(0)}));
  const double name_b = number(figure.all("name")[1], "x");
  EXPECT_NEAR(number(bars[1], "x") + number(bars[1], "width"), name_b - 1, 0.03);
  EXPECT_NEAR(number(bars[2], "x"), name_b + 1, 0.03);
}

TEST(Bars, StandOnTheFloorOfALogAxis) {
  const Values heights{1e-9, 1e3, 0};
  const Figure figure(to_svg(Plot({.log_y = true}).bars({"a", "a", "c"}, heights)));
  EXPECT_THAT(figure.texts("name"), ElementsAre("a", "a", "c"));
  EXPECT_EQ(figure.texts("value").at(2), "0");
  const auto bars = figure.all("bar");
  ASSERT_THAT(bars, SizeIs(2));
  for (std::size_t i = 0; i < 2; ++i) {
    EXPECT_NEAR(number(bars[i], "y"), figure.row_of(heights[i]), 0.03);
    EXPECT_NEAR(number(bars[i], "y") + number(bars[i], "height"), figure.bottom, 0.03);
    EXPECT_GT(number(bars[i], "height"), 3);
  }
}

TEST(Histogram, EachBinIsAsTallAsItsCount) {
  const std::vector<Values> samples{normal_values(300, 1), normal_values(40, 2)};
  const Figure figure(to_svg(Plot().histogram(samples[0]).histogram(samples[1])));
  for (std::size_t k = 0; k < 2; ++k) {
    double total = 0;
    for (const auto bin : figure.all("series").at(k).children("rect")) {
      const Pixel corner = data_at(figure, {number(bin, "x") - 0.4, number(bin, "y")});
      const double end =
          data_at(figure, {number(bin, "x") + number(bin, "width") + 0.4, 0}).x;
      const double low = std::round(corner.x * 100) / 100;
      const double high = std::round(end * 100) / 100;
      const auto count = std::ranges::count_if(
          samples[k], [&](double v) { return v >= low && v < high; });
      EXPECT_NEAR(corner.y, static_cast<double>(count), 0.02);
      total += std::round(corner.y);
    }
    EXPECT_EQ(total, static_cast<double>(samples[k].size()));
  }
}

TEST(Contours, OfABowlAreEvenlySpacedSmoothEllipses) {
  for (const double narrowness : {1.0, 5.0, 15.0, 1e4}) {
    SCOPED_TRACE(narrowness);
    // Distance from the minimum, in units of the valley's half-width.
    const auto radius = [narrowness](Pixel at) {
      return std::hypot(0.8 * (at.x - 1) + 0.6 * (at.y - 2),
                        (0.8 * (at.y - 2) - 0.6 * (at.x - 1)) / narrowness);
    };
    const auto bowl = [&](double x, double y) {
      return 7 + std::pow(radius({x, y}), 2);
    };
    const Figure figure(to_svg(Plot().contours(bowl, {-4, 5}, {-3, 8})));
    const auto strokes = figure.strokes();
    ASSERT_GE(strokes.size(), 12U);
    const double spacing = radius(data_at(figure, strokes[0][0]));
    for (const Stroke& stroke : strokes) {
      const double ring = std::round(radius(data_at(figure, stroke[0])) / spacing);
      for (std::size_t i = 1; i < stroke.size(); ++i) {
        const Pixel halfway{(stroke[i - 1].x + stroke[i].x) / 2,
                            (stroke[i - 1].y + stroke[i].y) / 2};
        EXPECT_NEAR(radius(data_at(figure, halfway)) / spacing, ring, 0.01 * ring);
      }
      // No contour stops in the open.
      const bool closed =
          stroke.front().x == stroke.back().x && stroke.front().y == stroke.back().y;
      EXPECT_TRUE(closed || (!figure.holds(stroke.front(), -0.1) &&
                             !figure.holds(stroke.back(), -0.1)));
    }
  }
}

TEST(Contours, SkipWhereTheFunctionIsFlatOrUndefined) {
  const auto flat = [](double, double) { return 3.0; };
  EXPECT_THAT(Figure(to_svg(Plot().contours(flat, {0, 1}, {0, 1}))).strokes(),
              SizeIs(0));
  const auto half = [](double x, double y) { return x < 0 ? NAN : x * x + y * y; };
  const Figure figure(to_svg(Plot().contours(half, {-1, 1}, {-1, 1})));
  ASSERT_GE(figure.strokes().size(), 12U);
  for (const Stroke& stroke : figure.strokes()) {
    EXPECT_GE(std::ranges::min(stroke, {}, &Pixel::x).x, figure.column_of(0) - 0.03);
  }
  EXPECT_THAT(figure.texts("left-out"), SizeIs(0));
}

TEST(Thinning, AMillionPointsStaySmallAndKeepTheirSpike) {
  constexpr std::size_t n = 1'000'000;
  constexpr std::size_t spike = 654'321;
  std::mt19937 random(4);
  Values time(n);
  Values x(n);
  Values y(n);
  Values gappy(n);
  for (std::size_t i = 0; i < n; ++i) {
    time[i] = static_cast<double>(i);
    x[i] = static_cast<double>(random()) / 0x1p32;
    y[i] = i == spike ? 1.05 : static_cast<double>(random()) / 0x1p32;
    gappy[i] = i % 2 == 0 ? NAN : y[i];
  }
  const auto check = [&](const Plot& plot, const Values& across) {
    const std::string svg = to_svg(plot);
    EXPECT_LT(svg.size(), 1'000'000U);
    EXPECT_TRUE(draws_near(Figure(svg), across[spike], 1.05));
  };
  check(Plot().scatter(x, y), x);
  check(Plot().line(time, y), time);
  check(Plot().line(time, gappy), time);
  check(Plot().band(time, Values(n), gappy), time);
  check(Plot().line({&x[spike - 50'000], 100'000}, {&y[spike - 50'000], 100'000}), x);
}

TEST(AwkwardData, AlwaysGivesAFiniteFigureInsideItsFrame) {
  const Values awkward{0,     -0.0,    1,        1 + 3e-16, -3,       1.7e9,  1.7e9 + 1,
                       1e-12, 1e300,   -1e300,   DBL_MAX,   -DBL_MAX, 5e-324, 1e-320,
                       1e12,  DBL_MIN, HUGE_VAL, -HUGE_VAL, NAN};
  std::mt19937 random(5);
  const auto chance = [&](unsigned in) { return random() % in == 0; };
  const auto any = [&] { return awkward[random() % awkward.size()]; };
  const auto range = [&](bool log) {
    for (;;) {
      const Range ends{any(), any()};
      if (std::isfinite(ends.low) && std::isfinite(ends.high) &&
          ends.low <= ends.high && (!log || ends.low > 0)) {
        return ends;
      }
    }
  };
  for (int trial = 0; trial < 1500; ++trial) {
    SCOPED_TRACE(trial);
    lsq::Axes axes{
        .x_label = "x", .y_label = "y", .log_x = chance(4), .log_y = chance(4)};
    axes.equal_scale = axes.log_x == axes.log_y && chance(4);
    if (chance(3)) {
      axes.x_range = range(axes.log_x);
    }
    if (chance(3)) {
      axes.y_range = range(axes.log_y);
    }
    const Values a{any(), any(), any()};
    const Values b{any(), any(), any()};
    const Values c{any(), any(), any()};
    Plot plot(axes);
    if (trial % 50 == 0) {
      const Range across = range(axes.log_x);
      plot.contours([](double x, double y) { return x - y; }, across,
                    range(axes.log_y));
    } else if (trial % 5 == 0) {
      plot.histogram(a).curve([](double x) { return 1 / x; }, range(axes.log_x));
    } else if (trial % 5 == 1 && !axes.log_x) {
      plot.bars({"a", "unbreakablylongname", "c"}, a).bars({"c", "d", "e"}, b);
    } else if (trial % 5 == 2) {
      plot.band(a, b, c).segments(a, b, b, c);
    } else {
      plot.line(a, b, {.markers = true})
          .horizontal(c[0])
          .vertical(c[1])
          .note(a[0], c[2], "here");
    }
    const std::string svg = to_svg({plot, Plot()});
    const Figure figure(svg);
    EXPECT_TRUE(std::isfinite(figure.x[0] / 4 + figure.x[1] / 4 + figure.y[0] / 4 +
                              figure.y[1] / 4));
    EXPECT_GT(figure.right - figure.left, 50);
    for (const Stroke& stroke : figure.strokes()) {
      EXPECT_TRUE(
          std::ranges::all_of(stroke, [&](Pixel at) { return figure.holds(at); }));
    }
    for (const auto placed : figure.panel.select_nodes(".//text | .//rect")) {
      const Pixel at{number(placed.node(), "x"), number(placed.node(), "y")};
      EXPECT_TRUE(at.x >= 0 && at.x <= 420 && at.y >= 0 &&
                  at.y <= number(figure.panel, "height"));
    }
  }
}
