// The experiments, natively and so under the sanitizers. tests/site drives them in a browser.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <string>

import lsq.live;
import lsq.rng;

namespace {

using lsq::live::respond;
using lsq::live::shown;
using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

TEST(Respond, DrawsForSettingsFarBeyondTheControls) {
  lsq::XorShift64 random(7);
  for (const std::string experiment :
       {"descent", "exact-fit", "scaling", "splits", "overfitting", "outlier"}) {
    for (int trial = 0; trial < 8; ++trial) {
      std::string request = experiment + "?";
      for (const std::string name :
           {"eta", "epoch", "ones", "x0", "y0", "scaled", "seed", "test_fraction",
            "degree", "lambda", "confidence"}) {
        const double size = std::pow(10, random.uniform(-3, 9));
        request += name + "=" + std::to_string(size * random.uniform(-0.3, 1)) + "&";
      }
      EXPECT_THAT(respond(request),
                  AllOf(StartsWith("{\"state\":"), EndsWith("</svg>\n"),
                        HasSubstr("lsq-series")))
          << request;
    }
  }
}

TEST(Respond, NamesWhatIsWrongWithARequest) {
  EXPECT_EQ(respond("ascent?eta=1"), "null\nthere is no experiment named ascent");
  EXPECT_EQ(respond("descent?eta=1"), "null\nthe setting epoch is missing");
  for (const std::string bad : {"eta", "eta=", "eta=nan", "eta=1x"}) {
    EXPECT_EQ(respond("descent?" + bad), "null\nthe setting eta is not a number");
  }
}

TEST(Shown, IsShortAndHidesNoSmallNumber) {
  EXPECT_EQ(shown(-3.14159, 2), "−3.14");
  EXPECT_EQ(shown(-0.0, 2), "0.00");
  EXPECT_EQ(shown(1.52e-12, 4), "1.52e-12");
  EXPECT_EQ(shown(12345.678, 4), "12346");
  EXPECT_EQ(shown(1.47e31, 4), "1.47e+31");
  EXPECT_EQ(shown(std::nan(""), 4), "–");
}

} // namespace
