// Pitfalls in the model: the arithmetic is right, and the answer still misleads.
module;

#include <algorithm>
#include <cstddef>
#include <vector>

export module lsq.chapter5:model;

import lsq.matrix;
import lsq.regression;
import lsq.rng;
import :preparation;
import :arithmetic;

export namespace lsq::chapter5 {

struct Overfit {
  Vector train_rmse;
  Vector test_rmse;
  double ridge_rmse;
  double lasso_rmse;
};

//| There are 40 rows to learn from, and plenty to test on.
Overfit add_noise_features(Random& random) {
  const Dataset train = line_among_noise(40, 36, random);
  const Dataset test = line_among_noise(1000, 36, random);
  Overfit result{.train_rmse = Vector(36), .test_rmse = Vector(36)};

  //| We let the model use one more column each time.
  std::vector<std::size_t> used;
  for (std::size_t j = 0; j < 36; ++j) {
    used.push_back(j);
    const Matrix X = take_columns(train.X, used);
    const Model model = fit(X, train.y);
    result.train_rmse[j] = rmse(train.y, model.predict(X));
    result.test_rmse[j] = rmse(test.y, model.predict(take_columns(test.X, used)));
  }

  //| Then it gets all 36 again, but has to pay for large weights.
  result.ridge_rmse =
      rmse(test.y, fit(train.X, train.y, {.ridge = 0.02}).predict(test.X));
  result.lasso_rmse =
      rmse(test.y, fit(train.X, train.y, {.lasso = 0.3}).predict(test.X));
  return result;
}

//| A second instrument measures the same $x$, nearly exactly. We note the weight that
//| the first one gets, with its twin in the model and without.
Damage weight_beside_twin(Random& random) {
  const Dataset data = noisy_line(100, random);
  const Vector x(data.X.column(0));
  const Vector twin = x + 0.01 * Vector(noise_matrix(100, 1, random).column(0));
  return {.wrong = fit(Matrix::from_columns({x, twin}), data.y).coefficients()[0],
          .right = fit(data.X, data.y).coefficients()[0]};
}

struct TwoFits {
  Dataset data;
  Model wrong;
  Model right;
};

//| Someone slips a decimal point, and the largest target becomes ten times too large.
//|
//| > **C++.** `max_element` finds the place of the largest entry, and the `*` in front
//| > means the entry at that place.
TwoFits one_typo(const Dataset& clean) {
  Dataset typed = clean;
  *std::ranges::max_element(typed.y) *= 10;
  return {
      .data = typed, .wrong = fit(typed.X, typed.y), .right = fit(clean.X, clean.y)};
}

//| This time the truth bends. `.degree = 2` adds a column of $x^2$.
TwoFits bent_line(Dataset data) {
  for (std::size_t i = 0; i < data.y.size(); ++i) {
    data.y[i] += 0.4 * data.X(i, 0) * data.X(i, 0);
  }
  return {.data = data,
          .wrong = fit(data.X, data.y),
          .right = fit(data.X, data.y, {.degree = 2})};
}

struct Candidates {
  Vector unfinished;
  Vector finished;
};

//| Both answers look plausible. One comes from a loop that was stopped too soon.
Candidates two_answers(const Dataset& data) {
  const Descent run =
      descend(with_ones(data.X), data.y, {.learning_rate = 0.01, .epochs = 1000});
  const Model model = fit(data.X, data.y);
  return {.unfinished = run.theta,
          .finished = {model.intercept(), model.coefficients()[0]}};
}

} // namespace lsq::chapter5
