#include <cstddef>
#include <functional>
#include <vector>

import lsq.lesson;
import lsq.matrix;
import lsq.regression;
import lsq.rng;
import lsq.chapter4;
import lsq.chapter4.figures;
import lsq.chapter4.report;

using namespace lsq;
using namespace lsq::chapter4;

//| The settings.
int main(int argc, char** argv) {
  std::size_t n = 100;
  double noise = 1.5;
  std::size_t seed = 42;
  double test_fraction = 0.2;
  std::size_t splits = 500;
  double eta = 0.01;
  std::size_t epochs = 1000;

  //| Each has an option.
  Lesson lesson("04-split-and-metrics", "Chapter 4: train, test and metrics");
  lesson.option("--rows", n, "Number of samples", {4, 100'000});
  lesson.option("--noise", noise, "Standard deviation of the noise", {0, 1000});
  lesson.option("--seed", seed, "Start of the random numbers");
  lesson.option("--test-fraction", test_fraction, "Share of rows held out", {0, 1});
  lesson.option("--splits", splits, "How often to split again", {2, 10'000});
  lesson.option("--learning-rate", eta, "Step of plain descent", {1e-12, 1000});
  lesson.option("--epochs", epochs, "Epochs of plain descent", {1, 100'000});

  //| The whole recipe: split, learn from one part, and predict the other.
  return lesson.run(argc, argv, [&] {
    NumpyRandom random(seed);
    const Dataset data = noisy_line(n, random, noise);
    const Split split = hold_out(data, test_fraction, random);
    const Pipeline pipeline = learn(split.train);
    print_scores(split, pipeline);
    lesson.save("split", split_figure(split, pipeline));
    lesson.save("r-squared", r_squared_figure(split.test, pipeline));

    //| Repeat it with other shuffles, at our fraction and at one half.
    const Trials ours = split_many_times(data, test_fraction, splits);
    const Trials halves = split_many_times(data, 0.5, splits);
    print_spread(ours, halves, test_fraction);
    lesson.save("spread", spread_figure(ours, halves, test_fraction));

    //| Run plain descent on the same split, and then vary its rate and its start.
    print_plain_descent(split, plain_descent(split.train, eta, epochs, {0, 0}));
    const std::vector<Descent> rates = several_rates(split.train, epochs);
    const std::vector<Descent> starts = random_starts(split.train, eta, epochs, random);
    print_rates(split, rates);
    print_starts(starts);
    lesson.save("rates", rates_figure(rates));
    lesson.save("starts", starts_figure(starts, split.train));
  });
}
