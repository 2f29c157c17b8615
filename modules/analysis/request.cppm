module;

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

export module lsq.analysis:request;

import lsq.regression;

export namespace lsq {

/// Which penalty shrinks the coefficients.
enum class Penalty { none, ridge, lasso };

/// What to fit to a table. Only the target is needed.
struct Request {
  std::string target; ///< The column to predict.
  /// The columns to predict it from. If left out, all that can serve.
  std::vector<std::string> features;
  /// Columns to take as categories just as they are spelled, even if they hold numbers.
  std::vector<std::string> categories;
  int degree = 1;                    ///< The highest power of each number and date.
  bool intercept = true;             ///< Whether to fit a constant term.
  Solver solver = Solver::automatic; ///< How to find the coefficients.
  Penalty penalty = Penalty::none;   ///< Ridge, lasso or neither.
  std::optional<double> lambda; ///< Its λ. If left out, cross-validation chooses one.
  double test_fraction = 0;     ///< The share of the rows to hold out.
  std::uint64_t seed = 42; ///< Shuffles the rows for that, and for cross-validation.
  std::function<void(const char*)> on_stage; ///< Told as each stage of the work begins.
};

} // namespace lsq
