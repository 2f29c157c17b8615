module;

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

module lsq.table;

namespace lsq {
namespace {

using reading::is_digit;
using reading::take;

// Each of these takes its part from the front of the text. A part that is not there is
// −1, which no date accepts.
constexpr int absent = -1;

struct Day {
  int year = absent;
  int month = absent;
  int day = absent;
};

int take_integer(std::string_view& text, std::size_t fewest, std::size_t most) {
  const auto size =
      static_cast<std::size_t>(std::ranges::find_if_not(text, is_digit) - text.begin());
  if (size < fewest || size > most) {
    return absent;
  }
  int value = 0;
  for (const char digit : text.substr(0, size)) {
    value = 10 * value + (digit - '0');
  }
  text.remove_prefix(size);
  return value;
}

int take_month_name(std::string_view& text) {
  static constexpr auto months = std::to_array<std::string_view>(
      {"january", "february", "march", "april", "may", "june", "july", "august",
       "september", "october", "november", "december"});
  std::string word;
  for (const char c : text.substr(0, 10)) {
    const char lower = static_cast<char>(c | ' ');
    if (lower < 'a' || lower > 'z') {
      break;
    }
    word += lower;
  }
  for (std::size_t m = 0; m < months.size() && word.size() >= 3; ++m) {
    if (months[m].starts_with(word)) {
      text.remove_prefix(word.size());
      take(text, ".");
      return static_cast<int>(m) + 1;
    }
  }
  return absent;
}

void take_gap(std::string_view& text) {
  text.remove_prefix(
      std::min({text.find_first_not_of(" ,-/"), text.size(), std::size_t{2}}));
}

Day take_after_year(std::string_view& text, int year) {
  static constexpr auto marks = std::to_array<std::string_view>({"-", "/", ".", "年"});
  const std::string_view mark = reading::take_any(text, marks);
  const bool chinese = mark == "年";
  const std::size_t before = text.size();
  Day date{year, mark.empty() ? absent : take_integer(text, 1, 2)};
  if (chinese ? text == "月" : mark == "-" && text.empty() && before == 2) {
    text = {};
    date.day = 1;
  } else if (take(text, chinese ? "月" : mark)) {
    date.day = take_integer(text, 1, 2);
    take(text, "日");
  }
  return date;
}

Day take_day(std::string_view& text, DateOrder order) {
  if (const int year = take_integer(text, 4, 4); year != absent) {
    return take_after_year(text, year);
  }
  const int first = take_integer(text, 1, 2);
  const std::string_view mark = text.substr(0, 1);
  if (first != absent && text.size() > 1 && is_digit(text[1]) &&
      (mark == "/" || mark == "-" || mark == ".")) {
    take(text, mark);
    const int second = take_integer(text, 1, 2);
    const int year = take(text, mark) ? take_integer(text, 4, 4) : absent;
    return order == DateOrder::day_first || mark == "." ? Day{year, second, first}
                                                        : Day{year, first, second};
  }
  if (first != absent) {
    take_gap(text);
  }
  const int month = take_month_name(text);
  take_gap(text);
  const int day = first == absent ? take_integer(text, 1, 2) : first;
  take_gap(text);
  return {take_integer(text, 4, 4), month, day == absent ? 1 : day};
}

// How many minutes the zone is ahead of UTC.
std::optional<int> read_zone(std::string_view text) {
  if (text.empty() || text == "Z" || text == "UTC") {
    return 0;
  }
  const bool behind = take(text, "-");
  if (!behind && !take(text, "+")) {
    return std::nullopt;
  }
  const int packed = take_integer(text, 4, 4);
  const int hours = packed == absent ? take_integer(text, 2, 2) : packed / 100;
  int minutes = packed == absent ? 0 : packed % 100;
  minutes = take(text, ":") ? take_integer(text, 2, 2) : minutes;
  if (!text.empty() || hours < 0 || hours > 23 || minutes < 0 || minutes > 59) {
    return std::nullopt;
  }
  return (behind ? -1 : 1) * (60 * hours + minutes);
}

// Seconds since midnight, UTC.
std::optional<double> read_time(std::string_view text) {
  int hours = take_integer(text, 1, 2);
  const int minutes = take(text, ":") ? take_integer(text, 2, 2) : absent;
  double seconds = 0;
  if (take(text, ":")) {
    const std::string_view digits =
        text.substr(0, text.find_first_not_of("0123456789."));
    seconds = reading::read_plain(digits, seconds) ? seconds : absent;
    text.remove_prefix(digits.size());
  }
  text = trim(text);
  const bool after_noon = take(text, "PM") || take(text, "pm");
  if (after_noon || take(text, "AM") || take(text, "am")) {
    hours = hours >= 1 && hours <= 12 ? hours % 12 + (after_noon ? 12 : 0) : absent;
  }
  const std::optional<int> zone = read_zone(trim(text));
  if (!zone || hours < 0 || hours > 24 || minutes < 0 || minutes > 59 || seconds < 0 ||
      seconds >= 61) {
    return std::nullopt;
  }
  return 60.0 * (60 * hours + minutes - *zone) + seconds;
}

} // namespace

std::optional<double> read_date(std::string_view cell, DateOrder order) {
  std::string_view text = trim(cell);
  const Day day = take_day(text, order);
  if (day.year == absent || day.month == absent || day.day == absent) {
    return std::nullopt;
  }
  const auto date = std::chrono::year(day.year) / day.month / day.day;
  std::optional<double> seconds = 0;
  if (!text.empty()) {
    seconds = take(text, "T") || take(text, " ") ? read_time(trim(text)) : std::nullopt;
  }
  if (!date.ok() || !seconds) {
    return std::nullopt;
  }
  const auto days = std::chrono::sys_days(date).time_since_epoch().count();
  return static_cast<double>(days) + *seconds / 86'400;
}

std::string iso_date(double days) {
  const auto whole = static_cast<int>(std::floor(std::clamp(days, -1e7, 1e7)));
  const std::chrono::year_month_day date{
      std::chrono::sys_days(std::chrono::days(whole))};
  std::array<char, 24> text{};
  std::snprintf(text.data(), text.size(), "%04d-%02u-%02u",
                static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                static_cast<unsigned>(date.day()));
  return text.data();
}

} // namespace lsq
