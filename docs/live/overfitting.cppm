// Chapters 5 and 6: a polynomial's two errors, as its degree and its penalty change.
module;

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

export module lsq.live:overfitting;

import lsq.matrix;
import lsq.plot;
import lsq.regression;
import lsq.chapter6;
import :frame;
import :settings;

namespace lsq::live::overfitting {

using namespace chapter6;

constexpr int highest_degree = 12;
constexpr double noise = 0.3;

Plot curve_panel(const Dataset& seen, const Curve& curve) {
  constexpr Range across{-1, 1};
  Plot plot({.title = "The fit, of degree " + std::to_string(curve.degree),
             .x_label = "x",
             .y_label = "y",
             .x_range = across,
             .y_range = Range{-2, 2}});
  const Matrix X = Matrix::from_columns({Vector(evenly(across, 301))});
  plot.curve(truth, across, {.label = "truth", .colour = Colour::grey, .dashed = true});
  plot.scatter(seen.X.column(0), seen.y,
               {.label = "training rows", .colour = Colour::green});
  return plot.line(X.column(0), predict(curve, X),
                   {.label = "fit", .colour = Colour::orange});
}

Plot errors_panel(const std::vector<Scores>& by_degree, int degree) {
  std::vector<double> on_train;
  std::vector<double> on_test;
  for (const Scores& scores : by_degree) {
    on_train.push_back(scores.train);
    on_test.push_back(scores.test);
  }
  const std::vector<double> degrees = evenly({1, highest_degree}, by_degree.size());
  Plot plot({.title = "Every degree, at this penalty",
             .x_label = "degree",
             .y_label = "MSE",
             .log_y = true,
             .x_range = Range{0.5, highest_degree + 0.5},
             .y_range = Range{0.04, 10}});
  plot.vertical(degree, {.colour = Colour::orange});
  plot.horizontal(noise * noise,
                  {.label = "the noise", .colour = Colour::grey, .dashed = true});
  plot.line(degrees, on_train,
            {.label = "training", .colour = Colour::green, .markers = true});
  plot.line(degrees, on_test,
            {.label = "test", .colour = Colour::purple, .markers = true});
  const double now = on_test[static_cast<std::size_t>(degree - 1)];
  return plot.note(degree, now, shown(now, 3));
}

// Made-up data lets us hold both errors against the noise.
std::string state_of(Scores scores) {
  if (scores.train > 1.25 * noise * noise) {
    return "too_stiff";
  }
  return scores.test > 1.75 * noise * noise ? "too_free" : "balanced";
}

Frame draw(const Settings& settings) {
  static const Split split = make_samples(30, noise, 42);
  const auto degree = static_cast<int>(settings.count("degree", {1, highest_degree}));
  const double lambda = settings.number("lambda", {0, 1e6});
  // Under the chapter's least penalty, the normal equation of ridge can be singular.
  chapter6::Solver& solver = lambda < 1e-10 ? no_penalty : ridge;
  std::vector<Scores> by_degree;
  for (int d = 1; d <= highest_degree; ++d) {
    by_degree.push_back(train_and_score(split, d, solver, lambda));
  }
  const Curve curve = train(split.train, degree, solver, lambda);
  const Scores scores = by_degree[static_cast<std::size_t>(degree - 1)];
  return {.panels = {curve_panel(split.train, curve), errors_panel(by_degree, degree)},
          .state = state_of(scores),
          .readings = {{"train_mse", scores.train},
                       {"test_mse", scores.test},
                       {"largest_weight", largest_magnitude(curve.w), 2}}};
}

} // namespace lsq::live::overfitting
