// What should worry the user about a fit, in plain words.
module;

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

module lsq.analysis:worries;

import lsq.matrix;
import lsq.regression;
import lsq.table;
import :design;
import :predictor;
import :results;
import :wording;

namespace lsq::analysing {

using Warnings = std::vector<std::string>;

void warn_of_set_aside(const Analysis& a, Warnings& warnings) {
  const Model& model = a.predictor.model;
  const auto slopes = std::span(a.terms).last(model.coefficients().size());
  std::vector<std::string> constant;
  for (const Input& input : a.predictor.inputs) {
    if (input.width() == 0) {
      constant.push_back(input.name);
    }
  }
  for (const SetAside& aside : model.set_aside()) {
    if (aside.reason == Reason::constant) {
      constant.push_back(slopes[aside.term].name);
      continue;
    }
    std::vector<std::string> by;
    by.reserve(aside.by.size());
    for (const std::size_t term : aside.by) {
      by.push_back(slopes[term].name);
    }
    warnings.push_back(in_quotes(slopes[aside.term].name) +
                       " is set aside: it is collinear with " +
                       listed_in_quotes(by, 4) + ", and adds nothing of its own.");
  }
  if (!constant.empty()) {
    warnings.push_back(listed_in_quotes(constant, constant.size()) +
                       (constant.size() == 1 ? " is" : " are") +
                       " set aside: constant in the rows that were fitted.");
  }
}

// Powers of one column are always collinear, and harmlessly so. Only degree 1 counts.
void warn_of_collinearity(const Analysis& a, const Inference& inference,
                          Warnings& warnings) {
  const ModelForm& form = a.predictor.model.form();
  std::optional<Inference> straight;
  if (form.weights.size() > form.features.size() && form.features.size() > 1) {
    const Model line = fit(a.data.X, a.data.y, {.intercept = form.has_intercept});
    straight = infer(line, a.data.X, a.data.y);
  }
  const auto& estimates = straight ? straight->coefficients : inference.coefficients;
  std::vector<std::string> names;
  double worst = 0;
  for_each_quantity(a.predictor.inputs, [&](const Input& input, std::size_t j) {
    const std::optional<Estimate>& estimate = estimates[j];
    const double inflation = estimate ? estimate->inflation.value_or(1) : 1;
    if (inflation > 10 && form.features.size() > 1) {
      names.push_back(input.name);
      worst = std::max(worst, inflation);
    }
  });
  if (!names.empty()) {
    warnings.push_back(
        listed_in_quotes(names) + (names.size() == 1 ? " is" : " are") +
        " nearly collinear with other features, which makes standard errors up to " +
        rounded(std::sqrt(worst), 3) +
        " times as large. Predictions are sound, but single coefficients are "
        "unsteady. Drop a feature, or try --ridge cv.");
  }
}

// The lines of the rows whose score is above the limit, highest first.
LineList lines_above(const Analysis& a, const Vector& scores, double limit) {
  std::vector<std::pair<double, std::size_t>> high;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    if (std::abs(scores[i]) > limit) {
      high.emplace_back(-std::abs(scores[i]), i);
    }
  }
  std::ranges::sort(high);
  LineList lines;
  for (const auto& each : high) {
    lines.add(a.lines[each.second]);
  }
  return lines;
}

void warn_of_rows(const Analysis& a, const Diagnostics& rows, double dof,
                  Warnings& warnings) {
  if (const LineList lines = lines_above(a, rows.cooks_distance, 0.5);
      lines.count() > 0) {
    warnings.push_back(
        "Influential: " + lines.text() +
        ". Without one such row the fit would change a lot (Cook's distance "
        "above 0.5). Check for a mistake.");
  }
  // The size that normal noise passes in one table in a hundred. A row's own residual
  // is part of s, which caps the studentised residual: hence the conversion from t.
  const double t = t_critical(1 - 0.01 / static_cast<double>(a.lines.size()), dof - 1);
  const double limit = t * std::sqrt(dof / (dof - 1 + t * t));
  if (const LineList lines = lines_above(a, rows.studentised, limit);
      lines.count() > 0) {
    warnings.push_back("Far from the fit: " + lines.text() +
                       ". Normal noise would hardly leave so large a residual.");
  }
  if (const LineList lines = lines_above(a, rows.leverage, 1 - 1e-10);
      lines.count() > 0) {
    warnings.push_back(
        "Fitted exactly: " + lines.text() +
        ". Such a row sets a coefficient alone, as the only one of its category "
        "does, so nothing checks it.");
  }
}

// A pattern worth a warning shows in a few thousand rows.
Vector spread_sample(std::span<const double> values) {
  Vector sample(std::min<std::size_t>(values.size(), 3000));
  for (std::size_t i = 0; i < sample.size(); ++i) {
    sample[i] = values[i * values.size() / sample.size()];
  }
  return sample;
}

// Whether this power of x, beyond the lower ones, explains more than `share` of y, and
// more than chance would in one of `tries` tries.
bool follows_power(const Vector& x, const Vector& y, int power, double share,
                   double tries) {
  if (power > max_degree || y.size() < static_cast<std::size_t>(power) + 3) {
    return false;
  }
  // In units of their own size, no coefficient can overflow.
  const auto scaled = [](const Vector& v) {
    return largest_magnitude(v) > 0 ? v / largest_magnitude(v) : v;
  };
  const Matrix X = Matrix::from_columns({scaled(x - Vector(x.size(), mean(x)))});
  const Vector target = scaled(y);
  const Inference trend = infer(fit(X, target, {.degree = power}), X, target);
  const std::optional<Estimate>& top = trend.coefficients.back();
  if (!top || !top->t) {
    return top && trend.r_squared && std::abs(top->value) > 1e-6; // an exact fit
  }
  const double t2 = *top->t * *top->t;
  return top->p < 0.01 / tries &&
         t2 / (t2 + static_cast<double>(trend.degrees_of_freedom)) > share;
}

void warn_of_patterns(const Analysis& a, Warnings& warnings) {
  const Vector residuals = spread_sample(a.residuals);
  const Vector fitted = spread_sample(a.fitted);
  const auto tries = static_cast<double>(a.predictor.inputs.size());
  std::vector<std::string> curved;
  const int next_degree = a.degree + 1;
  for_each_quantity(a.predictor.inputs, [&](const Input& input, std::size_t j) {
    if (follows_power(spread_sample(a.data.X.column(j)), residuals, next_degree, 0.02,
                      tries)) {
      curved.push_back(input.name);
    }
  });
  if (!curved.empty()) {
    warnings.push_back("The residuals are curved against " + listed_in_quotes(curved) +
                       ": the model misses a bend. Try --degree " +
                       std::to_string(next_degree) + ".");
  } else if (tries > 1 && follows_power(fitted, residuals, 2, 0.02, 2)) {
    warnings.emplace_back(
        "The residuals are curved against the predictions. The features may "
        "multiply, not add: try the logarithm of the target.");
  }
  Vector sizes = residuals;
  for (double& size : sizes) {
    size = std::abs(size);
  }
  if (a.inference && follows_power(fitted, sizes, 1, 0.05, 10)) {
    warnings.emplace_back(
        "The noise is uneven: its size changes with the prediction. Take the "
        "standard errors and intervals as rough.");
  }
}

void warn_of_no_gain(const Analysis& a, Warnings& warnings) {
  const Model& model = a.predictor.model;
  const std::string no_gain = std::string("The model does no better than predicting ") +
                              (model.form().has_intercept ? "the mean" : "0");
  if (a.inference && a.inference->f_p > 0.05) {
    warnings.push_back(no_gain + ", beyond what chance would give (F test, p = " +
                       rounded(a.inference->f_p, 2) + ").");
  } else if (largest_magnitude(model.coefficients()) == 0 || a.r_squared < 1e-3) {
    warnings.push_back(no_gain + ", or hardly.");
  }
  if (a.held_out && a.held_out->r_squared.value_or(1) <= 0) {
    warnings.emplace_back(
        "On the held-out rows the model does no better than predicting their mean.");
  }
}

Warnings find_worries(const Analysis& a) {
  Warnings warnings;
  warn_of_set_aside(a, warnings);
  const std::size_t kept = a.lines.size() + (a.held_out ? a.held_out->rows : 0);
  if (4 * a.rows_dropped > kept) {
    warnings.push_back("Missing values cost " + std::to_string(a.rows_dropped) +
                       " of " + counted(kept + a.rows_dropped, "row") + " (" +
                       listed(a.gaps, 4) + "). The rest may not be typical.");
  }
  if (!a.r_squared) {
    warnings.push_back(
        "The target " + in_quotes(a.predictor.target) +
        " is constant, so there is nothing to explain and R² is undefined.");
    return warnings;
  }
  if (a.inference && a.inference->degrees_of_freedom == 0) {
    warnings.emplace_back(
        "There are as many coefficients as rows. Such a fit is always exact, "
        "and its errors cannot be estimated.");
    return warnings;
  }
  if (a.inference && a.inference->residual_sd == 0) {
    warnings.emplace_back(
        "The fit is exact, so t and p are undefined. Check that no feature was "
        "computed from the target.");
    return warnings;
  }
  warn_of_no_gain(a, warnings);
  if (a.inference) {
    warn_of_collinearity(a, *a.inference, warnings);
  }
  if (a.inference && a.diagnostics && a.inference->degrees_of_freedom > 1) {
    warn_of_rows(a, *a.diagnostics,
                 static_cast<double>(a.inference->degrees_of_freedom), warnings);
  }
  warn_of_patterns(a, warnings);
  return warnings;
}

} // namespace lsq::analysing
