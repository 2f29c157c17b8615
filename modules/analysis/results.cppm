module;

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

export module lsq.analysis:results;

import lsq.matrix;
import lsq.plot;
import lsq.regression;
import lsq.table;
import :predictor;
import :request;

export namespace lsq {

/// One row of the coefficient table.
struct Term {
  std::string name;                 ///< `intercept`, `mass`, `mass^2` or `sex=male`.
  std::optional<Estimate> estimate; ///< Empty if the term was set aside.
};

/// How a model did on rows that it had not seen.
struct HeldOut {
  std::size_t rows = 0;            ///< How many there were.
  double rmse = 0;                 ///< The root of their mean squared error.
  double mae = 0;                  ///< Their mean absolute error.
  std::optional<double> r_squared; ///< Empty if their target is constant.
};

/// A fit to a table, with everything that there is to say about it.
struct Analysis {
  Predictor predictor;              ///< The model, and how to feed it.
  std::string source;               ///< The file.
  Dataset data;                     ///< The rows that were fitted.
  std::vector<std::uint32_t> lines; ///< The line of the file for each of them.
  std::size_t rows_dropped = 0;     ///< Rows with a missing value in a column used.
  std::vector<std::string> gaps;    ///< Which columns those values were missing from.
  std::vector<std::string> unused;  ///< The columns that were not used.

  int degree = 1;                     ///< The highest power of each number and date.
  Penalty penalty = Penalty::none;    ///< The penalty, if one acted.
  double lambda = 0;                  ///< Its λ.
  std::vector<Term> terms;            ///< The intercept, then each input's terms.
  Vector fitted;                      ///< The prediction for each fitted row.
  Vector residuals;                   ///< Its target, less that.
  std::optional<double> r_squared;    ///< Uncentred if there is no intercept.
  std::optional<Inference> inference; ///< Empty under a penalty.
  std::optional<Diagnostics> diagnostics; ///< Likewise.
  std::optional<HeldOut> held_out;        ///< If rows were held out.

  std::vector<std::string> notes;    ///< What was skipped, left out or assumed.
  std::vector<std::string> warnings; ///< What should worry the user.
};

/// Fits one column of a table to others. Rows with a missing value in a column that is
/// used are dropped and counted.
Analysis analyse(const Table& table, const Request& request);

/// The equation, the coefficient table and the warnings, for a terminal.
std::string summary(const Analysis& analysis);

/// The results as one JSON object, for programs.
std::string to_json(const Analysis& analysis);

/// Figures in which a poor fit shows: predictions, residuals, their spread, influence.
std::vector<Plot> diagnostic_figures(const Analysis& analysis);

/// The summary and the figures as one HTML page that needs no other file.
std::string report_page(const Analysis& analysis);

} // namespace lsq
