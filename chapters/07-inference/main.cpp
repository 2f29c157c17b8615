#include <cstddef>
#include <functional>
#include <vector>

import lsq.lesson;
import lsq.matrix;
import lsq.regression;
import lsq.rng;
import lsq.chapter7;
import lsq.chapter7.figures;
import lsq.chapter7.report;
import lsq.chapter7.worlds;

using namespace lsq;
using namespace lsq::chapter7;

//| The settings.
int main(int argc, char** argv) {
  std::size_t n = 20;
  std::size_t seed = 42;
  double sigma = 4;
  double confidence = 0.95;
  std::size_t trials = 5000;
  double outlier_x = 20;
  double outlier_y = 20;
  double blur = 0.2;

  //| Each has an option.
  Lesson lesson("07-inference", "Chapter 7: how sure can we be?");
  lesson.option("--rows", n, "Number of samples", {4, 2000});
  lesson.option("--seed", seed, "Start of the random numbers");
  lesson.option("--noise", sigma, "Standard deviation of the noise", {0.001, 1000});
  lesson.option("--confidence", confidence, "Aim of each interval", {0.01, 0.9999});
  lesson.option("--trials", trials, "Repeats of each experiment", {50, 100'000});
  lesson.option("--outlier-x", outlier_x, "Feature of the added point", {-1000, 1000});
  lesson.option("--outlier-y", outlier_y, "Target of the added point", {-1000, 1000});
  lesson.option("--blur", blur, "How far the twin is from the feature", {0.001, 1000});

  //| We draw one data set, as in real life, and see what it can tell us.
  return lesson.run(argc, argv, [&] {
    NumpyRandom random(seed);
    const Matrix X = draw_design(n, random);
    const Dataset data{.X = X, .y = draw_targets(World::healthy, X, sigma, random)};
    const Fit fit = least_squares(X, data.y);
    print_coefficients(data, fit, confidence);
    print_junk_features(data, random);
    print_predictions(fit, confidence);
    lesson.save("bands", bands_figure(data, confidence));

    //| We add one odd row, in three places, and then one odd column.
    const std::vector<Oddity> oddities =
        add_oddities(data, sigma, outlier_x, outlier_y);
    print_outliers(fit, oddities, confidence);
    lesson.save("outliers", outliers_figure(fit, oddities, confidence), 3);
    const Matrix twins = with_blurred_copy(X, blur, random);
    print_twins(data, twins);
    lesson.save("twins", twins_figure(repeat_fit(twins, sigma, 300, random)));

    //| Then we do what real life forbids, and repeat the experiment.
    const std::vector<Fit> fits = repeat_fit(X, sigma, trials, random);
    print_repeats(fit, fits, sigma);
    lesson.save("wobble", wobble_figure(fit, fits));
    lesson.save("coverage", coverage_figure(fits, confidence));
    print_coverage(
        "Coverage", confidence, trials,
        count_coverage(World::healthy, X, sigma, confidence, trials, random));

    //| We break the assumptions, with 200 rows so that the damage is plain to see.
    const Matrix large = draw_design(200, random);
    lesson.save("residuals", residuals_figure(large, sigma, random));
    print_coverage(
        "Uneven noise", confidence, trials,
        count_coverage(World::uneven, large, sigma, confidence, trials, random));

    //| The library does all of this in three calls.
    print_library(oddities.back().data, confidence);
  });
}
