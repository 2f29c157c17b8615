// Our side of each task, through the public interface. peers.py says what the tasks are.
#include "job.hpp"

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

import lsq.matrix;
import lsq.plot;
import lsq.regression;

namespace {

using namespace lsq;
using bench::Job;

Dataset read(const Job& job) {
  Dataset data{Matrix(job.rows, job.columns), Vector(job.rows)};
  job.read(data.X.entries(), data.y);
  return data;
}

template <int Degree>
void coefficients(const Job& job) {
  const auto [X, y] = read(job);
  job.answer(job.time([&] { return fit(X, y, {.degree = Degree}); }).coefficients());
}

// The fit is timed too, as it is for statsmodels.
void standard_errors(const Job& job) {
  const auto [X, y] = read(job);
  const Inference inference = job.time([&] { return infer(fit(X, y), X, y); });
  std::vector<double> errors;
  errors.reserve(inference.coefficients.size());
  for (const std::optional<Estimate>& estimate : inference.coefficients) {
    errors.push_back(estimate ? estimate->std_error.value_or(0) : 0);
  }
  job.answer(errors);
}

void predict(const Job& job) {
  const auto [X, y] = read(job);
  const Model model = fit(X, y);
  job.answer(job.time([&] { return model.predict(X); }));
}

void descent(const Job& job) {
  const auto [X, y] = read(job);
  const DescentOptions options{
      .learning_rate = bench::learning_rate, .epochs = bench::epochs, .tolerance = 0};
  job.answer(job.time([&] { return descend(X, y, options); }).theta);
}

Vector penalties() {
  return log_spaced(3, 3e-3, 100);
}

void path(const Job& job) {
  const auto [X, y] = read(job);
  const auto fits = job.time([&] { return lasso_path(X, y, penalties()); });
  Matrix weights(X.columns(), fits.size());
  for (std::size_t k = 0; k < fits.size(); ++k) {
    weights.set_column(k, fits[k].weights());
  }
  job.answer(weights.entries());
}

template <auto CrossValidate>
void choose_penalty(const Job& job) {
  const auto [X, y] = read(job);
  const CrossValidationOptions options{.penalties = penalties()};
  job.answer(job.time([&] { return CrossValidate(X, y, options); }).fit.weights());
}

void scale(const Job& job) {
  const Matrix X = read(job).X;
  job.answer(job.time([&] { return StandardScaler(X).transform(X); }).entries());
}

void product(const Job& job) {
  const Matrix X = read(job).X;
  Matrix B(X.columns(), X.columns());
  for (std::size_t j = 0; j < X.columns(); ++j) {
    B.set_column(j, X.column(j).first(X.columns()));
  }
  job.answer(job.time([&] { return X * B; }).entries());
}

void gram(const Job& job) {
  const Matrix X = read(job).X;
  job.answer(job.time([&] { return transpose(X) * X; }).entries());
}

void times_vector(const Job& job) {
  const auto [X, y] = read(job);
  const Vector v(std::span(y).first(X.columns()));
  job.answer(job.time([&] { return X * v; }));
}

template <auto Factor>
void factor_and_solve(const Job& job) {
  const auto [X, y] = read(job);
  job.answer(job.time([&] { return solve(Factor(X), y); }));
}

void svd(const Job& job) {
  const Matrix X = read(job).X;
  job.answer(job.time([&] { return factor_svd(X); }).sigma);
}

// The answer is the size of the figure in bytes.
template <auto Draw>
void plot(const Job& job) {
  const auto [X, y] = read(job);
  const std::string svg =
      job.time([&] { return to_svg((Plot().*Draw)(X.column(0), y, {})); });
  job.answer(Vector{static_cast<double>(svg.size())});
}

} // namespace

int main(int argc, char** argv) {
  return bench::run(argc, argv,
                    {{"fit", coefficients<1>},
                     {"careful", coefficients<1>},
                     {"cubic", coefficients<3>},
                     {"inference", standard_errors},
                     {"predict", predict},
                     {"descent", descent},
                     {"lasso-path", path},
                     {"lasso-cv", choose_penalty<cross_validate_lasso>},
                     {"ridge-cv", choose_penalty<cross_validate_ridge>},
                     {"scale", scale},
                     {"product", product},
                     {"gram", gram},
                     {"times-vector", times_vector},
                     {"lu", factor_and_solve<factor_lu>},
                     {"cholesky", factor_and_solve<factor_cholesky>},
                     {"qr", factor_and_solve<factor_qr>},
                     {"svd", svd},
                     {"plot-dots", plot<&Plot::scatter>},
                     {"plot-line", plot<&Plot::line>}});
}
