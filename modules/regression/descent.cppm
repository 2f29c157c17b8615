module;

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

export module lsq.regression:descent;

import lsq.matrix;
import lsq.rng;
import :bowl;
import :convergence;
import :dataset;
import :loss;

export namespace lsq {

/// The most epochs that one descent may be asked for.
constexpr std::size_t max_epochs = 10'000'000;

/// How descend() runs. Every field may be left out.
struct DescentOptions {
  std::optional<double> learning_rate; ///< η. If left out, a safe one is chosen.
  std::size_t epochs = 10'000;         ///< The most passes over the data.
  /// Stop once the predictions are within this fraction of y's spread of the best
  /// possible ones. 0 runs every epoch.
  double tolerance = 1e-8;
  std::size_t batch_size = 0; ///< Rows for each step, or 0 for all of them.
  std::uint64_t seed = 42;    ///< Shuffles the rows into mini-batches.
  Vector start;               ///< The first θ. If left out, zeros.
  bool keep_path = false;     ///< Whether to record θ after each epoch.
};

/// Why a descent ended.
enum class Stop {
  converged,     ///< The predictions are within the tolerance of the best ones.
  out_of_epochs, ///< The epochs ran out first.
  diverged,      ///< The loss grew: the learning rate is too large.
};

/// "converged", "ran out of epochs" or "diverged".
std::string describe(Stop stop) {
  if (stop == Stop::out_of_epochs) {
    return "ran out of epochs";
  }
  return stop == Stop::converged ? "converged" : "diverged";
}

/// The end of a descent, and its history. Entry k of a history is from after k epochs.
struct Descent {
  Vector theta;                      ///< The last θ.
  Stop stop = Stop::out_of_epochs;   ///< Why it ended.
  std::size_t epochs = 0;            ///< How many epochs ran.
  double learning_rate = 0;          ///< The η that was used.
  std::vector<double> loss;          ///< The loss on all rows.
  std::vector<double> gradient_norm; ///< The length of its gradient.
  std::vector<Vector> path;          ///< θ, if `keep_path` was set.
};

} // namespace lsq

namespace lsq {

void require_valid(const DescentOptions& options, const Matrix& X) {
  const double eta = options.learning_rate.value_or(1);
  if (!std::isfinite(eta) || eta <= 0) {
    throw std::invalid_argument("the learning rate must be a number above 0");
  }
  if (!std::isfinite(options.tolerance) || options.tolerance < 0) {
    throw std::invalid_argument("the tolerance must be 0 or more");
  }
  if (options.epochs > max_epochs) {
    throw std::invalid_argument(std::to_string(options.epochs) +
                                " epochs is over the limit of " +
                                std::to_string(max_epochs));
  }
  if (options.start.size() > 0 && options.start.size() != X.columns()) {
    throw std::invalid_argument("the start needs one entry for each column of " +
                                shape(X) + ", but it is " + shape(options.start));
  }
  require_finite(options.start, "start");
}

double safe_learning_rate(const Matrix& X, bool full_batch) {
  //| With all the rows in each step, the sharpest curvature is $\lambda_\text{max}$. A
  //| mini-batch can curve more sharply, but never more than its longest row $x_i$ does
  //| alone, which is $\|x_i\|^2$.
  double sharpest = full_batch ? sharpest_curvature(X) : 0;
  for (std::size_t i = 0; !full_batch && i < X.rows(); ++i) {
    const Vector row = X.row(i);
    sharpest = std::max(sharpest, dot(row, row));
  }

  //| Take half the limit. Where the ground is quite flat, any rate will do.
  //| $$ \eta = 1 / \lambda_\text{max} \label{safe_rate} $$
  return sharpest > 0 ? 1 / sharpest : 1;
}

void step_through_batches(const Matrix& X, const Vector& y, std::size_t batch_size,
                          Random& random, Descent& run) {
  //| Shuffle the rows anew for each epoch, and deal them into batches. The last batch
  //| takes what is left.
  const std::vector<std::size_t> order = random.permutation(X.rows());
  for (std::size_t first = 0; first < order.size(); first += batch_size) {
    const std::size_t count = std::min(batch_size, order.size() - first);
    const Dataset batch = take_rows(X, y, std::span(order).subspan(first, count));

    //| Step as if this batch were all the data.
    //| $$ \theta \leftarrow \theta - \eta \nabla L_\text{batch} \label{batch_step} $$
    run.theta -= run.learning_rate * gradient(batch.X, batch.y, run.theta);
  }
}

} // namespace lsq

export namespace lsq {

/// Minimises the loss by gradient descent. X is taken as it is: see with_ones().
///
/// A run has diverged once its loss is a million times what it was at the start and at
/// θ = 0. So has a full-batch run whose loss is rising when the epochs end.
Descent descend(const Matrix& X, const Vector& y, const DescentOptions& options = {}) {
  //| Check the input, and fill in what the caller left out.
  require_squarable(X, y);
  require_valid(options, X);
  const bool full_batch = options.batch_size == 0 || options.batch_size >= X.rows();
  const Vector zeros(X.columns());
  Descent run{.theta = options.start.size() > 0 ? options.start : zeros};
  run.learning_rate = options.learning_rate ? *options.learning_rate
                                            : safe_learning_rate(X, full_batch);
  const double first_loss = std::max(loss(X, y, run.theta), loss(X, y, zeros));
  Bowl bowl(X, y);
  ConvergenceTest convergence(X, y, options.tolerance);
  NumpyRandom random(options.seed);

  //| Each epoch starts by recording where we stand: the loss and its gradient. A
  //| `Bowl` finds both at once.
  for (;; ++run.epochs) {
    const auto [L, slope] = bowl.at(run.theta);
    run.loss.push_back(L);
    run.gradient_norm.push_back(norm(slope));
    if (options.keep_path) {
      run.path.push_back(run.theta);
    }

    //| Stop if the loss has blown up, or if the predictions are as good as was asked.
    if (!std::isfinite(L) || L > 1e6 * first_loss) {
      run.stop = Stop::diverged;
      return run;
    }
    if (options.tolerance > 0 && convergence.passes(slope)) {
      run.stop = Stop::converged;
      return run;
    }

    //| Stop if the epochs are used up. Under the limit a full-batch loss never rises, so
    //| a rise beyond rounding is a divergence that has not had time to show.
    if (run.epochs == options.epochs) {
      const double rise = L - std::ranges::min(run.loss);
      const bool rising = full_batch && rise > 1e-12 * first_loss;
      run.stop = rising ? Stop::diverged : Stop::out_of_epochs;
      return run;
    }

    //| Otherwise go downhill, in one step or in many small ones.
    if (full_batch) {
      run.theta -= run.learning_rate * slope;
    } else {
      step_through_batches(X, y, options.batch_size, random, run);
    }
  }
}

} // namespace lsq
