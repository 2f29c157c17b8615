// Chapter 4: one seed's scores, among those of a hundred.
module;

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

export module lsq.live:splits;

import lsq.matrix;
import lsq.plot;
import lsq.regression;
import lsq.rng;
import lsq.chapter4;
import :frame;
import :settings;

namespace lsq::live::splits {

using namespace chapter4;

constexpr std::size_t seeds = 100;

struct Trial {
  Split split;
  Pipeline pipeline;
  double slope;
  Vector y_hat; // for the test rows
};

// What the chapter's main does with this seed.
Trial try_seed(std::size_t seed, double test_fraction) {
  NumpyRandom random(seed);
  const Dataset data = noisy_line(100, random);
  const Split split = hold_out(data, test_fraction, random);
  const Pipeline pipeline = learn(split.train);
  return {.split = split,
          .pipeline = pipeline,
          .slope = pipeline.scaler.to_original_units(pipeline.theta)[1],
          .y_hat = predict(pipeline, split.test.X)};
}

Trials try_every_seed(double test_fraction) {
  Trials trials{.test_mse = Vector(seeds), .slope = Vector(seeds)};
  for (std::size_t k = 0; k < seeds; ++k) {
    const Trial trial = try_seed(k + 1, test_fraction);
    trials.test_mse[k] = mean_squared_error(trial.split.test.y, trial.y_hat);
    trials.slope[k] = trial.slope;
  }
  return trials;
}

Plot split_panel(const Trial& trial) {
  const auto& [train, test] = trial.split;
  const std::span<const double> x = test.X.column(0);
  Plot plot({.title = "This seed",
             .x_label = "x",
             .y_label = "y",
             .x_range = Range{0, 10},
             .y_range = Range{-4, 32}});
  plot.scatter(train.X.column(0), train.y,
               {.label = "training rows", .colour = Colour::blue, .faint = true});
  plot.segments(x, test.y, x, trial.y_hat, {.colour = Colour::orange});
  plot.scatter(x, test.y, {.label = "test rows", .colour = Colour::orange});
  return plot.line(Vector{0, 10}, predict(trial.pipeline, Matrix{{0}, {10}}),
                   {.label = "model", .colour = Colour::ink});
}

Plot spread_panel(const Trials& trials, std::size_t seed) {
  Plot plot({.title = "All " + std::to_string(seeds) + " seeds",
             .x_label = "slope learned",
             .y_label = "test MSE",
             .x_range = Range{2, 3},
             .y_range = Range{0, 8}});
  plot.scatter(trials.slope, trials.test_mse,
               {.label = "a seed", .colour = Colour::purple});
  plot.vertical(2.5, {.label = "the truth", .colour = Colour::grey, .dashed = true});
  return plot.note(trials.slope[seed - 1], trials.test_mse[seed - 1],
                   "seed " + std::to_string(seed));
}

Frame draw(const Settings& settings) {
  const std::size_t seed = settings.count("seed", {1, seeds});
  const double test_fraction = settings.number("test_fraction", {0.01, 0.98});
  const Trial trial = try_seed(seed, test_fraction);
  const Trials trials = try_every_seed(test_fraction);
  const auto& [train, test] = trial.split;
  const double train_mse =
      mean_squared_error(train.y, predict(trial.pipeline, train.X));
  const double test_mse = mean_squared_error(test.y, trial.y_hat);
  return {.panels = {split_panel(trial), spread_panel(trials, seed)},
          .state = "split",
          .readings = {{"train_rows", static_cast<double>(train.y.size()), 0},
                       {"test_rows", static_cast<double>(test.y.size()), 0},
                       {"slope", trial.slope},
                       {"train_mse", train_mse},
                       {"mse", test_mse},
                       {"rmse", root_mean_squared_error(test.y, trial.y_hat)},
                       {"mae", mean_absolute_error(test.y, trial.y_hat)},
                       {"r2", r2_score(test.y, trial.y_hat).value_or(std::nan(""))},
                       {"lowest", std::ranges::min(trials.test_mse), 2},
                       {"highest", std::ranges::max(trials.test_mse), 2}}};
}

} // namespace lsq::live::splits
