// What chapter 1 prints.
module;

#include <algorithm>
#include <cstddef>
#include <span>

export module lsq.chapter1.report;

import lsq.lesson;
import lsq.chapter1;

export namespace lsq::chapter1 {

// Each row has the loss that its epoch began with, and the line that it ended with.
void print_training(std::span<const Snapshot> history) {
  heading("Training");
  const std::size_t last = history.size() - 1;
  const std::size_t stride = std::max<std::size_t>(1, last / 10);
  for (std::size_t epoch = 1; epoch <= last; ++epoch) {
    if (epoch == 1 || epoch % stride == 0 || epoch == last) {
      print("epoch {:4} | loss {:.6f} | w {:.4f} | b {:.4f}", epoch,
            history[epoch - 1].loss, history[epoch].line.w, history[epoch].line.b);
    }
  }
}

void print_result(std::span<const Point> points, std::span<const Snapshot> history,
                  double eta, double noise) {
  heading("Result");
  const double limit = learning_rate_limit(points);
  if (eta >= limit) {
    if (has_blown_up(history)) {
      print("The run diverged: the loss blew up at epoch {}.", history.size() - 1);
    } else {
      print("The run is diverging: more epochs would not settle it.");
    }
    print("The learning rate is {}, and on this data it must stay under {:.4f}.", eta,
          limit);
    return;
  }
  if (has_blown_up(history)) {
    print("The loss blew up at epoch {}, though the learning rate is under {:.4f}.",
          history.size() - 1, limit);
    print("Check the signs in the gradient and in the step.");
    return;
  }
  const auto& [line, last_loss] = history.back();
  print("trained line  w = {:.4f}  b = {:.4f}  loss = {:.6f}", line.w, line.b,
        last_loss);
  print("true line     w = {:.4f}  b = {:.4f}  loss = {:.6f}", truth.w, truth.b,
        loss(truth, points));
  print("noise floor, on average over all seeds: {:.6f}", noise_floor(noise));
  print("learning rates are safe under {:.4f}", limit);
}

} // namespace lsq::chapter1
