module;

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

module lsq.analysis;

import lsq.matrix;
import lsq.plot;
import lsq.regression;
import lsq.table;
import :design;

namespace lsq {
namespace {

std::string axis_name(const Input& input) {
  return printable(input.name) +
         (input.kind == ColumnKind::date ? " (days since 1970)" : "");
}

// For a model of one number or date.
Plot data_and_curve(const Analysis& a) {
  const Predictor& predictor = a.predictor;
  const Input& input = predictor.inputs[0];
  Matrix X(200, 1);
  for (std::size_t i = 0; i < X.rows(); ++i) {
    X(i, 0) = std::lerp(input.low, input.high, static_cast<double>(i) / 199);
  }
  Plot plot({.title = "The data and the fit",
             .x_label = axis_name(input),
             .y_label = printable(predictor.target),
             .description = "The points should scatter evenly about the line."});
  if (predictor.uncertainty) {
    const Intervals band =
        prediction_intervals(predictor.model, *predictor.uncertainty, X);
    plot.band(X.column(0), band.low, band.high,
              {.label = "95% prediction interval", .colour = Colour::orange});
  }
  return plot.scatter(a.data.X.column(0), a.data.y, {.colour = Colour::blue})
      .line(X.column(0), predictor.model.predict(X),
            {.label = "fit", .colour = Colour::orange});
}

Plot observed_and_predicted(const Analysis& a) {
  const auto [low, high] = std::ranges::minmax(a.fitted);
  const Vector ends{low, high};
  Plot plot(
      {.title = "Observed against predicted",
       .x_label = "predicted",
       .y_label = printable(a.predictor.target),
       .description = "The better the fit, the closer the points lie to the line."});
  plot.scatter(a.fitted, a.data.y)
      .line(ends, ends, {.colour = Colour::grey, .dashed = true});
  return plot;
}

Plot residuals_against(const Analysis& a, std::span<const double> x,
                       const std::string& name, const std::string& advice) {
  Plot plot({.title = "Residuals against " + name,
             .x_label = name,
             .y_label = "residual",
             .description = advice});
  plot.scatter(x, a.residuals).horizontal(0);
  return plot;
}

Plot normal_quantiles(const Analysis& a) {
  Vector sorted = a.residuals;
  std::ranges::sort(sorted);
  const std::size_t n = sorted.size();
  std::vector<double> expected;
  std::vector<double> found;
  // Every row of the tails, where the interest is, and fewer towards the middle.
  for (std::size_t i = 0; i < n; i += 1 + std::min(i, n - 1 - i) / 100) {
    expected.push_back(
        normal_quantile((static_cast<double>(i) + 0.5) / static_cast<double>(n)));
    found.push_back(sorted[i]);
  }
  const Vector ends{expected.front(), expected.back()};
  Plot plot({.title = "Is the noise normal?",
             .x_label = "quantile of a normal distribution",
             .y_label = "residual, in order",
             .description =
                 "Normal noise follows the line. If the ends curl away from it, "
                 "large errors are more or less common than the intervals assume."});
  plot.scatter(expected, found)
      .line(ends, standard_deviation(sorted) * ends + Vector(2, mean(sorted)),
            {.colour = Colour::grey, .dashed = true});
  return plot;
}

Plot influence(const Analysis& a, const Vector& cooks_distance) {
  std::vector<double> lines;
  std::vector<double> distances;
  for (std::size_t i = 0; i < a.lines.size(); ++i) {
    if (!std::isnan(cooks_distance[i])) {
      lines.push_back(a.lines[i]);
      distances.push_back(cooks_distance[i]);
    }
  }
  Plot plot({.title = "Influence of each row",
             .x_label = "line of the file",
             .y_label = "Cook's distance",
             .description =
                 "How far the fit would move without the row. Check any that "
                 "stands far above the rest, or above 0.5."});
  plot.scatter(lines, distances);
  if (!lines.empty()) {
    const auto top = static_cast<std::size_t>(std::ranges::max_element(distances) -
                                              distances.begin());
    plot.note(lines[top], distances[top],
              "line " + std::to_string(std::lround(lines[top])));
  }
  return plot;
}

} // namespace

std::vector<Plot> diagnostic_figures(const Analysis& analysis) {
  constexpr std::size_t most_figures = 10;
  const std::vector<Input>& inputs = analysis.predictor.inputs;
  const bool is_simple = inputs.size() == 1 && inputs[0].kind != ColumnKind::category;
  std::vector<Plot> figures;
  figures.push_back(is_simple ? data_and_curve(analysis)
                              : observed_and_predicted(analysis));
  figures.push_back(
      residuals_against(analysis, analysis.fitted, "predicted",
                        "Look for a level band. A curve means that the model misses "
                        "a bend, and a funnel that the noise is uneven."));
  figures.push_back(normal_quantiles(analysis));
  if (analysis.diagnostics && analysis.inference &&
      analysis.inference->residual_sd > 0) {
    figures.push_back(influence(analysis, analysis.diagnostics->cooks_distance));
  }
  analysing::for_each_quantity(inputs, [&](const Input& input, std::size_t j) {
    if (!is_simple && figures.size() < most_figures) {
      figures.push_back(residuals_against(analysis, analysis.data.X.column(j),
                                          axis_name(input),
                                          "A curve here calls for a higher degree."));
    }
  });
  return figures;
}

} // namespace lsq
