#include <cstddef>
#include <functional>
#include <vector>

import lsq.lesson;
import lsq.chapter1;
import lsq.chapter1.figures;
import lsq.chapter1.report;

using namespace lsq::chapter1;

//| A C++ program starts at `main`, which receives the words of the command line. These
//| five numbers decide the whole run.
//|
//| > **C++.** `using namespace` lets us write `train` for `lsq::chapter1::train`.
int main(int argc, char** argv) {
  double eta = 0.01;
  std::size_t epochs = 2000;
  std::size_t n = 200;
  double noise = 1;
  std::size_t seed = 42;

  //| Each gets an option, with the least and greatest value that it accepts.
  //| `option` remembers the variable itself, so `--learning-rate 0.3` overwrites `eta`.
  //| `100'000` is Python's `100_000`.
  lsq::Lesson lesson("01-gradient-descent", "Chapter 1: gradient descent");
  lesson.option("--learning-rate", eta, "Size of a step", {1e-12, 1000});
  lesson.option("--epochs", epochs, "Number of steps", {1, 100'000});
  lesson.option("--rows", n, "Number of samples", {2, 100'000});
  lesson.option("--noise", noise, "Largest miss of the true line", {0, 1000});
  lesson.option("--seed", seed, "Start of the random numbers, not 0");

  //| Here is the chapter in two lines: make the data, and train on it.
  //|
  //| > **C++.** `[&] { … }` is a *lambda*, a function with no name that can use the
  //| > variables around it. `lsq::Lesson` calls it once the options are read.
  return lesson.run(argc, argv, [&] {
    const std::vector<Point> points = make_data(n, noise, seed);
    const std::vector<Snapshot> history = train(points, eta, epochs);

    //| The rest prints and draws. That code is in `report.cppm` and `figures.cppm`.
    print_training(history);
    print_result(points, history, eta, noise);
    lesson.save("fit", fit_figure(points, history));
    lesson.save("loss", loss_figure(history, noise));
    lesson.save("path", path_figure(points, history));
    lesson.save("residuals", residual_figure(points, history.back().line));
  });
}
