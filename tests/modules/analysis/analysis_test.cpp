// From a table to a fit, its warnings and its report.
#include <cmath>
#include <cstddef>
#include <functional>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <optional>
#include <pugixml.hpp>
#include <sstream>
#include <string>
#include <vector>

import lsq.analysis;
import lsq.regression;
import lsq.rng;
import lsq.table;
import lsq.testing;

namespace {

using lsq::Analysis;
using lsq::testing::error_of;
using testing::AllOf;
using testing::Contains;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::Pointwise;

Analysis fit(const std::string& text, const lsq::Request& request = {.target = "y"}) {
  return lsq::analyse(lsq::Table(text, "file"), request);
}

std::vector<std::string> names(const Analysis& a) {
  std::vector<std::string> all;
  all.reserve(a.terms.size());
  for (const lsq::Term& term : a.terms) {
    all.push_back(term.name);
  }
  return all;
}

void expect_estimates(const Analysis& a, const std::vector<double>& expected) {
  std::vector<double> found;
  found.reserve(a.terms.size());
  for (const lsq::Term& term : a.terms) {
    found.push_back(term.estimate ? term.estimate->value : NAN);
  }
  EXPECT_THAT(found, Pointwise(testing::NanSensitiveDoubleNear(1e-9), expected));
}

// 200 rows of x and z, each from 0 to 10, and y = rule(x, z, noise).
std::string simulated(const std::function<double(double, double&, double)>& rule,
                      unsigned seed = 1) {
  lsq::NumpyRandom random(seed);
  std::string text = "x,z,y\n";
  for (int i = 0; i < 200; ++i) {
    const double x = random.uniform(0, 10);
    double z = random.uniform(0, 10);
    const double y = rule(x, z, random.normal());
    text +=
        std::to_string(x) + "," + std::to_string(z) + "," + std::to_string(y) + "\n";
  }
  return text;
}

double plane(double x, double z, double noise) {
  return 1 + 2 * x - z + noise;
}

TEST(Terms, FollowTheOrderGivenWithPowersAndSortedLevels) {
  // y = 1 + 2x + 3x² + 10 for pear + 20 for plum
  const std::string text =
      "x,fruit,y\n0,plum,21\n1,apple,6\n2,pear,27\n3,apple,34\n-1,pear,12\n2,plum,37\n";
  const Analysis a =
      fit(text, {.target = "Y", .features = {"fruit", " x"}, .degree = 2});
  EXPECT_THAT(names(a),
              ElementsAre("intercept", "fruit=pear", "fruit=plum", "x", "x^2"));
  expect_estimates(a, {1, 10, 20, 2, 3});
  EXPECT_THAT(
      lsq::summary(a),
      HasSubstr("y = 1 + 10 × [fruit=pear] + 20 × [fruit=plum] + 2 × x + 3 × x^2\n"));
}

TEST(Terms, OfADateCountDays) {
  expect_estimates(fit("day,y\n1970-01-02,7\n1970-01-11,25\n1970-02-01,67\n"), {5, 2});
}

TEST(Terms, OfNumbersNamedAsCategoriesAreGroupMeans) {
  expect_estimates(
      fit("g,y\n4,1\n4,3\n6,10\n6,12\n8,5\n", {.target = "y", .categories = {"g"}}),
      {2, 9, 3});
}

TEST(Terms, ThatAddNothingAreSetAsideAndNamed) {
  const Analysis a =
      fit("x,twice,flat,one,y\n1,2,7,a,3\n2,4,7,a,5\n3,6,7,a,7\n5,10,7,a,11\n");
  expect_estimates(a, {1, 2, NAN, NAN});
  EXPECT_THAT(
      a.warnings,
      AllOf(Contains(HasSubstr("'twice' is set aside: it is collinear with 'x'")),
            Contains(HasSubstr("'one' and 'flat' are set aside"))));
}

TEST(Selection, LeavesOutAnIndexIdentifiersAndEmptyColumns) {
  const std::string text = ",name,x,blank,y,\n0,Ann,1,,3,\n1,Bo,2,,5,\n2,Cy,4,,9,\n";
  const Analysis a = fit(text);
  expect_estimates(a, {1, 2});
  EXPECT_THAT(a.unused, ElementsAre("column1", "name", "blank"));
  EXPECT_THAT(a.notes, ElementsAre(HasSubstr("index"), HasSubstr("'name'"),
                                   HasSubstr("'blank'")));
  expect_estimates(fit(text, {.target = "y", .features = {"name"}}), {3, 2, 6});
}

TEST(Selection, DropsRowsOnlyForColumnsThatAreUsed) {
  const Analysis a = fit("g,other,y\na,,NA\nb,,1\nb,1,3\nc,,7\n,2,9\n",
                         {.target = "y", .features = {"g"}});
  EXPECT_EQ(a.rows_dropped, 2U);
  EXPECT_THAT(a.lines, ElementsAre(3, 4, 5));
  EXPECT_THAT(names(a), ElementsAre("intercept", "g=c"));
  expect_estimates(a, {2, 5});
}

TEST(Selection, SkipsARowOfTotalsWithNoLabel) {
  expect_estimates(fit("x,y\n1,3\n2,5\n3,7\n4,9\n10,24\n"), {1, 2});
}

TEST(Selection, RefusesWhatCannotBeFitted) {
  const std::string text = "x,g,y\n1,a,2\n2,b,3\n4,a,4\n";
  const auto refusal = [&](const lsq::Request& request) {
    return error_of([&] { fit(text, request); });
  };
  EXPECT_THAT(refusal({.target = "g"}), HasSubstr("must be a number"));
  EXPECT_THAT(refusal({.target = "y", .features = {"Y"}}), HasSubstr("is the target"));
  EXPECT_THAT(refusal({.target = "y", .features = {"x", "x"}}), HasSubstr("twice"));
  EXPECT_THAT(refusal({.target = "y", .degree = 3}),
              AllOf(HasSubstr("too few rows"), HasSubstr("--ridge")));
  EXPECT_THAT(refusal({.target = "y", .penalty = lsq::Penalty::ridge}),
              HasSubstr("at least 5 rows"));
  EXPECT_THAT(error_of([] { fit("x,y\n"); }), HasSubstr("no rows"));
  EXPECT_THAT(error_of([] { fit("x,y\n1,\n,2\n"); }),
              HasSubstr("every row has a missing value"));
}

TEST(Fit, WithoutAnInterceptHasAnUncentredRSquared) {
  // The slope is Σxy / Σx² = 11/14, and R² = (Σxy)² / (Σx² Σy²).
  const Analysis a = fit("x,y\n1,1\n2,2\n3,2\n", {.target = "y", .intercept = false});
  expect_estimates(a, {11.0 / 14});
  EXPECT_THAT(a.r_squared, testing::Optional(DoubleNear(121.0 / 126, 1e-14)));
  EXPECT_THAT(lsq::summary(a), HasSubstr("Uncentred R²"));
}

TEST(Fit, ByRidgeShrinksOneSlopeByOnePlusLambda) {
  const Analysis a = fit("x,y\n-1,1\n0,5\n1,9\n",
                         {.target = "y", .penalty = lsq::Penalty::ridge, .lambda = 3});
  expect_estimates(a, {5, 1});
  EXPECT_THAT(lsq::to_json(a),
              AllOf(HasSubstr("\"std_error\": null"), HasSubstr("\"ridge\": 3.0")));
}

TEST(Fit, ByCrossValidationFindsACurve) {
  const std::string text =
      simulated([](double x, double, double noise) { return 3 * x * x + noise; });
  const Analysis a =
      fit(text, {.target = "y", .degree = 2, .penalty = lsq::Penalty::lasso});
  EXPECT_GT(a.lambda, 0);
  EXPECT_NEAR(a.predictor.model.coefficients()[1], 3, 0.05);
}

TEST(Fit, HoldsRowsOutButNeverAWholeCategory) {
  const Analysis a = fit(simulated(plane), {.target = "y", .test_fraction = 0.25});
  EXPECT_EQ(a.lines.size(), 150U);
  EXPECT_NEAR(a.held_out.value_or(lsq::HeldOut{}).rmse, 1, 0.25);
  for (unsigned seed = 0; seed < 10; ++seed) {
    const std::string text = "g,y\na,1\na,1\na,1\na,1\na,1\na,1\na,1\nb,5\n";
    expect_estimates(fit(text, {.target = "y", .test_fraction = 0.5, .seed = seed}),
                     {1, 4});
  }
}

TEST(Warnings, AreRareOnSoundData) {
  std::size_t alarms = 0;
  for (unsigned seed = 0; seed < 100; ++seed) {
    alarms += fit(simulated(plane, seed)).warnings.size();
  }
  EXPECT_LE(alarms, 6U); // the tests' levels add up to under 3%
}

TEST(Warnings, NameEachTrouble) {
  const auto warnings = [](const std::string& text) { return fit(text).warnings; };
  EXPECT_THAT(warnings(simulated([](double x, double& z, double noise) {
                z = x + z / 50;
                return x + noise;
              })),
              Contains(HasSubstr("'x' and 'z' are nearly collinear")));
  EXPECT_THAT(warnings(simulated(plane) + "\n30,5,0\n"),
              Contains(HasSubstr("Influential: line 203.")));
  EXPECT_THAT(warnings(simulated(plane) + "5,5,14\n"),
              ElementsAre(HasSubstr("Far from the fit: line 202.")));
  EXPECT_THAT(warnings(simulated(
                  [](double x, double z, double noise) { return x * x + z + noise; })),
              Contains(HasSubstr("curved against 'x':")));
  EXPECT_THAT(warnings("x,y\n1,1\n2,4\n3,9\n4,16\n5,25\n6,36\n"),
              Contains(HasSubstr("curved against 'x':")));
  EXPECT_THAT(warnings(simulated(
                  [](double x, double z, double noise) { return x * z + noise; })),
              Contains(HasSubstr("curved against the predictions")));
  EXPECT_THAT(warnings(simulated(
                  [](double x, double, double noise) { return x * (5 + noise); })),
              Contains(HasSubstr("noise is uneven")));
  EXPECT_THAT(warnings(simulated([](double, double, double noise) { return noise; })),
              Contains(HasSubstr("no better than predicting the mean")));
  EXPECT_THAT(warnings("g,y\na,1\na,2\na,4\nb,50\n"),
              Contains(HasSubstr("Fitted exactly: line 5.")));
  EXPECT_THAT(warnings("x,y\n1,5\n2,5\n3,5\n"), ElementsAre(HasSubstr("is constant")));
  EXPECT_THAT(warnings("x,y\n1,5\n2,7\n"),
              ElementsAre(HasSubstr("as many coefficients as rows")));
}

TEST(Summary, LinesUpChineseNames) {
  std::istringstream lines(
      lsq::summary(fit("面积（平米）,x,y\n1,5,2\n2,3,3\n4,4,7\n5,1,7\n")));
  std::vector<std::size_t> widths;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("term") || line.starts_with("x ") ||
        line.starts_with("面积")) {
      // Each of the six characters takes three bytes and two cells.
      widths.push_back(line.size() - (line.starts_with("面积") ? 6 : 0));
    }
  }
  ASSERT_EQ(widths.size(), 3U);
  EXPECT_THAT(widths, testing::Each(widths[0]));
}

TEST(Summary, GivesAnEquationOfTimestampsEnoughDigits) {
  EXPECT_THAT(
      lsq::summary(fit("t,y\n1700000000123,1\n1700000000124,3\n1700000000125,5\n")),
      HasSubstr("y = -3400000000245 + 2 × t"));
}

TEST(Report, IsOnePageInWhichNamesStayText) {
  const std::string name = "<script>a & b</script>\x1B";
  const Analysis a =
      fit(name + ",g,y\n1,<b>,2\n2,</td>,3\n4,<b>,7\n5,</td>,7\n7,<b>,9\n");
  pugi::xml_document page;
  ASSERT_TRUE(page.load_string(lsq::report_page(a).c_str()));
  EXPECT_TRUE(page.select_nodes("//script | //b | //*[@src or @href]").empty());
  EXPECT_EQ(page.select_nodes("//figure/svg").size(), 5U);
  EXPECT_STREQ(page.select_node("//tr[3]/td").node().child_value(),
               "<script>a & b</script>\\x1b");
  EXPECT_THAT(lsq::summary(a) + lsq::report_page(a), Not(HasSubstr("\x1B")));
}

TEST(Report, IsDrawnForDegenerateFits) {
  for (const char* text :
       {"x,y\n1,5\n2,5\n3,5\n", "x,y\n1,5\n2,7\n", "x,y\n1,5\n1,7\n1,8\n",
        "x,y\n1e300,1e300\n-1e300,2e300\n0,-1e300\n"}) {
    EXPECT_THAT(lsq::diagnostic_figures(fit(text)), Not(IsEmpty()));
    EXPECT_THAT(lsq::report_page(fit(text)),
                Not(testing::ContainsRegex("[ >\"-](nan|inf)[ <\"]")))
        << text;
  }
}

} // namespace
