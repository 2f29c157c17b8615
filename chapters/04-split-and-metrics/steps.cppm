//| The data is chapter 2's, which `lsq::noisy_line` makes for us. A `lsq::Split` is a
//| pair of datasets, named `train` and `test`.
module;

#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

export module lsq.chapter4;

import lsq.matrix;
import lsq.regression;
import lsq.rng;

export namespace lsq::chapter4 {

//| ## Shuffle, then split
//| We shuffle the row numbers and not the rows, so that each feature stays with its own
//| target. `lsq::training_rows` rounds the fraction to whole rows, and refuses to leave
//| a side empty.
//|
//| > **C++.** `Random&` has no `const`, since drawing numbers changes the generator. The
//| > two spans are `order[:cut]` and `order[cut:]`, with nothing copied.
Split hold_out(const Dataset& data, double test_fraction, Random& random) {
  const std::vector<std::size_t> order = random.permutation(data.X.rows());
  const std::size_t cut = training_rows(order.size(), test_fraction);
  return {.train = take_rows(data.X, data.y, std::span(order).first(cut)),
          .test = take_rows(data.X, data.y, std::span(order).subspan(cut))};
}

//| ## Then scale, and fit
//| What we learn is more than $\theta$. The scaler's means and deviations are learned
//| too, so the two travel together.
struct Pipeline {
  StandardScaler scaler;
  Vector theta;
};

//| This function is handed the training rows and nothing else. It could not peek at the
//| test rows if it tried. Making `scaler` measures each column's $\mu$ and $\sigma$, and
//| `transform` applies them. Given no learning rate, `descend` picks a safe one.
Pipeline learn(const Dataset& train) {
  const StandardScaler scaler(train.X);
  const Matrix Z = with_ones(scaler.transform(train.X));
  return {.scaler = scaler, .theta = descend(Z, train.y).theta};
}

//| New rows take the same road as the training rows did, through the same scaler.
Vector predict(const Pipeline& pipeline, const Matrix& X) {
  return with_ones(pipeline.scaler.transform(X)) * pipeline.theta;
}

//| ## Four scores
//| The mean squared error is twice our loss. Here $n$ counts the rows being scored.
//| $$ \text{MSE} = \frac{1}{n} \sum_i (\hat y_i - y_i)^2 \label{mse} $$
double mean_squared_error(const Vector& y, const Vector& y_hat) {
  const auto n = static_cast<double>(y.size());
  const Vector error = y_hat - y;
  return dot(error, error) / n;
}

//| If $y$ is in yuan, the MSE is in yuan squared. Its root is in yuan again.
//| $$ \text{RMSE} = \sqrt{\text{MSE}} \label{rmse} $$
double root_mean_squared_error(const Vector& y, const Vector& y_hat) {
  return std::sqrt(mean_squared_error(y, y_hat));
}

//| The mean absolute error does not square, so one wild miss sways it less.
double mean_absolute_error(const Vector& y, const Vector& y_hat) {
  const auto n = static_cast<double>(y.size());
  double total = 0;

  //| $$ \text{MAE} = \frac{1}{n} \sum_i | \hat y_i - y_i | \label{mae} $$
  for (const double error : y_hat - y) {
    total += std::abs(error);
  }
  return total / n;
}

//| The rival in $R^2$ predicts $\bar y$, the mean of the very targets being scored. If
//| those are all equal, the rival is perfect and $R^2$ has no value.
//|
//| > **C++.** `std::optional<double>` is a number or nothing, like Rust's `Option` or a
//| > Python value that may be `None`. Nothing is spelled `std::nullopt`.
std::optional<double> r2_score(const Vector& y, const Vector& y_hat) {
  const Vector y_bar(y.size(), mean(y));
  const double rival = mean_squared_error(y, y_bar);
  if (rival == 0) {
    return std::nullopt;
  }

  //| Both sums would be divided by $n$, so their ratio is a ratio of two MSEs.
  //| $$ R^2 = 1 - \frac{\sum_i (\hat y_i - y_i)^2}{\sum_i (\bar y - y_i)^2}
  //|    \label{r_squared} $$
  return 1 - mean_squared_error(y, y_hat) / rival;
}

//| ## How much is luck?
//| A score depends on which rows the shuffle happened to hold out. To see how much, we
//| split the same data many times, and note each test score and each slope.
struct Trials {
  Vector test_mse;
  Vector slope;
};

//| `lsq::fit` does the job of our `learn`, and returns a `lsq::Model` that carries its
//| own scaling. It takes the features as they come, with no column of ones, and reports
//| its weights, or *coefficients*, in their units. The intercept is kept apart, so
//| `coefficients()[0]` is the slope.
Trials split_many_times(const Dataset& data, double test_fraction, std::size_t count) {
  Trials trials{.test_mse = Vector(count), .slope = Vector(count)};
  for (std::size_t seed = 0; seed < count; ++seed) {
    NumpyRandom random(seed);
    const auto [train, test] = hold_out(data, test_fraction, random);
    const Model model = fit(train.X, train.y);
    trials.test_mse[seed] = mean_squared_error(test.y, model.predict(test.X));
    trials.slope[seed] = model.coefficients()[0];
  }
  return trials;
}

//| ## Plain descent, for comparison
//| Many tutorials use a shorter recipe: no scaling, and a fixed number of epochs. A
//| tolerance of 0 switches early stopping off.
Descent plain_descent(const Dataset& train, double eta, std::size_t epochs,
                      const Vector& start) {
  return descend(with_ones(train.X), train.y,
                 {.learning_rate = eta,
                  .epochs = epochs,
                  .tolerance = 0,
                  .start = start,
                  .keep_path = true});
}

//| To vary it, we run it from several random starting points.
std::vector<Descent> random_starts(const Dataset& train, double eta, std::size_t epochs,
                                   Random& random) {
  std::vector<Descent> runs(5);
  for (Descent& run : runs) {
    const Vector start{random.normal(0, 5), random.normal(0, 5)};
    run = plain_descent(train, eta, epochs, start);
  }
  return runs;
}

//| And at several learning rates.
std::vector<Descent> several_rates(const Dataset& train, std::size_t epochs) {
  std::vector<Descent> runs;
  for (const double eta : {0.001, 0.003, 0.01, 0.03, 0.1}) {
    runs.push_back(plain_descent(train, eta, epochs, {0, 0}));
  }
  return runs;
}

} // namespace lsq::chapter4
