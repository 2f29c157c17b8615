//| > **C++.** A file opens by naming what it needs. `#include` brings in a piece of the
//| > standard library and `import` one of the book's modules, much like Python's
//| > `import` or Rust's `use`. `export module` gives this file a name of its own, and
//| > `export namespace` makes what is between its braces public. Read `std::vector`
//| > as Python's `std.vector`, where `std` is the standard library. `module;` only
//| > marks where the `#include` lines begin.
module;

#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

export module lsq.chapter1;

import lsq.rng;

export namespace lsq::chapter1 {

//| ## Points and lines
//| A sample is a point $(x_i, y_i)$. A line is a slope $w$ and an intercept $b$.
//|
//| > **C++.** A `struct` bundles named fields, like a Python dataclass. The type comes
//| > before the name, and `double` is Python's `float` or Rust's `f64`.
struct Point {
  double x;
  double y;
};

struct Line {
  double w;
  double b;
};

//| The line's guess for a sample is its height at that sample's $x_i$.
//| $$ \hat y_i = w x_i + b \label{line_prediction} $$
//|
//| > **C++.** This is `def predict(line, x)`. The first `double` is the type of the
//| > result. Braces do the job of Python's indentation, and `;` ends a statement.
double predict(Line line, double x) {
  return line.w * x + line.b;
}

//| ## Data with a known answer
//| We hide a line in the data ourselves, so that we can tell later whether it was found.
//|
//| > **C++.** `constexpr` marks a constant that is known before the program runs.
//| > Braces fill a struct's fields.
constexpr Line truth{.w = 3, .b = 2};

//| `random` is a generator that starts from a number, the *seed*. The same seed always
//| gives the same "random" numbers, so your run will match this page to the last digit.
//|
//| > **C++.** `XorShift64 random(seed);` is `random = XorShift64(seed)`.
//| > `std::vector<Point>` is a growable list of points, and `push_back` appends to it.
//| > `std::size_t` is the type for counts. This `for` is `for i in range(n)`.
std::vector<Point> make_data(std::size_t n, double noise, std::size_t seed) {
  XorShift64 random(seed);
  std::vector<Point> points;
  for (std::size_t i = 0; i < n; ++i) {
    //| Draw an $x_i$ between −5 and 5, go to the true line, and miss it by a random
    //| amount $\varepsilon_i$ of at most `noise`.
    //| $$ y_i = 3 x_i + 2 + \varepsilon_i $$
    //|
    //| > **C++.** `const` promises that a variable keeps its first value.
    const double x = random.uniform(-5, 5);
    const double epsilon = random.uniform(-noise, noise);
    points.push_back({.x = x, .y = predict(truth, x) + epsilon});
  }
  return points;
}

//| ## The loss
//| A $\sum$ in a formula becomes a loop in code: start a total at zero, and add one term
//| for each sample.
//|
//| > **C++.** `std::span<const Point>` is a read-only view of someone else's list.
//| > `static_cast` turns the count into a `double`, because `/` between whole
//| > numbers drops the fraction. `auto` lets the compiler fill in a type that is plain
//| > from the right side.
double loss(Line line, std::span<const Point> points) {
  const auto n = static_cast<double>(points.size());
  double sum = 0;

  //| Square each error, add the squares, and divide by $2n$. The loop reads as
  //| `for x, y in points`, and its `&` looks at each point without copying it.
  //| $$ L = \frac{1}{2n} \sum_i e_i^2, \qquad e_i = \hat y_i - y_i \label{line_loss} $$
  for (const auto& [x, y] : points) {
    const double error = predict(line, x) - y;
    sum += error * error;
  }
  return sum / (2 * n);
}

//| ## The gradient
//| The gradient is two numbers: how fast the loss grows with $w$, and with $b$. Both are
//| sums over the same errors, so one loop gathers them.
struct Gradient {
  double dL_dw;
  double dL_db;
};

//| Both totals start at zero.
Gradient gradient(Line line, std::span<const Point> points) {
  const auto n = static_cast<double>(points.size());
  double dL_dw = 0;
  double dL_db = 0;
  for (const auto& [x, y] : points) {
    //| A sample pushes on the slope with its error times its $x_i$. A point far from
    //| $x = 0$ has a long lever.
    //| $$ \frac{\partial L}{\partial w} = \frac{1}{n} \sum_i e_i x_i
    //|    \label{slope_gradient} $$
    const double error = predict(line, x) - y;
    dL_dw += error * x / n;

    //| On the intercept it pushes with its error alone. If the line is too high on
    //| average, this is positive.
    //| $$ \frac{\partial L}{\partial b} = \frac{1}{n} \sum_i e_i
    //|    \label{intercept_gradient} $$
    dL_db += error / n;
  }
  return {.dL_dw = dL_dw, .dL_db = dL_db};
}

//| ## Walking downhill
//| Measure both rates first, and only then move. Were we to change $w$ and then measure
//| the rate for $b$, the two would describe different lines.
//|
//| > **C++.** `line` is this function's own copy, so changing it is safe.
//| > `auto [a, b] = …` unpacks a struct, like Python's `a, b = …`.
Line step(Line line, std::span<const Point> points, double eta) {
  const auto [dL_dw, dL_db] = gradient(line, points);

  //| The gradient points uphill, so we subtract it.
  //| $$ w \leftarrow w - \eta \frac{\partial L}{\partial w}, \qquad
  //|    b \leftarrow b - \eta \frac{\partial L}{\partial b} \label{line_update} $$
  line.w -= eta * dL_dw;
  line.b -= eta * dL_db;
  return line;
}

//| To see afterwards how the walk went, we keep every line on the way, with its loss.
struct Snapshot {
  Line line;
  double loss;
};

//| Steps that are too long make the loss grow. Once it is a million times what we began
//| with, we say that the run has blown up.
//|
//| > **C++.** `front()` and `back()` are Python's `[0]` and `[-1]`.
bool has_blown_up(std::span<const Snapshot> history) {
  return history.back().loss > 1e6 * history.front().loss;
}

//| Training is the step, repeated. We start from the flat line $w = b = 0$. Each step
//| looks at every sample once, and one such pass is called an *epoch*. `history[k]` is
//| where we stand after $k$ of them.
//|
//| > **C++.** `&&` is `and`, `!` is `not`, and `++` adds one. After `history`, the
//| > outer braces are the list, and the inner ones its first snapshot.
std::vector<Snapshot> train(std::span<const Point> points, double eta,
                            std::size_t epochs) {
  Line line{.w = 0, .b = 0};
  std::vector<Snapshot> history{{.line = line, .loss = loss(line, points)}};
  for (std::size_t epoch = 1; epoch <= epochs && !has_blown_up(history); ++epoch) {
    line = step(line, points, eta);
    history.push_back({.line = line, .loss = loss(line, points)});
  }
  return history;
}

//| ## Two yardsticks
//| Training needs neither of these. They help us to judge it.
//|
//| Even the true line misses each point by its noise. Noise spread evenly between $-a$
//| and $a$ has the mean square $a^2/3$. That is its *variance*, written $\sigma^2$, and
//| the loss is half of it.
//| $$ L_\text{floor} = \frac{\sigma^2}{2} = \frac{a^2}{6} \label{noise_floor} $$
double noise_floor(double noise) {
  return noise * noise / 6;
}

//| The longest safe step depends on the data only through two averages: $\bar x$ of the
//| $x_i$, and $q$ of their squares.
double learning_rate_limit(std::span<const Point> points) {
  const auto n = static_cast<double>(points.size());
  double x_bar = 0;
  double q = 0;
  for (const Point& point : points) {
    x_bar += point.x / n;
    q += point.x * point.x / n;
  }

  //| Take this one on trust for now.
  //| [Chapter 3](../03-multivariate-scaling/page.md#why-there-is-a-limit) shows where
  //| it comes from.
  //| $$ \eta_\text{max} = \frac{4}{q + 1 + \sqrt{(q - 1)^2 + 4 \bar x^2}}
  //|    \label{line_rate_limit} $$
  return 4 / (q + 1 + std::sqrt((q - 1) * (q - 1) + 4 * x_bar * x_bar));
}

} // namespace lsq::chapter1
