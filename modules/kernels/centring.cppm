module;

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

export module lsq.kernels:centring;

import :panel;
import :gram;

namespace lsq::kernels {

// An entry near the middle of the values: the median of three medians of three medians.
double typical_entry(std::span<const double> v, int depth = 3) { // NOLINT(*-recursion)
  const std::size_t third = v.size() / 3;
  if (depth == 0 || third == 0) {
    return v[v.size() / 2];
  }
  const double a = typical_entry(v.first(third), depth - 1);
  const double b = typical_entry(v.subspan(third, third), depth - 1);
  const double c = typical_entry(v.last(third), depth - 1);
  return std::max(std::min(a, b), std::min(std::max(a, b), c));
}

// Turns guesses at the means into the means. False if a guess was so far off that the
// products have lost digits.
bool centre_from_guesses(Columns columns, std::span<double> means,
                         std::span<double> products) {
  //| One pass over the data gives each $t_j$, and the shifted columns' dot products.
  const std::size_t q = columns.size();
  const auto n = static_cast<double>(columns[0].size());
  std::vector<double> t(q);
  shifted_products(columns, means, t, products);

  //| The correction touches only the small result, and not the data.
  //| $$ C_{jk} = \sum_i (x_{ij} - s_j)(x_{ik} - s_k) - \frac{t_j t_k}{n}
  //|    \label{shifted_products} $$
  for (std::size_t k = 0; k < q; ++k) {
    for (std::size_t j = 0; j <= k; ++j) {
      products[k * q + j] -= t[j] * (t[k] / n);
      products[j * q + k] = products[k * q + j];
    }
  }

  //| A guess within four standard deviations of the mean costs about one digit at most.
  bool close = true;
  for (std::size_t j = 0; j < q; ++j) {
    means[j] += t[j] / n;
    if (t[j] * (t[j] / n) > 16 * products[j * q + j]) {
      close = false;
    }
  }
  return close;
}

} // namespace lsq::kernels

export namespace lsq::kernels {

/// Writes the means of q columns that are not empty, and the q×q dot products of the
/// columns less their means. A constant column gives exact zeros.
void centred_products(Columns columns, std::span<double> means,
                      std::span<double> products) {
  //| The guess is a middling entry out of 27 that are spread along the column, so
  //| neither sorted data nor an outlier misleads it. If it is poor all the same, the
  //| first pass has found the true means, and a second starts from those.
  for (std::size_t j = 0; j < columns.size(); ++j) {
    means[j] = typical_entry(columns[j]);
  }
  if (!centre_from_guesses(columns, means, products)) {
    centre_from_guesses(columns, means, products);
  }
}

} // namespace lsq::kernels
