//| > **C++.** `lsq.matrix` gives us two types. A `lsq::Vector` is a list of numbers,
//| > read as `y[i]`. A `lsq::Matrix` is a table, read as `X(i, j)`. Both count from 0,
//| > and unlike `std::vector` both check the index.
module;

#include <cstddef>
#include <vector>

export module lsq.chapter2;

import lsq.matrix;
import lsq.rng;

export namespace lsq::chapter2 {

//| ## The data
//| In chapter 1 we kept a list of points. Now we keep a vector of all the features, and
//| another of all the targets.
struct Samples {
  Vector x;
  Vector y;
};

//| `lsq::NumpyRandom` gives the same numbers as NumPy does after `np.random.seed`, as
//| long as we ask for them in the same order. So first come all the $x_i$.
//|
//| > **C++.** `Vector x(n)` makes `n` zeros, and `Vector x(n, 1)` makes `n` ones.
//| > Braces list the entries instead, so `Vector{5, 1}` holds a 5 and a 1.
Samples make_data(std::size_t n, double noise, std::size_t seed) {
  NumpyRandom random(seed);
  Vector x(n);
  for (std::size_t i = 0; i < n; ++i) {
    x[i] = random.uniform(0, 10);
  }

  //| Then come the targets. This time the noise $\varepsilon_i$ follows a bell curve,
  //| and `noise` is its typical size, or *standard deviation*.
  //| $$ y_i = 2.5\, x_i + 1.2 + \varepsilon_i $$
  Vector y(n);
  for (std::size_t i = 0; i < n; ++i) {
    y[i] = 2.5 * x[i] + 1.2 + random.normal(0, noise);
  }
  return {.x = x, .y = y};
}

//| ## The design matrix
//| The ones go first, so `theta[0]` will be the intercept and `theta[1]` the slope.
//| $$ X = \begin{pmatrix} 1 & x_1 \\ \vdots & \vdots \\ 1 & x_n \end{pmatrix} $$
Matrix design_matrix(const Vector& x) {
  const Vector ones(x.size(), 1);
  return Matrix::from_columns({ones, x});
}

//| ## Loss and gradient, without loops
//| One product makes all $n$ predictions. The dot product of the errors with themselves
//| is the sum of their squares.
//| $$ L = \frac{\| X\theta - y \|^2}{2n} \label{matrix_loss} $$
double loss(const Matrix& X, const Vector& y, const Vector& theta) {
  const auto n = static_cast<double>(X.rows());
  const Vector error = X * theta - y;
  return dot(error, error) / (2 * n);
}

//| One more product gives every partial derivative.
//| $$ \nabla L = \frac{1}{n} X^\top e \label{matrix_gradient} $$
//|
//| > **C++.** A type can say what `*` and `-` mean for it, as with Python's `__mul__`.
//| > Here `*` is the matrix product, NumPy's `@`.
Vector gradient(const Matrix& X, const Vector& y, const Vector& theta) {
  const auto n = static_cast<double>(X.rows());
  const Vector error = X * theta - y;
  return transpose(X) * error / n;
}

//| ## The exact answer
//| The whole method is one line. `solve(A, v)` finds the vector that `A` turns into `v`.
//| $$ X^\top X\, \theta = X^\top y \label{normal_equation} $$
Vector normal_equation(const Matrix& X, const Vector& y) {
  return solve(transpose(X) * X, transpose(X) * y);
}

//| The residuals are what the fit leaves over. At the exact answer, their dot product
//| with each column of $X$ should be zero.
//| $$ r = y - X\theta \label{residuals} $$
Vector residuals(const Matrix& X, const Vector& y, const Vector& theta) {
  return y - X * theta;
}

//| ## Descent again
//| We keep every $\theta$ on the way, to measure each against the exact one. As in
//| chapter 1, we give up if the loss grows a million times.
std::vector<Vector> walk_downhill(const Matrix& X, const Vector& y, double eta,
                                  std::size_t epochs) {
  Vector theta(X.columns());
  const double blown_up = 1e6 * loss(X, y, theta);
  std::vector<Vector> path{theta};
  while (path.size() <= epochs && loss(X, y, theta) <= blown_up) {
    //| Chapter 1's two updates are now one, and it would serve a thousand features.
    //| $$ \theta \leftarrow \theta - \eta \nabla L \label{matrix_update} $$
    theta -= eta * gradient(X, y, theta);
    path.push_back(theta);
  }
  return path;
}

} // namespace lsq::chapter2
