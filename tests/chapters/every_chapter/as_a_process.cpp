// What every chapter owes its reader as a program.
#include <algorithm>
#include <filesystem>
#include <gmock/gmock.h>
#include <pugixml.hpp>
#include <sstream>
#include <string>
#include <vector>

import lsq.testing;

namespace {

using namespace lsq::testing;
using testing::HasSubstr;
namespace fs = std::filesystem;

class Chapter : public testing::TestWithParam<std::string> {
protected:
  Outcome run(const std::vector<std::string>& arguments) const {
    return run_program(GetParam(), arguments, folder_);
  }

  // The options that --help lists as taking a number.
  std::vector<std::string> numeric_options() const {
    std::istringstream help(run({"--help"}).out);
    std::vector<std::string> names;
    std::string previous;
    for (std::string word; help >> word; previous = word) {
      if (word == "NUMBER" || word == "WHOLE") {
        names.push_back(previous);
      }
    }
    return names;
  }

  void expect_refusal(const std::vector<std::string>& arguments,
                      const std::string& cause) const {
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 2) << arguments[0] << " " << arguments.back();
    EXPECT_THAT(outcome.err, HasSubstr(cause));
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
  }

  ScratchFolder folder_;
};

TEST_P(Chapter, RunsAnywhereAndWritesFiguresThatParse) {
  const Outcome outcome = run({});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.err, "");
  int figures = 0;
  for (const auto& file : fs::directory_iterator(folder_ / ("figures/" + GetParam()))) {
    if (file.path().extension() == ".svg") {
      pugi::xml_document svg;
      ASSERT_TRUE(svg.load_file(file.path().c_str())) << file.path();
      EXPECT_STREQ(svg.document_element().name(), "svg");
      EXPECT_FALSE(svg.select_nodes("//path | //circle | //rect").empty());
      EXPECT_THAT(outcome.out, HasSubstr(file.path().filename().string()));
      ++figures;
    }
  }
  EXPECT_GE(figures, 2);
}

TEST_P(Chapter, WritesOnlyWhereOutSays) {
  ASSERT_EQ(run({"--out", "a folder/图"}).status, 0);
  EXPECT_FALSE(fs::is_empty(folder_ / "a folder/图"));
  EXPECT_FALSE(fs::exists(folder_ / "figures"));
}

TEST_P(Chapter, HelpWritesNoFile) {
  const Outcome outcome = run({"--help"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr("--out"));
  EXPECT_TRUE(fs::is_empty(folder_.path()));
}

TEST_P(Chapter, NamesAnOutFolderThatCannotBeMade) {
  write_file(folder_ / "taken", "mine");
  expect_refusal({"--out", "taken/figures"}, "taken/figures");
  EXPECT_EQ(read_file(folder_ / "taken"), "mine");
}

TEST_P(Chapter, NamesAnUnknownOption) {
  expect_refusal({"--speed", "9"}, "--speed");
}

TEST_P(Chapter, NamesEachBadNumber) {
  const std::vector<std::string> options = numeric_options();
  ASSERT_FALSE(options.empty());
  for (const std::string& option : options) {
    for (const char* value : {"abc", "1x", "nan", "-1e300", "1e300"}) {
      expect_refusal({option, value}, option);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Book, Chapter, testing::Values(LSQ_CHAPTER_PROGRAMS),
                         [](const auto& chapter) {
                           return chapter.param.substr(0, 2);
                         });

} // namespace
