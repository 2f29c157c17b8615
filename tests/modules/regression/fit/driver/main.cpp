// Reads requests from standard input, and prints each result as a name and its numbers.
//
//   fit ROWS COLUMNS DEGREE INTERCEPT RIDGE LASSO ROBUST X… Y…
//   t_tail T DOF | f_tail F DOF DOF | t_critical CONFIDENCE DOF | normal_quantile P
#include <cmath>
#include <cstddef>
#include <exception>
#include <iostream>
#include <optional>
#include <span>
#include <string>

import lsq.matrix;
import lsq.regression;

namespace {

using namespace lsq;

double next() {
  double number = 0;
  std::cin >> number;
  return number;
}

void show(const std::string& name, std::span<const double> numbers) {
  std::cout << name;
  for (const double number : numbers) {
    std::cout << ' ' << number;
  }
  std::cout << '\n';
}

void show(const std::string& name, std::optional<double> number) {
  show(name, Vector{number.value_or(std::nan(""))});
}

void show(const std::optional<Estimate>& estimate) {
  if (estimate) {
    show("errors", estimate->std_error);
    show("t", estimate->t);
    show("p", estimate->p);
    show("low", estimate->low);
    show("high", estimate->high);
    show("inflation", estimate->inflation);
  }
}

void show_inference(const Model& model, const Inference& inference, const Matrix& X) {
  show(inference.intercept);
  for (const std::optional<Estimate>& estimate : inference.coefficients) {
    show(estimate);
  }
  show("residual_sd", inference.residual_sd);
  show("r_squared", inference.r_squared);
  show("adjusted_r_squared", inference.adjusted_r_squared);
  show("f", inference.f);
  show("f_p", inference.f_p);
  show("residuals", inference.residuals);
  const Diagnostics rows = diagnose(model, inference, X);
  show("leverage", rows.leverage);
  show("studentised", rows.studentised);
  show("cooks_distance", rows.cooks_distance);
  if (inference.uncertainty) {
    show("line_low", confidence_intervals(model, *inference.uncertainty, X).low);
    show("point_high", prediction_intervals(model, *inference.uncertainty, X).high);
  }
}

void answer_fit() {
  const auto rows = static_cast<std::size_t>(next());
  Matrix X(rows, static_cast<std::size_t>(next()));
  Vector y(rows);
  const FitOptions options{.degree = static_cast<int>(next()),
                           .intercept = next() != 0,
                           .ridge = next(),
                           .lasso = next()};
  const bool robust = next() != 0;
  for (const std::span<double> numbers : {X.entries(), std::span<double>(y)}) {
    for (double& number : numbers) {
      number = next();
    }
  }
  const Model model = fit(X, y, options);
  if (options.intercept) {
    show("estimates", model.intercept());
  }
  show("estimates", model.coefficients());
  show("predictions", model.predict(X));
  if (!model.form().penalised) {
    show_inference(model, infer(model, X, y, {.robust = robust}), X);
  }
}

double answer_distribution(const std::string& name) {
  const double x = next();
  if (name == "normal_quantile") {
    return normal_quantile(x);
  }
  const double dof = next();
  if (name == "f_tail") {
    return f_tail(x, dof, next());
  }
  return name == "t_tail" ? t_tail(x, dof) : t_critical(x, dof);
}

} // namespace

int main() try {
  std::ios::sync_with_stdio(false);
  std::cout.precision(17);
  for (std::string request; std::cin >> request;) {
    if (request == "fit") {
      answer_fit();
    } else {
      show(request, answer_distribution(request));
    }
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
