module;

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <utility>

export module lsq.regression:tridiagonal;

import lsq.kernels;
import lsq.matrix;

namespace lsq::penalised {

// Solves (K + λI)x = b for one symmetric K, one b and many λ. Reflections bring K to
// three diagonals once, and leave λI as it is, so each λ costs n² steps and not n³.
class ShiftedSystem {
public:
  ShiftedSystem(Matrix K, Vector b);

  // A number from one to three times the largest eigenvalue of K.
  double size() const {
    return largest_magnitude(diagonal_) + 2 * largest_magnitude(beside_);
  }
  // Whether every eigenvalue of K + λI is above 0.
  bool is_positive(double lambda) const;
  Vector solve(double lambda) const;

private:
  std::span<const double> mirror(std::size_t k) const {
    return mirrors_.column(k).subspan(k + 1);
  }
  void reflect(Vector& x, std::size_t k) const;
  void reflect_both_sides(std::size_t k);
  Vector pivots(double lambda) const;

  Matrix mirrors_; // starts as K, of which only the lower triangle is used
  Vector b_;
  Vector diagonal_;
  Vector beside_;
};

ShiftedSystem::ShiftedSystem(Matrix K, Vector b)
    : mirrors_(std::move(K)), b_(std::move(b)), diagonal_(b_.size()),
      beside_(b_.size()) {
  for (std::size_t k = 0; k < b_.size(); ++k) {
    diagonal_[k] = mirrors_(k, k);
    const std::span<double> v = mirrors_.column(k).subspan(k + 1);
    if (norm(v) > 0) {
      beside_[k] = -std::copysign(norm(v), v[0]);
      v[0] -= beside_[k];
      std::ranges::copy(Vector(v) / norm(v), v.begin());
      reflect_both_sides(k);
      reflect(b_, k);
    }
  }
}

void ShiftedSystem::reflect(Vector& x, std::size_t k) const {
  const std::span<double> tail = std::span(x).subspan(k + 1);
  kernels::add_multiple(tail, -2 * dot(mirror(k), tail), mirror(k));
}

// For the block B below and right of entry (k, k), and H = I − 2vvᵀ:
// HBH = B − 2vuᵀ − 2uvᵀ, where u = Bv − (v·Bv)v.
void ShiftedSystem::reflect_both_sides(std::size_t k) {
  const std::span<const double> v = mirror(k);
  const auto lower = [&](std::size_t j) {
    return mirrors_.column(k + 1 + j).subspan(k + 1 + j);
  };
  Vector product(v.size());
  const std::span<double> u = product;
  for (std::size_t j = 0; j < v.size(); ++j) {
    const std::span<const double> column = lower(j);
    u[j] += kernels::dot(column, v.subspan(j));
    kernels::add_multiple(u.subspan(j + 1), v[j], column.subspan(1));
  }
  kernels::add_multiple(u, -dot(v, u), v);
  for (std::size_t j = 0; j < v.size(); ++j) {
    kernels::add_multiple(lower(j), -2 * u[j], v.subspan(j));
    kernels::add_multiple(lower(j), -2 * v[j], u.subspan(j));
  }
}

Vector ShiftedSystem::pivots(double lambda) const {
  Vector d = diagonal_ + Vector(diagonal_.size(), lambda);
  for (std::size_t k = 1; k < d.size() && d[k - 1] > 0; ++k) {
    d[k] -= beside_[k - 1] / d[k - 1] * beside_[k - 1];
  }
  return d;
}

bool ShiftedSystem::is_positive(double lambda) const {
  return std::ranges::all_of(pivots(lambda), [](double pivot) { return pivot > 0; });
}

Vector ShiftedSystem::solve(double lambda) const {
  const Vector d = pivots(lambda);
  Vector x = b_;
  for (std::size_t k = 1; k < x.size(); ++k) {
    x[k] -= beside_[k - 1] / d[k - 1] * x[k - 1];
  }
  for (std::size_t k = x.size(); k-- > 0;) {
    x[k] = (x[k] - (k + 1 < x.size() ? beside_[k] * x[k + 1] : 0)) / d[k];
  }
  for (std::size_t k = x.size(); k-- > 0;) {
    reflect(x, k);
  }
  return x;
}

} // namespace lsq::penalised
