// Correct digits: against NIST's certified values, and the fast path against the careful.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <gmock/gmock.h>
#include <map>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

import lsq.matrix;
import lsq.regression;
import lsq.rng;
import lsq.testing;

#include "problems.hpp"

namespace {

using namespace lsq;
using namespace lsq::testing;

using Fields = std::map<std::string, std::vector<double>>;

Fields read_problem(const std::string& name) {
  std::istringstream file(read_file(NIST_FILE));
  Fields fields;
  bool wanted = false;
  for (std::string line; std::getline(file, line);) {
    wanted = line.starts_with("problem") ? line == "problem " + name : wanted;
    std::istringstream words(line);
    std::string field;
    words >> field;
    for (double value = 0; wanted && words >> value;) {
      fields[field].push_back(value);
    }
  }
  return fields;
}

class Nist : public ::testing::TestWithParam<std::string> {};

TEST_P(Nist, ThirteenDigitsInCoefficientsAndTenInErrors) {
  const Fields nist = read_problem(GetParam());
  const Vector y(nist.at("y"));
  Matrix X(y.size(), nist.at("x").size() / y.size());
  std::ranges::copy(nist.at("x"), X.entries().begin());
  const Model model = fit(X, y,
                          {.degree = static_cast<int>(nist.at("degree")[0]),
                           .intercept = nist.at("intercept")[0] != 0});
  const Inference inference = infer(model, X, y);
  const auto expect = [&](double actual, const char* field, std::size_t j, double gap) {
    const double certified = nist.at(field)[j];
    EXPECT_NEAR(actual, certified, gap * std::abs(certified)) << field << " " << j;
  };
  const std::vector<Estimate> found = estimates(inference);
  ASSERT_EQ(found.size(), nist.at("estimates").size());
  for (std::size_t j = 0; j < found.size(); ++j) {
    expect(found[j].value, "estimates", j, 1e-13);
    expect(number(found[j].std_error), "errors", j, 1e-10);
  }
  expect(number(inference.residual_sd), "residual_sd", 0, 1e-10);
  expect(number(inference.r_squared), "r_squared", 0, 1e-13);
  ASSERT_EQ(inference.f.has_value(), nist.contains("f"));
  if (inference.f) {
    expect(*inference.f, "f", 0, 1e-10);
  }
}

INSTANTIATE_TEST_SUITE_P(Fit, Nist,
                         ::testing::Values("Norris", "Pontius", "NoInt1", "NoInt2",
                                           "Filip", "Longley", "Wampler1", "Wampler2",
                                           "Wampler3", "Wampler4", "Wampler5"),
                         [](const auto& problem) { return problem.param; });

// One of the kinds of column whose rounding errors do not average out.
double awkward_entry(std::size_t kind, std::size_t i, const Vector& levels,
                     Random& random) {
  switch (kind % 5) {
  case 0:
    return random.uniform() < 0.3 ? levels[0] : levels[1];
  case 1:
    return static_cast<double>(i) * 1e-4;
  case 2:
    return std::exp(random.normal(0, 3));
  case 3:
    return i % 1000 == 0 ? 30.3 : 0;
  default:
    return random.normal();
  }
}

// Columns near to collinear, far from 0, and with little noise, each to a random degree.
Dataset awkward_problem(std::size_t n, std::size_t p, std::size_t seed,
                        bool two_valued) {
  NumpyRandom random(seed);
  const auto power_of_ten = [&](double low, double high) {
    return std::pow(10, random.uniform(low, high));
  };
  const Vector levels{random.normal(), random.normal()};
  const auto entry = [&](std::size_t i, std::size_t j) {
    return awkward_entry(two_valued ? 0 : seed + j, i, levels, random);
  };
  const double independence =
      two_valued ? power_of_ten(-2.7, -0.5) : power_of_ten(-3.5, 0);
  const double offset = seed % 3 == 0 ? 0 : power_of_ten(0, 5);
  const double noise = power_of_ten(-9, 2);
  Vector truth(p);
  for (double& weight : truth) {
    weight = random.normal() * power_of_ten(-2, 0);
  }
  Dataset data{Matrix(n, p), Vector(n)};
  for (std::size_t i = 0; i < n; ++i) {
    const double shared = entry(i, 0);
    data.y[i] = random.normal(1, noise);
    for (std::size_t j = 0; j < p; ++j) {
      data.X(i, j) = offset + shared + independence * entry(i, j);
      data.y[i] += truth[j] * data.X(i, j);
    }
  }
  return data;
}

// A column of zeros changes no answer, but only the careful path can set it aside.
// Returns whether the two fits differ at all, which shows that the fast path was taken.
bool expect_ten_digits(std::size_t n, std::size_t p, std::size_t seed,
                       bool two_valued) {
  const auto [X, y] = awkward_problem(n, p, seed, two_valued);
  Matrix padded(n, p + 1);
  std::ranges::copy(X.entries(), padded.entries().begin());
  const FitOptions options{.intercept = seed % 4 != 0};
  const std::vector<Estimate> found = estimates(infer(fit(X, y, options), X, y));
  const std::vector<Estimate> exact =
      estimates(infer(fit(padded, y, options), padded, y));
  for (std::size_t j = 0; j < exact.size(); ++j) {
    const double error = number(exact[j].std_error);
    EXPECT_NEAR(found.at(j).value, exact[j].value,
                1e-10 * std::max(std::abs(exact[j].value), error))
        << "seed " << seed;
    EXPECT_NEAR(number(found[j].std_error), error, 1e-10 * error) << "seed " << seed;
  }
  return found.back().value != exact.back().value;
}

TEST(Fit, LargeProblemsKeepTenDigitsWhicheverPathTheyTake) {
  int took_fast_path = 0;
  for (std::size_t seed = 0; seed < 100; ++seed) {
    const std::size_t p = 2 + seed % 7;
    took_fast_path += expect_ten_digits(60'000 / p, p, seed, false) ? 1 : 0;
  }
  EXPECT_GT(took_fast_path, 10);
}

// Of 3000 seeds, these have the dot products whose rounding errors do most harm.
TEST(Fit, AllowsForRoundingErrorsThatAllLeanOneWay) {
  for (const std::size_t seed : {490U, 1003U, 2351U}) {
    expect_ten_digits(26'000, 2, seed, true);
  }
}

} // namespace
