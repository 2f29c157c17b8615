module;

#include <cmath>

export module lsq.kernels:double_double;

export namespace lsq::kernels {

/// A number of about 31 digits, held as the unrounded sum of two doubles.
struct DoubleDouble {
  double high = 0; ///< The nearest double.
  double low = 0;  ///< What that leaves out.
};

/// a + b, with nothing lost (Knuth's two-sum).
[[gnu::always_inline]] inline DoubleDouble exact_sum(double a, double b) {
  //| `sum` is rounded. Taking `a` from it shows how much of `b` really arrived. What is
  //| missing from each of the two is then found with no rounding at all.
  const double sum = a + b;
  const double from_b = sum - a;
  return {sum, (a - (sum - from_b)) + (b - from_b)};
}

/// The negative.
inline DoubleDouble operator-(DoubleDouble a) {
  return {-a.high, -a.low};
}

/// The sum, to 31 digits of the larger operand.
[[gnu::always_inline]] inline DoubleDouble operator+(DoubleDouble a, DoubleDouble b) {
  const DoubleDouble sum = exact_sum(a.high, b.high);
  return exact_sum(sum.high, sum.low + (a.low + b.low));
}

/// The product. A fused multiply-add rounds only once, so it can recover exactly what
/// rounding took from the product of the high parts.
[[gnu::always_inline]] inline DoubleDouble operator*(DoubleDouble a, DoubleDouble b) {
  const double product = a.high * b.high;
  const double rest =
      std::fma(a.high, b.high, -product) + (a.high * b.low + a.low * b.high);
  const double high = product + rest;
  return {high, rest - (high - product)};
}

/// The quotient, by two steps of long division.
inline DoubleDouble operator/(DoubleDouble a, DoubleDouble b) {
  const double first = a.high / b.high;
  const DoubleDouble remainder = a + -(b * DoubleDouble{first});
  return exact_sum(first, remainder.high / b.high);
}

} // namespace lsq::kernels
