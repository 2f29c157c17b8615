#include <cstddef>
#include <gmock/gmock.h>
#include <string>
#include <vector>

import lsq.chapter2;
import lsq.matrix;
import lsq.regression;
import lsq.rng;
import lsq.testing;

namespace {

namespace chapter = lsq::chapter2;
using namespace lsq::testing;
using lsq::Matrix;
using lsq::Vector;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;

Matrix small_X() {
  return {{1, 1}, {1, 2}, {1, 4}};
}
Vector small_y() {
  return {3, 5, 6};
}

Outcome run(const std::vector<std::string>& arguments) {
  return run_program("02-normal-equation", arguments, ScratchFolder());
}

// With θ = (2, 3) the predictions are 5, 8 and 14, so the errors are 2, 3 and 8.
TEST(Equation, matrix_loss) {
  EXPECT_DOUBLE_EQ(chapter::loss(small_X(), small_y(), {2, 3}), (4 + 9 + 64) / 6.0);
}

TEST(Equation, residuals) {
  EXPECT_THAT(chapter::residuals(small_X(), small_y(), {2, 3}),
              ElementsAre(-2, -3, -8));
}

TEST(Equation, matrix_gradient) {
  lsq::NumpyRandom random(1);
  for (std::size_t p = 1; p <= 6; ++p) {
    Matrix X(9, p);
    for (double& entry : X.entries()) {
      entry = random.normal();
    }
    const Vector y = lsq::noisy_line(9, random).y;
    const Vector theta = X.row(0);
    for (std::size_t j = 0; j < p; ++j) {
      Vector nudge(p);
      nudge[j] = 0.001;
      const double rise =
          chapter::loss(X, y, theta + nudge) - chapter::loss(X, y, theta - nudge);
      EXPECT_NEAR(chapter::gradient(X, y, theta)[j], rise / 0.002, 1e-8);
    }
  }
}

// Cramer's rule on the two equations that the page writes out.
TEST(Equation, normal_equation) {
  for (std::size_t n = 3; n < 20; ++n) {
    const auto [x, y] = chapter::make_data(n, 1.5, n);
    double sx = 0;
    double sy = 0;
    double sxx = 0;
    double sxy = 0;
    for (std::size_t i = 0; i < n; ++i) {
      sx += x[i];
      sy += y[i];
      sxx += x[i] * x[i];
      sxy += x[i] * y[i];
    }
    const double determinant = static_cast<double>(n) * sxx - sx * sx;
    const double b = (sy * sxx - sx * sxy) / determinant;
    const double w = (static_cast<double>(n) * sxy - sx * sy) / determinant;
    EXPECT_THAT(chapter::normal_equation(chapter::design_matrix(x), y),
                ElementsAre(DoubleNear(b, 1e-9), DoubleNear(w, 1e-9)));
  }
}

// From θ = 0 the errors are −y, so the gradient is −(14, 37) / 3.
TEST(Equation, matrix_update) {
  EXPECT_THAT(chapter::walk_downhill(small_X(), small_y(), 0.03, 1).back(),
              ElementsAre(DoubleNear(0.14, 1e-15), DoubleNear(0.37, 1e-15)));
}

TEST(Chapter2, AgreesWithTheModule) {
  const auto [x, y] = chapter::make_data(40, 2, 9);
  lsq::NumpyRandom random(9);
  const lsq::Dataset data = lsq::noisy_line(40, random, 2);
  const Matrix X = chapter::design_matrix(x);
  EXPECT_EQ(X, with_ones(data.X));
  EXPECT_EQ(y, data.y);
  const Vector theta{-1, 4};
  EXPECT_NEAR(chapter::loss(X, y, theta), lsq::loss(X, y, theta), 1e-12);
  EXPECT_LT(norm(chapter::gradient(X, y, theta) - lsq::gradient(X, y, theta)), 1e-12);
  EXPECT_LT(norm(chapter::normal_equation(X, y) - solve_normal_equation(X, y)), 1e-12);
  EXPECT_LT(norm(chapter::walk_downhill(X, y, 0.01, 30).back() -
                 descend(X, y, {.learning_rate = 0.01, .epochs = 30}).theta),
            1e-12);
}

TEST(Chapter2, PrintsTheNumbersOfArticle2) {
  const std::string out = run({}).out;
  EXPECT_THAT(out, HasSubstr("intercept 1.52264424  slope 2.43103402"));
  EXPECT_THAT(out, HasSubstr("slope 2.66295921"));
  EXPECT_THAT(out, HasSubstr("1000   1.45281571   2.44176654"));
  EXPECT_THAT(out, HasSubstr("must stay under 0.0633"));
}

TEST(Chapter2, DivergenceIsALesson) {
  const Outcome outcome = run({"--learning-rate", "0.1"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr("diverged"));
}

TEST(Chapter2, OneRowIsSingular) {
  for (const char* seed : {"1", "2", "3", "42"}) {
    const Outcome outcome = run({"--rows", "1", "--seed", seed});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("singular"));
  }
}

} // namespace
