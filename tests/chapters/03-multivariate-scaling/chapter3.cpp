#include <cmath>
#include <cstddef>
#include <gmock/gmock.h>
#include <string>
#include <vector>

import lsq.chapter3;
import lsq.chapter3.gallery;
import lsq.matrix;
import lsq.regression;
import lsq.rng;
import lsq.testing;

namespace {

using namespace lsq;
using namespace lsq::chapter3;
using namespace lsq::testing;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

// XᵀX / 3 is [[10, 6], [6, 10]] / 3, whose eigenvalues are 16/3 and 4/3.
Matrix tilted() {
  return {{3, 1}, {1, 3}, {0, 0}};
}

Dataset article_line() {
  NumpyRandom random(42);
  const Dataset line = noisy_line(100, random);
  return {.X = with_ones(line.X), .y = line.y};
}

TEST(Equation, axis_curvature) {
  EXPECT_NEAR(curvature(tilted(), 0), 16.0 / 3, 1e-13);
  EXPECT_NEAR(curvature(tilted(), 1), 4.0 / 3, 1e-13);
}

TEST(Equation, bowl_condition) {
  EXPECT_NEAR(bowl_condition(tilted()), 4, 1e-13);
}

TEST(Equation, rate_limit) {
  const auto [X, y] = article_line();
  EXPECT_EQ(descend(X, y, {.learning_rate = 0.99 * rate_limit(X)}).stop,
            Stop::converged);
  EXPECT_EQ(descend(X, y, {.learning_rate = 1.01 * rate_limit(X)}).stop,
            Stop::diverged);
}

TEST(Equation, loss_forecast) {
  const auto [X, y] = article_line();
  for (const double eta : {0.001, 0.03, 0.06, 0.07}) {
    Vector theta(2);
    for (int t = 0; t < 12; ++t) {
      EXPECT_NEAR(forecast_loss(X, y, eta, t) / loss(X, y, theta), 1, 1e-10);
      theta -= eta * gradient(X, y, theta);
    }
  }
}

TEST(Equation, deviation) {
  const Scale scale = measure(Vector{2, 4, 4, 4, 5, 5, 7, 9});
  EXPECT_EQ(scale.mu, 5);
  EXPECT_EQ(scale.sigma, 2);
  // Forms that are equal on paper, such as Σ(x² − μ²), lose their digits far from 0.
  EXPECT_NEAR(measure(Vector{1e9, 1e9, 1e9 + 1}).sigma, std::sqrt(2.0) / 3, 1e-12);
}

TEST(Equation, z_score) {
  EXPECT_EQ(z_scores({{9, 10}, {3, 40}}, {{5, 2}, {20, 10}}),
            (Matrix{{2, -1}, {-1, 2}}));
}

// 7 + 6 (x₁ − 5) / 2 + 20 (x₂ − 20) / 10 is −48 + 3 x₁ + 2 x₂.
TEST(Equation, real_units) {
  EXPECT_THAT(in_real_units({7, 6, 20}, {{5, 2}, {20, 10}}), ElementsAre(-48, 3, 2));
}

// With one row, x = 1 and y = 10, the gradient is θ − 10.
TEST(Equation, early_stop) {
  EXPECT_TRUE(is_level({{1}}, {10}, {9.1}, 0.1));
  EXPECT_FALSE(is_level({{1}}, {10}, {8.9}, 0.1));
}

TEST(Chapter3, AgreesWithTheModule) {
  for (std::size_t seed = 0; seed < 10; ++seed) {
    const auto [X, y] = make_customers(23, seed);
    const std::vector scales{measure(X.column(0)), measure(X.column(1))};
    const StandardScaler scaler(X);
    const Matrix Z = z_scores(X, scales);
    EXPECT_LT(norm((Z - scaler.transform(X)).entries()), 1e-13);
    EXPECT_LT(
        norm(in_real_units({1, 2, 3}, scales) - scaler.to_original_units({1, 2, 3})),
        1e-13);
    EXPECT_NEAR(rate_limit(X) / learning_rate_limit(X), 1, 1e-10);
    NumpyRandom random(seed);
    const Descent run = descend(
        Z, y, {.learning_rate = 0.1, .epochs = 1, .batch_size = 5, .seed = seed});
    EXPECT_LT(norm(mini_batch_epoch(Z, y, {0, 0}, 0.1, 5, random) - run.theta), 1e-9);
  }
}

// How often a loss curve turns from falling to rising, or back.
int turns(const std::vector<double>& L) {
  int count = 0;
  for (std::size_t t = 2; t < L.size(); ++t) {
    count += (L[t] > L[t - 1]) != (L[t - 1] > L[t - 2]) ? 1 : 0;
  }
  return count;
}

TEST(Chapter3, EachCurveInTheGalleryEarnsItsName) {
  const auto [X, y] = article_line();
  const std::vector<Exhibit> gallery = run_gallery(X, y);
  const double best = loss(X, y, solve_by_qr(X, y));
  EXPECT_LT(gallery[0].run.loss.back(), 1.2 * best);
  EXPECT_GT(gallery[1].run.loss.back(), 50 * best);
  EXPECT_EQ(turns(gallery[2].run.loss), 0);
  EXPECT_GT(gallery[2].run.path[1][1], gallery[2].run.path[2][1]);
  EXPECT_GT(turns(gallery[3].run.loss), 20);
  EXPECT_EQ(turns(gallery[4].run.loss), 1);
  EXPECT_EQ(gallery[4].run.stop, Stop::diverged);
  EXPECT_EQ(gallery[5].run.stop, Stop::diverged);
}

TEST(Chapter3, PrintsTheLimitOfArticle2AndOwnsUpToAStall) {
  const Outcome outcome = run_program("03-multivariate-scaling", {}, ScratchFolder());
  EXPECT_THAT(outcome.out, HasSubstr("λmax 31.5911"));
  EXPECT_THAT(outcome.out, HasSubstr("the limit is 0.0633"));
  EXPECT_THAT(outcome.out, HasSubstr("ran out of epochs   converged"));
}

TEST(Chapter3, DivergenceIsALesson) {
  const Outcome outcome =
      run_program("03-multivariate-scaling", {"--learning-rate", "3"}, ScratchFolder());
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr("Descent diverged, so its two rows are not"));
}

} // namespace
