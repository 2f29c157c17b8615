// Six descents on one problem, each with a loss curve worth recognising.
module;

#include <cstddef>
#include <string>
#include <vector>

export module lsq.chapter3.gallery;

import lsq.matrix;
import lsq.regression;

export namespace lsq::chapter3 {

struct Exhibit {
  std::string name;
  Descent run;
};

std::vector<Exhibit> run_gallery(const Matrix& X, const Vector& y) {
  const auto run = [&](double eta, std::size_t batch_size, const Vector& start) {
    return descend(X, y,
                   {.learning_rate = eta,
                    .epochs = 100,
                    .batch_size = batch_size,
                    .start = start,
                    .keep_path = true});
  };
  const Vector zeros{0, 0};
  const Vector on_the_valley_floor{10, 1.15};
  return {{"healthy", run(0.01, 0, zeros)},
          {"slow", run(0.0001, 0, zeros)},
          {"zigzag", run(0.06, 0, zeros)},
          {"oscillating", run(0.03, 5, zeros)},
          {"down, then up", run(0.066, 0, on_the_valley_floor)},
          {"diverging", run(0.1, 0, zeros)}};
}

} // namespace lsq::chapter3
