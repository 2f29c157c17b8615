module;

#include <cmath>
#include <initializer_list>

export module lsq.plot:scale;

export namespace lsq {

/// The numbers from `low` to `high`.
struct Range {
  double low;  ///< where the range starts
  double high; ///< where it ends
};

//| Data is measured in its own units and a picture in pixels. To draw a value $v$ we
//| need the range of `data` that an axis shows, and the `pixels` at its two ends.
/// The pixel for `value`, on an axis that puts `data.low` at `pixels.low` and
/// `data.high` at `pixels.high`.
double to_pixel(double value, Range data, Range pixels) {
  //| First ask how far along the axis $v$ lies, as a fraction $t$ that is 0 at the low
  //| end and 1 at the high end.
  //| $$ t = \frac{v - v_\text{low}}{v_\text{high} - v_\text{low}} $$
  const double t = (value - data.low) / (data.high - data.low);

  //| The pixel $P$ lies the same fraction of the way between the two ends' pixels.
  //| $$ P = P_\text{low} + t \, (P_\text{high} - P_\text{low}) \label{data_to_pixel} $$
  const double pixel = pixels.low + t * (pixels.high - pixels.low);

  //| A screen counts its rows downwards, while a graph's $y$ grows upwards. The flip
  //| needs no code. Give the $y$ axis its pixels bottom first, say `{330, 60}`: then
  //| $P_\text{high} - P_\text{low}$ is negative, and a larger value lands higher up.
  return pixel;
}

//| Ticks at 0, 2.4, 4.8 are hard to read, and ticks at 0, 5, 10 are easy. The easy
//| steps are 1, 2 or 5 times a power of ten.
/// The smallest step of 1, 2 or 5 times a power of ten that covers a positive `length`
/// in at most `steps` steps.
double round_step(double length, int steps) {
  //| Start from the step that would fit exactly, and find the power of ten at or below
  //| it. For 0.037 that is 0.01.
  const double exact = length / steps;
  const double power = std::pow(10.0, std::floor(std::log10(exact)));

  //| Take the first easy multiple that is long enough: here 0.05. Every comparison is
  //| relative to `power`, so lengths of $10^{-12}$ and $10^{12}$ fare alike.
  for (const double multiple : {1.0, 2.0, 5.0}) {
    if (multiple * power >= exact) {
      return multiple * power;
    }
  }
  return 10 * power;
}

} // namespace lsq
