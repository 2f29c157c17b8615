// Eigen's side of each task. peers.py says what the tasks are.
#include "job.hpp"

#include <Eigen/Cholesky>
#include <Eigen/LU>
#include <Eigen/QR>

namespace {

using bench::Job;
using Eigen::MatrixXd;
using Eigen::VectorXd;

template <class Dense>
auto entries(Dense& A) {
  return std::span(A.data(), static_cast<std::size_t>(A.size()));
}

struct Data {
  MatrixXd X;
  VectorXd y;
};

Data read(const Job& job) {
  Data data{MatrixXd(job.rows, job.columns), VectorXd(job.rows)};
  job.read(entries(data.X), entries(data.y));
  return data;
}

// Centred off the clock, so that a solver with no intercept finds the same slopes.
Data read_centred(const Job& job) {
  Data data = read(job);
  const Eigen::RowVectorXd means = data.X.colwise().mean();
  data.X.rowwise() -= means;
  data.y.array() -= data.y.mean();
  return data;
}

template <class Work>
void time_and_answer(const Job& job, const Work& work) {
  const auto result = job.time(work);
  job.answer(entries(result));
}

// The lower triangle of XᵀX. Eigen shares out neither that nor a product with a small
// result among its threads, so each thread is given some of the rows.
MatrixXd lower_products(const MatrixXd& X) {
  const int parts = Eigen::nbThreads();
  MatrixXd total = MatrixXd::Zero(X.cols(), X.cols());
#pragma omp parallel for
  for (int part = 0; part < parts; ++part) {
    const Eigen::Index top = X.rows() * part / parts;
    const auto rows = X.middleRows(top, X.rows() * (part + 1) / parts - top);
    MatrixXd sums = MatrixXd::Zero(X.cols(), X.cols());
    sums.selfadjointView<Eigen::Lower>().rankUpdate(rows.transpose());
#pragma omp critical
    total += sums;
  }
  return total;
}

void fit(const Job& job) {
  const Data data = read_centred(job);
  time_and_answer(job, [&]() -> VectorXd {
    return lower_products(data.X).llt().solve(data.X.transpose() * data.y);
  });
}

void solve_by_qr(const Job& job, const Data& data) {
  time_and_answer(job,
                  [&]() -> VectorXd { return data.X.householderQr().solve(data.y); });
}

void careful(const Job& job) {
  solve_by_qr(job, read_centred(job));
}

void qr(const Job& job) {
  solve_by_qr(job, read(job));
}

void descent(const Job& job) {
  const Data data = read(job);
  const double step = bench::learning_rate / static_cast<double>(job.rows);
  time_and_answer(job, [&] {
    VectorXd theta = VectorXd::Zero(data.X.cols());
    VectorXd error(data.y.size());
    for (std::size_t epoch = 0; epoch < bench::epochs; ++epoch) {
      error.noalias() = data.X * theta - data.y;
      theta.noalias() -= step * (data.X.transpose() * error);
    }
    return theta;
  });
}

void product(const Job& job) {
  const MatrixXd X = read(job).X;
  const MatrixXd B = X.topRows(X.cols());
  time_and_answer(job, [&]() -> MatrixXd { return X * B; });
}

void gram(const Job& job) {
  const MatrixXd X = read(job).X;
  time_and_answer(job, [&]() -> MatrixXd {
    return lower_products(X).selfadjointView<Eigen::Lower>();
  });
}

void times_vector(const Job& job) {
  const Data data = read(job);
  const VectorXd v = data.y.head(data.X.cols());
  time_and_answer(job, [&]() -> VectorXd { return data.X * v; });
}

void lu(const Job& job) {
  const Data data = read(job);
  time_and_answer(job,
                  [&]() -> VectorXd { return data.X.partialPivLu().solve(data.y); });
}

void cholesky(const Job& job) {
  const Data data = read(job);
  time_and_answer(job, [&]() -> VectorXd { return data.X.llt().solve(data.y); });
}

} // namespace

int main(int argc, char** argv) {
  return bench::run(argc, argv,
                    {{"fit", fit},
                     {"careful", careful},
                     {"descent", descent},
                     {"product", product},
                     {"gram", gram},
                     {"times-vector", times_vector},
                     {"lu", lu},
                     {"cholesky", cholesky},
                     {"qr", qr}});
}
