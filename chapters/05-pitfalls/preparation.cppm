// Pitfalls on the way from the data to the fit.
module;

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <limits>
#include <numeric>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

export module lsq.chapter5:preparation;

import lsq.matrix;
import lsq.regression;
import lsq.rng;

export namespace lsq::chapter5 {

//| Most experiments measure one thing twice.
struct Damage {
  double wrong;
  double right;
};

//| Some mistakes are refused, and we want to show the message.
//|
//| > **C++.** `throw` is Python's `raise`, and `catch` its `except`. An exception that
//| > nobody catches ends the program. `std::function<void()>` holds any lambda that
//| > takes nothing. What stands in the place of `void` is the type of its result.
std::string refusal(const std::function<void()>& attempt) {
  try {
    attempt();
  } catch (const std::logic_error& error) {
    return error.what();
  }
  return "nothing was refused";
}

//| Other experiments are repeated, and we report the middle result, or *median*.
double median(Vector values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

//| And some need features that mean nothing.
Matrix noise_matrix(std::size_t n, std::size_t p, Random& random) {
  Matrix X(n, p);
  for (double& entry : X.entries()) {
    entry = random.normal();
  }
  return X;
}

//| The ones were added for the fit, and forgotten for the prediction.
std::string mismatched_shapes(const Dataset& data) {
  const Vector theta = solve_by_qr(with_ones(data.X), data.y);
  return refusal([&] { return data.X * theta; });
}

//| This loop is what NumPy would do: compare every prediction with every target.
Damage broadcast_mse(const Dataset& data) {
  const Vector y_hat = fit(data.X, data.y).predict(data.X);
  Vector row_means(y_hat.size());
  for (std::size_t i = 0; i < y_hat.size(); ++i) {
    row_means[i] = mse(data.y, Vector(y_hat.size(), y_hat[i]));
  }
  return {.wrong = mean(row_means), .right = mse(data.y, y_hat)};
}

//| We sort the rows by their target, as a price list might be, and cut off the last
//| fifth.
//|
//| > **C++.** `std::iota` fills the list with 0, 1, 2 and so on. The lambda tells
//| > `sort` what to compare, like Python's `key=`, and `{}` asks for the usual order.
Split split_sorted(const Dataset& data) {
  std::vector<std::size_t> order(data.y.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) { return data.y[i]; });
  const std::size_t cut = training_rows(order.size(), 0.2);
  return {.train = take_rows(data.X, data.y, std::span(order).first(cut)),
          .test = take_rows(data.X, data.y, std::span(order).subspan(cut))};
}

//| Either split is then scored in the same way. (These targets are never all equal, so
//| $R^2$ always has a value, and `value_or` never falls back on its 0.)
double test_r_squared(const Split& split) {
  const Model model = fit(split.train.X, split.train.y);
  return r_squared(split.test.y, model.predict(split.test.X)).value_or(0);
}

struct Gaps {
  double unchecked;
  std::string message;
  Damage slope;
};

//| We lose every tenth value of the feature.
Gaps missing_values(Dataset data) {
  for (std::size_t i = 0; i < data.X.rows(); i += 10) {
    data.X(i, 0) = std::numeric_limits<double>::quiet_NaN();
  }

  //| Wrong: take a step of descent regardless. `lsq::fit` looks first, and refuses.
  const Vector first_step = -0.01 * gradient(with_ones(data.X), data.y, {0, 0});
  const std::string message = refusal([&] { fit(data.X, data.y); });

  //| Also wrong: write 0 in the gaps. Right: keep the complete rows. A NaN equals
  //| nothing, not even itself, so we ask `std::isnan` and not `==`.
  Matrix zeroed = data.X;
  std::vector<std::size_t> complete;
  for (std::size_t i = 0; i < data.X.rows(); ++i) {
    if (std::isnan(data.X(i, 0))) {
      zeroed(i, 0) = 0;
    } else {
      complete.push_back(i);
    }
  }
  const Dataset kept = take_rows(data.X, data.y, complete);

  //| We compare the slopes.
  return {.unchecked = first_step[1],
          .message = message,
          .slope = {.wrong = fit(zeroed, data.y).coefficients()[0],
                    .right = fit(kept.X, kept.y).coefficients()[0]}};
}

struct Predictions {
  Dataset fresh;
  Vector forgotten;
  Vector refitted;
  Vector kept;
};

//| We train on z-scores. The fresh rows happen to lie in the upper half of the range.
Predictions scaler_mistakes(const Split& split) {
  const StandardScaler scaler(split.train.X);
  const Vector theta =
      solve_by_qr(with_ones(scaler.transform(split.train.X)), split.train.y);
  std::vector<std::size_t> upper;
  for (std::size_t i = 0; i < split.test.X.rows(); ++i) {
    if (split.test.X(i, 0) > 5) {
      upper.push_back(i);
    }
  }
  const Dataset fresh = take_rows(split.test.X, split.test.y, upper);

  //| The three versions differ only in how the fresh rows are scaled.
  const StandardScaler new_scaler(fresh.X);
  return {.fresh = fresh,
          .forgotten = with_ones(fresh.X) * theta,
          .refitted = with_ones(new_scaler.transform(fresh.X)) * theta,
          .kept = with_ones(scaler.transform(fresh.X)) * theta};
}

//| Wrong: the scaler has seen every row. Right: it has seen the training rows.
Damage leak_by_scaling(const Dataset& all, const Split& split) {
  const auto test_mse = [&](const StandardScaler& scaler) {
    const Vector theta =
        solve_by_qr(with_ones(scaler.transform(split.train.X)), split.train.y);
    return mse(split.test.y, with_ones(scaler.transform(split.test.X)) * theta);
  };
  return {.wrong = test_mse(StandardScaler(all.X)),
          .right = test_mse(StandardScaler(split.train.X))};
}

//| To choose features, we ask how closely each one's z-scores follow the target. Their
//| dot product with it measures that, and ranks the features as their correlation would.
//| (*Correlation* is the usual score, from −1 to 1, of how two columns move together.)
std::vector<std::size_t> most_promising(const Dataset& seen, std::size_t count) {
  const Vector overlap = transpose(StandardScaler(seen.X).transform(seen.X)) * seen.y;
  std::vector<std::size_t> order(overlap.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t j) { return -std::abs(overlap[j]); });
  order.resize(count);
  return order;
}

Matrix take_columns(const Matrix& X, std::span<const std::size_t> columns) {
  //| A copy of the chosen columns.
  Matrix taken(X.rows(), columns.size());
  for (std::size_t j = 0; j < columns.size(); ++j) {
    taken.set_column(j, X.column(columns[j]));
  }
  return taken;
}

//| Here are 100 rows of 2,000 features, and a target. All of it is pure noise.
Damage leak_by_selection(Random& random) {
  const Matrix X = noise_matrix(100, 2000, random);
  const Vector y(noise_matrix(100, 1, random).column(0));
  const Split split = shuffle_and_split(X, y, 0.2, random);

  //| Both versions fit 20 features on the training rows, and are scored on the test
  //| rows. They differ only in which rows had a say in choosing the 20.
  const auto score = [&](const Dataset& seen) {
    const std::vector<std::size_t> chosen = most_promising(seen, 20);
    return test_r_squared(
        {.train = {.X = take_columns(split.train.X, chosen), .y = split.train.y},
         .test = {.X = take_columns(split.test.X, chosen), .y = split.test.y}});
  };
  return {.wrong = score({.X = X, .y = y}), .right = score(split.train)};
}

//| One trial could be luck, so we run an experiment many times and keep each result.
struct Repeats {
  Vector wrong;
  Vector right;
};

//| Each trial draws fresh data from the same stream.
//|
//| > **C++.** The first argument is a function, named `experiment`, that takes a
//| > `Random&` and returns a `Damage`.
Repeats repeat(Damage (*experiment)(Random&), std::size_t trials, Random& random) {
  Repeats results{.wrong = Vector(trials), .right = Vector(trials)};
  for (std::size_t trial = 0; trial < trials; ++trial) {
    const Damage damage = experiment(random);
    results.wrong[trial] = damage.wrong;
    results.right[trial] = damage.right;
  }
  return results;
}

} // namespace lsq::chapter5
