// Chapter 6's steps, repeated over a range of degrees, penalties and sizes.
module;

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

export module lsq.chapter6.studies;

import lsq.matrix;
import lsq.regression;
import lsq.rng;
import lsq.chapter6;

namespace lsq::chapter6 {

//| The median of an odd number of values.
double middle(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

} // namespace lsq::chapter6

export namespace lsq::chapter6 {

//| Train and test error at each value of some setting.
struct Study {
  std::string name;
  std::vector<double> settings;
  std::vector<double> train;
  std::vector<double> test;

  //| Records one more fit.
  void add(double setting, Scores scores) {
    settings.push_back(setting);
    train.push_back(scores.train);
    test.push_back(scores.test);
  }
};

//| Plain least squares at each degree up to the highest.
Study vary_degree(const Split& split, int highest) {
  Study study{.name = "no penalty"};
  for (int degree = 1; degree <= highest; ++degree) {
    study.add(degree, train_and_score(split, degree, no_penalty, 0));
  }
  return study;
}

//| Ridge at each penalty, for one degree.
Study vary_penalty(const Split& split, int degree, const Vector& lambdas) {
  Study study{.name = "ridge"};
  for (const double lambda : lambdas) {
    study.add(lambda, train_and_score(split, degree, ridge, lambda));
  }
  return study;
}

//| A learning curve. All its fits are scored on the same test rows.
Study vary_rows(const std::string& name, int degree, Solver& solver, double lambda,
                double noise, std::size_t seed) {
  NumpyRandom random(seed);
  Split split{.test = make_wave(1000, noise, random)};
  Study study{.name = name};

  //| One small sample is too erratic, so each point is the median of 31.
  for (const std::size_t n : {15U, 20U, 30U, 50U, 100U, 200U, 500U}) {
    Study repeats;
    for (int repeat = 0; repeat < 31; ++repeat) {
      split.train = make_wave(n, noise, random);
      repeats.add(repeat, train_and_score(split, degree, solver, lambda));
    }
    study.add(static_cast<double>(n), {middle(repeats.train), middle(repeats.test)});
  }
  return study;
}

//| Features that are unrelated to each other. The first `useful` share the signal
//| equally, and the others are noise.
Dataset make_many_features(std::size_t n, std::size_t p, std::size_t useful,
                           Random& random) {
  Vector w(p);
  std::fill_n(w.begin(), useful, 1.0);
  Matrix X(n, p);
  for (double& x : X.entries()) {
    x = random.normal();
  }

  //| The signal has a deviation of 3, however many features share it, and the noise 1.
  Vector y = 3 / norm(w) * (X * w);
  for (double& y_i : y) {
    y_i += random.normal();
  }
  return {.X = X, .y = y};
}

//| Test errors on 50 rows of 40 features, with each penalty chosen by cross-validation.
struct Contest {
  std::size_t useful;
  double plain;
  double ridge;
  double lasso;
  double kept; // how many weights the lasso left standing
};

//| Both penalties get the same list of strengths to choose from.
Contest hold_contest(std::size_t useful, std::size_t seed) {
  NumpyRandom random(seed);
  const CrossValidationOptions options{.penalties = log_spaced(10, 1e-3, 13)};
  std::vector<double> plain;
  std::vector<double> ridged;
  std::vector<double> lassoed;
  std::vector<double> kept;

  //| Each result is the median over 11 data sets.
  for (int repeat = 0; repeat < 11; ++repeat) {
    const Dataset seen = make_many_features(50, 40, useful, random);
    const Dataset test = make_many_features(500, 40, useful, random);
    const PenalisedFit dense = cross_validate_ridge(seen.X, seen.y, options).fit;
    const PenalisedFit sparse = cross_validate_lasso(seen.X, seen.y, options).fit;
    plain.push_back(mse(test.y, fit(seen.X, seen.y).predict(test.X)));
    ridged.push_back(mse(test.y, dense.predict(test.X)));
    lassoed.push_back(mse(test.y, sparse.predict(test.X)));
    kept.push_back(static_cast<double>(40 - std::ranges::count(sparse.slopes, 0.0)));
  }
  return {useful, middle(plain), middle(ridged), middle(lassoed), middle(kept)};
}

} // namespace lsq::chapter6
