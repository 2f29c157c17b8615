module;

#include <cmath>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

export module lsq.regression:active_set;

import lsq.kernels;
import lsq.matrix;

namespace lsq::penalised {

// Below this share of a number's size, a difference is taken for rounding error.
constexpr double rounding = 1e-14;

// A column split into its coordinates in the active set's Q, and the rest.
struct Projection {
  Vector inside;
  Vector outside;
};

// A QR factorisation of the columns that the lasso is using, kept up to date as they
// come and go. Each change costs one pass over Q.
class ActiveColumns {
public:
  std::size_t size() const { return Q_.size(); }
  std::span<const double> direction(std::size_t k) const { return Q_[k]; }

  Projection project(std::span<const double> column) const;
  void append(const Projection& column);
  void remove(std::size_t position);

  // Solves Rx = b.
  Vector solve(Vector b) const;
  // Entry k of the solution of Rᵀx = b, from b[k] and the k entries before it.
  double next_of_transposed(std::span<const double> earlier, double b_k) const {
    const Vector& column = R_[earlier.size()];
    return (b_k - dot(std::span(column).first(earlier.size()), earlier)) /
           column[earlier.size()];
  }

private:
  std::vector<Vector> Q_;
  std::vector<Vector> R_; // column k has k + 1 entries
};

// Gram–Schmidt. A pass that cancels most of the column leaves mostly rounding error,
// which is not perpendicular to Q, so it is repeated.
Projection ActiveColumns::project(std::span<const double> column) const {
  Projection parts{Vector(size()), Vector(column)};
  for (int pass = 0; pass < 2; ++pass) {
    const double before = norm(parts.outside);
    for (std::size_t k = 0; k < size(); ++k) {
      const double along = kernels::dot(Q_[k], parts.outside);
      kernels::add_multiple(parts.outside, -along, Q_[k]);
      parts.inside[k] += along;
    }
    if (norm(parts.outside) > before / 2) {
      break;
    }
  }
  return parts;
}

void ActiveColumns::append(const Projection& column) {
  const double length = norm(column.outside);
  Vector r(size() + 1, length);
  for (std::size_t k = 0; k < size(); ++k) {
    r[k] = column.inside[k];
  }
  R_.push_back(std::move(r));
  Q_.push_back(column.outside / length);
}

// Each later column of R is left with one entry under the diagonal. A rotation of two
// rows clears it, and the same rotation of two columns of Q keeps the product.
void ActiveColumns::remove(std::size_t position) {
  R_.erase(R_.begin() + static_cast<std::ptrdiff_t>(position));
  for (std::size_t k = position; k < R_.size(); ++k) {
    const double length = std::hypot(R_[k][k], R_[k][k + 1]);
    const double cosine = R_[k][k] / length;
    const double sine = R_[k][k + 1] / length;
    for (std::size_t j = k; j < R_.size(); ++j) {
      const double upper = R_[j][k];
      R_[j][k] = cosine * upper + sine * R_[j][k + 1];
      R_[j][k + 1] = cosine * R_[j][k + 1] - sine * upper;
    }
    R_[k] = Vector(std::span(R_[k]).first(k + 1));

    const std::span<double> left = Q_[k];
    const std::span<double> right = Q_[k + 1];
    for (std::size_t i = 0; i < left.size(); ++i) {
      const double old_left = left[i];
      left[i] = cosine * old_left + sine * right[i];
      right[i] = cosine * right[i] - sine * old_left;
    }
  }
  Q_.pop_back();
}

Vector ActiveColumns::solve(Vector b) const {
  for (std::size_t k = size(); k-- > 0;) {
    b[k] /= R_[k][k];
    kernels::add_multiple(std::span(b).first(k), -b[k], std::span(R_[k]).first(k));
  }
  return b;
}

} // namespace lsq::penalised
