// Single cells and names.
#include <cstdio>
#include <cstdlib>
#include <gtest/gtest.h>
#include <initializer_list>
#include <optional>
#include <random>
#include <string>
#include <utility>
#include <vector>

import lsq.table;

namespace {

using lsq::DateOrder;
using lsq::Decimal;
using Cases = std::initializer_list<std::pair<const char*, double>>;

std::optional<double> number(const std::string& cell,
                             Decimal decimal = Decimal::point) {
  const auto read = lsq::read_number(cell, decimal);
  return read ? std::optional(read->value) : std::nullopt;
}

TEST(Numbers, WithADecimalPoint) {
  for (const auto& [cell, value] : Cases{{"12", 12},
                                         {" +1.5 ", 1.5},
                                         {"-.31", -0.31},
                                         {"5.", 5},
                                         {"1.2E+03", 1200},
                                         {"1,234,567.8", 1234567.8},
                                         {"$1,200", 1200},
                                         {"-$5", -5},
                                         {"$-5", -5},
                                         {"($1,200.50)", -1200.5},
                                         {"$ (7)", -7},
                                         {"12-", -12},
                                         {"−3", -3},
                                         {"12.3%", 0.123},
                                         {"7 ％", 0.07},
                                         {"1'234.5", 1234.5},
                                         {"12,34,567", 1234567},
                                         {"１２．５", 12.5},
                                         {"￥88", 88},
                                         {"88元", 88},
                                         {"5 EUR", 5}}) {
    EXPECT_EQ(number(cell), value) << cell;
  }
}

TEST(Numbers, WithADecimalComma) {
  for (const auto& [cell, value] : Cases{{"0,076", 0.076},
                                         {"1.234,5", 1234.5},
                                         {"1\u00A0234,5 €", 1234.5},
                                         {"1 234 567", 1234567},
                                         {"-1,5E-3", -0.0015},
                                         {"1.234", 1234}}) {
    EXPECT_EQ(number(cell, Decimal::comma), value) << cell;
  }
  EXPECT_EQ(number("0.123", Decimal::comma), std::nullopt);
}

TEST(Numbers, TextIsNeverANumber) {
  for (const char* cell :
       {"",       "-",        ".",     "-.",  "$",  "4.2x",  "1,23",
        "1,2345", "1234,567", "1.2.3", "1e",  "e5", "1e999", "inf",
        "nan",    "0x10",     "--1",   "1 2", "(5", "5)",    "5(",
        "3+",     "10²",      "$5%",   "5-3", "<5", ",123",  "1,234 567"}) {
    EXPECT_EQ(number(cell), std::nullopt) << cell;
  }
}

TEST(Numbers, HaveTheBitsThatStrtodGives) {
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 20'000; ++trial) {
    std::string cell = std::to_string(random()).substr(0, 1 + random() % 19);
    const std::size_t mark = random() % (cell.size() + 1);
    const double expected = std::strtod(cell.insert(mark, ".").c_str(), nullptr);
    ASSERT_EQ(number(cell), expected) << cell;
    cell[mark] = ',';
    ASSERT_EQ(number("-" + cell, Decimal::comma), -expected) << cell;
  }
}

// `date -u -d 2024-01-31 +%s` prints 1706659200, which is 19753 days.
TEST(Dates, AreDaysSince1970) {
  for (const auto& [cell, days] : Cases{{"1970-01-01", 0},
                                        {"1969-12-31", -1},
                                        {"2024-01-31", 19753},
                                        {"2024/1/31", 19753},
                                        {"2024年1月31日", 19753},
                                        {"31.01.2024", 19753},
                                        {"31 Jan 2024", 19753},
                                        {"31-JAN-2024", 19753},
                                        {"January 31, 2024", 19753},
                                        {"1/31/2024", 19753},
                                        {"2024-02", 19754},
                                        {"Feb 2024", 19754},
                                        {"2024-02-29", 19782},
                                        {"2024-01-31 06:00", 19753.25},
                                        {"2024-01-31T12:00:00.000Z", 19753.5},
                                        {"2024-01-31T14:00:00+08:00", 19753.25},
                                        {"2024-01-31 01:00:00-0500", 19753.25},
                                        {"1/31/2024 6:00 PM", 19753.75},
                                        {"1/31/2024 12:00 AM", 19753}}) {
    EXPECT_EQ(lsq::read_date(cell, DateOrder::month_first), days) << cell;
  }
  EXPECT_EQ(lsq::read_date("01/02/2024", DateOrder::day_first), 19754);
  EXPECT_EQ(lsq::iso_date(19753.9), "2024-01-31");
}

TEST(Dates, MustExist) {
  for (const char* cell :
       {"", "2024", "2023-02-29", "2024-13-01", "31/1/2024", "1/31/24", "May",
        "2024-01-31x", "2024-01-31 25:00", "10-20", "Mayor 2024", "2024-1"}) {
    EXPECT_EQ(lsq::read_date(cell, DateOrder::month_first), std::nullopt) << cell;
  }
}

TEST(Names, MatchInAnySpellingButPreferTheExactOne) {
  const std::vector<std::string> names{"Größe", "café au lait", "a", "A"};
  using Places = std::vector<std::size_t>;
  EXPECT_EQ(lsq::find_spellings(names, " GRÖSSE "), Places{0});
  EXPECT_EQ(lsq::find_spellings(names, "cafe\u0301\u00A0au  lait"), Places{1});
  EXPECT_EQ(lsq::find_spellings(names, "A"), Places{3});
  EXPECT_EQ(lsq::find_spellings(names, "ａ"), (Places{2, 3}));
}

TEST(Names, AreMeasuredAndShownForATerminal) {
  EXPECT_EQ(lsq::display_width("价格（万元）"), 12U);
  EXPECT_EQ(lsq::display_width("cafe\u0301"), 4U);
  // NOLINTNEXTLINE(misc-misleading-bidirectional): that is the danger under test
  EXPECT_EQ(lsq::printable("a\x1B[31m\n\xFF\u202E"), "a\\x1b[31m\\x0a\\xff\\u202e");
  EXPECT_EQ(lsq::in_quotes(std::string(100, 'x')), "'" + std::string(60, 'x') + "…'");
  EXPECT_EQ(lsq::listed({"a", "b", "c", "d"}, 2), "a, b and 2 more");
}

} // namespace
