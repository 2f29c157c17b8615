module;

#include <cmath>
#include <cstddef>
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
import :model;
import :units;

export namespace lsq {

/// The most terms that one fit may have.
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

// Under this many entries the careful path takes well under a millisecond.
constexpr std::size_t fast_path_entries = 50'000;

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
  return options.degrees;
}

std::size_t count_terms_within_limit(const std::vector<int>& degrees) {
  std::size_t terms = 0;
  for (const int degree : degrees) {
    require_degree(degree);
    terms += static_cast<std::size_t>(degree);
  }
  if (terms > max_terms) {
    throw std::invalid_argument(std::to_string(terms) + " terms is over the limit of " +
                                std::to_string(max_terms));
  }
  return terms;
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
/// the model. Throws TooFewRows if there are more coefficients than rows.
Model fit(const Matrix& X, const Vector& y, const FitOptions& options = {}) {
  require_matching_rows(X, y);
  const std::vector<int> degrees = column_degrees(X, options);
  const std::size_t terms = count_terms_within_limit(degrees);
  if (options.ridge != 0 || options.lasso != 0) {
    throw std::invalid_argument("ridge and lasso are not available");
  }
  if (const std::size_t unknowns = terms + (options.intercept ? 1 : 0);
      unknowns > X.rows()) {
    throw TooFewRows(X.rows(), unknowns);
  }
  if (options.solver == Solver::automatic && terms == X.columns() &&
      X.entries().size() >= fast_path_entries) {
    if (std::optional<ModelForm> form = fit_fast(X, y, options.intercept)) {
      return Model(std::move(*form));
    }
  }
  CarefulFit careful = fit_carefully(X, y, degrees, options.intercept);
  if (options.solver != Solver::automatic) {
    use_solver(options.solver, careful, X, y);
  }
  ModelForm form =
      make_form(careful.features, careful.target, options.intercept, careful.weights,
                uncentre(careful.weights, careful.features));
  form.set_aside = list_set_aside(careful);
  return Model(std::move(form));
}

} // namespace lsq
