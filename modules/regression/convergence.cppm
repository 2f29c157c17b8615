module;

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>

export module lsq.regression:convergence;

import lsq.matrix;
import :spectrum;

namespace lsq {

// Decides from the gradient whether the predictions are as good as they can get.
class ConvergenceTest {
public:
  ConvergenceTest(const Matrix& X, const Vector& y, double tolerance)
      : X_(X), lengths_(X.columns()) {
    for (std::size_t j = 0; j < X.columns(); ++j) {
      const double length = norm(X.column(j));
      lengths_[j] = length > 0 ? length : 1;
    }
    const double spread = norm(y - Vector(y.size(), mean(y)));
    allowed_ = tolerance * (spread > 0 ? spread : norm(y));
  }

  bool passes(Vector gradient) {
    //| The gradient is $X^\top e / n$. Multiply by $n$ and divide by each column's
    //| length, and it is $Z^\top e$. We call the length of that the *pull*.
    for (std::size_t j = 0; j < gradient.size(); ++j) {
      gradient[j] *= static_cast<double>(X_.rows()) / lengths_[j];
    }
    const double pull = norm(gradient);

    //| Finding $s$ is costly, so it waits until the pull is small enough to have a
    //| chance, and is then kept.
    if (pull == 0 || pull > allowed_) {
      return pull == 0;
    }
    if (!flattest_) {
      flattest_ = smallest_singular_value();
    }

    //| We have arrived if even the longest possible distance is within what is allowed:
    //| the tolerance times the spread of $y$.
    //| $$ \|d\| \le \|Z^\top e\| \,/\, s \label{distance_to_best} $$
    return pull / *flattest_ <= allowed_;
  }

private:
  double smallest_singular_value() const {
    if (spectrum::is_large_and_tall(X_)) {
      if (const double square = spectrum::independence(transpose(X_) * X_);
          square > 0) {
        return std::sqrt(square);
      }
    }
    Matrix scaled = X_;
    for (std::size_t j = 0; j < scaled.columns(); ++j) {
      scaled.set_column(j, Vector(scaled.column(j)) / lengths_[j]);
    }
    // rank() allows for the worst rounding, and on many rows would overlook a real valley.
    // Taking rounding for a valley only keeps the run going, so we allow for the typical.
    const Vector sigma = factor_svd(scaled).sigma;
    const auto size = static_cast<double>(std::max(X_.rows(), X_.columns()));
    std::size_t k = sigma.size() - 1;
    while (sigma[k] < 2 * std::sqrt(size) * epsilon * sigma[0]) {
      --k;
    }
    return sigma[k];
  }

  const Matrix& X_;
  Vector lengths_;
  double allowed_ = 0;
  std::optional<double> flattest_;
};

} // namespace lsq
