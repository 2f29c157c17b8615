#include <cstddef>
#include <functional>
#include <string>
#include <vector>

import lsq.lesson;
import lsq.chapter5.report;

using namespace lsq::chapter5;

//| `pitfalls()` lists the experiments, each with a name and a function that runs it and
//| prints the result. The names become the choices of `--pitfall`.
int main(int argc, char** argv) {
  std::string chosen = "all";
  std::size_t seed = 42;
  std::size_t trials = 50;
  std::vector<std::string> names{"all"};
  for (const Pitfall& pitfall : pitfalls()) {
    names.push_back(pitfall.name);
  }

  //| The options.
  lsq::Lesson lesson("05-pitfalls", "Chapter 5: common pitfalls");
  lesson.option("--pitfall", chosen, "Which to run", names);
  lesson.option("--seed", seed, "Start of the random numbers");
  lesson.option("--trials", trials, "Repeats of leakage and collinear", {1, 10'000});

  //| Each starts from the same seed, so it gives the same numbers alone as in company.
  //| A `Bench` hands it the data and a fresh generator. `||` is `or`.
  return lesson.run(argc, argv, [&] {
    for (const Pitfall& pitfall : pitfalls()) {
      if (chosen == "all" || chosen == pitfall.name) {
        Bench bench(lesson, seed, trials);
        pitfall.run(bench);
      }
    }
  });
}
