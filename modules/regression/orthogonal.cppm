// Inference is easy when the columns are at right angles and of length 1. So it starts
// by finding the triangular W that turns the terms Z into such columns, Q = ZW. Then
// (ZᵀZ)⁻¹ is WWᵀ, and a leverage is the squared length of a row of Q.
module;

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

export module lsq.regression:orthogonal;

import lsq.kernels;
import lsq.matrix;
import :basis;
import :careful;
import :dataset;
import :elimination;
import :fast;
import :model;

namespace lsq {

// Index 0 is the column of ones, and the terms follow. A column that the model lacks
// has only zeros. The plain terms are the powers of x / unit.
struct Orthogonalised {
  explicit Orthogonalised(std::size_t size)
      : root(size, size), plain_root(size, size), spreads(size), effects(size) {}

  void set_column(std::size_t j, const std::vector<DoubleDouble>& column,
                  const std::vector<Feature>& features) {
    const std::vector<DoubleDouble> plain = uncentre(column, features);
    for (std::size_t k = 0; k <= j; ++k) {
      root(k, j) = column[k].high;
      plain_root(k, j) = plain[k].high;
    }
  }

  Matrix root;       // W
  Matrix plain_root; // W for the plain terms
  Vector spreads;    // the length of each plain term, less its mean if there are ones
  Vector effects;    // Qᵀy, but 0 for the column of ones
  Vector residuals;
};

// Empty unless doubles give 10 digits, and the model is clearly the best fit.
std::optional<Orthogonalised> orthogonalise_fast(const Model& model, const Matrix& X,
                                                 const Vector& y) {
  const ModelForm& form = model.form();
  const std::optional<FastSolution> fast = solve_fast(X, y, form.has_intercept);
  if (!fast || fast->growth * product_error > 1e-10) {
    return std::nullopt;
  }
  const std::size_t p = X.columns();
  const double root_n = std::sqrt(static_cast<double>(X.rows()));
  const Vector& lengths = fast->equation.lengths;
  Orthogonalised result(p + 1);
  result.residuals = model.predict(X);
  std::ranges::transform(y, result.residuals, result.residuals.begin(),
                         [](double actual, double fitted) { return actual - fitted; });

  Vector means(p); // of each u, in lengths of u
  Vector gap = lengths[p] * fast->w;
  for (std::size_t j = 0; j < p; ++j) {
    const Feature& feature = form.features[j];
    result.spreads[j + 1] = lengths[j] / feature.unit;
    means[j] = (fast->measured.means[j] - feature.centre) / lengths[j];
    gap[j] -= form.weights[j] * result.spreads[j + 1];
  }
  const double noise = norm(result.residuals);
  const double drift =
      form.has_intercept ? std::abs(sum(result.residuals)) / root_n : 0;
  const double summed = root_n * std::abs(form.level) + lengths[p] * norm(fast->w);
  if (norm(fast->R * gap) + drift > 1e-6 * noise || noise < 1e-6 * summed) {
    return std::nullopt;
  }

  const Vector effects = lengths[p] * (fast->R * fast->w);
  Matrix inverse = Matrix::identity(p); // of R
  for (std::size_t j = 0; j < p; ++j) {
    for (std::size_t k = 0; k < j; ++k) {
      kernels::add_multiple(inverse.column(j).first(k + 1), -fast->R(k, j),
                            inverse.column(k).first(k + 1));
    }
    std::vector<DoubleDouble> column(p + 1);
    for (std::size_t k = 0; k <= j; ++k) {
      inverse(k, j) /= fast->R(j, j);
      column[k + 1] = {inverse(k, j) / result.spreads[k + 1]};
    }
    column[0] = {form.has_intercept ? -dot(means, inverse.column(j)) : 0};
    result.set_column(j + 1, column, form.features);
    result.effects[j + 1] = effects[j];
  }
  result.root(0, 0) = result.plain_root(0, 0) = form.has_intercept ? 1 / root_n : 0;
  return result;
}

// The formulas of inference hold only for the best fit, and only for the rows fitted.
void require_same_fit(const Model& model, const CarefulFit& fit) {
  const ModelForm& form = model.form();
  const double unit = fit.target.unit;
  const std::size_t size = fit.weights.size();
  Vector best(size);
  Vector gap(size);
  for (std::size_t j = 0; j < size; ++j) {
    const double weight = j == 0 ? form.level - fit.target.centre : form.weights[j - 1];
    best[j] = fit.weights[j].high * column_length(fit, j);
    gap[j] = weight / unit * column_length(fit, j) - best[j];
  }
  const double allowed = 1e-5 * std::max(norm(best), column_length(fit, size)) +
                         epsilon * std::abs(form.level / unit) * column_length(fit, 0);
  const auto kept =
      std::count(fit.elimination.kept.begin(), fit.elimination.kept.end() - 1, true);
  if (static_cast<std::size_t>(kept) != model.rank() || !std::isfinite(norm(gap)) ||
      norm(gap) > allowed) {
    throw std::invalid_argument(
        "inference needs the X and y that the model was fitted to, and these differ");
  }
}

// The length of plain term j, less its mean if there is a column of ones.
double plain_spread(const CarefulFit& fit, std::size_t j, std::size_t first,
                    const Feature& feature) {
  std::vector<DoubleDouble> shares(j - first + 2); // of 1, u, u² and so on
  shares.back() = {1};
  move_origin(shares, feature.centre / feature.unit);
  const double size =
      std::ranges::max(std::span(shares).subspan(1), {}, [](auto share) {
        return std::abs(share.high);
      }).high;
  DoubleDouble squares;
  for (std::size_t a = first; a <= j; ++a) {
    for (std::size_t b = first; b <= j; ++b) {
      DoubleDouble product = fit.products(std::max(a, b), std::min(a, b));
      if (fit.intercept) {
        product =
            product + -fit.products(a, 0) * fit.products(b, 0) / fit.products(0, 0);
      }
      squares = squares + shares[a - first + 1] / DoubleDouble{size} * product *
                              shares[b - first + 1] / DoubleDouble{size};
    }
  }
  return std::abs(size) * std::sqrt(std::max(squares.high, 0.0));
}

Vector precise_residuals(const CarefulFit& fit, const Matrix& X, const Vector& y) {
  Vector residuals(X.rows());
  const std::size_t size = fit.products.columns;
  for_each_slab(X, size, 2 * size, [&](std::size_t, std::size_t top, std::size_t end) {
    PreciseMatrix panel = empty_panel(X.rows(), size);
    for (; top < end; top += panel_rows) {
      write_panel(panel, fit, X, y, top);
      const std::span<double> part = in_panel(std::span<double>(residuals), top);
      kernels::add_multiple(part, fit.target.unit,
                            rounded(panel, size - 1).first(part.size()));
    }
  });
  return residuals;
}

// The remainders of the elimination are at right angles already.
Orthogonalised orthogonalise_carefully(const Model& model, const Matrix& X,
                                       const Vector& y) {
  const ModelForm& form = model.form();
  require_finite(X, "X");
  const CarefulFit fit = fit_in_basis(X, y, form.features, form.has_intercept);
  require_same_fit(model, fit);
  const std::size_t size = fit.weights.size();
  Orthogonalised result(size);
  for (std::size_t j = 0; j < size; ++j) {
    if (fit.elimination.kept[j]) {
      const double length = std::sqrt(fit.elimination.table(j, j).high);
      std::vector<DoubleDouble> column = remainder_weights(fit.elimination, j);
      for (DoubleDouble& entry : column) {
        entry = entry * DoubleDouble{1 / length};
      }
      result.set_column(j, column, form.features);
      const double along = j > 0 ? fit.elimination.table(size, j).high : 0;
      result.effects[j] = along / length * fit.target.unit;
    }
  }
  std::size_t first = 1;
  for (const Feature& feature : form.features) {
    for (std::size_t j = first; j < first + powers_of(feature); ++j) {
      result.spreads[j] = plain_spread(fit, j, first, feature);
    }
    first += powers_of(feature);
  }
  result.residuals = precise_residuals(fit, X, y);
  return result;
}

Orthogonalised orthogonalise(const Model& model, const Matrix& X, const Vector& y) {
  require_matching_rows(X, y);
  require_columns_of(model.form(), X);
  if (model.set_aside().empty() && suits_fast_path(X, model.coefficients().size())) {
    if (std::optional<Orthogonalised> result = orthogonalise_fast(model, X, y)) {
      return *std::move(result);
    }
  }
  return orthogonalise_carefully(model, X, y);
}

} // namespace lsq
