// Whole files, saved in the ways that people save them.
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <initializer_list>
#include <random>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

import lsq.table;
import lsq.testing;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace {

using lsq::ColumnKind;
using lsq::Table;
using lsq::testing::error_of;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsNan;
using Pairs = std::initializer_list<std::pair<std::string, const char*>>;

lsq::Columns read(const std::string& text, const std::string& name,
                  lsq::ReadOptions options = {}) {
  options.expected.push_back(name);
  const Table table(text, "file", options);
  return table.read({{table.find(name)}});
}

lsq::Column column(const std::string& text, const std::string& name = "x",
                   const lsq::ReadOptions& options = {}) {
  return read(text, name, options).columns[0];
}

std::string repeated(const std::string& text, std::size_t times) {
  std::string all;
  for (; times > 0; --times) {
    all += text;
  }
  return all;
}

TEST(Files, GiveTheSameColumnsHoweverTheyAreSaved) {
  const std::string rows = "1.5,3\n2,4.5\n1200,-7\n";
  for (
      const auto& [text, how] : Pairs{
          {"x,y\n" + rows, "clean"},
          {"\uFEFFx,y\r\n1.5,3\r\n2,4.5\r\n1200,-7", "Excel"},
          {"x,y\r1.5,3\r2,4.5\r1200,-7\r", "old Mac"},
          {"x,y\r\r\n1.5,3\r\r\n2,4.5\r\r\n1200,-7\r\r\n", "Python on Windows"},
          {"sep=;\nx;y\n1,5;3\n2;4,5\n1.200;-7\n", "German Excel"},
          {"x\ty\n1,5\t3\n2\t4,5\n1 200\t-7\n", "French, with tabs"},
          {"x,y\n\"1,5\",3\n2,\"4,5\"\n1200,-7\n", "decimal commas in quotes"},
          {"x,y\n$1.50,3\n$2.00,4.5\n\"$1,200.00\",(7)\n", "accounts"},
          {"\"\",\"x\",\"y\"\n\"1\",1.5,3\n\"2\",2,4.5\n\"3\",1200,-7\n", "write.csv"},
          {"\"x\" \"y\"\n\"1\" 1.5 3\n\"2\" 2 4.5\n\"3\" 1200 -7\n", "write.table"},
          {"        x    y\n0     1.5  3.0\n1     2.0  4.5\n2  1200.0 -7.0\n",
           "pandas, printed"},
          {"# x y\n1.5e+00 3e+00\n2e+00 4.5e+00\n1.2e+03 -7e+00\n", "numpy.savetxt"},
          {"town name    x    y\nNew York   1.5    3\nRome   2  4.5\nOslo  1200  -7\n",
           "aligned"},
          {"| x | y |\n|---|--:|\n| 1.5 | 3 |\n| 2 | 4.5 |\n| 1200 | -7 |\n",
           "Markdown"},
          {" X , \"Y\"\n1.5 , 3\n 2, \"4.5\"\n1200 ,-7\n", "stray spaces and capitals"},
          {"x, note, y\n1.5, \"a, \"\"b\"\"\", 3\n2, c \"d\", 4.5\n \"1,200\", e, -7\n",
           "spaces before quotes"},
          {"Sales, by year\n\nx,y\n" + rows, "a title"},
          {"Report,\n,\nx,y\n" + rows + ",\n,\n", "a title and empty rows, padded"},
          {"Station,Oslo\nRows,3\n\nx,y\n" + rows, "export details"},
          {"x,y\nm,kg\n" + rows, "units"},
          {"x,y\n" + rows + "\nSource: NASA, 2020\nAll rights reserved\n", "a footer"},
          {"x,y\n" + rows + "Total,0.5\n", "a total"},
          {"x,y\n1.5,3\n\n  \n,\n# checked\n2,4.5\n1200,-7\n", "gaps and a comment"},
          {",,\n,x,y\n,1.5,3\n,2,4.5\n,1200,-7\n", "starting at cell B2"},
          {"x,y,\n" + rows, "a separator after the header"},
          {"x,y\n1.5,3,\n2,4.5,\n1200,-7\n", "separators after some rows"},
          {"x,y,note\n1.5,3,\"a,\n\"\"b\"\"\"\n2,4.5,5\" c\n1200,-7,\n", "quotes"}}) {
    SCOPED_TRACE(how);
    EXPECT_THAT(column(text, "x").values, ElementsAre(1.5, 2, 1200));
    EXPECT_THAT(column(text, "y").values, ElementsAre(3, 4.5, -7));
    const Table unaided(text, "file");
    EXPECT_THAT(unaided.read({{unaided.find("y")}}).columns[0].values,
                ElementsAre(3, 4.5, -7));
  }
}

TEST(Files, NameTheirColumns) {
  const auto names = [](const std::string& text) {
    return Table(text, "file").names();
  };
  EXPECT_THAT(names("Title\n1,a\n2,b\n"), ElementsAre("column1", "column2"));
  EXPECT_THAT(names("land,2019,2020\na,1,2\nb,3,5\n"),
              ElementsAre("land", "2019", "2020"));
  EXPECT_THAT(names("1900,2050\n1700,2500\n"), ElementsAre("column1", "column2"));
  EXPECT_THAT(names("a,a,\n1,2,3\n"),
              ElementsAre("a (column1)", "a (column2)", "column3"));
  EXPECT_THAT(names("city\nNew York\nSan Jose\n"), ElementsAre("city"));
  EXPECT_THAT(names("town    y\nNew York  1\nSan Jose  2\n"), ElementsAre("town", "y"));
  EXPECT_THAT(column(",0,1\n0,5,6\n1,7,9\n", "1").values, ElementsAre(6, 9));
  EXPECT_THAT(column("x\n1,5\n2,25\n").values, ElementsAre(1.5, 2.25));
  EXPECT_TRUE(Table(",x\n0,5\n1,7\n", "file").has_index());
  EXPECT_FALSE(Table("0,5\n1,7\n", "file").has_index());
}

TEST(Files, SayWhatWasSkipped) {
  EXPECT_THAT(
      Table("Title\nx,y\n1,2\n3,4\n\nSource: me\n", "file").notes(),
      ElementsAre(HasSubstr("Line 1 is skipped"), HasSubstr("Line 6 is skipped")));
  EXPECT_THAT(column("rating,x\nAverage,1\nGood,2\nAverage,3\n").values,
              ElementsAre(1, 2, 3));
  EXPECT_EQ(column("film,x,y\nUp,a,1\nAlien: Covenant,b,\n").values.size(), 2U);
}

TEST(Files, AreDecodedAsNamed) {
  const std::string gbk = "x,\xBC\xDB\xB8\xF1\n1,2\n";
  EXPECT_THAT(column(gbk, "价格", {.encoding = "gbk"}).values, ElementsAre(2));
  EXPECT_THAT(column(std::string("\xFF\xFEx\0\n\0"
                                 "7\0",
                                 8),
                     "x", {.encoding = "utf-16"})
                  .values,
              ElementsAre(7));
  EXPECT_THAT(error_of([&] { column(gbk, "x", {.encoding = "klingon"}); }),
              HasSubstr("not known"));
  EXPECT_THAT(error_of([&] { column(gbk, "x", {.encoding = "ascii"}); }),
              HasSubstr("line 1 is not ascii"));
}

TEST(Columns, KnowTheUsualMarksForMissing) {
  const lsq::Column x = column(
      "x,y\n1,0\n,0\nNA,0\n?,0\n***,0\n#DIV/0!,0\nNone,0\n-,0\n-999.0,0\nlost,0\n", "x",
      {.missing = {"-999", "lost"}});
  EXPECT_EQ(x.kind, ColumnKind::number);
  EXPECT_EQ(x.missing, 9U);
  EXPECT_EQ(column("x,y\n,1\nNA,2\n").kind, ColumnKind::empty);
}

TEST(Columns, OfTextAreSortedCategories) {
  const lsq::Column x = column("x,y\nsome,1\nNone,2\nNA,3\n some ,4\nSOME.,5\n");
  EXPECT_THAT(x.levels, ElementsAre("None", "some"));
  EXPECT_THAT(x.values, ElementsAre(1, 0, IsNan(), 1, 1));
  const Table table("x,y\nAa,4\nAA,6\n", "file");
  const lsq::Columns both =
      table.read({{0, lsq::ReadAs::categories}, {1, lsq::ReadAs::categories}});
  EXPECT_THAT(both.columns[0].levels, ElementsAre("AA", "Aa"));
  EXPECT_THAT(both.columns[1].levels, ElementsAre("4", "6"));
}

TEST(Columns, TakeTheirConventionFromAnyRow) {
  const std::size_t n = 30'000; // far past the first rows, and over several blocks
  EXPECT_EQ(column("x;y\n" + repeated("1.234;1\n", n) + "1.234,5;1\n").values[0], 1234);
  EXPECT_EQ(
      column("x,y\n" + repeated("02/01/1970,1\n", n) + "13/01/1970,1\n").values[0], 1);
  EXPECT_EQ(
      column("x,y\n" + repeated("02/01/1970,1\n", n) + "01/13/1970,1\n").values[0], 31);
  EXPECT_THAT(column("x,y\n" + repeated(",1\n", n) + "late,1\n").levels,
              ElementsAre("late"));
  EXPECT_EQ(column("x;y\n1,234;1\n", "x", {.decimal = lsq::Decimal::comma}).values[0],
            1.234);
  EXPECT_EQ(column("x;y\n1,234;1.5\n").values[0], 1234);
}

TEST(Columns, OfCodesOrEndlessTextsAreFreeText) {
  std::string text = "x,ticket,y\n";
  for (std::size_t i = 0; i <= lsq::max_levels; ++i) {
    text += "n" + std::to_string(i) + (i % 3 == 0 ? ",PC " : ",") + std::to_string(i) +
            ",1\n";
  }
  EXPECT_EQ(column(text).kind, ColumnKind::free_text);
  EXPECT_EQ(column(text.substr(0, text.find("n500,")), "ticket").kind,
            ColumnKind::free_text);
}

TEST(Faults, AreNamed) {
  for (const auto& [text, message] : Pairs{
           {"", "file: it is empty"},
           {"x,y\n1,2\n4.2x,3\n", "line 3, column 'x': '4.2x' is not a number"},
           {"x,y\nabc,2\n1,3\n2,4\n", "line 2, column 'x': 'abc' is not a number"},
           {"x,y\n1,2\n2,3\nseven,4\n", "line 4, column 'x': 'seven'"},
           {"x,y\n1,2\n2,3\ninf,4\n", "'inf' is not a number"},
           {"x,y\n" + repeated("lost,1\n", 500) + "1,1\n2,2\n", "--missing 'lost'"},
           {"x,y\n" + repeated("1,2\n", 50'000) + "1O,2\n",
            "line 50002, column 'x': '1O'"},
           {"x,y\n2020-01-01,1\n2020-02-30,2\n", "'2020-02-30' is not a date"},
           {"x,y\n2020-01-01,1\n2020-01-02,1\n7,2\n",
            "line 4, column 'x': '7' is not a date"},
           {"x,y\n01/02/2020,1\n03/04/2020,2\n", "its day or its month first"},
           {"x,y\n1/2/20,1\n3/14/20,2\n", "no century"},
           {"x;y\n1,234;1\n2,345;2\n", "--decimal"},
           {"x;y\n1.234;1\n950;2\n", "--decimal"},
           {"x;y\n$1,234;1,2\n$2,345;2,3\n", "--decimal"},
           {"x;y\n1.5;1\n2,5;2\n", "'2,5' is not written like '1.5' on line 2"},
           {"x,y\n$5,1\n€5,2\n", "'€5' is not in the unit of '$5'"},
           {"x,y\n5%,1\n6,2\n", "'6' has no percent sign"},
           {"x,y\n1 kg,1\n2 kg,1\n3 kg,1\n4 kg,1\n5 kg,1\n", "Move 'kg' to the header"},
           {"x,y\nM,1\nM,2\nm,3\n", "'m' may or may not mean 'M'"},
           {"x,y\n1,2\n3,4,5\n6,7\n", "line 3 has 3 cells, but the table has 2"},
           {"x,y\n1,3,5\n2,4,5\n3,7,25\n", "line 2 has 3 cells, but the table has 2"},
           {"x,y,z\n1,2,3\n4,5,6\n7,8", "line 4 has 2 cells"},
           {"x,y\n1,a\n2,\"b\n3,c\n", "line 3 opens a quote"},
           {"x,y\n1,a\n2,\xE9\n",
            "line 3 is not UTF-8 text. Name the file's encoding with --encoding"},
           {std::string("x\0,\0y\0", 6), "--encoding"},
           {"1,2\n3,4\n", "It has no header"},
           {"x1,weight\n1,2\n", "The nearest is 'x1'"},
           {repeated("1,", lsq::max_columns) + "1\n", "limit of 20000 columns"}}) {
    // NOLINTNEXTLINE(modernize-type-traits): it mistakes the binding for a trait
    EXPECT_THAT(error_of([&] { column(text); }), HasSubstr(message));
  }
  EXPECT_THAT(column("x,y\n1,2\n2,oops\n3,4\n").values, ElementsAre(1, 2, 3));
}

TEST(Rows, KeepTheirValuesAndLinesAcrossBlocks) {
  std::mt19937 random(2);
  for (const std::string end : {"\n", "\r\n", "\r"}) {
    std::string text = "note,x" + end;
    std::vector<double> values;
    std::vector<std::uint32_t> lines;
    for (std::uint32_t line = 2; values.size() < 40'000; ++line) {
      const auto sort = random() % 50;
      if (sort > 1) {
        lines.push_back(line);
        values.push_back(static_cast<double>(random() % 100'000));
        text += sort == 2 ? "\"two" + end + "lines\"," : "plain,";
        text += std::to_string(std::lround(values.back()));
        line += sort == 2 ? 1 : 0;
      }
      text += (sort == 0 ? "," : "") + end;
    }
    const lsq::Columns found = read(text, "x");
    EXPECT_TRUE(found.columns[0].values == values);
    EXPECT_TRUE(found.lines == lines);
  }
}

TEST(Csv, KeepsEachCellAsTextThatNoSpreadsheetRuns) {
  const Table table("=name;x\n=1+1;-1,5\n\"@a \"\"b\"\"\";-\n;\n -2+3;+4\n\"a;=b\";0\n",
                    "file", {.keep_empty_rows = true});
  const std::vector<double> added{0.1, 1e300, NAN, -2, 1.0 / 3};
  std::string csv;
  table.write_csv({{"p", added}}, [&](std::string_view piece) { csv += piece; });
  EXPECT_EQ(csv, "'=name,x,p\n'=1+1,\"-1,5\",0.1\n\"'@a \"\"b\"\"\",-,1e+300\n,,\n"
                 "' -2+3,+4,-2\n\"a;=b\",0,0.3333333333333333\n");
}

TEST(Fuzz, JumbledPiecesGiveATableOrARefusal) {
  const std::vector<std::string> pieces{
      ",",     ",", ";",  "\t", " ", "\n", "\n", "\r",         "\"", "1",     "2.5",
      "1,234", "y", "NA", "$",  "%", "-",  "#",  "2020-01-31", "é",  "Total", "("};
  std::mt19937 random(3);
  for (int trial = 0; trial < 2000; ++trial) {
    std::string text;
    for (auto count = random() % 30; count > 0; --count) {
      text += pieces[random() % pieces.size()];
    }
    ASSERT_NO_THROW(LLVMFuzzerTestOneInput(
        reinterpret_cast<const std::uint8_t*>(text.data()), text.size()))
        << lsq::printable(text);
  }
}

} // namespace
