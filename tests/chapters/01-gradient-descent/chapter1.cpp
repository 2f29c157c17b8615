#include <cstddef>
#include <filesystem>
#include <gmock/gmock.h>
#include <string>
#include <vector>

import lsq.chapter1;
import lsq.matrix;
import lsq.regression;
import lsq.testing;

namespace {

using namespace lsq::chapter1;
using namespace lsq::testing;
using testing::HasSubstr;

// The example that the page works by hand.
std::vector<Point> two_points() {
  return {{1, 3}, {2, 5}};
}

Outcome run(const std::vector<std::string>& arguments) {
  return run_program("01-gradient-descent", arguments, ScratchFolder());
}

TEST(Equation, line_prediction) {
  EXPECT_EQ(predict({.w = 3, .b = 2}, 5), 17);
}

TEST(Equation, line_loss) {
  EXPECT_EQ(loss({.w = 0, .b = 0}, two_points()), (9 + 25) / 4.0);
  EXPECT_EQ(loss({.w = 3, .b = 4}, two_points()), (16 + 25) / 4.0);
}

TEST(Equation, slope_gradient) {
  for (std::size_t seed = 1; seed < 20; ++seed) {
    const auto points = make_data(seed + 2, 1, seed * 1'000'003);
    const double rise = loss({1.001, -2}, points) - loss({0.999, -2}, points);
    EXPECT_NEAR(gradient({1, -2}, points).dL_dw, rise / 0.002, 1e-8);
  }
}

TEST(Equation, intercept_gradient) {
  for (std::size_t seed = 1; seed < 20; ++seed) {
    const auto points = make_data(seed + 2, 1, seed * 1'000'003);
    const double rise = loss({1, -1.999}, points) - loss({1, -2.001}, points);
    EXPECT_NEAR(gradient({1, -2}, points).dL_db, rise / 0.002, 1e-8);
  }
}

TEST(Equation, line_update) {
  const Line next = step({.w = 0, .b = 0}, two_points(), 0.1);
  EXPECT_DOUBLE_EQ(next.w, 0.65);
  EXPECT_DOUBLE_EQ(next.b, 0.4);
  EXPECT_NEAR(loss(next, two_points()), 3.7, 0.05);
}

TEST(Equation, noise_floor) {
  EXPECT_NEAR(loss(truth, make_data(100'000, 3, 7)), noise_floor(3), 0.02);
}

TEST(Equation, line_rate_limit) {
  const double limit = learning_rate_limit(two_points());
  EXPECT_LT(train(two_points(), 0.999 * limit, 20'000).back().loss, 1e-9);
  EXPECT_TRUE(has_blown_up(train(two_points(), 1.001 * limit, 20'000)));
}

TEST(Chapter1, AgreesWithTheModule) {
  const auto points = make_data(30, 1, 5);
  lsq::Matrix X(30, 2);
  lsq::Vector y(30);
  for (std::size_t i = 0; i < 30; ++i) {
    X(i, 0) = 1;
    X(i, 1) = points[i].x;
    y[i] = points[i].y;
  }
  const Snapshot ours = train(points, 0.02, 50).back();
  const auto theirs = lsq::descend(X, y, {.learning_rate = 0.02, .epochs = 50});
  EXPECT_NEAR(ours.line.b, theirs.theta[0], 1e-12);
  EXPECT_NEAR(ours.line.w, theirs.theta[1], 1e-12);
  EXPECT_NEAR(ours.loss, theirs.loss.back(), 1e-12);
  EXPECT_NEAR(learning_rate_limit(points), lsq::learning_rate_limit(X), 1e-12);
}

TEST(Chapter1, PrintsTheElevenEpochsOfArticle1) {
  struct Row {
    int epoch;
    const char* numbers;
  };
  const char* settled = "0.152682 | w 3.0169 | b 1.9919";
  const std::string out = run({}).out;
  for (const auto& [epoch, numbers] : {Row{1, "32.326143 | w 0.2093 | b 0.0061"},
                                       {200, "0.202033 | w 2.9938 | b 1.6762"},
                                       {400, "0.153697 | w 3.0136 | b 1.9466"},
                                       {600, "0.152703 | w 3.0164 | b 1.9854"},
                                       {800, "0.152683 | w 3.0168 | b 1.9910"},
                                       {1000, "0.152682 | w 3.0169 | b 1.9918"},
                                       {1200, settled},
                                       {1400, settled},
                                       {1600, settled},
                                       {1800, settled},
                                       {2000, settled}}) {
    EXPECT_THAT(out, HasSubstr(" " + std::to_string(epoch) + " | loss " + numbers));
  }
}

TEST(Chapter1, DivergenceIsALesson) {
  const ScratchFolder folder;
  const Outcome outcome = run_program(
      "01-gradient-descent", {"--learning-rate", "1000", "--out", "."}, folder);
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr("blew up at epoch 1."));
  EXPECT_THAT(outcome.out, HasSubstr("must stay under 0.2749"));
  EXPECT_THAT(read_file(folder / "loss.svg"), HasSubstr("</svg>"));
  EXPECT_THAT(run({"--learning-rate", "0.275", "--epochs", "5"}).out,
              HasSubstr("is diverging"));
}

TEST(Chapter1, NamesBadInput) {
  const std::vector<std::vector<std::string>> cases{
      {"--seed", "0", "seed must not be 0"},
      {"--epochs", "-5", "--epochs needs a whole number, from 1 to 100000, not '-5'"},
      {"--learning-rate", "-0.1", "--learning-rate needs a number"},
      {"--rows", "99999999999", "from 2 to 100000"}};
  for (const auto& bad : cases) {
    const Outcome outcome = run({bad[0], bad[1]});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(bad[2]));
  }
}

TEST(Chapter1, NamesAFigureThatCannotBeWritten) {
  const ScratchFolder folder;
  std::filesystem::create_directory(folder / "fit.svg");
  const Outcome outcome = run_program("01-gradient-descent", {"--out", "."}, folder);
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("cannot write fit.svg"));
}

} // namespace
