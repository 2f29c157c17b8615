// lsq as a process.
#include <cstdlib>
#include <filesystem>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <initializer_list>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

import lsq.testing;

namespace {

namespace fs = std::filesystem;
using lsq::testing::Outcome;
using lsq::testing::read_file;
using lsq::testing::write_file;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;
using Words = std::vector<std::string>;

// y = 1 + 2x
constexpr const char* table =
    "x,\"price, net\",y\n0,5,1\n1,3,3\n2,8,5\n3,1,7\n5,2,11\n";

class Command : public testing::Test {
protected:
  Command() { write_file(folder / "data", table); }

  Outcome lsq(const Words& arguments, const std::string& input = "") const {
    return lsq::testing::run_program("lsq", arguments, folder, input);
  }

  Outcome fit(Words options) const {
    options.insert(options.begin(), {"fit", "data", "--target", "y"});
    return lsq(options);
  }

  static void expect_refusal(const Outcome& run, const std::string& cause) {
    EXPECT_EQ(run.status, 2) << cause;
    EXPECT_EQ(run.out, "");
    EXPECT_THAT(run.err, AllOf(StartsWith("lsq: "), HasSubstr(cause)));
    EXPECT_EQ(run.err.find('\n'), run.err.size() - 1);
  }

  lsq::testing::ScratchFolder folder;
};

TEST_F(Command, FitsAFileOrStandardInput) {
  const Outcome run = fit({"--features", "x"});
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.out, AllOf(StartsWith("y = 1 + 2 × x\n"), HasSubstr("5 used")));
  EXPECT_EQ(run.err, "");
  EXPECT_EQ(lsq({"fit", "-", "--target", "y", "--features", "x"}, table).out, run.out);
  for (const char* solver : {"qr", "svd", "normal", "descent"}) {
    EXPECT_THAT(fit({"--features", "x", "--solver", solver}).out,
                StartsWith("y = 1 + 2 × x\n"));
  }
}

TEST_F(Command, PrintsJsonWithNullForWhatIsUndefined) {
  const std::string json = fit({"--features", "price, net,x", "--json"}).out;
  EXPECT_THAT(
      json, AllOf(StartsWith(
                      "{\n  \"rows_used\": 5,\n  \"rows_dropped\": 0,\n  \"rank\": 3,"),
                  HasSubstr("\"t\": null")));
  EXPECT_LT(json.find("\"price, net\""), json.find("\"x\""));
}

TEST_F(Command, PredictsEachRowInItsPlace) {
  ASSERT_EQ(fit({"--features", "x", "--missing", "-999", "--save", "m.json"}).status,
            0);
  const Outcome run =
      lsq({"predict", "m.json", "-"}, "id;X\n=a;1,5\nb;-999\n;\nc;10\n");
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(
      run.out,
      "id,X,prediction,low,high\n'=a,\"1,5\",4,4,4\nb,-999,,,\n,,,,\nc,10,21,21,21\n");
  EXPECT_THAT(run.err,
              AllOf(HasSubstr("lines 3 and 4"), HasSubstr("Extrapolation on line 5")));
  EXPECT_EQ(lsq({"predict", "m.json", "-"}, "x\n1\n\n2\n").out,
            "x,prediction,low,high\n1,3,3,3\n,,,\n2,5,5,5\n");
  expect_refusal(lsq({"predict", "m.json", "-"}, "z\n1\n"), "no column 'x'");
}

TEST_F(Command, RefusesBadArgumentsInOneLine) {
  for (const auto& [options, cause] :
       std::initializer_list<std::pair<Words, const char*>>{
           {{"--degree", "0"}, "--degree needs a whole number from 1 to 30"},
           {{"--degree", "2.5"}, "--degree"},
           {{"--degree", "1000000000000"}, "--degree"},
           {{"--ridge", "-1"}, "--ridge needs"},
           {{"--lasso", "nan"}, "--lasso needs"},
           {{"--ridge", "1", "--lasso", "1"}, "choose one"},
           {{"--ridge", "1", "--solver", "qr"}, "--solver"},
           {{"--solver", "magic"}, "one of auto"},
           {{"--test-fraction", "1"}, "--test-fraction"},
           {{"--test-fraction", "0.01"}, "test set empty"},
           {{"--seed", "-1"}, "--seed"},
           {{"--features", "prize"}, "no column 'prize'"},
           {{"--features", ","}, "empty"},
           {{"--save", "nowhere/m.json"}, "cannot write nowhere/m.json"},
           {{"--report", "."}, "folder"},
           {{"--colour"}, "--colour"}}) {
    expect_refusal(fit(options), cause);
  }
  expect_refusal(lsq({}), "lsq fit FILE");
  expect_refusal(lsq({"fit", "data"}), "--target");
  expect_refusal(lsq({"fit", "absent", "--target", "y"}), "absent: cannot read it");
  expect_refusal(lsq({"fit", ".", "--target", "y"}), "directory");
  expect_refusal(lsq({"predict", "data", "data"}), "not JSON");
  EXPECT_THAT(lsq({"fit", "--help"}).out, HasSubstr("--no-intercept"));
}

TEST_F(Command, NeverOverwritesAnInput) {
  fs::create_symlink("data", folder / "soft");
  fs::create_hard_link(folder / "data", folder / "hard");
  fs::create_directory_symlink(".", folder / "here");
  for (const std::string& path :
       Words{"data", "./data", folder / "data", "soft", "hard", "here/data"}) {
    expect_refusal(fit({"--save", path}), "overwrite the input");
    expect_refusal(fit({"--report", path}), "overwrite the input");
  }
  expect_refusal(fit({"--save", "out", "--report", "here/out"}), "two outputs");
  write_file(folder / "piped.CSV", table);
  expect_refusal(lsq({"fit", "-", "--target", "y", "--save", "piped.CSV"}, table),
                 "file of data");
  EXPECT_EQ(read_file(folder / "data"), table);
}

TEST_F(Command, SeesThroughTheShellsRedirections) {
  const auto shell = [&](const std::string& arguments) {
    const std::string line =
        "cd " + folder.path() + " && \"" LSQ_PROGRAM "\" " + arguments + " 2>message";
    EXPECT_NE(std::system(line.c_str()), 0);
    return read_file(folder / "message");
  };
  ASSERT_EQ(fit({"--save", "m.json"}).status, 0);
  EXPECT_THAT(shell("fit - --target y --save data <data"),
              HasSubstr("overwrite the input"));
  EXPECT_THAT(shell("predict m.json data >>data"), HasSubstr("goes to the input"));
  EXPECT_THAT(shell("predict m.json data >&-"),
              HasSubstr("cannot write standard output"));
  EXPECT_EQ(read_file(folder / "data"), table);
}

TEST_F(Command, ReplacesAnOutputWholeOrNotAtAll) {
  write_file(folder / "m.json", "old");
  fs::permissions(folder / "m.json", fs::perms::owner_read | fs::perms::owner_write);
  fs::create_hard_link(folder / "m.json", folder / "being read");
  fs::create_symlink("m.json", folder / "latest");
  EXPECT_EQ(fit({"--save", "latest", "--degree", "9"}).status, 2);
  EXPECT_EQ(read_file(folder / "m.json"), "old");

  EXPECT_EQ(fit({"--save", "latest", "--report", "page.html"}).status, 0);
  EXPECT_THAT(read_file(folder / "m.json"), HasSubstr("lsq-model"));
  EXPECT_THAT(read_file(folder / "page.html"), HasSubstr("<svg"));
  EXPECT_EQ(read_file(folder / "being read"), "old");
  EXPECT_EQ(fs::status(folder / "m.json").permissions(),
            fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 5);
}

} // namespace
