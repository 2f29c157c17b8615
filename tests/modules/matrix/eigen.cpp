#include "eigen.hpp"

#include <vector>

#define EIGEN_DONT_VECTORIZE // compiles faster
#include <Eigen/Cholesky>
#include <Eigen/LU>
#include <Eigen/QR>
#include <Eigen/SVD>

namespace eigen {
namespace {

using Eigen::MatrixXd;

MatrixXd dense(View A) {
  return Eigen::Map<const MatrixXd>(A.entries.data(), static_cast<Eigen::Index>(A.rows),
                                    static_cast<Eigen::Index>(A.columns));
}

std::vector<double> entries(const MatrixXd& A) {
  return {A.data(), A.data() + A.size()};
}

auto svd_of(View A) {
  return Eigen::JacobiSVD<MatrixXd, Eigen::ComputeThinU | Eigen::ComputeThinV>(
      dense(A));
}

} // namespace

std::vector<double> product(View A, View B) {
  return entries(dense(A) * dense(B));
}

std::vector<double> packed_lu(View A) {
  return entries(Eigen::PartialPivLU<MatrixXd>(dense(A)).matrixLU());
}

std::vector<double> cholesky_factor(View A) {
  return entries(Eigen::LLT<MatrixXd>(dense(A)).matrixU());
}

std::vector<double> qr_triangle(View A) {
  const MatrixXd packed = Eigen::HouseholderQR<MatrixXd>(dense(A)).matrixQR();
  MatrixXd R = MatrixXd::Zero(packed.cols(), packed.cols());
  for (Eigen::Index j = 0; j < R.cols(); ++j) {
    for (Eigen::Index i = 0; i <= j; ++i) {
      R(i, j) = packed(i, i) < 0 ? -packed(i, j) : packed(i, j);
    }
  }
  return entries(R);
}

std::vector<double> singular_values(View A) {
  return entries(svd_of(A).singularValues());
}

std::vector<double> least_squares(View A, View B) {
  return entries(svd_of(A).setThreshold(1e-12).solve(dense(B)));
}

} // namespace eigen
