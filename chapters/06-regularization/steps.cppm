//| Scaling, powers, scores and the plain loss come from `lsq.regression`. All that is
//| new in this chapter is spelled out here.
module;

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <span>
#include <vector>

export module lsq.chapter6;

import lsq.matrix;
import lsq.regression;
import lsq.rng;

export namespace lsq::chapter6 {

//| ## A curve with a known answer
//| The truth is one wave of a sine, which no polynomial matches exactly.
double truth(double x) {
  return std::sin(std::numbers::pi * x);
}

//| Each sample has an $x$ between −1 and 1, and misses the wave by normal noise.
Dataset make_wave(std::size_t n, double noise, Random& random) {
  Dataset data{.X = Matrix(n, 1), .y = Vector(n)};
  for (std::size_t i = 0; i < n; ++i) {
    data.X(i, 0) = random.uniform(-1, 1);
    data.y[i] = truth(data.X(i, 0)) + random.normal(0, noise);
  }
  return data;
}

//| We get $n$ rows to learn from. Made-up data is free, so we can afford a thousand more
//| to be judged on.
Split make_samples(std::size_t n, double noise, std::size_t seed) {
  NumpyRandom random(seed);
  return {.train = make_wave(n, noise, random), .test = make_wave(1000, noise, random)};
}

//| ## Preparing the data
//| A penalty needs the features as z-scores, $Z$, and the targets less their mean. We
//| keep the scaler and the mean, since predictions will need them.
struct Problem {
  StandardScaler scaler;
  double b;
  Matrix Z;
  Vector y;
};

//| The features are the powers of $x$. On z-scores the best intercept is the mean
//| target, whatever the weights are.
//| $$ b = \bar y \label{centred_intercept} $$
Problem prepare(const Dataset& data, int degree) {
  const Matrix powers = polynomial_features(data.X, degree);
  const StandardScaler scaler(powers);
  const double b = mean(data.y);
  return {scaler, b, scaler.transform(powers), data.y - Vector(data.y.size(), b)};
}

//| ## Ridge
//| The old loss, and a charge for the squares of the weights.
//| $$ L_\text{ridge} = \frac{\|Zw - y\|^2}{2n} + \frac{\lambda}{2} \sum_j w_j^2
//|    \label{ridge_loss} $$
double ridge_loss(const Matrix& Z, const Vector& y, const Vector& w, double lambda) {
  return loss(Z, y, w) + lambda / 2 * dot(w, w);
}

//| The old gradient, and a term that grows with each weight.
//| $$ \nabla L_\text{ridge} = \frac{Z^\top (Zw - y)}{n} + \lambda w
//|    \label{ridge_gradient} $$
Vector ridge_gradient(const Matrix& Z, const Vector& y, const Vector& w,
                      double lambda) {
  return gradient(Z, y, w) + lambda * w;
}

//| The gradient is zero where this system holds. One `solve` finds the place.
//| $$ \Bigl(\frac{Z^\top Z}{n} + \lambda I\Bigr) w = \frac{Z^\top y}{n}
//|    \label{ridge_solution} $$
Vector ridge(const Matrix& Z, const Vector& y, double lambda) {
  const auto n = static_cast<double>(Z.rows());
  const Matrix I = Matrix::identity(Z.columns());
  return solve(transpose(Z) * Z / n + lambda * I, transpose(Z) * y / n);
}

//| `lsq::curvatures` lists the plain bowl's curvatures, sharpest first. The penalty adds
//| $\lambda$ to each.
//| $$ \kappa = \frac{c_\text{max} + \lambda}{c_\text{min} + \lambda}
//|    \label{ridge_condition} $$
double ridge_condition(const Matrix& Z, double lambda) {
  const Vector c = curvatures(Z);
  return (c[0] + lambda) / (c[c.size() - 1] + lambda);
}

//| Or we can walk there. The learning rate is half of chapter 3's limit, for the new
//| bowl.
Vector ridge_by_descent(const Matrix& Z, const Vector& y, double lambda,
                        std::size_t epochs) {
  const double eta = 1 / (curvatures(Z)[0] + lambda);
  Vector w(Z.columns());

  //| Each step shrinks the weights by a fixed fraction, and then moves as it always did.
  //| $$ w \leftarrow w - \eta \nabla L_\text{ridge} = (1 - \eta\lambda)\, w - \eta \nabla L
  //|    \label{weight_decay} $$
  for (std::size_t epoch = 0; epoch < epochs; ++epoch) {
    w -= eta * ridge_gradient(Z, y, w, lambda);
  }
  return w;
}

//| ## Lasso
//| The charge is now for the sizes of the weights, and not their squares.
double lasso_loss(const Matrix& Z, const Vector& y, const Vector& w, double lambda) {
  double sizes = 0;

  //| $$ L_\text{lasso} = \frac{\|Zw - y\|^2}{2n} + \lambda \sum_j |w_j|
  //|    \label{lasso_loss} $$
  for (const double w_j : w) {
    sizes += std::abs(w_j);
  }
  return loss(Z, y, w) + lambda * sizes;
}

//| Move $\rho$ towards zero by $\lambda$, and stop if it gets there.
//| $$ S(\rho, \lambda) = \begin{cases} \rho - \lambda & \rho > \lambda
//|    \\ \rho + \lambda & \rho < -\lambda \\ 0 & \text{otherwise} \end{cases}
//|    \label{soft_threshold} $$
//|
//| > **C++.** `test ? a : b` is Python's `a if test else b`.
double soft_threshold(double rho, double lambda) {
  if (rho > lambda) {
    return rho - lambda;
  }
  return rho < -lambda ? rho + lambda : 0;
}

//| A *sweep* gives each weight one turn. It starts from the residuals $r = y - Zw$.
Vector sweep(const Matrix& Z, const Vector& y, Vector w, double lambda) {
  const auto n = static_cast<double>(Z.rows());
  Vector r = y - Z * w;
  for (std::size_t j = 0; j < Z.columns(); ++j) {
    const Vector z_j(Z.column(j));

    //| Take feature $j$ out of the model, measure its pull on what is then left over,
    //| and give it its best weight.
    //| $$ \rho_j = \frac{z_j \cdot (r + w_j z_j)}{n}, \qquad
    //|    w_j \leftarrow S(\rho_j, \lambda) \label{coordinate_step} $$
    r += w[j] * z_j;
    const double rho = dot(z_j, r) / n;
    w[j] = soft_threshold(rho, lambda);

    //| Put it back in. Keeping $r$ up to date saves a whole product $Zw$ at each turn.
    r -= w[j] * z_j;
  }
  return w;
}

//| Sweep until the weights stand still. There is no learning rate to choose. We give
//| up after 10,000 sweeps, which is too soon for a tiny $\lambda$ on these powers.
Vector lasso(const Matrix& Z, const Vector& y, double lambda) {
  Vector w(Z.columns());
  for (int sweeps = 0; sweeps < 10'000; ++sweeps) {
    const Vector before = w;
    w = sweep(Z, y, w, lambda);
    if (largest_magnitude(w - before) < 1e-10) {
      break;
    }
  }
  return w;
}

//| With all weights at zero, the residuals are $y$ itself. If no feature pulls harder
//| than $\lambda$ even then, none ever enters.
//| $$ \lambda_\text{all} = \max_j \frac{|z_j \cdot y|}{n} \label{lasso_limit} $$
double lasso_limit(const Matrix& Z, const Vector& y) {
  return largest_magnitude(transpose(Z) * y) / static_cast<double>(Z.rows());
}

//| ## Training and scoring
//| `ridge` and `lasso` take the same arguments, so either can be handed to `train`.
//| Plain least squares gets a wrapper of the same shape.
//|
//| > **C++.** `using` names a type. This one is a function's: Rust's
//| > `fn(&Matrix, &Vector, f64) -> Vector`. An argument that is not used needs no name.
using Solver = Vector(const Matrix& Z, const Vector& y, double lambda);

//| This is chapter 5's pseudo-inverse, which copes with powers that are nearly alike.
Vector no_penalty(const Matrix& Z, const Vector& y, double /*lambda*/) {
  return solve_by_svd(Z, y);
}

//| A trained curve holds all that a prediction needs, the scaler included.
struct Curve {
  int degree;
  StandardScaler scaler;
  double b;
  Vector w;
};

//| Training sees the rows that it is given, and nothing else.
Curve train(const Dataset& data, int degree, Solver& solver, double lambda) {
  const auto [scaler, b, Z, y] = prepare(data, degree);
  return {.degree = degree, .scaler = scaler, .b = b, .w = solver(Z, y, lambda)};
}

//| New rows go through the same powers and the same scaler.
//| $$ \hat y = b + \sum_{j=1}^{d} w_j \frac{x^j - \mu_j}{\sigma_j}
//|    \label{curve_prediction} $$
Vector predict(const Curve& curve, const Matrix& X) {
  const Matrix Z = curve.scaler.transform(polynomial_features(X, curve.degree));
  return Vector(X.rows(), curve.b) + Z * curve.w;
}

//| The score is the plain mean squared error. The penalty guides the training, and is no
//| part of the verdict.
double score(const Curve& curve, const Dataset& data) {
  return mse(data.y, predict(curve, data.X));
}

//| Two scores tell the story of a fit: on the rows that it saw, and on the rest.
struct Scores {
  double train;
  double test;
};

//| One call trains a curve and takes both.
Scores train_and_score(const Split& split, int degree, Solver& solver, double lambda) {
  const Curve curve = train(split.train, degree, solver, lambda);
  return {.train = score(curve, split.train), .test = score(curve, split.test)};
}

//| ## Cross-validation
//| `lsq::make_folds` shuffles the row numbers and deals them into $k$ lists.
double cross_validate(const Dataset& data, int degree, Solver& solver, double lambda,
                      std::size_t k) {
  double total = 0;

  //| Each fold is held out once. The scaler is made inside `train`, so it never sees
  //| the fold that it is scored on.
  //| $$ \text{CV}(\lambda) = \frac{1}{k} \sum_{f=1}^{k} \text{MSE}_f \label{cv_error} $$
  for (const Fold& fold : make_folds(data.y.size(), k, 42)) {
    const Split split = split_at_fold(data.X, data.y, fold);
    total += train_and_score(split, degree, solver, lambda).test;
  }
  return total / static_cast<double>(k);
}

//| Of the penalties that we tried, the one with the least error wins.
//|
//| > **C++.** `min_element` returns a position in the list. Subtracting the list's start
//| > turns it into an index, as NumPy's `argmin` gives.
double best_penalty(const Vector& lambdas, std::span<const double> errors) {
  const auto best = std::ranges::min_element(errors) - errors.begin();
  return lambdas[static_cast<std::size_t>(best)];
}

} // namespace lsq::chapter6
