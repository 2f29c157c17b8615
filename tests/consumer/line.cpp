#include <cstdio>
import lsq.matrix;
import lsq.regression;

int main() {
  const lsq::Matrix X{{1}, {2}, {3}, {4}};
  const lsq::Vector y{6, 5, 7, 10};
  const auto model = lsq::fit(X, y);
  std::printf("y = %g + %g x\n", model.intercept(), model.coefficients()[0]);
}
