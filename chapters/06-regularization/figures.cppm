// What chapter 6 draws.
module;

#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

export module lsq.chapter6.figures;

import lsq.lesson;
import lsq.matrix;
import lsq.plot;
import lsq.regression;
import lsq.rng;
import lsq.chapter6;
import lsq.chapter6.studies;

namespace lsq::chapter6 {

constexpr Range span_of_x{-1, 1};

Plot wave_frame(const std::string& title) {
  return Plot({.title = title,
               .x_label = "x",
               .y_label = "y",
               .x_range = span_of_x,
               .y_range = Range{-2, 2}});
}

void draw_curve(Plot& plot, const Curve& curve, const Style& style) {
  plot.curve([&](double x) { return predict(curve, Matrix{{x}})[0]; }, span_of_x,
             style);
}

void draw_truth(Plot& plot) {
  plot.curve(truth, span_of_x,
             {.label = "truth", .colour = Colour::ink, .dashed = true});
}

// One line for each weight. The odd powers that matter most get a colour and a name.
Plot path_plot(const std::string& title, const Vector& lambdas,
               const std::vector<PenalisedFit>& fits) {
  Plot plot(
      {.title = title, .x_label = "penalty λ", .y_label = "weight", .log_x = true});
  const std::array named{Style{.label = "x", .colour = Colour::blue},
                         Style{.label = "x³", .colour = Colour::orange},
                         Style{.label = "x⁵", .colour = Colour::green}};
  const std::size_t p = fits[0].slopes.size();
  for (std::size_t j = 0; j < p; ++j) {
    Vector path(fits.size());
    for (std::size_t k = 0; k < fits.size(); ++k) {
      path[k] = fits[k].weights()[j];
    }
    const Style other{
        .label = j + 1 == p ? "the others" : "", .colour = Colour::grey, .faint = true};
    plot.line(lambdas, path, j % 2 == 0 && j / 2 < named.size() ? named[j / 2] : other);
  }
  return plot;
}

} // namespace lsq::chapter6

export namespace lsq::chapter6 {

Plot curve_plot(const std::string& title, const Dataset& data, const Curve& curve) {
  Plot plot = wave_frame(title);
  plot.scatter(data.X.column(0), data.y, {.label = "samples", .colour = Colour::blue});
  draw_truth(plot);
  draw_curve(plot, curve, {.label = "fit", .colour = Colour::orange});
  return plot;
}

// Train and test error on a logarithmic axis, above the level of the noise.
Plot error_plot(Axes axes, const Study& study, double noise) {
  axes.y_label = "mean squared error";
  axes.log_y = true;
  Plot plot(axes);
  const bool markers = study.settings.size() <= 20;
  plot.line(study.settings, study.train,
            {.label = "train", .colour = Colour::blue, .markers = markers});
  plot.line(study.settings, study.test,
            {.label = "test", .colour = Colour::orange, .markers = markers});
  if (noise > 0) {
    plot.horizontal(noise * noise,
                    {.label = "noise", .colour = Colour::grey, .dashed = true});
  }
  return plot;
}

std::vector<Plot> degrees_figure(const Split& split, int degree, const Study& degrees,
                                 double noise) {
  std::vector<Plot> panels;
  for (const int d : {1, 3, degree}) {
    panels.push_back(curve_plot(text("Degree {}", d), split.train,
                                train(split.train, d, no_penalty, 0)));
  }
  panels.push_back(error_plot(
      {.title = "Train and test error part", .x_label = "degree"}, degrees, noise));
  return panels;
}

std::vector<Plot> fits_figure(const Dataset& data, const Curve& plain,
                              const Curve& ridged) {
  return {curve_plot(text("Degree {}, no penalty", plain.degree), data, plain),
          curve_plot(text("Degree {}, ridge", ridged.degree), data, ridged)};
}

// The same training on 15 different samples, at three strengths of the penalty.
std::vector<Plot> spread_figure(std::size_t n, double noise, std::size_t seed,
                                int degree) {
  std::vector<Plot> panels;
  for (const double lambda : {1e-8, 1e-2, 1.0}) {
    NumpyRandom random(seed);
    Plot plot = wave_frame(text("λ = {:g}", lambda));
    for (int sample = 0; sample < 15; ++sample) {
      draw_curve(plot, train(make_wave(n, noise, random), degree, ridge, lambda),
                 {.colour = Colour::orange, .faint = true});
    }
    draw_truth(plot);
    panels.push_back(plot);
  }
  return panels;
}

// One feature alone, at λ = 1: the loss along its weight, and where that is least.
std::vector<Plot> corner_figure() {
  const Matrix Z{{-1}, {1}};
  const auto pulling = [](double rho) { return Vector{-rho, rho}; };
  const Style plain{.label = "no penalty", .colour = Colour::grey, .dashed = true};
  const Style round{.label = "ridge", .colour = Colour::blue};
  const Style sharp{.label = "lasso", .colour = Colour::orange};

  const Vector y = pulling(0.7);
  const Range near{-0.4, 1.1};
  Plot bowls({.title = "A weak pull: ρ = 0.7, λ = 1",
              .x_label = "weight w",
              .y_label = "loss with its penalty"});
  bowls.curve([&](double w) { return loss(Z, y, {w}); }, near, plain);
  bowls.curve([&](double w) { return ridge_loss(Z, y, {w}, 1); }, near, round);
  bowls.curve([&](double w) { return lasso_loss(Z, y, {w}, 1); }, near, sharp);
  const Vector w_ridge = ridge(Z, y, 1);
  const Vector w_lasso = lasso(Z, y, 1);
  bowls.note(w_ridge[0], ridge_loss(Z, y, w_ridge, 1), "shrunk");
  bowls.note(w_lasso[0], lasso_loss(Z, y, w_lasso, 1), "exactly 0");

  const Range pulls{-3, 3};
  Plot best({.title = "The best weight for each pull, λ = 1",
             .x_label = "pull ρ",
             .y_label = "weight w"});
  best.curve([](double rho) { return rho; }, pulls, plain);
  best.curve([&](double rho) { return ridge(Z, pulling(rho), 1)[0]; }, pulls, round);
  best.curve([](double rho) { return soft_threshold(rho, 1); }, pulls, sharp);
  return {bowls, best};
}

std::vector<Plot> paths_figure(const Problem& problem) {
  const Vector lambdas = log_spaced(3e-4, 30, 200);
  return {path_plot("Ridge", lambdas, ridge_path(problem.Z, problem.y, lambdas)),
          path_plot("Lasso", lambdas, lasso_path(problem.Z, problem.y, lambdas))};
}

Plot choice_figure(const Vector& lambdas, std::span<const double> errors,
                   const Study& ridges, double noise) {
  Plot plot = error_plot(
      {.title = "Choosing the penalty", .x_label = "penalty λ", .log_x = true}, ridges,
      noise);
  plot.line(lambdas, errors, {.label = "cross-validation", .colour = Colour::green});
  plot.vertical(best_penalty(lambdas, errors),
                {.label = "its choice", .colour = Colour::green, .dashed = true});
  return plot;
}

// The panels share one scale, so a huge error runs off the top.
std::vector<Plot> learning_figure(std::span<const Study> curves, double noise) {
  const double floor = std::fmax(noise * noise, 1e-4);
  std::vector<Plot> panels;
  for (const Study& curve : curves) {
    panels.push_back(error_plot({.title = curve.name,
                                 .x_label = "training rows",
                                 .log_x = true,
                                 .y_range = Range{floor / 10, 30 * floor + 1}},
                                curve, noise));
  }
  return panels;
}

} // namespace lsq::chapter6
