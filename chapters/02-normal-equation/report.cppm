// What chapter 2 prints.
module;

#include <cstddef>
#include <span>

export module lsq.chapter2.report;

import lsq.lesson;
import lsq.matrix;
import lsq.regression;
import lsq.chapter2;

export namespace lsq::chapter2 {

void print_exact_fit(const Matrix& X, const Vector& y, const Vector& theta) {
  heading("The exact fit");
  const Matrix A = transpose(X) * X;
  const Vector b = transpose(X) * y;
  print("X is {}, so there are two equations:", shape(X));
  for (std::size_t i = 0; i < 2; ++i) {
    print("  {:9.2f} b + {:9.2f} w = {:9.2f}", A(i, 0), A(i, 1), b[i]);
  }
  print("exact: intercept {:.8f}  slope {:.8f}  loss {:.6f}", theta[0], theta[1],
        chapter2::loss(X, y, theta));
  const double deviation = standard_deviation(X.column(1));
  print("mean of x² {:.2f}, variance of x {:.2f}", A(1, 1) / A(0, 0),
        deviation * deviation);
}

void print_right_angles(const Matrix& X, const Vector& r) {
  heading("Right angles");
  const Vector overlap = transpose(X) * r;
  print("length of the residuals   {:8.2f}", norm(r));
  print("residuals · column of 1s  {:8.1e}", overlap[0]);
  print("residuals · column of x   {:8.1e}", overlap[1]);
}

void print_fit_without_ones(const Matrix& X, const Vector& y, const Vector& theta) {
  heading("Without the column of ones");
  print("through the origin: slope {:.8f}  loss {:.6f}", theta[0],
        chapter2::loss(X, y, theta));
  print("mean residual {:.4f}", mean(residuals(X, y, theta)));
}

void print_descent(const Matrix& X, const Vector& y, std::span<const Vector> path,
                   const Vector& exact, double eta) {
  heading("Descent");
  const std::size_t last = path.size() - 1;
  const auto print_row = [&](std::size_t epoch) {
    const Vector& theta = path[epoch];
    print("{:6} {:12.8f} {:12.8f} {:10.6f} {:10.6f} {:9.1e}", epoch, theta[0], theta[1],
          chapter2::loss(X, y, theta), mse(y, X * theta), norm(theta - exact));
  };
  print(" epoch    intercept        slope       loss        MSE  distance");
  for (std::size_t epoch = 1; epoch < last; epoch *= 10) {
    print_row(epoch);
  }
  print_row(last);
  const double limit = learning_rate_limit(X);
  if (eta >= limit) {
    print("The run diverged: the loss was growing when it stopped at epoch {}.", last);
  }
  print("The learning rate is {}, and on this data it must stay under {:.4f}.", eta,
        limit);
}

} // namespace lsq::chapter2
