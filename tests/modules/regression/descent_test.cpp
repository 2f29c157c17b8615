// The loss, the plain solvers, and gradient descent.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <utility>

import lsq.matrix;
import lsq.regression;
import lsq.rng;
import lsq.testing;

namespace {

using lsq::Dataset;
using lsq::descend;
using lsq::Matrix;
using lsq::Stop;
using lsq::Vector;
using lsq::testing::error_of;
using testing::HasSubstr;

// Article 2's data, with its column of ones.
Dataset line(double noise = 1.5) {
  lsq::NumpyRandom random(42);
  const auto [X, y] = lsq::noisy_line(100, random, noise);
  return {lsq::with_ones(X), y};
}

Dataset random_data(std::size_t n, std::size_t p, lsq::Random& random) {
  Dataset data{Matrix(n, p), Vector(n)};
  std::ranges::generate(data.X.entries(), [&] { return random.normal(); });
  std::ranges::generate(data.y, [&] { return random.normal(); });
  return data;
}

// What `tolerance` promises to bound.
double distance_from_best(const Matrix& X, const Vector& y, const Vector& theta) {
  return norm(X * theta - X * lsq::solve_by_svd(X, y)) /
         norm(y - Vector(y.size(), mean(y)));
}

TEST(Loss, IsHalfTheMeanSquaredError) {
  // The predictions 3, 5 and 7 miss by 1, -2 and 0.
  EXPECT_DOUBLE_EQ(lsq::loss({{1, 1}, {1, 2}, {1, 3}}, {2, 7, 7}, {1, 2}), 5.0 / 6);
}

TEST(Loss, GradientMatchesFiniteDifferences) {
  lsq::NumpyRandom random(1);
  for (const auto& [n, p] : {std::pair(1U, 1U), {3U, 9U}, {50U, 4U}, {1031U, 13U}}) {
    const auto [X, y] = random_data(n, p, random);
    const Vector theta = random_data(p, 0, random).y;
    const Vector slope = lsq::gradient(X, y, theta);
    for (std::size_t j = 0; j < p; ++j) {
      Vector step(p);
      step[j] = 1e-4;
      const double rise = lsq::loss(X, y, theta + step) - lsq::loss(X, y, theta - step);
      EXPECT_NEAR(slope[j], rise / 2e-4, 1e-8);
    }
  }
}

TEST(Loss, CurvaturesAreTheEigenvalues) {
  // XᵀX / n is {{5, 4}, {4, 5}} / 2, with the eigenvalues 9/2 and 1/2.
  EXPECT_LT(norm(lsq::curvatures({{2, 1}, {1, 2}}) - Vector{4.5, 0.5}), 1e-14);
  EXPECT_NEAR(lsq::curvatures(line().X)[0], 31.5911, 5e-5);
  EXPECT_NEAR(lsq::learning_rate_limit(line().X), 0.0633, 5e-5);
}

TEST(Solvers, ReproduceArticle2) {
  const auto [X, y] = line();
  for (const auto solver :
       {lsq::solve_normal_equation, lsq::solve_by_qr, lsq::solve_by_svd}) {
    EXPECT_LT(norm(solver(X, y) - Vector{1.52264424, 2.43103402}), 1e-8);
    const Matrix without_ones = Matrix::from_columns({Vector(X.column(1))});
    EXPECT_NEAR(solver(without_ones, y)[0], 2.66295921, 1e-8);
    EXPECT_EQ(error_of([&] { solver({{1}, {NAN}}, {1, 2}); }), "X(1, 0) is NaN");
    EXPECT_THAT(error_of([&] { solver(X, {1, 2}); }), HasSubstr("a 100×2 matrix"));
  }
}

TEST(Solvers, OnlyTheSvdChoosesAmongEquallyGoodFits) {
  const Matrix twins{{1, 1}, {2, 2}, {3, 3}};
  const Matrix wide{{1, 1}};
  for (const auto solver : {lsq::solve_normal_equation, lsq::solve_by_qr}) {
    EXPECT_THROW(solver(twins, {2, 4, 6}), lsq::SingularMatrix);
    EXPECT_THAT(error_of([&] { solver(wide, {2}); }),
                HasSubstr("fewer rows than columns"));
  }
  EXPECT_LT(norm(lsq::solve_by_svd(twins, {2, 4, 6}) - Vector{1, 1}), 1e-14);
  EXPECT_LT(norm(lsq::solve_by_svd(wide, {2}) - Vector{1, 1}), 1e-14);
}

TEST(Solvers, RefuseCollinearColumnsOfManyRows) {
  lsq::NumpyRandom random(2);
  for (const std::size_t n : {10'000, 300'000}) {
    const Vector x = random_data(n, 0, random).y;
    for (const Vector& extra :
         {Vector(n, 0.1), Vector(n, 0.7), 1.8 * x + Vector(n, 32)}) {
      const Matrix X = Matrix::from_columns({Vector(n, 1), x, extra});
      EXPECT_THROW(lsq::solve_normal_equation(X, x), lsq::SingularMatrix) << n;
      EXPECT_THROW(lsq::solve_by_qr(X, x), lsq::SingularMatrix) << n;
    }
  }
}

TEST(Descent, RunsOutOfEpochsLikeArticle2) {
  const auto [X, y] = line();
  const auto run = descend(X, y, {.learning_rate = 0.01, .epochs = 1000});
  EXPECT_EQ(describe(run.stop), "ran out of epochs");
  EXPECT_EQ(run.epochs, 1000U);
  EXPECT_LT(norm(run.theta - Vector{1.45281571, 2.44176654}), 1e-8);
}

TEST(Descent, ReproducesArticle2sLastListing) {
  lsq::NumpyRandom random(42);
  const auto [x, y] = lsq::noisy_line(100, random);
  const auto [train, test] = lsq::shuffle_and_split(lsq::with_ones(x), y, 0.2, random);
  const auto run = descend(train.X, train.y, {.learning_rate = 0.01, .epochs = 1000});
  EXPECT_LT(norm(run.theta - Vector{1.48924654, 2.46305310}), 1e-8);
  EXPECT_NEAR(lsq::mse(test.y, test.X * run.theta), 1.94258999, 1e-8);
}

TEST(Descent, ConvergesJustUnderTheLimitAndDivergesJustOver) {
  const auto [X, y] = line();
  const double limit = lsq::learning_rate_limit(X);
  EXPECT_EQ(describe(descend(X, y, {.learning_rate = 0.99 * limit}).stop), "converged");
  const auto over = descend(X, y, {.learning_rate = 1.01 * limit});
  EXPECT_EQ(describe(over.stop), "diverged");
  EXPECT_LT(over.epochs, 1000U);
  EXPECT_EQ(descend(X, y, {.learning_rate = 1.01 * limit, .epochs = 20}).stop,
            Stop::diverged);
  EXPECT_EQ(descend(X, y, {.learning_rate = 1e300}).stop, Stop::diverged);
  EXPECT_EQ(descend(X, y, {.learning_rate = 1e300, .batch_size = 5}).stop,
            Stop::diverged);
}

TEST(Descent, HistoryEntryKIsFromAfterKEpochs) {
  const auto [X, y] = line();
  for (const std::size_t epochs : {0, 5}) {
    const auto run =
        descend(X, y, {.epochs = epochs, .start = {3, -1}, .keep_path = true});
    ASSERT_EQ(run.path.size(), epochs + 1);
    ASSERT_EQ(run.loss.size(), epochs + 1);
    EXPECT_EQ(run.path.front(), (Vector{3, -1}));
    EXPECT_EQ(run.path.back(), run.theta);
    for (std::size_t k = 0; k <= epochs; ++k) {
      EXPECT_NEAR(run.loss[k], lsq::loss(X, y, run.path[k]), 1e-10);
      EXPECT_NEAR(run.gradient_norm.at(k), norm(lsq::gradient(X, y, run.path[k])),
                  1e-10);
    }
  }
}

// A large table takes a short cut, which must not show: not on exact fits, mixed units,
// offsets or a diverging rate.
TEST(Descent, OnALargeTableRecordsTheTrueLossAndGradient) {
  lsq::NumpyRandom random(7);
  for (int trial = 0; trial < 24; ++trial) {
    auto [X, y] = random_data(5003, 5, random);
    if (trial % 3 == 1) {
      X.set_column(0, 30 * Vector(X.column(0)));
    } else if (trial % 3 == 2) {
      X.set_column(0, Vector(X.rows(), 1));
      X.set_column(1, Vector(X.column(1)) + Vector(X.rows(), 1000));
    }
    y = X * Vector{1, -2, 3, 0, 5} + (trial % 2 == 0 ? 0.0 : 1e-3) * y;
    const double eta = (trial < 18 ? 0.6 : 1.02) * lsq::learning_rate_limit(X);
    const lsq::Descent run = descend(
        X, y, {.learning_rate = eta, .epochs = 200, .tolerance = 0, .keep_path = true});
    EXPECT_EQ(run.stop, trial < 18 ? Stop::out_of_epochs : Stop::diverged);

    // The literal formulas round too: by this much in each error.
    const double blur = 1e-15 * norm(y) / std::sqrt(5003.0);
    for (std::size_t k = 0; k <= run.epochs; ++k) {
      const double L = lsq::loss(X, y, run.path[k]);
      const double slope = norm(lsq::gradient(X, y, run.path[k]));
      ASSERT_NEAR(std::sqrt(run.loss[k]), std::sqrt(L), 1e-12 * std::sqrt(L) + blur)
          << trial << " " << k;
      ASSERT_NEAR(run.gradient_norm[k], slope, 1e-11 * slope + blur / std::sqrt(eta))
          << trial << " " << k;
    }
  }
}

TEST(Equation, safe_rate) {
  // XᵀX / n has the eigenvalues 9/2 and 1/2, and each row the squared length 5.
  const Matrix X{{2, 1}, {1, 2}};
  EXPECT_NEAR(descend(X, {1, 0}).learning_rate, 2.0 / 9, 1e-15);
  EXPECT_NEAR(descend(X, {1, 0}, {.batch_size = 1}).learning_rate, 1.0 / 5, 1e-15);
}

TEST(Equation, distance_to_best) {
  // Late in a run only the flattest direction is left, and there the bound is exact.
  const Matrix X{{1, 0.8}, {0, 0.6}, {0, 0}};
  const Vector y{1, 5, 2};
  const auto run = descend(X, y, {.tolerance = 1e-6, .keep_path = true});
  ASSERT_EQ(run.stop, Stop::converged);
  EXPECT_LE(distance_from_best(X, y, run.theta), 1e-6);
  EXPECT_GT(distance_from_best(X, y, run.path.at(run.epochs - 1)), 1e-6);
}

TEST(Descent, StopsEarlyAndWithinItsTolerance) {
  const auto [X, y] = line();
  std::size_t epochs_before = 0;
  for (const double tolerance : {1e-2, 1e-5, 1e-10}) {
    const auto run = descend(X, y, {.tolerance = tolerance});
    EXPECT_EQ(run.stop, Stop::converged);
    EXPECT_GT(run.epochs, std::exchange(epochs_before, run.epochs));
    EXPECT_LE(distance_from_best(X, y, run.theta), tolerance);
    EXPECT_GE(distance_from_best(X, y, run.theta), tolerance / 100);
  }
  // At the bottom, the jitter of the last digits must not be taken for divergence.
  const auto endless = descend(X, y, {.tolerance = 0});
  EXPECT_EQ(endless.stop, Stop::out_of_epochs);
  EXPECT_EQ(endless.epochs, 10'000U);
}

TEST(Descent, ConvergesOnDegenerateData) {
  lsq::NumpyRandom random(3);
  const auto [X, y] = random_data(30, 2, random);
  const Vector x(X.column(0));
  for (const Matrix& design : {Matrix::from_columns({x, 2 * x, Vector(30)}),
                               Matrix(30, 2), random_data(30, 90, random).X}) {
    const auto run = descend(design, y);
    EXPECT_EQ(run.stop, Stop::converged);
    EXPECT_LE(distance_from_best(design, y, run.theta), 1e-8);
  }
  EXPECT_EQ(descend(X, Vector(30)).stop, Stop::converged);
  EXPECT_EQ(descend(lsq::with_ones(X), Vector(30, 7)).stop, Stop::converged);
}

TEST(Descent, NeverCallsAStalledRunConverged) {
  const auto [X, y] = line();
  EXPECT_EQ(descend(X, y, {.learning_rate = 1e-30, .epochs = 50}).stop,
            Stop::out_of_epochs);
  // Each design has a valley so flat that the steps along it all but stop.
  const Vector x(X.column(1));
  for (const Vector& feature : {1e-12 * x, 1e9 * x, Vector(100, 1.7e9) + x}) {
    const Matrix design = Matrix::from_columns({Vector(100, 1), feature});
    EXPECT_EQ(descend(design, y, {.epochs = 2000}).stop, Stop::out_of_epochs);
  }
}

TEST(Descent, SeesAFlatValleyAmongManyRows) {
  // A fifth of a second of timestamps, which explain all of y.
  const std::size_t n = 200'000;
  Vector y(n);
  for (std::size_t i = 0; i < n; ++i) {
    y[i] = 1e-6 * static_cast<double>(i);
  }
  const Matrix X = Matrix::from_columns({Vector(n, 1), Vector(n, 1.7e9) + y});
  EXPECT_EQ(descend(X, y, {.epochs = 20}).stop, Stop::out_of_epochs);
  const Matrix twins = Matrix::from_columns({y, 3 * y});
  EXPECT_EQ(descend(twins, y, {.epochs = 20}).stop, Stop::converged);
}

TEST(Descent, DefaultRateIsSafeAtAnyScale) {
  lsq::NumpyRandom random(4);
  int converged = 0;
  for (int trial = 0; trial < 60; ++trial) {
    auto [X, y] = random_data(20, 3, random);
    X = std::pow(10, random.uniform(-60, 60)) * X;
    y = std::pow(10, random.uniform(-60, 60)) * y;
    X(0, 0) *= trial % 2 == 0 ? 1 : 1000;
    const auto run = descend(X, y, {.epochs = 300, .tolerance = 1e-5});
    EXPECT_NE(run.stop, Stop::diverged);
    EXPECT_TRUE(std::ranges::is_sorted(run.loss, std::greater()));
    if (run.stop == Stop::converged) {
      ++converged;
      EXPECT_LE(distance_from_best(X, y, run.theta), 1e-5);
    }
    EXPECT_NE(descend(X, y, {.epochs = 30, .batch_size = 1}).stop, Stop::diverged);
  }
  EXPECT_GE(converged, 30);
}

TEST(Descent, RefusesDataWhoseSquaresDoNotFit) {
  const auto [X, y] = line();
  for (const double unit : {1e-200, 1e-160, 1e160, 1e200}) {
    const auto* const cause = unit < 1 ? "too small to square" : "too large to square";
    EXPECT_THAT(error_of([&] { descend(unit * X, unit * y); }), HasSubstr(cause));
    EXPECT_THAT(error_of([&] { descend(X, unit * y); }), HasSubstr(cause));
    EXPECT_THAT(error_of([&] { lsq::solve_normal_equation(unit * X, y); }),
                HasSubstr(cause));
    EXPECT_NEAR(lsq::solve_by_qr(unit * X, unit * y)[1], 2.43103402, 1e-8);
  }
}

TEST(Equation, batch_step) {
  const auto [X, y] = line();
  lsq::NumpyRandom random(5);
  Vector theta(2);
  for (int epoch = 0; epoch < 2; ++epoch) {
    const auto order = random.permutation(100);
    for (const auto& [first, end] : {std::pair(0, 40), {40, 80}, {80, 100}}) {
      Vector push(2);
      for (int k = first; k < end; ++k) {
        const Vector row = X.row(order[k]);
        push += (dot(row, theta) - y[order[k]]) * row;
      }
      theta -= 0.01 * push / (end - first);
    }
  }
  const auto run =
      descend(X, y, {.learning_rate = 0.01, .epochs = 2, .batch_size = 40, .seed = 5});
  EXPECT_LT(norm(run.theta - theta), 1e-13);
}

TEST(MiniBatches, HoverNearTheBottomUnlessTheFitIsExact) {
  const auto [X, y] = line();
  const auto noisy = descend(X, y, {.epochs = 500, .batch_size = 10});
  EXPECT_EQ(noisy.stop, Stop::out_of_epochs);
  EXPECT_FALSE(std::ranges::is_sorted(noisy.loss, std::greater()));
  EXPECT_LT(distance_from_best(X, y, noisy.theta), 0.1);
  EXPECT_EQ(descend(X, line(0).y, {.batch_size = 10}).stop, Stop::converged);
  EXPECT_EQ(descend(X, y, {.epochs = 9, .batch_size = 500}).theta,
            descend(X, y, {.epochs = 9}).theta);
}

TEST(Descent, OnScaledFeaturesPredictsLikeFit) {
  lsq::NumpyRandom random(6);
  const auto [X, y] = random_data(50, 3, random);
  const auto [train, test] = lsq::shuffle_and_split(1e4 * X, y, 0.2, random);
  const lsq::StandardScaler scaler(train.X);
  const auto run = descend(lsq::with_ones(scaler.transform(train.X)), train.y);
  const Vector y_hat = lsq::with_ones(scaler.transform(test.X)) * run.theta;
  EXPECT_LT(norm(y_hat - lsq::fit(train.X, train.y).predict(test.X)), 1e-6);
}

TEST(Descent, NamesBadInput) {
  const auto [X, y] = line();
  for (const double eta : {0.0, -1.0, std::nan(""), HUGE_VAL}) {
    EXPECT_EQ(error_of([&] { descend(X, y, {.learning_rate = eta}); }),
              "the learning rate must be a number above 0");
  }
  EXPECT_EQ(error_of([&] { descend(X, y, {.tolerance = -1}); }),
            "the tolerance must be 0 or more");
  EXPECT_EQ(error_of([&] { descend(X, y, {.epochs = 10'000'001}); }),
            "10000001 epochs is over the limit of 10000000");
  EXPECT_EQ(error_of([&] { descend(X, y, {.start = {0, NAN}}); }), "start[1] is NaN");
  EXPECT_THAT(error_of([&] { descend(X, y, {.start = {1, 2, 3}}); }),
              testing::AllOf(HasSubstr("a 100×2 matrix"), HasSubstr("a vector of 3")));
  EXPECT_EQ(error_of([] { descend({{1}, {2}}, {NAN, 1}); }), "y[0] is NaN");
  EXPECT_EQ(error_of([] { descend({{1}, {INFINITY}}, {0, 1}); }),
            "X(1, 0) is infinite");
  EXPECT_EQ(error_of([] { lsq::curvatures(Matrix(3, 0)); }),
            "there is no loss to measure for a 3×0 matrix");
}

} // namespace
