// Pitfalls in solving: right on paper, and wrong or too large in a computer.
module;

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

export module lsq.chapter5:arithmetic;

import lsq.matrix;
import lsq.regression;
import lsq.rng;
import :preparation;

export namespace lsq::chapter5 {

//| The second feature is the first plus a small wobble, `gap` in size. The target is
//| $1 + 2 x_1 + 3 x_2$. Whole numbers times a power of two are stored exactly, so we
//| know that the right answer is $(1, 2, 3)$ to the last bit.
Dataset near_twins(double gap, Random& random) {
  Dataset data{.X = Matrix(50, 2), .y = Vector(50)};
  for (std::size_t i = 0; i < 50; ++i) {
    data.X(i, 0) = std::round(random.uniform(-32, 32)) / 16;
    data.X(i, 1) = data.X(i, 0) + gap * std::round(random.uniform(-8, 8)) / 4;
    data.y[i] = 1 + 2 * data.X(i, 0) + 3 * data.X(i, 1);
  }
  return data;
}

//| A relative error of $10^{-8}$ is 8 correct digits. A `double` has at most 16, and
//| `std::clamp` keeps the count between 0 and that.
//| $$ \text{digits} = -\log_{10} \frac{\| \theta - \theta^* \|}{\| \theta^* \|}
//|    \label{correct_digits} $$
double correct_digits(const Vector& theta, const Vector& exact) {
  return std::clamp(-std::log10(norm(theta - exact) / norm(exact)), 0.0, 16.0);
}

constexpr std::array solver_names{"inverse", "LU",   "Cholesky",
                                  "QR",      "pinv", "lsq::fit"};

//| Six ways to the same $\theta$. The first three start from the normal equation.
std::vector<double> digits_by_solver(const Dataset& data) {
  const Matrix X = with_ones(data.X);
  const Vector& y = data.y;
  const Matrix A = transpose(X) * X;
  const Vector b = transpose(X) * y;
  const Model model = fit(data.X, y);

  //| Each lambda is one way. The fourth and fifth work on $X$ itself, and the last is
  //| the book's own default.
  const std::vector<std::function<Vector()>> solvers{
      [&] { return inverse(A) * b; },
      [&] { return solve(A, b); },
      [&] { return solve(factor_cholesky(A), b); },
      [&] { return solve(factor_qr(X), y); },
      [&] { return pseudo_inverse(X) * y; },
      [&] {
        return Vector{model.intercept(), model.coefficients()[0],
                      model.coefficients()[1]};
      }};

  //| A solver that gives up scores no digits.
  std::vector<double> digits;
  for (const auto& solver : solvers) {
    try {
      digits.push_back(correct_digits(solver(), {1, 2, 3}));
    } catch (const SingularMatrix&) {
      digits.push_back(0);
    }
  }
  return digits;
}

struct Accuracy {
  Vector condition;
  Matrix digits;
};

//| We narrow the gap step by step, and average each score over 20 problems.
Accuracy digits_as_twins_close(Random& random) {
  Accuracy table{.condition = Vector(11), .digits = Matrix(11, solver_names.size())};
  for (std::size_t row = 0; row < 11; ++row) {
    for (int trial = 0; trial < 20; ++trial) {
      const Dataset data =
          near_twins(std::pow(16.0, -static_cast<double>(row)), random);

      //| Each trial adds a twentieth of its scores to the row.
      table.condition[row] += condition_number(with_ones(data.X)) / 20;
      const std::vector<double> digits = digits_by_solver(data);
      for (std::size_t k = 0; k < digits.size(); ++k) {
        table.digits(row, k) += digits[k] / 20;
      }
    }
  }
  return table;
}

//| The one real feature comes first, and the others are noise.
Dataset line_among_noise(std::size_t n, std::size_t p, Random& random) {
  const Dataset line = noisy_line(n, random);
  Matrix X = noise_matrix(n, p, random);
  X.set_column(0, line.X.column(0));
  return {.X = X, .y = line.y};
}

struct Underdetermined {
  std::string message;
  double train_rmse;
  Damage test_rmse;
};

//| Twenty rows meet sixty features. The normal equation has no single answer.
Underdetermined more_features_than_rows(Random& random) {
  const Dataset train = line_among_noise(20, 60, random);
  const Dataset test = line_among_noise(1000, 60, random);
  const Matrix X = with_ones(train.X);
  const std::string message =
      refusal([&] { solve(transpose(X) * X, transpose(X) * train.y); });

  //| Wrong: make the message go away, with a solver that never refuses. Right: add what
  //| we believe, that few features matter. That is chapter 6's *lasso*.
  const Vector theta = pseudo_inverse(X) * train.y;
  const Model lasso = fit(train.X, train.y, {.lasso = 0.5});
  return {.message = message,
          .train_rmse = rmse(train.y, X * theta),
          .test_rmse = {.wrong = rmse(test.y, with_ones(test.X) * theta),
                        .right = rmse(test.y, lasso.predict(test.X))}};
}

struct Memory {
  Damage bytes;
  double difference;
};

//| `wrong` is $(X^\top X) \theta$ and `right` is $X^\top (X \theta)$. Either is most of a
//| gradient. Only the brackets differ, and with them the size of what is stored.
Memory two_bracketings(std::size_t n, std::size_t p, Random& random) {
  const Matrix X = noise_matrix(n, p, random);
  const Vector theta(p, 1);
  const Matrix square = transpose(X) * X;
  const Vector column = X * theta;
  const Vector wrong = square * theta;
  const Vector right = transpose(X) * column;

  //| A `double` takes 8 bytes.
  return {.bytes = {.wrong = static_cast<double>(square.entries().size_bytes()),
                    .right = static_cast<double>(std::span(column).size_bytes())},
          .difference = norm(wrong - right) / norm(right)};
}

} // namespace lsq::chapter5
