// What chapter 6 prints.
module;

#include <cstddef>
#include <span>
#include <string_view>

export module lsq.chapter6.report;

import lsq.lesson;
import lsq.matrix;
import lsq.regression;
import lsq.chapter6;
import lsq.chapter6.studies;

export namespace lsq::chapter6 {

void print_degrees(const Study& degrees, double noise) {
  heading("Overfitting");
  print("            train MSE   test MSE");
  for (std::size_t k = 0; k < degrees.settings.size(); ++k) {
    print("degree {:2} {:11.4f} {:10.4f}", degrees.settings[k], degrees.train[k],
          degrees.test[k]);
  }
  print("the noise alone costs {:.4f}", noise * noise);
}

void print_weights(const Split& split, const Curve& plain, const Curve& ridged,
                   const Curve& lassoed, double lambda) {
  heading("Three fits");
  print("λ = {:g}", lambda);
  print("             no penalty     ridge     lasso");
  for (std::size_t j = 0; j < plain.w.size(); ++j) {
    print("x^{:<8} {:12.4f} {:9.4f} {:>9}", j + 1, plain.w[j], ridged.w[j],
          lassoed.w[j] == 0 ? "0" : text("{:.4f}", lassoed.w[j]));
  }
  const auto print_scores = [&](std::string_view name, const Dataset& data) {
    print("{:10} {:12.4f} {:9.4f} {:9.4f}", name, score(plain, data),
          score(ridged, data), score(lassoed, data));
  };
  print_scores("train MSE", split.train);
  print_scores("test MSE", split.test);
}

void print_descent(const Problem& problem, std::size_t epochs) {
  heading("Ridge by descent");
  print("           condition number   share of the way left after {} epochs", epochs);
  const auto& [scaler, b, Z, y] = problem;
  for (const double lambda : {0.0, 1e-4, 1e-3, 1e-2, 0.1, 1.0}) {
    const Vector exact = lambda > 0 ? ridge(Z, y, lambda) : no_penalty(Z, y, 0);
    const Vector walked = ridge_by_descent(Z, y, lambda, epochs);
    print("λ = {:<6g} {:16.3g} {:14.6f}", lambda, ridge_condition(Z, lambda),
          norm(walked - exact) / norm(exact));
  }
}

void print_lasso(const Problem& problem, const Vector& w, double lambda) {
  heading("Why these zeros");
  const auto& [scaler, b, Z, y] = problem;
  const Vector pulls = transpose(Z) * (y - Z * w) / static_cast<double>(y.size());
  print("           weight   pull on the residuals");
  for (std::size_t j = 0; j < w.size(); ++j) {
    print("x^{:<5} {:>9} {:12.4f}", j + 1, w[j] == 0 ? "0" : text("{:.4f}", w[j]),
          pulls[j]);
  }
  print("every weight is zero from λ = {:.4f} up", lasso_limit(Z, y));
  const double excess = lasso_loss(Z, y, w, lambda) -
                        lasso_loss(Z, y, fit_lasso(Z, y, lambda).slopes, lambda);
  if (excess > 1e-9) {
    print("The sweeps ran out, with the loss still {:.2g} above its least.", excess);
  }
}

void print_choice(const Split& split, int degree, const Vector& lambdas,
                  std::span<const double> errors, const Study& ridges,
                  std::size_t folds) {
  heading("Cross-validation");
  print("            train MSE   {:3}-fold   test MSE", folds);
  for (std::size_t k = 0; k < lambdas.size(); k += 4) {
    print("λ = {:<6g} {:10.4f} {:10.4f} {:10.4f}", lambdas[k], ridges.train[k],
          errors[k], ridges.test[k]);
  }
  const auto print_pick = [&](std::string_view who, double lambda) {
    print("{} λ = {:.3g}, with test MSE {:.4f}", who, lambda,
          train_and_score(split, degree, ridge, lambda).test);
  };
  print_pick("cross-validation picks", best_penalty(lambdas, errors));
  print_pick("hindsight would pick", best_penalty(lambdas, ridges.test));
}

void print_learning(std::span<const Study> curves) {
  heading("Learning curves");
  print("{:24}{:>22}{:>25}", "median MSE",
        text("{} rows: train, test", curves[0].settings[2]),
        text("{} rows: train, test", curves[0].settings.back()));
  for (const auto& [name, rows, seen, unseen] : curves) {
    print("{:24}{:14.3f}{:8.3f}{:17.3f}{:8.3f}", name, seen[2], unseen[2], seen.back(),
          unseen.back());
  }
}

void print_contests(std::span<const Contest> contests) {
  heading("Ridge or lasso");
  print("median test MSE    no penalty    ridge    lasso   features the lasso keeps");
  for (const Contest& c : contests) {
    print("{:2} of 40 matter {:13.2f} {:8.2f} {:8.2f} {:8}", c.useful, c.plain, c.ridge,
          c.lasso, c.kept);
  }
}

} // namespace lsq::chapter6
