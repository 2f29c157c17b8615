module;

#include <array>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <system_error>

export module lsq.table:numbers;

import :text;

export namespace lsq {

/// The mark before the fraction. The other of the two may separate thousands.
enum class Decimal { point, comma };

/// A number as people write it.
struct Number {
  double value = 0;      ///< 12% is 0.12, as in a spreadsheet.
  std::string_view unit; ///< Its currency or percent sign, if it has one.
};

/// Reads `-1.5e3`, `$1,234.50`, `1 234,5 €`, `(12)` or `7%`. Empty unless the whole of
/// the cell is one finite number.
std::optional<Number> read_number(std::string_view cell, Decimal decimal);

} // namespace lsq

namespace lsq::reading {

// A number as programs write it.
inline bool read_plain(std::string_view cell, double& value) {
  const char* first = cell.data();
  const char* last = first + cell.size();
  const auto [end, error] = std::from_chars(first, last, value);
  return error == std::errc() && end == last && std::isfinite(value);
}

inline bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

// Up to 15 digits and a decimal mark: nearly every cell of a large file. The digits and
// the power of ten are both exact as doubles, so their quotient is correctly rounded.
inline bool read_short(std::string_view cell, char mark, double& value) {
  static constexpr auto tens = std::to_array(
      {1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14});
  static constexpr auto signs = std::to_array({1.0, -1.0});
  const auto negative = static_cast<std::size_t>(cell.starts_with('-'));
  cell.remove_prefix(negative);
  if (cell.empty() || cell.size() > tens.size()) {
    return false;
  }
  std::int64_t digits = 0;
  std::size_t at = 0;
  const auto take_digits = [&] {
    for (; at < cell.size() && is_digit(cell[at]); ++at) {
      digits = 10 * digits + (cell[at] - '0');
    }
  };
  take_digits();
  const bool has_mark = at < cell.size() && cell[at] == mark && cell.size() > 1;
  at += has_mark ? 1 : 0;
  const std::size_t fraction = at;
  take_digits();
  value = signs[negative] * static_cast<double>(digits) / tens[at - fraction];
  return at == cell.size();
}

inline bool read_quickly(std::string_view cell, Decimal decimal, double& value) {
  return read_short(cell, decimal == Decimal::point ? '.' : ',', value) ||
         (decimal == Decimal::point && read_plain(cell, value));
}

// Removes `start` from the front of the text, if it is there.
inline bool take(std::string_view& text, std::string_view start) {
  const bool found = text.starts_with(start);
  text.remove_prefix(found ? start.size() : 0);
  return found;
}

// Removes the first of `starts` that is at the front of the text, and returns it.
std::string_view take_any(std::string_view& text,
                          std::span<const std::string_view> starts) {
  for (const std::string_view start : starts) {
    if (!text.empty() && text[0] == start[0] && take(text, start)) {
      return start;
    }
  }
  return {};
}

// Rewrites a number in the plain spelling, so that it is rounded once, by the library.
class NumberScanner {
public:
  NumberScanner(std::string_view cell, Decimal decimal)
      : rest_(cell), point_(decimal == Decimal::point ? "." : ","),
        thousands_(decimal == Decimal::point ? "," : ".") {}

  std::optional<Number> scan() {
    if (rest_.size() + 8 > plain_.size()) {
      return std::nullopt;
    }
    take_signs();
    if (!take_whole_part()) {
      return std::nullopt;
    }
    if (take(rest_, point_) || take(rest_, "．")) {
      write(".");
      take_digits();
    }
    const bool has_exponent = take_exponent();
    const bool may_follow = sign_.empty();
    take_signs();
    const bool closed = sign_ != "(" || (!may_follow && take(rest_, ")"));
    take_signs();
    if (unit_ == "%" && !has_exponent) {
      write("e-2");
    }
    double value = 0;
    if (!closed || !rest_.empty() || (may_follow && sign_ == "+") ||
        !read_plain({plain_.data(), size_}, value)) {
      return std::nullopt;
    }
    value /= unit_ == "%" && has_exponent ? 100 : 1;
    return Number{sign_.empty() || sign_ == "+" ? value : -value, unit_};
  }

private:
  void write(std::string_view text) { size_ += text.copy(&plain_[size_], text.size()); }

  // At most one sign and one unit in all, in either order.
  void take_signs() {
    static constexpr auto signs =
        std::to_array<std::string_view>({"-", "+", "(", "−", "–", "－"});
    static constexpr auto units = std::to_array<std::string_view>(
        {"%",  "％",  "$",  "€",  "£",  "¥",   "￥",  "₹",   "₩",   "₽",   "₺",  "元",
         "R$", "US$", "kr", "zł", "Kč", "USD", "EUR", "GBP", "CHF", "CNY", "JPY"});
    for (int turn = 0; turn < 2 && !rest_.empty() && !is_digit(rest_[0]); ++turn) {
      rest_ = trim(rest_);
      sign_ = sign_.empty() ? take_any(rest_, signs) : sign_;
      rest_ = trim(rest_);
      unit_ = unit_.empty() ? take_any(rest_, units) : unit_;
      unit_ = unit_ == "％" ? "%" : unit_;
      rest_ = trim(rest_);
    }
  }

  // Full-width digits, as Chinese keyboards type them, differ in their last byte.
  static bool starts_with_wide_digit(std::string_view text) {
    return text.substr(0, 3) >= "０" && text.substr(0, 3) <= "９" && text.size() >= 3;
  }

  std::size_t take_digits() {
    const std::size_t before = size_;
    while (!rest_.empty()) {
      if (is_digit(rest_[0])) {
        plain_[size_++] = rest_[0];
        rest_.remove_prefix(1);
      } else if (rest_[0] == "０"[0] && starts_with_wide_digit(rest_)) {
        plain_[size_++] = static_cast<char>('0' + (rest_[2] - "０"[2]));
        rest_.remove_prefix(3);
      } else {
        break;
      }
    }
    return size_ - before;
  }

  // Groups are of three digits, or in India of two before the last: 12,34,567.
  bool take_whole_part() {
    const std::size_t leading = take_digits();
    const auto marks = std::to_array<std::string_view>(
        {thousands_, " ", "'", "\u00A0", "\u202F", "\u2009", "’"});
    std::string_view ahead = rest_;
    const std::string_view mark = take_any(ahead, marks);
    if (mark.empty() || ahead.empty() || !is_digit(ahead[0])) {
      return true;
    }
    std::size_t group = 3;
    bool in_pairs = mark == "," && leading <= 2;
    for (ahead = rest_; take(ahead, mark) && !ahead.empty() && is_digit(ahead[0]);
         ahead = rest_) {
      rest_ = ahead;
      group = take_digits();
      if (group != 3 && (group != 2 || !in_pairs)) {
        return false;
      }
      in_pairs = group == 2;
    }
    return group == 3 && leading >= 1 && leading <= 3 && plain_[0] != '0';
  }

  bool take_exponent() {
    static constexpr auto starts =
        std::to_array<std::string_view>({"e-", "e+", "E-", "E+", "e", "E"});
    std::string_view ahead = rest_;
    const std::string_view start = take_any(ahead, starts);
    if (start.empty() || ahead.empty() || !is_digit(ahead[0])) {
      return false;
    }
    rest_ = ahead;
    write(start);
    take_digits();
    return true;
  }

  std::string_view rest_;
  std::string_view point_;
  std::string_view thousands_;
  std::string_view sign_;
  std::string_view unit_;
  std::array<char, 128> plain_{};
  std::size_t size_ = 0;
};

} // namespace lsq::reading

namespace lsq {

std::optional<Number> read_number(std::string_view cell, Decimal decimal) {
  cell = trim(cell);
  if (double value = 0; reading::read_quickly(cell, decimal, value)) {
    return Number{value, {}};
  }
  return reading::NumberScanner(cell, decimal).scan();
}

} // namespace lsq
