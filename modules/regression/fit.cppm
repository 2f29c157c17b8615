module;

#include <cmath>
#include <cstddef>
#include <numeric>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

export module lsq.regression:fit;

import lsq.kernels;
import lsq.matrix;
import :basis;
import :careful;
import :chosen;
import :dataset;
import :fast;
import :features;
import :lasso;
import :model;
import :ridge;
import :shrunk;
import :units;

export namespace lsq {

/// The most terms that a fit with no penalty may have.
constexpr std::size_t max_terms = 5000;

/// What fit() fits, and how. Every field may be left out.
struct FitOptions {
  int degree = 1;        ///< Each column enters with its powers from 1 up to this.
  bool intercept = true; ///< Whether to fit a constant term.
  Solver solver = Solver::automatic; ///< How to find the coefficients.
  double ridge = 0;         ///< λ in the penalty λ‖w‖²/2, on standardised terms.
  double lasso = 0;         ///< λ in the penalty λ‖w‖₁, on standardised terms.
  std::vector<int> degrees; ///< A degree for each column, in place of `degree`.
};

/// Thrown when there are more coefficients to find than rows, and no penalty.
class TooFewRows : public std::invalid_argument {
public:
  /// Names both counts.
  TooFewRows(std::size_t rows, std::size_t coefficients)
      : std::invalid_argument("cannot find " + std::to_string(coefficients) +
                              " coefficients from " + std::to_string(rows) +
                              (rows == 1 ? " row" : " rows") +
                              ": use more rows, fewer terms, or ridge or lasso") {}
};

} // namespace lsq

namespace lsq {

std::vector<int> column_degrees(const Matrix& X, const FitOptions& options) {
  require_degree(options.degree);
  if (options.degrees.empty()) {
    std::vector<int> degrees(X.columns(), options.degree);
    return degrees;
  }
  if (options.degrees.size() != X.columns()) {
    throw std::invalid_argument("there are " + std::to_string(options.degrees.size()) +
                                " degrees for the columns of " + shape(X));
  }
  for (const int degree : options.degrees) {
    require_degree(degree);
  }
  return options.degrees;
}

void require_solvable(std::size_t rows, std::size_t terms, bool intercept) {
  if (const std::size_t unknowns = terms + (intercept ? 1 : 0); unknowns > rows) {
    throw TooFewRows(rows, unknowns);
  }
  if (terms > max_terms) {
    throw std::invalid_argument(std::to_string(terms) + " terms is over the limit of " +
                                std::to_string(max_terms));
  }
}

ModelForm fit_with_penalty(const Matrix& X, const Vector& y,
                           const std::vector<int>& degrees, const FitOptions& options) {
  if (options.ridge != 0 && options.lasso != 0) {
    throw std::invalid_argument("choose ridge or lasso, not both");
  }
  if (options.solver != Solver::automatic) {
    throw std::invalid_argument(
        "ridge and lasso have their own solvers: leave the solver on automatic");
  }
  return fit_shrunk(X, y, degrees, options.intercept, [&](const Matrix& terms) {
    return options.ridge != 0 ? fit_ridge(terms, y, options.ridge, options.intercept)
                              : fit_lasso(terms, y, options.lasso, options.intercept);
  });
}

std::vector<SetAside> list_set_aside(const CarefulFit& fit) {
  std::vector<SetAside> list;
  for (std::size_t j = 1; j < fit.weights.size(); ++j) {
    if (fit.elimination.kept[j]) {
      continue;
    }
    // A remainder no shorter than the part that other terms explain: those are chance.
    const double chance = std::sqrt(std::abs(fit.elimination.table(j, j).high)) +
                          1e-9 * column_length(fit, j);
    SetAside aside{.term = j - 1};
    for (std::size_t k = 1; k < j; ++k) {
      if (std::abs(fit.elimination.table(k, j).high) * column_length(fit, k) >
          10 * chance) {
        aside.by.push_back(k - 1);
      }
    }
    aside.reason = aside.by.empty() ? Reason::constant : Reason::determined;
    list.push_back(aside);
  }
  return list;
}

} // namespace lsq

export namespace lsq {

/// Fits y to the columns of X by least squares.
///
/// A term that is constant, or that earlier terms determine, is set aside and listed in
/// the model. With no penalty, more coefficients than rows throws TooFewRows.
Model fit(const Matrix& X, const Vector& y, const FitOptions& options = {}) {
  //| Ridge and lasso have solvers of their own.
  require_matching_rows(X, y);
  const std::vector<int> degrees = column_degrees(X, options);
  if (options.ridge != 0 || options.lasso != 0) {
    return Model(fit_with_penalty(X, y, degrees, options));
  }

  //| Try the fast path where it suits. It returns nothing if it doubts its digits.
  const auto terms = std::accumulate(degrees.begin(), degrees.end(), std::size_t{0});
  require_solvable(X.rows(), terms, options.intercept);
  if (options.solver == Solver::automatic && suits_fast_path(X, terms)) {
    if (std::optional<ModelForm> form = fit_fast(X, y, options.intercept)) {
      return Model(std::move(*form));
    }
  }

  //| Otherwise take care. A plain solver that was asked for by name is checked against
  //| this answer.
  CarefulFit careful = fit_carefully(X, y, degrees, options.intercept);
  if (options.solver != Solver::automatic) {
    use_solver(options.solver, careful, X, y);
  }

  //| The model predicts from centred features, and reports in the caller's units.
  ModelForm form =
      make_form(careful.features, careful.target, options.intercept, careful.weights,
                uncentre(careful.weights, careful.features));
  form.set_aside = list_set_aside(careful);
  return Model(std::move(form));
}

} // namespace lsq
