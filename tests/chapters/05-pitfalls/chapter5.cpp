#include <cmath>
#include <cstddef>
#include <gmock/gmock.h>
#include <string>

import lsq.chapter5;
import lsq.chapter5.report;
import lsq.matrix;
import lsq.regression;
import lsq.rng;
import lsq.testing;

namespace {

using namespace lsq;
using namespace lsq::chapter5;
using namespace lsq::testing;
using ::testing::HasSubstr;

template <typename A, typename B>
concept Subtractable = requires(A a, B b) { a - b; };
static_assert(Subtractable<Vector, Vector>);
static_assert(!Subtractable<Matrix, Vector> && !Subtractable<Vector, Matrix>);

TEST(Equation, correct_digits) {
  EXPECT_NEAR(correct_digits({3, 4.005}, {3, 4}), 3, 1e-9);
  EXPECT_EQ(correct_digits({3, 4}, {3, 4}), 16);
  EXPECT_EQ(correct_digits({300, 4}, {3, 4}), 0);
}

// Each lesson must hold on other seeds than the page's.
class AnySeed : public ::testing::TestWithParam<std::size_t> {
protected:
  NumpyRandom random_{GetParam()};
  Dataset data_ = noisy_line(100, random_);
  Split split_ = shuffle_and_split(data_.X, data_.y, 0.2, random_);
};

TEST_P(AnySeed, BroadcastingAddsTwoVariances) {
  const Damage damage = broadcast_mse(data_);
  const double variance = std::pow(standard_deviation(data_.y), 2);
  EXPECT_NEAR(damage.wrong, 2 * variance - damage.right, 1e-9);
  EXPECT_EQ(mismatched_shapes(data_),
            "cannot multiply a 100×1 matrix by a vector of 2");
}

TEST_P(AnySeed, PreparationMistakesDoHarm) {
  EXPECT_LT(test_r_squared(split_sorted(data_)), test_r_squared(split_));
  const Gaps gaps = missing_values(data_);
  EXPECT_TRUE(std::isnan(gaps.unchecked));
  EXPECT_THAT(gaps.message, HasSubstr("X(0, 0) is NaN"));
  EXPECT_LT(gaps.slope.wrong, gaps.slope.right - 0.1);
  const auto [fresh, forgotten, refitted, kept] = scaler_mistakes(split_);
  EXPECT_GT(rmse(fresh.y, forgotten), rmse(fresh.y, refitted));
  EXPECT_GT(rmse(fresh.y, refitted), rmse(fresh.y, kept));
}

TEST_P(AnySeed, OnlyTheLeakOfTargetsFlatters) {
  const Damage scaling = leak_by_scaling(data_, split_);
  EXPECT_NEAR(scaling.wrong, scaling.right, 1e-13);
  const Repeats selection = repeat(leak_by_selection, 7, random_);
  EXPECT_GT(median(selection.wrong), 0.2);
  EXPECT_LT(median(selection.right), 0);
}

TEST_P(AnySeed, TheNormalEquationLosesTwiceTheDigits) {
  const Dataset twins = near_twins(0x1p-20, random_);
  const double lost = std::log10(condition_number(with_ones(twins.X)));
  const auto digits = digits_by_solver(twins);
  EXPECT_NEAR(digits[0], 16 - 2 * lost, 2.5);
  EXPECT_NEAR(digits[3], 16 - lost, 2.5);
  EXPECT_NEAR(digits[4], 16 - lost, 2.5);
  EXPECT_GT(digits[5], 13);
}

TEST_P(AnySeed, ExtraFeaturesHelpOnlyTheTrainingRows) {
  const Overfit overfit = add_noise_features(random_);
  for (std::size_t j = 1; j < 36; ++j) {
    EXPECT_LE(overfit.train_rmse[j], overfit.train_rmse[j - 1]);
  }
  EXPECT_GT(overfit.test_rmse[35], 1.5 * overfit.test_rmse[0]);
  EXPECT_LT(overfit.lasso_rmse, overfit.test_rmse[35]);
  const Underdetermined wide = more_features_than_rows(random_);
  EXPECT_THAT(wide.message, HasSubstr("singular"));
  EXPECT_LT(wide.train_rmse, 1e-10);
  EXPECT_GT(wide.test_rmse.wrong, wide.test_rmse.right);
}

TEST_P(AnySeed, TheModelsThreeWeaknessesShow) {
  const Repeats weights = repeat(weight_beside_twin, 20, random_);
  EXPECT_GT(standard_deviation(weights.wrong), 50 * standard_deviation(weights.right));
  const TwoFits typo = one_typo(data_);
  EXPECT_GT(typo.wrong.coefficients()[0], typo.right.coefficients()[0] + 0.5);
  EXPECT_NEAR(bent_line(data_).right.coefficients()[1], 0.4, 0.1);
}

INSTANTIATE_TEST_SUITE_P(Pitfalls, AnySeed, ::testing::Values(1, 2, 3, 42));

TEST(Chapter5, EachPitfallAloneMatchesItsPartOfTheWholeRun) {
  const ScratchFolder folder;
  const std::string all = run_program("05-pitfalls", {"--trials", "3"}, folder).out;
  for (const Pitfall& pitfall : pitfalls()) {
    const std::string out =
        run_program("05-pitfalls", {"--trials", "3", "--pitfall", pitfall.name}, folder)
            .out;
    const std::size_t first = out.find("== ");
    ASSERT_NE(first, std::string::npos) << pitfall.name;
    EXPECT_THAT(all, HasSubstr(out.substr(first, out.find("\n== Figures") - first)));
    EXPECT_LT(out.size(), all.size() / 2);
  }
  EXPECT_THAT(run_program("05-pitfalls", {"--pitfall", "leak"}, folder).err,
              HasSubstr("one of all, shapes, order"));
}

} // namespace
