#include <cmath>
#include <cstddef>
#include <gmock/gmock.h>
#include <optional>
#include <string>
#include <vector>

import lsq.chapter4;
import lsq.matrix;
import lsq.regression;
import lsq.rng;
import lsq.testing;

namespace {

using namespace lsq;
using namespace lsq::chapter4;
using namespace lsq::testing;
using ::testing::DoubleNear;
using ::testing::HasSubstr;
using ::testing::Optional;

// The errors are 1, −2 and 4. The targets lie −2, −1 and 3 from their mean.
Vector targets() {
  return {1, 2, 6};
}
Vector guesses() {
  return {2, 0, 10};
}

Outcome run(const std::vector<std::string>& arguments) {
  return run_program("04-split-and-metrics", arguments, ScratchFolder());
}

TEST(Equation, mse) {
  EXPECT_EQ(mean_squared_error(targets(), guesses()), 7);
}

TEST(Equation, rmse) {
  EXPECT_EQ(root_mean_squared_error(targets(), guesses()), std::sqrt(7.0));
}

TEST(Equation, mae) {
  EXPECT_EQ(mean_absolute_error(targets(), guesses()), 7.0 / 3);
}

TEST(Equation, r_squared) {
  EXPECT_THAT(r2_score(targets(), guesses()),
              Optional(DoubleNear(1 - 21.0 / 14, 1e-15)));
  EXPECT_EQ(r2_score({0.1, 0.1, 0.1}, guesses()), std::nullopt);
}

TEST(Chapter4, AgreesWithTheModule) {
  for (std::size_t seed = 0; seed < 10; ++seed) {
    NumpyRandom random(seed);
    const Dataset data = noisy_line(37, random);
    NumpyRandom same = random;
    const auto [train, test] = hold_out(data, 0.3, random);
    EXPECT_EQ(test.y, shuffle_and_split(data.X, data.y, 0.3, same).test.y);
    const Vector y_hat = predict(learn(train), test.X);
    EXPECT_LT(norm(y_hat - fit(train.X, train.y).predict(test.X)), 1e-6);
    EXPECT_NEAR(mean_squared_error(test.y, y_hat), mse(test.y, y_hat), 1e-13);
    EXPECT_NEAR(root_mean_squared_error(test.y, y_hat), rmse(test.y, y_hat), 1e-13);
    EXPECT_NEAR(mean_absolute_error(test.y, y_hat), mae(test.y, y_hat), 1e-13);
    EXPECT_THAT(r2_score(test.y, y_hat),
                Optional(DoubleNear(r_squared(test.y, y_hat).value_or(9), 1e-13)));
  }
}

TEST(Chapter4, AnEvenSplitSteadiesTheScoreAndShakesTheSlope) {
  NumpyRandom random(42);
  const Dataset data = noisy_line(100, random);
  const Trials fifth = split_many_times(data, 0.2, 200);
  const Trials half = split_many_times(data, 0.5, 200);
  EXPECT_LT(standard_deviation(half.test_mse), standard_deviation(fifth.test_mse));
  EXPECT_GT(standard_deviation(half.slope), standard_deviation(fifth.slope));
}

TEST(Chapter4, PrintsTheNumbersOfArticle2) {
  const std::string out = run({}).out;
  EXPECT_THAT(out,
              HasSubstr("intercept 1.48924654  slope 2.46305310  test MSE 1.94258999"));
  EXPECT_THAT(out, HasSubstr("0.1   diverged at epoch"));
}

TEST(Chapter4, NamesTheEmptySide) {
  EXPECT_THAT(run({"--test-fraction", "0.001"}).err, HasSubstr("the test set empty"));
  EXPECT_THAT(run({"--test-fraction", "1"}).err, HasSubstr("the training set empty"));
  EXPECT_EQ(run({"--test-fraction", "0"}).status, 2);
}

TEST(Chapter4, OneTestRowHasNoRSquared) {
  EXPECT_THAT(run({"--test-fraction", "0.01"}).out, HasSubstr("undefined"));
}

} // namespace
