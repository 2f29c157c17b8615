// Ridge, lasso and cross-validation. The references work in long double, straight from
// the definitions.
#include <Eigen/Core>
#include <Eigen/QR>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <span>
#include <string>
#include <vector>

import lsq.matrix;
import lsq.regression;
import lsq.rng;
import lsq.testing;

namespace {

using lsq::Dataset;
using lsq::Matrix;
using lsq::PenalisedFit;
using lsq::Vector;
using lsq::testing::error_of;
using testing::HasSubstr;
using Wide = Eigen::Matrix<long double, Eigen::Dynamic, Eigen::Dynamic>;
using Column = Eigen::Matrix<long double, Eigen::Dynamic, 1>;

// Features that share a common part, of which every third affects y.
Dataset random_data(std::size_t n, std::size_t p, double shared = 1, double noise = 1) {
  lsq::NumpyRandom random(1000 * n + p);
  Dataset data{Matrix(n, p), Vector(n)};
  for (std::size_t i = 0; i < n; ++i) {
    const double common = shared * random.normal();
    data.y[i] = random.normal(5, noise);
    for (std::size_t j = 0; j < p; ++j) {
      const double x = common + random.normal();
      data.X(i, j) = static_cast<double>(j + 1) * (x + 2);
      data.y[i] += j % 3 == 0 ? std::cos(static_cast<double>(j)) * x : 0;
    }
  }
  return data;
}

Dataset polynomial_data(std::size_t n, int degree) {
  lsq::NumpyRandom random(7);
  Dataset data{Matrix(n, 1), Vector(n)};
  for (std::size_t i = 0; i < n; ++i) {
    data.X(i, 0) = random.uniform(0, 1);
    data.y[i] = std::sin(6 * data.X(i, 0)) + random.normal(0, 0.1);
  }
  return {lsq::polynomial_features(data.X, degree), data.y};
}

// Columns that are copies and sums of others, and indicators that add up to one.
Dataset dependent_data(std::size_t n) {
  Dataset data = random_data(n, 9);
  for (std::size_t i = 0; i < n; ++i) {
    data.X(i, 4) = data.X(i, 0);
    data.X(i, 5) = data.X(i, 0) - data.X(i, 3);
    for (std::size_t level = 0; level < 3; ++level) {
      data.X(i, 6 + level) = i % 3 == level ? 1 : 0;
    }
  }
  return data;
}

std::vector<Dataset> all_shapes() {
  return {random_data(2, 1),       random_data(3, 2),        random_data(50, 1),
          random_data(60, 12),     random_data(20, 19),      random_data(20, 20),
          random_data(12, 70),     random_data(2, 9),        random_data(40, 10, 30),
          random_data(15, 40, 30), random_data(30, 6, 1e5),  dependent_data(40),
          dependent_data(8),       polynomial_data(600, 10), polynomial_data(9, 14)};
}

Column widen(std::span<const double> v) {
  Column wide(v.size());
  std::ranges::copy(v, wide.data());
  return wide;
}

struct Standardised {
  Wide Z;
  Column t;
};

Standardised standardise(const Dataset& data, bool intercept) {
  Standardised s{Wide(data.X.rows(), data.X.columns()), widen(data.y)};
  for (Eigen::Index j = 0; j < s.Z.cols(); ++j) {
    const Column x = widen(data.X.column(static_cast<std::size_t>(j)));
    const Column centred = x.array() - x.mean();
    s.Z.col(j) =
        (intercept ? centred : x) / std::sqrt(centred.squaredNorm() / x.size());
  }
  s.t.array() -= intercept ? s.t.mean() : 0;
  return s;
}

// Ridge is least squares with p more rows, √(nλ) I, whose targets are 0.
Column reference_ridge(const Standardised& s, double lambda) {
  const Eigen::Index n = s.Z.rows();
  const Eigen::Index p = s.Z.cols();
  Wide stacked(n + p, p);
  stacked << s.Z,
      std::sqrt(static_cast<long double>(n) * lambda) * Wide::Identity(p, p);
  Column target = Column::Zero(n + p);
  target.head(n) = s.t;
  return stacked.householderQr().solve(target);
}

long double distance(const Vector& ours, const Column& reference) {
  return (widen(ours) - reference).norm() / reference.norm();
}

// At the lasso's minimum the residual pulls on each weight in use with exactly λ, in
// the direction of its sign, and on each other with at most λ.
void expect_lasso_minimum(const Standardised& s, const PenalisedFit& fit) {
  const Column w = widen(fit.weights());
  const Column pull = s.Z.transpose() * (s.t - s.Z * w) / s.t.size();
  const long double stretch = s.Z.cwiseAbs().maxCoeff();
  const long double slack =
      1e-9 * fit.penalty + 2e-14 * stretch * (s.t.norm() + stretch * w.lpNorm<1>());
  for (Eigen::Index j = 0; j < w.size(); ++j) {
    const long double excess =
        w[j] == 0 ? std::abs(pull[j]) - fit.penalty
                  : std::abs(pull[j] - (w[j] > 0 ? 1 : -1) * fit.penalty);
    ASSERT_LE(excess, slack) << "feature " << j << " at λ = " << fit.penalty;
  }
}

const auto both_fits = {lsq::fit_ridge, lsq::fit_lasso};
const auto both_searches = {lsq::cross_validate_ridge, lsq::cross_validate_lasso};

TEST(Ridge, MatchesTheAugmentedSystemOnEveryShape) {
  const Vector penalties{1e-3, 100, 1e-7, 0.5};
  for (const Dataset& data : all_shapes()) {
    for (const bool intercept : {true, false}) {
      SCOPED_TRACE(lsq::shape(data.X) + (intercept ? "" : ", no intercept"));
      const auto path = lsq::ridge_path(data.X, data.y, penalties, intercept);
      for (std::size_t k = 0; k < penalties.size(); ++k) {
        const Column w = reference_ridge(standardise(data, intercept), penalties[k]);
        const auto alone = lsq::fit_ridge(data.X, data.y, penalties[k], intercept);
        EXPECT_LT(distance(path[k].weights(), w), 1e-8) << penalties[k];
        EXPECT_LT(distance(alone.weights(), w), 1e-8) << penalties[k];
      }
    }
  }
}

TEST(Ridge, KeepsItsDigitsAtATinyPenaltyOnAPolynomial) {
  const Dataset data = polynomial_data(200, 12);
  for (const double lambda : {1e-10, 1e-14, 1e-18, 0.0}) {
    const Column w = reference_ridge(standardise(data, true), lambda);
    EXPECT_LT(distance(lsq::fit_ridge(data.X, data.y, lambda).weights(), w), 1e-6);
  }
}

TEST(Ridge, SharesAWeightEquallyBetweenCopies) {
  for (const std::size_t n : {6U, 3000U}) {
    const Dataset data = dependent_data(n);
    for (const double lambda : {1.0, 1e-6, 1e-20, 0.0}) {
      const Vector slopes = lsq::fit_ridge(data.X, data.y, lambda).slopes;
      EXPECT_NEAR(slopes[4] / slopes[0], 1, 1e-10) << n << " rows, λ = " << lambda;
    }
  }
}

TEST(Lasso, MeetsTheOptimalityConditionsOnEveryShape) {
  const Vector penalties = lsq::log_spaced(1e-12, 10, 14);
  for (const Dataset& data : all_shapes()) {
    for (const bool intercept : {true, false}) {
      SCOPED_TRACE(lsq::shape(data.X) + (intercept ? "" : ", no intercept"));
      const Standardised s = standardise(data, intercept);
      const auto path = lsq::lasso_path(data.X, data.y, penalties, intercept);
      for (std::size_t k = 0; k < penalties.size(); ++k) {
        EXPECT_EQ(path[k].penalty, penalties[k]);
        expect_lasso_minimum(s, path[k]);
      }
      expect_lasso_minimum(s, lsq::fit_lasso(data.X, data.y, 1e-4, intercept));
      expect_lasso_minimum(s, lsq::fit_lasso(data.X, data.y, 0, intercept));
    }
  }
}

TEST(Lasso, SettlesWhenManyPullsTie) {
  lsq::NumpyRandom random(3);
  for (std::size_t trial = 0; trial < 100; ++trial) {
    Dataset data{Matrix(4 + trial % 6, 3 + trial % 23), Vector(4 + trial % 6)};
    for (std::size_t j = 0; j <= data.X.columns(); ++j) {
      const std::span<double> x =
          j < data.X.columns() ? data.X.column(j) : std::span<double>(data.y);
      for (double& entry : x) {
        entry = random.uniform() < 0.5 ? 0 : 1;
      }
      x[0] = 1 - x[1];
    }
    const Standardised s = standardise(data, true);
    for (const auto& fit : lsq::lasso_path(data.X, data.y, {0.2, 0.01, 1e-9, 0})) {
      expect_lasso_minimum(s, fit);
    }
  }
}

TEST(Lasso, GivesAllOfAWeightToTheFirstCopy) {
  const Dataset data = dependent_data(300);
  for (const auto& fit : lsq::lasso_path(data.X, data.y, {0.01, 1e-8})) {
    EXPECT_NE(fit.slopes[0], 0);
    EXPECT_EQ(fit.slopes[4], 0);
  }
}

TEST(PenalisedFit, LeavesTheInterceptAlone) {
  const Dataset data = random_data(30, 4);
  for (const auto fit_with : both_fits) {
    const PenalisedFit fit = fit_with(data.X, data.y, 0.3, true);
    const Vector y_hat = fit.predict(data.X);
    EXPECT_NEAR(lsq::mean(y_hat), lsq::mean(data.y), 1e-12);
    EXPECT_NEAR(y_hat[7], fit.intercept() + lsq::dot(fit.slopes, data.X.row(7)), 1e-12);
    EXPECT_EQ(fit_with(data.X, data.y, 0.3, false).intercept(), 0);
  }
}

TEST(PenalisedFit, IgnoresUnitsAndOffsets) {
  for (Dataset data : {random_data(200, 4), random_data(8, 12)}) {
    for (double& x : data.X.column(0)) {
      x = std::round(8 * x); // so that adding the offset rounds nothing
    }
    for (const double unit : {1e-200, 1e-20, 1e14, 1e200}) {
      Matrix moved = data.X;
      moved.set_column(0, Vector(moved.column(0)) + Vector(moved.rows(), 1.7e12));
      moved.set_column(3, unit * Vector(moved.column(3)));
      for (const auto fit_with : both_fits) {
        const Vector w = fit_with(data.X, data.y, 0.05, true).weights();
        EXPECT_LT(distance(fit_with(moved, data.y, 0.05, true).weights(), widen(w)),
                  1e-8);
      }
      for (const auto search : both_searches) {
        const Vector errors = search(data.X, data.y, {}).errors;
        EXPECT_LT(distance(search(moved, data.y, {}).errors, widen(errors)), 1e-5);
      }
    }
  }
}

TEST(PenalisedFit, LeavesOutAColumnThatIsConstantUpToRounding) {
  for (Dataset data : {random_data(30, 4), random_data(4, 6)}) {
    data.X.set_column(1, Vector(data.X.rows(), 0.3));
    data.X(2, 1) = 0.1 + 0.2;
    data.X.set_column(2, Vector(data.X.rows()));
    for (const auto fit_with : both_fits) {
      const PenalisedFit fit = fit_with(data.X, data.y, 1e-3, true);
      EXPECT_THAT(std::vector({fit.slopes[1], fit.slopes[2], fit.scales[1]}),
                  testing::Each(0));
      EXPECT_GT(lsq::largest_magnitude(fit.slopes), 0);
    }
  }
}

TEST(PenalisedFit, PenalisesAConstantColumnWhenThereIsNoIntercept) {
  const Matrix X{{4}, {4}, {4}};
  const Vector y{1, 2, 6};
  EXPECT_NEAR(lsq::fit_ridge(X, y, 0.5, false).predict(X)[0], 3 / 1.5, 1e-14);
  EXPECT_NEAR(lsq::fit_lasso(X, y, 0.5, false).predict(X)[0], 3 - 0.5, 1e-14);
}

TEST(PenalisedFit, PredictsTheMeanWhenThereIsNothingToLearn) {
  const Matrix X = random_data(6, 2).X;
  for (const auto fit_with : both_fits) {
    for (const double lambda : {0.0, 1.0}) {
      EXPECT_EQ(fit_with(X, Vector(6, 7), lambda, true).predict(X), Vector(6, 7));
      EXPECT_EQ(fit_with(Matrix{{1, 2}}, {7}, lambda, true).predict(X), Vector(6, 7));
      EXPECT_EQ(fit_with(Matrix(2, 0), {6, 8}, lambda, true).intercept(), 7);
    }
  }
  for (const auto search : both_searches) {
    EXPECT_EQ(search(X, Vector(6, 7), {}).fit.predict(X), Vector(6, 7));
  }
}

TEST(PenalisedFit, NamesBadInput) {
  Dataset data = random_data(30, 2);
  for (const auto fit_with : both_fits) {
    for (const double lambda : {-1.0, std::numeric_limits<double>::quiet_NaN()}) {
      EXPECT_THAT(error_of([&] { fit_with(data.X, data.y, lambda, true); }),
                  HasSubstr("a penalty must be"));
    }
    EXPECT_THAT(error_of([&] { fit_with(data.X, Vector(3), 1, true); }),
                HasSubstr("a vector of 3"));
  }
  EXPECT_THAT(error_of([&] { lsq::ridge_path(data.X, data.y, {}); }),
              HasSubstr("penalties, not 0"));
  EXPECT_THAT(error_of([] { lsq::make_folds(4, 5, 1); }), HasSubstr("rows, not 4"));
  EXPECT_THAT(error_of([] { lsq::make_folds(4, 1, 1); }), HasSubstr("folds, not 1"));

  const PenalisedFit fit = lsq::fit_lasso(data.X, data.y, 100);
  EXPECT_THAT(error_of([&] { fit.predict(Matrix(2, 3)); }), HasSubstr("2×3"));
  data.X(17, 1) = std::numeric_limits<double>::quiet_NaN();
  const auto names_it = HasSubstr("X(17, 1) is NaN");
  EXPECT_THAT(error_of([&] { fit.predict(data.X); }), names_it);
  EXPECT_THAT(error_of([&] { lsq::fit_ridge(data.X, data.y, 1); }), names_it);
  EXPECT_THAT(error_of([&] { lsq::cross_validate_lasso(data.X, data.y); }), names_it);
}

TEST(CrossValidation, FoldsHoldEachRowOnce) {
  std::vector<int> times_held(23);
  for (const lsq::Fold& fold : lsq::make_folds(23, 5, 1)) {
    EXPECT_THAT(fold.size(), testing::AnyOf(4, 5));
    for (const std::size_t i : fold) {
      ++times_held[i];
    }
  }
  EXPECT_THAT(times_held, testing::Each(1));
  EXPECT_NE(lsq::make_folds(23, 5, 1), lsq::make_folds(23, 5, 2));
}

TEST(CrossValidation, EqualsFittingEachFoldFromScratch) {
  Dataset rare = random_data(40, 3);
  rare.X.set_column(1, Vector(40, 0.1));
  rare.X(0, 1) = 1; // constant in one fold's training rows
  const Vector penalties{1, 0.03, 1e-6};
  for (const Dataset& data :
       {random_data(30001, 2), random_data(3073, 3), random_data(50, 4, 1, 0),
        random_data(25, 12), random_data(10, 30), polynomial_data(60, 10),
        dependent_data(50), rare}) {
    for (const bool intercept : {true, false}) {
      for (const bool ridge : {true, false}) {
        SCOPED_TRACE(lsq::shape(data.X) + (ridge ? ", ridge" : ", lasso"));
        const auto fit_with = ridge ? lsq::fit_ridge : lsq::fit_lasso;
        const auto search =
            ridge ? lsq::cross_validate_ridge : lsq::cross_validate_lasso;
        const auto found = search(data.X, data.y, {penalties, 3, 9, intercept});
        for (std::size_t k = 0; k < penalties.size(); ++k) {
          std::vector<double> errors;
          for (const lsq::Fold& fold : lsq::make_folds(data.y.size(), 3, 9)) {
            const auto [train, test] = lsq::split_at_fold(data.X, data.y, fold);
            const auto fit = fit_with(train.X, train.y, penalties[k], intercept);
            errors.push_back(lsq::mse(test.y, fit.predict(test.X)));
          }
          const Column e = widen(errors);
          const long double variance = (e.array() - e.mean()).square().sum() / 2;
          EXPECT_LT(std::abs(found.errors[k] / e.mean() - 1), 1e-6);
          EXPECT_LT(std::abs(found.standard_errors[k] / std::sqrt(variance / 3) - 1),
                    1e-4);
        }
        EXPECT_EQ(found.errors[found.best], std::ranges::min(found.errors));
        const auto refit = fit_with(data.X, data.y, penalties[found.best], intercept);
        EXPECT_LT(distance(found.fit.predict(data.X), widen(refit.predict(data.X))),
                  1e-9);
      }
    }
  }
}

TEST(CrossValidation, TheDefaultGridBracketsTheBestPenalty) {
  for (const Dataset& data : {random_data(60, 30), random_data(60, 80, 1, 3)}) {
    for (const auto search : both_searches) {
      const auto found = search(data.X, data.y, {});
      EXPECT_GT(found.best, 0U);
      EXPECT_LT(found.best, found.penalties.size() - 1);
    }
  }
}

} // namespace
