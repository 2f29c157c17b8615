module;

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

export module lsq.analysis:predictor;

import lsq.matrix;
import lsq.regression;
import lsq.table;

export namespace lsq {

/// A column of the file that a model needs, as it was in the fit.
struct Input {
  std::string name;                     ///< Its name.
  ColumnKind kind = ColumnKind::number; ///< A number, a date or a category.
  std::vector<std::string> levels;      ///< Of a category. The first is the baseline.
  double low = 0;                       ///< The least number or date that was fitted.
  double high = 0;                      ///< The greatest.

  /// How many columns of X it becomes: one, or one for each level but the first.
  std::size_t width() const {
    return kind == ColumnKind::category ? levels.size() - 1 : 1;
  }
};

/// A model, with all that it takes to apply it to another file.
struct Predictor {
  std::string target;                     ///< The name of what it predicts.
  std::vector<Input> inputs;              ///< How a file's columns become those of X.
  Model model;                            ///< From X to predictions.
  std::optional<Uncertainty> uncertainty; ///< What intervals need, if it has any.
  double highest_leverage = 0;            ///< That of the most unusual fitted row.
  std::vector<std::string> missing;       ///< The user's own marks for a missing value.
  bool decimal_commas = false;            ///< Whether the fitted file had them.
};

/// Writes a predictor as versioned JSON, whole or not at all.
void save_predictor(const std::string& path, const Predictor& predictor);

/// Reads it back. It predicts the same bits as the one that was saved.
Predictor load_predictor(const std::string& path);

/// One entry for each row of a table, with NaN where there is none to give.
struct Predictions {
  Vector prediction; ///< None for a row with a missing value or an unseen category.
  Vector low;        ///< The lower end of the 95% prediction interval.
  Vector high;       ///< Its upper end.
  std::vector<std::string> warnings; ///< Rows with no prediction, and extrapolations.
};

/// Predicts for each row of a table that has the predictor's inputs, in any order.
Predictions predict(const Predictor& predictor, const Table& table);

} // namespace lsq
