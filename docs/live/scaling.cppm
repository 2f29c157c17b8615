// Chapter 3: descent on raw features or on z-scores, on either side of the limit.
module;

#include <cmath>
#include <cstddef>
#include <functional>
#include <string>
#include <vector>

export module lsq.live:scaling;

import lsq.matrix;
import lsq.plot;
import lsq.regression;
import lsq.chapter3;
import :frame;
import :settings;

namespace lsq::live::scaling {

using namespace chapter3;

constexpr std::size_t epochs = 200;

// All that does not depend on the learning rate.
struct Problem {
  Matrix X;
  Vector y;
  Plot bowl;
  double sharpest;
  double flattest;
  double limit;
  double condition;
};

// The bowl over the two weights, cut at an intercept of 0. On z-scores every such cut
// has the same contours, and on raw features the intercept never leaves 0.
Plot bowl_of(const Matrix& X, const Vector& y, bool scaled) {
  const Vector best = solve_by_qr(X, y);
  // On raw features the best age weight is out of sight, as it is out of descent's reach.
  const double middle = scaled ? best[1] : 0;
  const double reach = (scaled ? 1.3 : 2.3) * best[2];
  const Range across{middle - 1.55 * reach, middle + 1.55 * reach};
  const double height = (scaled ? 1 : 2) * best[2];
  const Range up{height - reach, height + reach};
  Plot plot({.title = scaled ? "The bowl, on z-scores" : "The bowl, on raw features",
             .x_label = "weight of age",
             .y_label = "weight of income",
             .x_range = across,
             .y_range = up,
             .equal_scale = true});
  plot.contours([&](double age, double income) { return loss(X, y, {0, age, income}); },
                across, up, {.label = "equal loss", .colour = Colour::grey});
  return plot.note(best[1], best[2],
                   scaled ? "best" : "best: at " + shown(best[1], 0) + " →");
}

Problem prepare(bool scaled) {
  const Dataset data = make_customers(200, 42);
  const std::vector scales{measure(data.X.column(0)), measure(data.X.column(1))};
  const Matrix X = with_ones(scaled ? z_scores(data.X, scales) : data.X);
  return {.X = X,
          .y = data.y,
          .bowl = bowl_of(X, data.y, scaled),
          .sharpest = curvature(X, 0),
          .flattest = curvature(X, 2),
          .limit = rate_limit(X),
          .condition = bowl_condition(X)};
}

Plot path_panel(const Problem& problem, const Descent& run) {
  std::vector<double> age;
  std::vector<double> income;
  for (const Vector& theta : run.path) {
    age.push_back(theta[1]);
    income.push_back(theta[2]);
  }
  Plot plot = problem.bowl;
  plot.line(age, income, {.colour = Colour::orange, .faint = true});
  return plot.scatter(age, income, {.label = "descent", .colour = Colour::orange});
}

Plot loss_panel(const Problem& problem, const Descent& run) {
  const double least = loss(problem.X, problem.y, solve_by_qr(problem.X, problem.y));
  Plot plot({.title = "The loss",
             .x_label = "epoch",
             .y_label = "loss",
             .log_y = true,
             .x_range = Range{-4, epochs},
             .y_range = Range{5e5, 1e12}});
  plot.horizontal(least,
                  {.label = "exact fit", .colour = Colour::grey, .dashed = true});
  plot.line(counting(run.loss.size()), run.loss,
            {.label = "descent", .colour = Colour::orange});
  const double last = run.loss.back();
  return plot.note(static_cast<double>(run.epochs), last, shown(last, 0));
}

Plot limit_panel(const Problem& problem, double eta) {
  const Range rates{0, 1.5 * problem.limit};
  const auto left_by = [](double lambda) {
    return [lambda](double rate) { return std::abs(1 - rate * lambda); };
  };
  Plot plot({.title = "How much of the offset a step leaves",
             .x_label = "learning rate η",
             .y_label = "| 1 − ηλ |",
             .x_range = rates,
             .y_range = Range{0, 2}});
  plot.curve(left_by(problem.sharpest), rates,
             {.label = "sharpest", .colour = Colour::purple});
  plot.curve(left_by(problem.flattest), rates,
             {.label = "flattest", .colour = Colour::green});
  plot.vertical(problem.limit,
                {.label = "limit 2/λmax", .colour = Colour::red, .dashed = true});
  return plot.note(eta, left_by(problem.sharpest)(eta),
                   eta > rates.high ? "your η →" : "your η");
}

std::string state_of(const Problem& problem, const Descent& run) {
  if (run.learning_rate >= problem.limit) {
    return "diverged";
  }
  return run.stop == Stop::converged ? "converged" : "unfinished";
}

Frame draw(const Settings& settings) {
  static const Problem raw = prepare(false);
  static const Problem scaled = prepare(true);
  const Problem& problem = settings.is_on("scaled") ? scaled : raw;
  const double eta = settings.number("eta", {1e-20, 1000});
  const Descent run =
      descend(problem.X, problem.y,
              {.learning_rate = eta, .epochs = epochs, .keep_path = true});
  return {.panels = {path_panel(problem, run), loss_panel(problem, run),
                     limit_panel(problem, eta)},
          .state = state_of(problem, run),
          .readings = {{"limit", problem.limit, 2},
                       {"condition", problem.condition, 2},
                       {"epochs", static_cast<double>(run.epochs), 0},
                       {"loss", run.loss.back(), 0}}};
}

} // namespace lsq::live::scaling
