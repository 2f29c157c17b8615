// Times XᵀX on each rung from the formula to the tuned kernel, and prints the figure of
// the page "From formula to fast" as SVG.
#include "job.hpp"

#include <cstddef>
#include <cstdio>
#include <exception>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

import lsq.kernels;
import lsq.matrix;
import lsq.plot;
import lsq.rng;

namespace {

using namespace lsq;

Matrix by_formula(const Matrix& X) {
  //| The result has one entry for each pair of columns.
  Matrix G(X.columns(), X.columns());
  for (std::size_t k = 0; k < X.columns(); ++k) {
    for (std::size_t j = 0; j <= k; ++j) {
      //| Each entry is the dot product of two columns, added up term by term.
      //| $$ (X^\top X)_{jk} = \sum_i x_{ij}\, x_{ik} $$
      double sum = 0;
      for (std::size_t i = 0; i < X.rows(); ++i) {
        sum += X(i, j) * X(i, k);
      }

      //| Swapping $j$ and $k$ gives the same sum, so one triangle is enough.
      G(j, k) = G(k, j) = sum;
    }
  }
  return G;
}

Matrix by_dot_products(const Matrix& X) {
  Matrix G(X.columns(), X.columns());
  for (std::size_t k = 0; k < X.columns(); ++k) {
    for (std::size_t j = 0; j <= k; ++j) {
      G(j, k) = G(k, j) = kernels::dot(X.column(j), X.column(k));
    }
  }
  return G;
}

Matrix by_tiles(const Matrix& X) {
  return transpose(X) * X;
}

struct Rung {
  std::string name;
  Matrix (*products)(const Matrix&);
  std::size_t threads; // 0 for one on each core
};

Plot climb(std::size_t n, std::size_t p) {
  Matrix X(n, p);
  NumpyRandom random(42);
  for (double& x : X.entries()) {
    x = random.normal();
  }
  const Matrix expected = by_formula(X);

  std::vector<std::string> names;
  std::vector<double> speeds;
  for (const Rung& rung : {Rung{"formula", by_formula, 1},
                           {"packs", by_dot_products, 1},
                           {"tiles", by_tiles, 1},
                           {"threads", by_tiles, 0}}) {
    kernels::use_threads(rung.threads);
    Matrix G;
    const double seconds = bench::best_seconds([&] { G = rung.products(X); }, 5);
    const Matrix error = G - expected;
    if (const bool agrees = norm(error.entries()) < 1e-12 * norm(expected.entries());
        !agrees) {
      throw std::runtime_error(rung.name + " and the formula disagree");
    }
    names.push_back(rung.name);
    speeds.push_back(static_cast<double>(n * p * (p + 1)) / 2e9 / seconds);
  }
  Plot plot({.title = std::to_string(p) + " columns",
             .y_label = "billions of terms a second"});
  return plot.bars(names, speeds);
}

} // namespace

int main(int argc, char** argv) try {
  const std::size_t n = argc > 1 ? std::stoul(argv[1]) : 1'000'000;
  std::fputs(to_svg({climb(n, 10), climb(n / 10, 100)}).c_str(), stdout);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
