// Reads "ridge|lasso intercept folds seed n p count", then X by columns, y and `count`
// penalties. Prints the intercept and slopes for each penalty. With folds above 0, it
// prints cross-validation's penalties, errors, standard errors and chosen fit instead.
#include <cstddef>
#include <iostream>
#include <span>
#include <string>

import lsq.matrix;
import lsq.regression;

namespace {

void read(std::span<double> numbers) {
  for (double& number : numbers) {
    std::cin >> number;
  }
}

void write(std::span<const double> numbers) {
  for (const double number : numbers) {
    std::cout << number << ' ';
  }
  std::cout << '\n';
}

void write(const lsq::PenalisedFit& fit) {
  std::cout << fit.intercept() << ' ';
  write(fit.slopes);
}

} // namespace

int main() { // NOLINT(bugprone-exception-escape): an exception should fail the test
  std::string method;
  lsq::CrossValidationOptions options;
  std::size_t n = 0;
  std::size_t p = 0;
  std::size_t count = 0;
  std::cin >> method >> options.intercept >> options.folds >> options.seed >> n >> p >>
      count;
  lsq::Matrix X(n, p);
  lsq::Vector y(n);
  options.penalties = lsq::Vector(count);
  read(X.entries());
  read(y);
  read(options.penalties);

  std::cout.precision(17);
  if (options.folds == 0) {
    const auto path = method == "ridge" ? lsq::ridge_path : lsq::lasso_path;
    for (const auto& fit : path(X, y, options.penalties, options.intercept)) {
      write(fit);
    }
    return 0;
  }
  const auto found = method == "ridge" ? lsq::cross_validate_ridge(X, y, options)
                                       : lsq::cross_validate_lasso(X, y, options);
  write(found.penalties);
  write(found.errors);
  write(found.standard_errors);
  write(found.fit);
}
