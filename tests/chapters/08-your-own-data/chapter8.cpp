// The penguins' expected values are from statsmodels' ols(), with pandas reading the file.
#include <cmath>
#include <cstddef>
#include <gmock/gmock.h>
#include <string>
#include <vector>

import lsq.analysis;
import lsq.chapter8;
import lsq.matrix;
import lsq.regression;
import lsq.table;
import lsq.testing;

namespace {

using namespace lsq;
using namespace lsq::chapter8;
using namespace lsq::testing;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* penguins = CHAPTER_FOLDER "/penguins.csv";

Request usual() {
  return {.target = "body_mass_g",
          .features = {"bill_depth_mm", "flipper_length_mm", "species", "sex"}};
}

TEST(Penguins, HaveTheirGaps) {
  const std::vector<Column> columns = read_columns(read_table(penguins), usual());
  ASSERT_EQ(columns.size(), 5U);
  EXPECT_EQ(columns[0].values.size(), 344U);
  EXPECT_EQ(columns[0].missing, 2U);
  EXPECT_EQ(columns[4].missing, 11U);
  EXPECT_EQ(read_columns(read_table(penguins), {.target = "year"}).size(), 8U);
}

TEST(Penguins, TheSlopeFallsOverallAndRisesInEachSpecies) {
  const Table table = read_table(penguins);
  const Analysis overall = fit_one(table, "body_mass_g", "bill_depth_mm");
  EXPECT_NEAR(overall.predictor.model.coefficients()[0], -191.64279133263324, 1e-9);

  const std::vector<Group> groups = find_groups(analyse(table, usual()));
  const std::vector<std::string> levels{"Adelie", "Chinstrap", "Gentoo"};
  const Vector slopes{218.20954559534874, 204.62470459235462, 367.6993477649371};
  ASSERT_EQ(groups.size(), 3U);
  for (std::size_t k = 0; k < 3; ++k) {
    const auto& [level, data] = groups[k];
    EXPECT_EQ(level, levels[k]);
    EXPECT_NEAR(fit(data.X, data.y).coefficients()[0], slopes[k], 1e-9);
  }
}

TEST(Penguins, TheHeldOutErrorIsThatOfNumpysShuffle) {
  const HeldOut test = judge(read_table(penguins), usual(), 0.2);
  EXPECT_EQ(test.rows, 67U);
  EXPECT_NEAR(test.rmse, 337.34841091494536, 1e-8);
}

TEST(Penguins, TheSavedModelPredictsNewBirds) {
  const ScratchFolder folder;
  save_predictor(folder / "m.json", analyse(read_table(penguins), usual()).predictor);
  const Predictions found = predict_from_file(
      folder / "m.json", read_table(CHAPTER_FOLDER "/new_penguins.csv"));
  ASSERT_EQ(found.prediction.size(), 5U);
  EXPECT_NEAR(found.prediction[0], 3388.534664240909, 1e-8);
  EXPECT_NEAR(found.low[1], 4874.709264390349, 1e-8);
  EXPECT_NEAR(found.high[1], 6021.321878937268, 1e-8);
  EXPECT_TRUE(std::isnan(found.prediction[2]));
  EXPECT_TRUE(std::isnan(found.prediction[4]));
  EXPECT_EQ(found.warnings.size(), 3U);
}

class Program : public ::testing::Test {
protected:
  Outcome run(const std::vector<std::string>& arguments) const {
    return run_program("08-your-own-data", arguments, folder_);
  }

  ScratchFolder folder_;
};

TEST_F(Program, FindsItsTableAndAgreesWithTheCommand) {
  const Outcome chapter = run({"--out", "."});
  const Outcome command =
      run_program("lsq",
                  {"fit", penguins, "--target", "body_mass_g", "--features",
                   "bill_depth_mm,flipper_length_mm,species,sex", "--save", "lsq.json"},
                  folder_);
  ASSERT_EQ(chapter.status, 0) << chapter.err;
  EXPECT_THAT(command.out, HasSubstr("-1211.53 + 74.383 × bill_depth_mm"));
  const std::string summary =
      command.out.substr(0, command.out.rfind("\nThe model is in"));
  EXPECT_THAT(chapter.out, HasSubstr(summary));
  EXPECT_EQ(read_file(folder_ / "model.json"), read_file(folder_ / "lsq.json"));
  for (const char* file : {"groups.svg", "diagnosis.svg", "report.html"}) {
    EXPECT_THAT(read_file(folder_ / file), HasSubstr("</svg>")) << file;
  }
}

// price = 10 + 2 area, and 5 more in the south. The unused column has a typo.
TEST_F(Program, FitsTheReadersOwnFile) {
  write_file(folder_ / "my.csv", "Flats\n\narea;side;floor;price\n1,5;north;1;13\n"
                                 "2;south;2;19\n3;north;3;16\n4;south;4x;23\n"
                                 "5;north;5;20\n6;south;6;27\n7;north;7;24\n");
  write_file(folder_ / "new.csv", "side,area\nsouth,3\n");
  const std::vector<std::string> own{"--file", "my.csv",     "--target",
                                     "Price",  "--features", "area,side"};
  EXPECT_THAT(run(own).out, HasSubstr("row 7: 24,"));
  std::vector<std::string> with_new = own;
  with_new.insert(with_new.end(), {"--predict", "new.csv"});
  const Outcome outcome = run(with_new);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("price = 10 + 2 × area + 5 × [side=south]"));
  EXPECT_THAT(outcome.out, HasSubstr("row 1: 21,"));
}

TEST_F(Program, TakesTheReadersMarkForAGap) {
  write_file(folder_ / "my.csv", "x,y\n1,3\n2,5\n3,-999\n4,9\n5,11\n6,13\n");
  EXPECT_THAT(run({"--file", "my.csv", "--target", "y", "--missing=-999"}).out,
              HasSubstr("y = 1 + 2 × x"));
}

TEST_F(Program, DrawsNoGroupsWithoutANumberAndACategory) {
  for (const char* features : {"species,bill_depth_mm", "bill_depth_mm"}) {
    const Outcome outcome = run({"--features", features});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, Not(HasSubstr("groups")));
  }
}

TEST_F(Program, NamesWhatIsWrong) {
  const auto expect_refusal = [&](const std::vector<std::string>& arguments,
                                  const std::string& cause) {
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 2) << cause;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  };
  expect_refusal({"--file", penguins}, "--target");
  expect_refusal({"--file", "absent.csv", "--target", "y"}, "absent.csv");
  expect_refusal({"--target", "body_mass"}, "body_mass_g");

  const std::string mine = "x,y\n1,2\n2,3\n3,5\n";
  write_file(folder_ / "model.json", mine);
  expect_refusal({"--file", "model.json", "--target", "y", "--out", "."}, "overwrite");
  EXPECT_EQ(read_file(folder_ / "model.json"), mine);
}

} // namespace
