#include <cstddef>
#include <functional>
#include <vector>

import lsq.lesson;
import lsq.matrix;
import lsq.chapter2;
import lsq.chapter2.figures;
import lsq.chapter2.report;

using namespace lsq;
using namespace lsq::chapter2;

//| The settings, and an option for each.
int main(int argc, char** argv) {
  std::size_t n = 100;
  double noise = 1.5;
  std::size_t seed = 42;
  double eta = 0.01;
  std::size_t epochs = 1000;

  //| Only the last two concern descent. The normal equation has nothing to tune.
  Lesson lesson("02-normal-equation", "Chapter 2: the normal equation");
  lesson.option("--rows", n, "Number of samples", {1, 100'000});
  lesson.option("--noise", noise, "Standard deviation of the noise", {0, 1000});
  lesson.option("--seed", seed, "Start of the random numbers");
  lesson.option("--learning-rate", eta, "Size of a descent step", {1e-12, 1000});
  lesson.option("--epochs", epochs, "Number of descent steps", {1, 100'000});

  //| Make the data, and solve for the best line.
  return lesson.run(argc, argv, [&] {
    const Samples data = make_data(n, noise, seed);
    const Matrix X = design_matrix(data.x);
    const Vector theta = normal_equation(X, data.y);
    print_exact_fit(X, data.y, theta);
    print_right_angles(X, residuals(X, data.y, theta));
    lesson.save("projection", projection_figure());

    //| Solve again with the ones left out, to see what they were for.
    const Matrix no_ones = Matrix::from_columns({data.x});
    const Vector slope_only = normal_equation(no_ones, data.y);
    print_fit_without_ones(no_ones, data.y, slope_only);
    lesson.save("fit", fit_figure(data, theta, slope_only[0]));

    //| Let descent try to reach the same answer.
    const std::vector<Vector> path = walk_downhill(X, data.y, eta, epochs);
    print_descent(X, data.y, path, theta, eta);
    lesson.save("descent", descent_figure(X, data.y, path, theta));
  });
}
