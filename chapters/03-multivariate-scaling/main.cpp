#include <cstddef>
#include <functional>
#include <vector>

import lsq.lesson;
import lsq.matrix;
import lsq.regression;
import lsq.rng;
import lsq.chapter3;
import lsq.chapter3.figures;
import lsq.chapter3.gallery;
import lsq.chapter3.report;

using namespace lsq;
using namespace lsq::chapter3;

//| The settings.
int main(int argc, char** argv) {
  std::size_t n = 200;
  std::size_t seed = 42;
  double eta = 0.1;
  std::size_t epochs = 10'000;
  double tolerance = 1e-8;
  std::size_t batch_size = 0;

  //| Each has an option.
  Lesson lesson("03-multivariate-scaling", "Chapter 3: many features, and scaling");
  lesson.option("--rows", n, "Number of customers", {3, 100'000});
  lesson.option("--seed", seed, "Start of the random numbers");
  lesson.option("--learning-rate", eta, "Size of a step", {1e-20, 1000});
  lesson.option("--epochs", epochs, "Most passes over the data", {1, 100'000});
  lesson.option("--tolerance", tolerance, "When to stop early; 0 for never", {0, 1});
  lesson.option("--batch-size", batch_size, "Rows for each step; 0 for all");

  //| We prepare the same customers twice: as they come, and as z-scores.
  return lesson.run(argc, argv, [&] {
    const Dataset data = make_customers(n, seed);
    const std::vector scales{measure(data.X.column(0)), measure(data.X.column(1))};
    const Matrix X = with_ones(data.X);
    const Matrix Z = with_ones(z_scores(data.X, scales));

    //| Descent gets the same settings on both.
    //|
    //| > **C++.** C++ has no keyword arguments. A struct of options with defaults does
    //| > the job: name the fields that you want to set, in their declared order.
    const DescentOptions options{.learning_rate = eta,
                                 .epochs = epochs,
                                 .tolerance = tolerance,
                                 .batch_size = batch_size};
    const Descent raw = descend(X, data.y, options);
    const Descent scaled = descend(Z, data.y, options);
    print_run("Raw features", X, raw);
    print_run("Z-scores", Z, scaled);
    lesson.save("training", training_figure(raw, scaled));

    //| Then we compare the two bowls, and put the answer back into years and yuan.
    print_bowls(X, Z, data.y, epochs);
    lesson.save("bowls", bowls_figure(data), 3);
    print_real_units(X, data.y, scaled, in_real_units(scaled.theta, scales));

    //| Last comes a gallery of loss curves, on chapter 2's data. Its six runs are in
    //| `gallery.cppm`, and the options leave them alone.
    NumpyRandom random(42);
    const Dataset line = noisy_line(100, random);
    const Matrix line_X = with_ones(line.X);
    const std::vector<Exhibit> gallery = run_gallery(line_X, line.y);
    print_gallery(line_X, line.y, gallery);
    lesson.save("gallery", gallery_figure(gallery), 3);
    lesson.save("zigzag", zigzag_figure(line_X, line.y, gallery[2].run));
  });
}
