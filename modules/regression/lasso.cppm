// Coordinate descent, which chapter 6 teaches, crawls when features are nearly alike.
// This solver is exact instead. Once we know which weights are not zero, and their
// signs, the penalty is linear and the weights solve a linear system. So it keeps such
// an active set, lets in the feature that the residual pulls on hardest, and lets out
// any whose weight reaches zero. Each change lowers the objective, so the search ends.
module;

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <optional>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

export module lsq.regression:lasso;

import lsq.kernels;
import lsq.matrix;
import :active_set;
import :compress;
import :penalty;

namespace lsq::penalised {

// Minimises ‖Aw − b‖²/2 + λ‖w‖₁ for one λ after another, each below the last.
class LassoSolver {
public:
  explicit LassoSolver(const Problem& problem);

  const Vector& weights_at(double lambda);

private:
  void search();
  bool is_violated(std::size_t j, double pull) const;
  std::optional<std::size_t> strongest_candidate() const;
  bool renew_candidates();
  void let_in(std::size_t j);
  void settle();
  std::optional<double> move_until_one_leaves(const Vector& direction, double limit);

  const Matrix& A_;
  const Vector& b_;
  Vector lengths_; // of the columns of A
  double lambda_;
  double smallest_step_;
  Vector w_;
  Vector signs_; // 0 for a feature outside the active set
  std::vector<std::size_t> active_;
  std::vector<std::size_t> candidates_;
  ActiveColumns columns_;

  // With Rᵀu = signs, the best active weights solve Rw = Qᵀb − λu. These three hold u,
  // that right side and its residual, as far as they are still valid.
  std::vector<double> u_;
  std::vector<double> right_side_;
  Vector residual_;
  double noise_ = 0; // the rounding error in the pull on a column of length 1
};

[[noreturn]] void refuse_unsettled() {
  throw std::runtime_error("the lasso did not converge: at this penalty, rounding "
                           "error hides which features to keep. Use a larger penalty");
}

LassoSolver::LassoSolver(const Problem& problem)
    : A_(problem.A), b_(problem.b), lengths_(A_.columns()),
      lambda_(largest_magnitude(transpose(A_) * b_)),
      smallest_step_(rounding * lambda_), w_(A_.columns()), signs_(A_.columns()) {
  for (std::size_t j = 0; j < A_.columns(); ++j) {
    lengths_[j] = norm(A_.column(j));
  }
}

// Going down in stages lets in few features that must leave again.
const Vector& LassoSolver::weights_at(double lambda) {
  while (lambda < lambda_) {
    lambda_ = lambda_ > smallest_step_ ? std::max(lambda, 0.7 * lambda_) : lambda;
    search();
  }
  return w_;
}

// Returns only once a look at every feature has found the optimality conditions met.
void LassoSolver::search() {
  u_.clear();
  settle();
  std::size_t changes_left = 1000 + 100 * A_.rows();
  do {
    while (const std::optional<std::size_t> j = strongest_candidate()) {
      if (changes_left-- == 0) {
        refuse_unsettled();
      }
      let_in(*j);
      settle();
    }
  } while (renew_candidates());
}

bool LassoSolver::is_violated(std::size_t j, double pull) const {
  return pull > lambda_ * (1 + 1e-11) + noise_ * lengths_[j];
}

// Of equal pulls, such as those on copies of a column, the first wins.
std::optional<std::size_t> LassoSolver::strongest_candidate() const {
  std::optional<std::size_t> strongest;
  double to_beat = 0;
  for (const std::size_t j : candidates_) {
    const double pull = signs_[j] == 0 ? std::abs(dot(A_.column(j), residual_)) : 0;
    if (pull > to_beat && is_violated(j, pull)) {
      strongest = j;
      to_beat = pull * (1 + 1e-11) + noise_ * lengths_[j];
    }
  }
  return strongest;
}

// Shortlists the features that are close to entering. True if one must enter now.
bool LassoSolver::renew_candidates() {
  bool violated = false;
  candidates_.clear();
  for (std::size_t j = 0; j < A_.columns(); ++j) {
    const double pull = signs_[j] == 0 ? std::abs(dot(A_.column(j), residual_)) : 0;
    if (pull > 0.85 * lambda_) {
      candidates_.push_back(j);
      violated = violated || is_violated(j, pull);
    }
  }
  return violated;
}

void LassoSolver::let_in(std::size_t j) {
  const double sign = std::copysign(1.0, dot(A_.column(j), residual_));
  Projection parts = columns_.project(A_.column(j));
  // If the active columns add up to this one, it can take over their work at a lower
  // penalty and with the same predictions, until one of them is no longer needed.
  while (norm(parts.outside) <= rounding * lengths_[j]) {
    const std::optional<double> step = move_until_one_leaves(
        -sign * columns_.solve(parts.inside), std::numeric_limits<double>::infinity());
    if (!step) {
      refuse_unsettled();
    }
    w_[j] += sign * *step;
    parts = columns_.project(A_.column(j));
  }
  columns_.append(parts);
  active_.push_back(j);
  signs_[j] = sign;
}

// Moves to the best weights that have the active set's signs.
void LassoSolver::settle() {
  for (;;) {
    if (u_.empty()) {
      right_side_.clear();
      residual_ = b_;
    }
    for (std::size_t k = u_.size(); k < active_.size(); ++k) {
      u_.push_back(columns_.next_of_transposed(u_, signs_[active_[k]]));
      right_side_.push_back(dot(columns_.direction(k), residual_) - lambda_ * u_[k]);
      kernels::add_multiple(residual_, -right_side_[k], columns_.direction(k));
    }
    Vector direction = columns_.solve(Vector(right_side_));
    for (std::size_t k = 0; k < active_.size(); ++k) {
      direction[k] -= w_[active_[k]];
    }
    if (!move_until_one_leaves(direction, 1)) {
      noise_ = rounding * (norm(b_) + lambda_ * norm(u_));
      return;
    }
  }
}

// Adds up to `limit` times the direction to the active weights. If one of them reaches
// zero on the way, stops there, lets it out, and returns the multiple.
std::optional<double> LassoSolver::move_until_one_leaves(const Vector& direction,
                                                         double limit) {
  std::optional<std::size_t> leaving;
  for (std::size_t k = 0; k < active_.size(); ++k) {
    const std::size_t j = active_[k];
    if (direction[k] * signs_[j] < 0 && -w_[j] / direction[k] <= limit) {
      limit = std::max(0.0, -w_[j] / direction[k]);
      leaving = k;
    }
  }
  for (std::size_t k = 0; k < active_.size(); ++k) {
    w_[active_[k]] += limit * direction[k];
  }
  if (!leaving) {
    return std::nullopt;
  }
  w_[active_[*leaving]] = 0;
  signs_[active_[*leaving]] = 0;
  active_.erase(active_.begin() + static_cast<std::ptrdiff_t>(*leaving));
  columns_.remove(*leaving);
  u_.clear();
  return limit;
}

double target_scale(const Problem& problem) {
  const double scale = problem.units.scales[problem.A.columns()];
  return scale > 0 ? scale : 1;
}

std::vector<PenalisedFit> solve_lasso(const Problem& problem, const Vector& penalties) {
  std::vector<std::pair<double, std::size_t>> order(penalties.size());
  for (std::size_t k = 0; k < order.size(); ++k) {
    order[k] = {-penalties[k], k};
  }
  std::ranges::sort(order);
  LassoSolver solver(problem);
  std::vector<PenalisedFit> fits(penalties.size());
  for (const auto& [ignored, k] : order) {
    const Vector& w = solver.weights_at(penalties[k] / target_scale(problem));
    fits[k] = to_original_units(problem.units, penalties[k], w);
  }
  return fits;
}

} // namespace lsq::penalised

export namespace lsq {

/// One lasso fit for each penalty, in the order given, from one pass over the data.
std::vector<PenalisedFit> lasso_path(const Matrix& X, const Vector& y,
                                     const Vector& penalties, bool intercept = true) {
  penalised::require_penalties(penalties);
  return penalised::solve_lasso(penalised::compress(X, y, intercept), penalties);
}

/// Minimises the loss plus λ‖w‖₁, where w are the slopes of the standardised features.
/// X needs no column of ones, and may have any shape and rank. The result meets the
/// conditions for a minimum up to rounding, or `std::runtime_error` is thrown.
PenalisedFit fit_lasso(const Matrix& X, const Vector& y, double penalty,
                       bool intercept = true) {
  return lasso_path(X, y, {penalty}, intercept).front();
}

} // namespace lsq
