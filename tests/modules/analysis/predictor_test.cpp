// Saved models, and predictions from them.
#include <cmath>
#include <cstddef>
#include <functional>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <numbers>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

import lsq.analysis;
import lsq.matrix;
import lsq.table;
import lsq.testing;

namespace {

using lsq::Table;
using lsq::testing::error_of;
using lsq::testing::read_file;
using lsq::testing::ScratchFolder;
using lsq::testing::write_file;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsNan;

// version-1.json was fitted to this table, with --degree 2.
constexpr const char* harvest = "day,rain,soil,y\n"
                                "2024-03-01,12.5,clay,3.1\n2024-03-09,30.1,loam,5.9\n"
                                "2024-03-20,8.4,sand,1.7\n2024-04-02,22.0,clay,4.8\n"
                                "2024-04-11,41.3,loam,7.2\n2024-04-25,17.9,sand,3.3\n"
                                "2024-05-06,35.6,clay,6.1\n2024-05-19,5.2,loam,3.9\n"
                                "2024-05-30,27.7,sand,4.4\n2024-06-08,14.8,clay,4.0\n";
constexpr const char* new_rows =
    "soil,rain,day\nloam,20,2024-04-15\nsand,25.5,2024-05-01\n";

lsq::Predictor fit(const std::string& text,
                   const lsq::Request& request = {.target = "y"}) {
  return lsq::analyse(Table(text, "file"), request).predictor;
}

lsq::Predictions predict(const lsq::Predictor& predictor, const std::string& text) {
  return lsq::predict(predictor, Table(text, "new"));
}

std::vector<double> list(const lsq::Vector& v) {
  return {v.begin(), v.end()};
}

TEST(Predict, GivesTheTextbookInterval) {
  // Each mean is of 2 rows and s² = 2, so the reach is t √(2 (1 + 1/2)). With 2 degrees
  // of freedom, t = 0.95 √(2 / (1 − 0.95²)).
  const double reach = 0.95 * std::sqrt(2 / (1 - 0.95 * 0.95)) * std::numbers::sqrt3;
  const lsq::Predictions found =
      predict(fit("g,y\nnorth,1\nnorth,3\nsouth,9\nsouth,11\n"), "G\nSouth\n");
  EXPECT_NEAR(found.prediction[0], 10, 1e-12);
  EXPECT_NEAR(found.low[0], 10 - reach, 1e-10);
  EXPECT_NEAR(found.high[0], 10 + reach, 1e-10);
}

TEST(Predict, KeepsEveryRowAndSaysWhatIsWrong) {
  const lsq::Predictor model = fit("x,g,y\n0,a,1\n1,b,13\n2,a,5\n3,b,17\n");
  const lsq::Predictions found =
      predict(model, "g,other,x\nb,?,2\nc,,1\na,,NA\na,,100\n");
  EXPECT_THAT(list(found.prediction), ElementsAre(DoubleNear(15, 1e-9), IsNan(),
                                                  IsNan(), DoubleNear(201, 1e-9)));
  EXPECT_THAT(
      found.warnings,
      ElementsAre(
          HasSubstr("line 4: 'x' is missing"),
          HasSubstr("line 3: in 'g' the model has never seen 'c'"),
          HasSubstr(
              "Extrapolation on line 5: 'x' is outside the fitted range, 0 to 3")));
  EXPECT_THAT(error_of([&] { predict(model, "g\na\n"); }), HasSubstr("no column 'x'"));
  EXPECT_THAT(error_of([&] { predict(model, "g,x\na,one\n"); }),
              HasSubstr("line 2, column 'x': 'one'"));
  EXPECT_THAT(error_of([&] { predict(model, "g,x\na,2020-01-01\n"); }),
              HasSubstr("holds dates"));
  EXPECT_THAT(error_of([&] { predict(model, "g,x\na,1.7e308\n"); }),
              HasSubstr("overflows"));
  EXPECT_EQ(predict(model, "g,x\n").prediction.size(), 0U);
}

TEST(Predict, DoubtsAPointAfterAFitToDecimalCommas) {
  const ScratchFolder folder;
  lsq::save_predictor(folder / "m.json", fit("x;y\n1.000;0,5\n2.000;1\n4.000;2\n"));
  const lsq::Predictor model = lsq::load_predictor(folder / "m.json");
  EXPECT_THAT(error_of([&] { predict(model, "x\n3.000\n"); }), HasSubstr("--decimal"));
  EXPECT_NEAR(predict(model, "x\n3000.0\n").prediction[0], 1.5, 1e-12);
}

TEST(Predict, FlagsAnUnseenCombination) {
  const lsq::Predictor model =
      fit("a,b,y\n1,1.1,2\n2,1.9,5\n3,3.2,5\n4,3.9,9\n5,5.1,9\n");
  EXPECT_THAT(predict(model, "a,b\n3,3\n1,5\n").warnings,
              ElementsAre(HasSubstr("line 3: each value is in range")));
}

TEST(SavedModel, PredictsTheSameBitsAfterLoading) {
  const ScratchFolder folder;
  for (const lsq::Request& request : {lsq::Request{.target = "y", .degree = 2},
                                      lsq::Request{.target = "y", .intercept = false},
                                      lsq::Request{.target = "y",
                                                   .degree = 3,
                                                   .penalty = lsq::Penalty::lasso,
                                                   .lambda = 0.01}}) {
    const lsq::Predictor model = fit(harvest, request);
    lsq::save_predictor(folder / "m.json", model);
    const lsq::Predictions before = predict(model, harvest);
    const lsq::Predictions after =
        predict(lsq::load_predictor(folder / "m.json"), harvest);
    EXPECT_EQ(list(after.prediction), list(before.prediction));
    EXPECT_THAT(list(after.low), testing::Pointwise(testing::NanSensitiveDoubleNear(0),
                                                    list(before.low)));
    EXPECT_EQ(std::isnan(after.low[0]), request.penalty != lsq::Penalty::none);
    EXPECT_THAT(after.warnings, testing::IsEmpty());
  }
}

// The predictions are the bits that version 1 gave when the file was written. They, and
// the interval, agree with statsmodels.
TEST(SavedModel, OfVersionOneStillPredictsTheSameBits) {
  const lsq::Predictions found = predict(lsq::load_predictor(SAVED_MODEL), new_rows);
  EXPECT_THAT(list(found.prediction),
              ElementsAre(5.595744934663005, 4.149818215324556));
  EXPECT_NEAR(found.low[0], 5.0569748617851, 1e-9);
}

TEST(SavedModel, ThatIsDamagedIsRefused) {
  const ScratchFolder folder;
  const std::string good = read_file(SAVED_MODEL);
  const auto refusal = [&](const std::string& from, const std::string& to) {
    write_file(folder / "m.json",
               std::string(good).replace(good.find(from), from.size(), to));
    return error_of([&] { lsq::load_predictor(folder / "m.json"); });
  };
  EXPECT_THAT(refusal("\"version\": 1", "\"version\": 2"), HasSubstr("of version 2"));
  EXPECT_THAT(refusal("lsq-model", "other"), HasSubstr("not written by lsq"));
  EXPECT_THAT(refusal("\"weights\"", "\"w\""), HasSubstr("'weights' not found"));
  EXPECT_THAT(refusal("\"clay\",", ""), HasSubstr("do not match"));
  EXPECT_THAT(refusal("\"degree\": 2", "\"degree\": 1e300"), HasSubstr("whole number"));
  EXPECT_THAT(refusal("{", "x,y"), HasSubstr("not JSON"));

  std::mt19937 random(4);
  int refused = 0;
  for (int trial = 0; trial < 500; ++trial) {
    std::string text = good;
    text[text.find_first_not_of(" \n", random() % (text.size() - 2))] =
        "0189-e\",[] "[random() % 11];
    write_file(folder / "m.json", text);
    try {
      EXPECT_EQ(
          predict(lsq::load_predictor(folder / "m.json"), new_rows).prediction.size(),
          2U);
    } catch (const std::invalid_argument&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 100);
}

} // namespace
