module;

#include <cmath>
#include <cstddef>
#include <optional>

export module lsq.regression:convergence;

import lsq.matrix;
import :spectrum;

namespace lsq {

// Decides from the gradient whether the predictions are as good as they can get.
//
// A small gradient is not enough: it is also small far along a flat valley. With X's
// columns scaled to length 1 and s its smallest singular value, the predictions are
// within ‖Xᵀe‖ / s of the best ones. s is costly, so it waits until it is needed.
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
    for (std::size_t j = 0; j < gradient.size(); ++j) {
      gradient[j] *= static_cast<double>(X_.rows()) / lengths_[j];
    }
    const double pull = norm(gradient);
    if (pull == 0 || pull > allowed_) {
      return pull == 0;
    }
    if (!flattest_) {
      flattest_ = smallest_singular_value();
    }
    return pull <= allowed_ * *flattest_;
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
    const SVD svd = factor_svd(scaled);
    return svd.sigma[rank(svd) - 1];
  }

  const Matrix& X_;
  Vector lengths_;
  double allowed_ = 0;
  std::optional<double> flattest_;
};

} // namespace lsq
