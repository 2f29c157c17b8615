module;

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

export module lsq.regression:chosen;

import lsq.kernels;
import lsq.matrix;
import :basis;
import :careful;
import :dataset;
import :descent;
import :solvers;

export namespace lsq {

/// How fit() finds the coefficients. All but the first are the chapters' plain solvers.
/// They work on scaled terms, and are refused where they keep fewer than 6 digits.
enum class Solver {
  automatic, ///< The fastest way that keeps the digits.
  qr,        ///< Householder QR.
  svd,       ///< The singular value decomposition.
  normal,    ///< The normal equation.
  descent,   ///< Gradient descent, at a safe learning rate.
};

} // namespace lsq

namespace lsq {

[[noreturn]] void refuse_solver(const std::string& failure) {
  throw std::invalid_argument("the columns are so nearly collinear that " + failure +
                              ": use the automatic solver");
}

// The kept columns, each scaled to length 1, and the target, all rounded to doubles.
Dataset scaled_design(CarefulFit fit, const std::vector<std::size_t>& columns,
                      const Matrix& X, const Vector& y) {
  fit.weights.clear();
  Dataset design{Matrix(X.rows(), columns.size()), Vector(X.rows())};
  PreciseMatrix panel = empty_panel(X.rows(), fit.products.columns);
  for (std::size_t top = 0; top < X.rows(); top += panel_rows) {
    write_panel(panel, fit, X, y, top);
    const std::span<double> targets = in_panel(std::span<double>(design.y), top);
    std::ranges::copy(rounded(panel, panel.columns - 1).first(targets.size()),
                      targets.begin());
    for (std::size_t k = 0; k < columns.size(); ++k) {
      kernels::add_multiple(in_panel(design.X.column(k), top),
                            1 / column_length(fit, columns[k]),
                            rounded(panel, columns[k]).first(targets.size()));
    }
  }
  return design;
}

// Each digit costs descent about 2.3 κ² epochs, so a hopeless run is refused at once.
Vector solve_by_descent(const Dataset& design) {
  const double kappa = condition_number(design.X);
  const double epochs = 100 + 30 * kappa * kappa;
  if (epochs > 1e6 || epochs * static_cast<double>(design.X.entries().size()) > 1e12) {
    refuse_solver("gradient descent would take too long to converge");
  }
  const Descent run =
      descend(design.X, design.y,
              {.epochs = static_cast<std::size_t>(epochs), .tolerance = 1e-10});
  if (run.stop != Stop::converged) {
    refuse_solver("gradient descent " + describe(run.stop));
  }
  return run.theta;
}

Vector run_solver(Solver solver, const Dataset& design) {
  try {
    switch (solver) {
    case Solver::svd:
      return solve_by_svd(design.X, design.y);
    case Solver::normal:
      return solve_normal_equation(design.X, design.y);
    case Solver::descent:
      return solve_by_descent(design);
    default:
      return solve_by_qr(design.X, design.y);
    }
  } catch (const SingularMatrix&) {
    refuse_solver("this solver finds them singular");
  }
}

// Replaces the weights of a careful fit by a plain solver's, if the two agree.
void use_solver(Solver solver, CarefulFit& fit, const Matrix& X, const Vector& y) {
  std::vector<std::size_t> columns;
  for (std::size_t j = 0; j < fit.weights.size(); ++j) {
    if (fit.elimination.kept[j]) {
      columns.push_back(j);
    }
  }
  if (columns.empty()) {
    return;
  }
  const Dataset design = scaled_design(fit, columns, X, y);
  const Vector theta = run_solver(solver, design);
  Vector exact(columns.size());
  for (std::size_t k = 0; k < columns.size(); ++k) {
    const double length = column_length(fit, columns[k]);
    exact[k] = fit.weights[columns[k]].high * length;
    fit.weights[columns[k]] = {theta[k] / length};
  }
  if (norm(theta - exact) > 1e-6 * std::max(norm(exact), norm(design.y))) {
    refuse_solver("this solver keeps fewer than 6 digits");
  }
}

} // namespace lsq
