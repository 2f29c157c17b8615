// The t, F and normal distributions. A tail is never found as 1 minus the rest unless
// it is large, so the smallest probabilities keep their digits.
module;

#include <algorithm>
#include <cmath>
#include <numbers>
#include <stdexcept>

export module lsq.regression:distributions;

namespace lsq {

constexpr double two_pi = 2 * std::numbers::pi;

void require_degrees_of_freedom(double dof) {
  if (std::isnan(dof) || dof < 1 || dof > 1e10) {
    throw std::invalid_argument("the degrees of freedom must be from 1 to 1e10");
  }
}

void require_confidence(double confidence) {
  if (std::isnan(confidence) || confidence <= 0 || confidence >= 1) {
    throw std::invalid_argument(
        "the confidence must be between 0 and 1, such as 0.95 for 95%");
  }
}

// ln Γ(z) less Stirling's approximation to it.
double stirling_error(double z) {
  if (z < 20) {
    return std::log(std::tgamma(z) * std::sqrt(z / two_pi) / std::pow(z, z)) + z;
  }
  const double s = 1 / (z * z);
  return (1. / 12 - s * (1. / 360 - s * (1. / 1260 - s * (1. / 1680 - s / 1188)))) / z;
}

// The logarithm of (a + b f) / (a + b), right also where that is close to 1.
double log_blend(double f, double a, double b) {
  const double change = b / (a + b) * (f - 1);
  return change > -0.5 ? std::log1p(change) : std::log((a + b * f) / (a + b));
}

// The density of ln F, for 2b and 2a degrees of freedom. It is xᵃ(1 − x)ᵇ / B(a, b) with
// x = a / (a + b f), arranged so that the huge parts of B cancel on paper.
double log_f_density(double f, double a, double b) {
  return std::sqrt(a * b / (a + b) / two_pi) *
         std::exp(stirling_error(a + b) - stirling_error(a) - stirling_error(b) -
                  a * log_blend(f, a, b) - b * log_blend(1 / f, b, a));
}

// The tail beyond an f of 1 or more, which is the incomplete beta function Iₓ(a, b):
// DiDonato and Morris's continued fraction, summed from the top by Lentz's method.
double far_f_tail(double f, double a, double b) {
  const double x = a / (a + b * f);
  const double excess = b * (f - 1) * x + 1;
  const double density = log_f_density(f, a, b);
  double fraction = a * excess / (a + 1);
  double above = fraction;
  double below = 0;
  for (int step = 1; density > 0 && std::abs(above * below - 1) > 5e-16; ++step) {
    const double m = step;
    const double share = m * (b - m) * x / (a + 2 * m - 1);
    const double top = share * x * (a + m - 1) * (a + b + m - 1) / (a + 2 * m - 1);
    const double side = m + share + (a + m) * (excess + m * (2 - x)) / (a + 2 * m + 1);
    above = side + top / above;
    below = 1 / (side + top * below);
    fraction *= above * below;
  }
  return density > 0 ? density / fraction : 0;
}

// Newton's method, where `step(x)` is the move to make from x. It doubles its digits
// each time, so a move this small is the last that matters.
template <class Step>
double settle(double x, const Step& step) {
  double move = 1;
  for (int count = 0; count < 100 && std::abs(move) > 1e-9; ++count) {
    move = step(x);
    x += move;
  }
  return x;
}

} // namespace lsq

export namespace lsq {

/// The probability that an F-distributed number is above f. `dof1` belongs to the top
/// of the ratio and `dof2` to the bottom.
double f_tail(double f, double dof1, double dof2) {
  require_degrees_of_freedom(dof1);
  require_degrees_of_freedom(dof2);
  if (std::isnan(f)) {
    throw std::invalid_argument("a statistic that is NaN has no tail probability");
  }
  if (f >= 1) {
    return far_f_tail(f, dof2 / 2, dof1 / 2);
  }
  return f > 0 ? 1 - far_f_tail(1 / f, dof1 / 2, dof2 / 2) : 1;
}

/// The probability that a number from Student's t distribution is above t. The usual
/// two-sided p value is `2 * t_tail(std::abs(t), dof)`.
double t_tail(double t, double dof) {
  const double half = f_tail(t * t, 1, dof) / 2;
  return t > 0 ? half : 1 - half;
}

/// The z below which a standard normal number falls with probability p.
double normal_quantile(double p) {
  if (std::isnan(p) || p < 1e-300 || p >= 1) {
    throw std::invalid_argument("a probability must be at least 1e-300, and below 1");
  }
  if (p == 0.5) {
    return 0;
  }
  const double tail = std::min(p, 1 - p);
  const double distance = settle(std::sqrt(-2 * std::log(tail)), [&](double z) {
    const double beyond = std::erfc(z / std::numbers::sqrt2) / 2;
    return std::log(beyond / tail) * beyond * std::sqrt(two_pi) * std::exp(z * z / 2);
  });
  return p < 0.5 ? -distance : distance;
}

/// The t for which Student's distribution lies between −t and t with probability
/// `confidence`. For 0.95 it falls towards 1.96 as the degrees of freedom grow.
double t_critical(double confidence, double dof) {
  require_confidence(confidence);
  require_degrees_of_freedom(dof);
  const double outside = 1 - confidence;
  const double z = normal_quantile(outside / 2);
  if (z == 0) {
    return 0;
  }
  const double log_square = settle(std::log(z * z), [&](double log_f) {
    const double f = std::exp(log_f);
    const double beyond = f_tail(f, 1, dof);
    return std::log(beyond / outside) * beyond / log_f_density(f, dof / 2, 0.5);
  });
  return std::exp(log_square / 2);
}

} // namespace lsq
