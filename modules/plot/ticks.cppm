// Where an axis is marked, and how numbers are written.
module;

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

module lsq.plot:ticks;

import :axis;
import :scale;
import :text;

namespace lsq::plotting {

// A number as it is shown: `text`, then `exponent` small and raised.
struct Numeral {
  std::string text;
  std::string exponent;
};

struct Tick {
  double position;
  Numeral label;
};

struct Ticks {
  std::vector<Tick> marks;
  std::vector<double> minor; // unlabelled positions between powers of ten
  std::string offset;        // such as "− 1700000000", if the labels leave that out
};

double numeral_width(const Numeral& numeral, double size = font_size) {
  return text_width(numeral.text, size) + text_width(numeral.exponent, 0.8 * size);
}

namespace {

// The number digits × 10^exponent, held exactly.
struct Decimal {
  long long digits;
  int exponent;
};

int count_digits(long long n) {
  return static_cast<int>(std::to_string(std::llabs(n)).size());
}

Decimal without_trailing_zeros(Decimal number) {
  while (number.digits != 0 && number.digits % 10 == 0) {
    number = {number.digits / 10, number.exponent + 1};
  }
  return number;
}

std::string positional(Decimal number) {
  if (number.digits == 0) {
    return "0";
  }
  std::string text = std::to_string(std::llabs(number.digits));
  const auto places = static_cast<std::size_t>(std::abs(number.exponent));
  if (number.exponent >= 0) {
    text.append(places, '0');
  } else {
    text.insert(0, places + 1 - std::min(text.size(), places + 1), '0');
    text.insert(text.size() - places, ".");
  }
  return number.digits < 0 ? "−" + text : text;
}

Numeral scientific(Decimal number) {
  if (number.digits == 0) {
    return {"0"};
  }
  const auto [digits, exponent] = without_trailing_zeros(number);
  const int places = count_digits(digits) - 1;
  return {positional({digits, -places}) + "×10", positional({exponent + places, 0})};
}

// Whether the number can be written out without a long run of zeros.
bool is_everyday(Decimal number) {
  const int order = count_digits(number.digits) + number.exponent;
  return order >= -3 && order <= 6;
}

Numeral shortest(Decimal number) {
  return is_everyday(number) ? Numeral{positional(without_trailing_zeros(number))}
                             : scientific(number);
}

// Labels the ticks at each of `multiples` × 10^exponent. If they share many leading
// digits, as timestamps do, those are written once, as an offset.
void label(Ticks& ticks, const std::vector<long long>& multiples, int exponent) {
  const long long first = multiples.front();
  const long long last = multiples.back();
  const long long biggest = std::max(std::llabs(first), std::llabs(last));
  long long shared = 0;
  if (count_digits(biggest) > (is_everyday({biggest, exponent}) ? 6 : 4)) {
    const auto block = std::llround(std::pow(10.0, count_digits(last - first)));
    shared = (first > 0 ? last : first) / block * block;
    const Decimal size = without_trailing_zeros({std::llabs(shared), exponent});
    const Numeral brief = scientific(size);
    ticks.offset = shared > 0 ? "− " : "+ ";
    ticks.offset +=
        size.exponent > -16 && size.exponent < 10
            ? positional(size)
            : brief.text.substr(0, brief.text.find("×")) + "e" + brief.exponent;
  }
  const long long reach =
      std::max(std::llabs(first - shared), std::llabs(last - shared));
  for (std::size_t i = 0; i < multiples.size(); ++i) {
    const Decimal number{multiples[i] - shared, exponent};
    ticks.marks[i].label = is_everyday({reach, exponent}) ? Numeral{positional(number)}
                                                          : scientific(number);
  }
}

//| A tick is a whole multiple of the step. Adding the step again and again would let
//| rounding errors pile up and print {{=0.30000000000000004}}, so we count in
//| integers.
Ticks round_ticks(const Axis& axis, double step) {
  //| Split the step into its one digit and its power of ten: 0.05 is $5 \times 10^{-2}$.
  const int exponent = static_cast<int>(std::floor(std::log10(step) + 0.1));
  const long long digit = std::llround(step / std::pow(10.0, exponent));

  //| Find the first and last multiples on the axis. The allowance for rounding is a
  //| fraction of the step, so it is right at every scale.
  const auto first = static_cast<long long>(std::ceil(axis.span.low / step - 1e-9));
  const auto last = static_cast<long long>(std::floor(axis.span.high / step + 1e-9));

  //| The third multiple of 0.05 is then the integer 15 with the exponent $-2$. `label`
  //| only has to place a decimal point, so labels are exact and no two are the same.
  Ticks ticks;
  std::vector<long long> multiples;
  for (long long k = first; k <= last; ++k) {
    ticks.marks.push_back({static_cast<double>(k) * step});
    multiples.push_back(k * digit);
  }
  if (!multiples.empty()) {
    label(ticks, multiples, exponent + axis.shift);
  }
  return ticks;
}

// Powers of ten. Where too few of them fall on the axis, the round values between.
Ticks log_ticks(const Axis& axis, int steps) {
  const double low = axis.span.low - 1e-9 * length(axis.span);
  const double high = axis.span.high + 1e-9 * length(axis.span);
  Ticks ticks;
  if (high - low < 1) {
    const double power = std::floor(low);
    const Axis linear{
        .shift = static_cast<int>(power),
        .span = {std::pow(10.0, low - power), std::pow(10.0, high - power)}};
    ticks = round_ticks(linear, round_step(length(linear.span), steps));
    for (Tick& tick : ticks.marks) {
      tick.position = std::log10(tick.position) + linear.shift;
    }
    return ticks;
  }
  const bool few_powers = 3 * (high - low) < std::min(steps + 1, 7);
  const auto stride = std::lround(std::max(1.0, round_step(length(axis.span), steps)));
  for (int power = static_cast<int>(std::floor(low)); power <= high; ++power) {
    for (int digit = 1; digit <= 9; ++digit) {
      const double position = power + std::log10(digit);
      if (position < low || position > high) {
        continue;
      }
      if (few_powers && (digit == 1 || digit == 2 || digit == 5)) {
        ticks.marks.push_back({position, shortest({digit, power})});
      } else if (digit == 1 && power % stride == 0) {
        ticks.marks.push_back({position, {"10", positional({power, 0})}});
      } else if (high - low < 6 || (digit == 1 && stride <= 5)) {
        ticks.minor.push_back(position);
      }
    }
  }
  return ticks;
}

} // namespace

// Ticks about `steps` steps apart or fewer, on whole numbers only if `whole`.
Ticks ticks_on(const Axis& axis, int steps, bool whole) {
  if (axis.log) {
    return log_ticks(axis, steps);
  }
  const double step = round_step(length(axis.span), steps);
  whole =
      whole && axis.shift == 0 && std::floor(axis.span.high) > std::ceil(axis.span.low);
  return round_ticks(axis, whole ? std::max(step, 1.0) : step);
}

// A value to three significant digits, or to the nearest unit if that is more.
Numeral rounded(double value) {
  if (std::isnan(value)) {
    return {"NaN"};
  }
  if (std::isinf(value)) {
    return {value > 0 ? "∞" : "−∞"};
  }
  if (std::abs(value) >= 100 && std::abs(value) < 1e6) {
    return {positional({std::llround(value), 0})};
  }
  std::array<char, 16> text{}; // "d.dde+XX"
  std::to_chars(text.data(), &text.back(), std::abs(value),
                std::chars_format::scientific, 2);
  const int digits = 100 * (text[0] - '0') + 10 * (text[2] - '0') + (text[3] - '0');
  return shortest({value < 0 ? -digits : digits, std::stoi(&text[5]) - 2});
}

} // namespace lsq::plotting
