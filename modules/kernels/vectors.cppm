module;

#include <cstddef>
#include <span>

export module lsq.kernels:vectors;

/// Tuned inner loops. They trust their caller to have checked the shapes.
export namespace lsq::kernels {

/// The sum of a[i] * b[i].
double dot(std::span<const double> a, std::span<const double> b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    sum += a[i] * b[i];
  }
  return sum;
}

/// Adds factor * x[i] to each y[i].
void add_multiple(std::span<double> y, double factor, std::span<const double> x) {
  for (std::size_t i = 0; i < y.size(); ++i) {
    y[i] += factor * x[i];
  }
}

} // namespace lsq::kernels
