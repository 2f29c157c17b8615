#include <cstddef>
#include <functional>
#include <vector>

import lsq.lesson;
import lsq.matrix;
import lsq.regression;
import lsq.chapter6;
import lsq.chapter6.figures;
import lsq.chapter6.report;
import lsq.chapter6.studies;

using namespace lsq;
using namespace lsq::chapter6;

//| The settings.
int main(int argc, char** argv) {
  std::size_t n = 30;
  double noise = 0.3;
  std::size_t seed = 42;
  std::size_t highest_power = 12;
  double lambda = 0.01;
  std::size_t epochs = 5000;
  std::size_t k = 5;

  //| Each has an option.
  Lesson lesson("06-regularization", "Chapter 6: regularisation");
  lesson.option("--rows", n, "Number of training samples", {5, 1000});
  lesson.option("--noise", noise, "Deviation of the noise", {0, 100});
  lesson.option("--seed", seed, "Start of the random numbers");
  lesson.option("--degree", highest_power, "Highest power of x", {1, 20});
  lesson.option("--penalty", lambda, "λ, for ridge and lasso", {1e-10, 1e6});
  lesson.option("--epochs", epochs, "Steps of ridge by descent", {1, 100'000});
  lesson.option("--folds", k, "Number of folds", {2, 100});

  //| First the disease. The loops over degrees, penalties and sizes are in
  //| `studies.cppm`.
  return lesson.run(argc, argv, [&] {
    const auto degree = static_cast<int>(highest_power);
    const Split split = make_samples(n, noise, seed);
    const Study degrees = vary_degree(split, degree);
    print_degrees(degrees, noise);
    lesson.save("degrees", degrees_figure(split, degree, degrees, noise));

    //| Then the two cures, on the same rows and the same powers.
    const Curve plain = train(split.train, degree, no_penalty, 0);
    const Curve ridged = train(split.train, degree, ridge, lambda);
    const Curve lassoed = train(split.train, degree, lasso, lambda);
    print_weights(split, plain, ridged, lassoed, lambda);
    lesson.save("fits", fits_figure(split.train, plain, ridged));
    lesson.save("spread", spread_figure(n, noise, seed, degree), 3);

    //| A closer look at how each works.
    const Problem problem = prepare(split.train, degree);
    print_descent(problem, epochs);
    print_lasso(problem, lassoed.w, lambda);
    lesson.save("corner", corner_figure());
    lesson.save("paths", paths_figure(problem));

    //| To choose $\lambda$ we try 33 values, four to each factor of ten. The test rows
    //| only show afterwards how good the choice was.
    const Vector lambdas = log_spaced(1e-7, 10, 33);
    std::vector<double> errors;
    for (const double candidate : lambdas) {
      errors.push_back(cross_validate(split.train, degree, ridge, candidate, k));
    }
    const Study ridges = vary_penalty(split, degree, lambdas);
    print_choice(split, degree, lambdas, errors, ridges, k);
    lesson.save("choice", choice_figure(lambdas, errors, ridges, noise));

    //| Last: what more rows would do, and which penalty suits which data.
    const std::vector curves{
        vary_rows("Degree 1", 1, no_penalty, 0, noise, seed),
        vary_rows(text("Degree {}", degree), degree, no_penalty, 0, noise, seed),
        vary_rows(text("Degree {}, ridge", degree), degree, ridge, lambda, noise,
                  seed)};
    print_learning(curves);
    lesson.save("learning", learning_figure(curves, noise), 3);
    print_contests(std::vector{hold_contest(3, seed), hold_contest(40, seed)});
  });
}
