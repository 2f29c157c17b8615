module;

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

export module lsq.regression:cross_validation;

import lsq.kernels;
import lsq.matrix;
import :compress;
import :dataset;
import :folds;
import :lasso;
import :moments;
import :penalty;
import :ridge;
import :scaler;

export namespace lsq {

/// How a penalty is chosen. Every field may be left out.
struct CrossValidationOptions {
  Vector penalties;        ///< The λ to try. If left out, 100 that suit the data.
  std::size_t folds = 5;   ///< k.
  std::uint64_t seed = 42; ///< Shuffles the rows into folds.
  bool intercept = true;   ///< Whether to fit an intercept.
};

/// The error of each penalty on rows that its fit had not seen, and the winner.
struct CrossValidation {
  Vector penalties;       ///< The λ that were tried.
  Vector errors;          ///< For each, the mean over the folds of the held-out MSE.
  Vector standard_errors; ///< The folds' sample deviation of that MSE, over √k.
  std::size_t best = 0;   ///< Where the least error is; the first, if several tie.
  PenalisedFit fit;       ///< The fit to all rows with that penalty.
};

} // namespace lsq

namespace lsq::penalised {

enum class Method { ridge, lasso };

// From a penalty that leaves next to nothing of the weights, to one that hardly acts.
Vector default_penalties(Method method, const Problem& problem, bool wide) {
  const Matrix& A = problem.A;
  if (method == Method::lasso) {
    const double pull = largest_magnitude(transpose(A) * problem.b);
    const double top = (pull > 0 ? pull : 1) * target_scale(problem);
    return log_spaced(top, top * (wide ? 1e-3 : 1e-6), 100);
  }
  const auto rows = static_cast<double>(std::max<std::size_t>(A.rows(), 1));
  const double curvature = std::max(1.0, dot(A.entries(), A.entries()) / rows);
  return log_spaced(1e4 * curvature, wide ? 1e-5 : 1e-9, 100);
}

// The data in folds. Where that saves time it is measured once, fold by fold, and any
// training set's moments are those of its folds combined.
class FoldedData {
public:
  FoldedData(const Matrix& X, const Vector& y, const CrossValidationOptions& options);

  Problem whole() const;
  Problem without(std::size_t fold) const;
  Vector held_out_rmse(std::size_t fold, const std::vector<PenalisedFit>& fits) const;

private:
  Moments from_zero(Moments m) const {
    m.means += origin_;
    return m;
  }

  const Matrix& X_;
  const Vector& y_;
  bool intercept_;
  std::vector<Fold> folds_;
  Vector origin_;
  std::vector<Moments> inside_; // each fold; empty if the rows are used instead
  std::vector<Moments> before_; // all folds before each, and lastly all folds
  std::vector<Moments> after_;  // all folds after each
};

FoldedData::FoldedData(const Matrix& X, const Vector& y,
                       const CrossValidationOptions& options)
    : X_(X), y_(y), intercept_(options.intercept),
      folds_(make_folds(X.rows(), options.folds, options.seed)),
      origin_(X.columns() + 1) {
  if (folds_.back().size() < X.columns()) {
    return;
  }
  for (std::size_t j = 0; j < origin_.size(); ++j) {
    origin_[j] = column_or_target(X, y, j)[0];
  }
  const std::size_t k = folds_.size();
  inside_ = measure_folds(X, y, folds_, origin_);
  before_.resize(k + 1);
  after_.resize(k);
  for (std::size_t f = 1; f <= k; ++f) {
    before_[f] = combine(before_[f - 1], inside_[f - 1]);
  }
  for (std::size_t f = k - 1; f > 0; --f) {
    after_[f - 1] = combine(after_[f], inside_[f]);
  }
  if (!is_in_range(from_zero(before_[k]), X, y)) {
    inside_.clear();
  }
}

Problem FoldedData::whole() const {
  if (inside_.empty()) {
    return compress(X_, y_, intercept_);
  }
  std::optional<Problem> quick =
      compress_moments(from_zero(before_.back()), intercept_);
  return quick ? *std::move(quick) : compress_rows(X_, y_, intercept_);
}

Problem FoldedData::without(std::size_t fold) const {
  if (!inside_.empty()) {
    const Moments others = from_zero(combine(before_[fold], after_[fold]));
    if (std::optional<Problem> quick = compress_moments(others, intercept_)) {
      return *std::move(quick);
    }
  }
  const Dataset train = split_at_fold(X_, y_, folds_[fold]).train;
  return inside_.empty() ? compress(train.X, train.y, intercept_)
                         : compress_rows(train.X, train.y, intercept_);
}

Vector FoldedData::held_out_rmse(std::size_t fold,
                                 const std::vector<PenalisedFit>& fits) const {
  const Moments m = inside_.empty() ? Moments{} : from_zero(inside_[fold]);
  Vector errors(fits.size());
  std::vector<std::size_t> by_rows;
  for (std::size_t k = 0; k < fits.size(); ++k) {
    if (const auto quick = m.n > 0 ? rmse_from_moments(fits[k], m) : std::nullopt) {
      errors[k] = *quick;
    } else {
      by_rows.push_back(k);
    }
  }
  if (by_rows.empty()) {
    return errors;
  }

  // The fits share their centres and level, so one product gives all predictions.
  Dataset test = take_rows(X_, y_, folds_[fold]);
  const std::size_t n = test.y.size();
  for (std::size_t j = 0; j < X_.columns(); ++j) {
    const double centre = fits[0].centres[j];
    for (double& x : test.X.column(j)) {
      x -= centre;
    }
  }
  test.y -= Vector(n, fits[0].level);
  Matrix slopes(X_.columns(), by_rows.size());
  for (std::size_t k = 0; k < by_rows.size(); ++k) {
    slopes.set_column(k, fits[by_rows[k]].slopes);
  }
  const Matrix predictions = test.X * slopes;
  for (std::size_t k = 0; k < by_rows.size(); ++k) {
    const Vector error = Vector(predictions.column(k)) - test.y;
    errors[by_rows[k]] = norm(error) / std::sqrt(static_cast<double>(n));
  }
  return errors;
}

CrossValidation cross_validate(Method method, const Matrix& X, const Vector& y,
                               const CrossValidationOptions& options) {
  require_size(X, y);
  Vector penalties = options.penalties;
  if (penalties.size() > 0) {
    require_penalties(penalties);
  }
  const FoldedData data(X, y, options);
  const Problem whole = data.whole();
  if (penalties.size() == 0) {
    penalties = default_penalties(method, whole, X.rows() <= X.columns());
  }

  // Errors are compared in units of y's deviation, where their squares cannot overflow.
  // Comparing needs fewer digits than fitting, so ridge may take its quick way for longer.
  const double unit = target_scale(whole);
  Matrix errors(options.folds, penalties.size());
  const double work = static_cast<double>(whole.A.entries().size() * options.folds) *
                      static_cast<double>(whole.A.rows() + penalties.size());
  kernels::in_parallel(options.folds, work, [&](std::size_t f) {
    const Problem train = data.without(f);
    const Vector rmse = data.held_out_rmse(f, method == Method::ridge
                                                  ? solve_ridge(train, penalties, 1e11)
                                                  : solve_lasso(train, penalties));
    for (std::size_t k = 0; k < penalties.size(); ++k) {
      errors(f, k) = (rmse[k] / unit) * (rmse[k] / unit);
    }
  });

  CrossValidation result{penalties, Vector(penalties.size()), Vector(penalties.size())};
  const double root = std::sqrt(static_cast<double>(options.folds - 1));
  for (std::size_t k = 0; k < penalties.size(); ++k) {
    result.errors[k] = mean(errors.column(k)) * unit * unit;
    result.standard_errors[k] =
        standard_deviation(errors.column(k)) / root * unit * unit;
    if (mean(errors.column(k)) < mean(errors.column(result.best))) {
      result.best = k;
    }
  }
  const Vector chosen{penalties[result.best]};
  result.fit = method == Method::ridge ? solve_ridge(whole, chosen).front()
                                       : solve_lasso(whole, chosen).front();
  return result;
}

} // namespace lsq::penalised

export namespace lsq {

/// Chooses ridge's penalty by k-fold cross-validation. Each fold's fit is standardised
/// by its own training rows.
CrossValidation cross_validate_ridge(const Matrix& X, const Vector& y,
                                     const CrossValidationOptions& options = {}) {
  return penalised::cross_validate(penalised::Method::ridge, X, y, options);
}

/// Chooses the lasso's penalty in the same way.
CrossValidation cross_validate_lasso(const Matrix& X, const Vector& y,
                                     const CrossValidationOptions& options = {}) {
  return penalised::cross_validate(penalised::Method::lasso, X, y, options);
}

} // namespace lsq
