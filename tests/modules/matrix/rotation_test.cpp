// The SVD repeats its rotations until they settle, which would hide a wrong angle. This
// file joins the module, so that it can look at a single one.
module;

#include <gtest/gtest.h>

#include <cmath>

module lsq.matrix;

namespace {

TEST(Equation, jacobi_angle) {
  // WᵀW is {{25, 20}, {20, 25 + extra²}}, and a rotation keeps its eigenvalues.
  for (const double extra : {0.0, 3.0, 100.0}) {
    lsq::Matrix W{{3, 0}, {4, 5}, {0, extra}};
    lsq::Matrix V = lsq::Matrix::identity(2);
    ASSERT_TRUE(lsq::make_perpendicular(W, V, 0, 1));
    EXPECT_NEAR(lsq::dot(W.column(0), W.column(1)), 0, 1e-12);
    const double half_gap = extra * extra / 2;
    EXPECT_NEAR(lsq::dot(W.column(0), W.column(0)),
                25 + half_gap - std::hypot(half_gap, 20), 1e-10);
  }
}

} // namespace
