//| Chapter 2's matrices do all the work. From `lsq.regression` we borrow three functions.
//| `lsq::t_tail` gives an area under Student's bell. `lsq::t_critical` and
//| `lsq::normal_quantile` go the other way, from an area to a point.
module;

#include <cmath>
#include <cstddef>

export module lsq.chapter7;

import lsq.matrix;
import lsq.regression;

export namespace lsq::chapter7 {

//| ## The size of the noise
//| With $k$ parameters a fit can pass through any $k$ points, so only the other rows say
//| anything about the noise. Their number is the *degrees of freedom*, $\nu$ ("nu").
//| $$ \nu = n - k \label{degrees_of_freedom} $$
double degrees_of_freedom(const Matrix& X) {
  return static_cast<double>(X.rows()) - static_cast<double>(X.columns());
}

//| The fit leans towards the noise, so the residuals are a little too small. Dividing by
//| $\nu$ and not by $n$ makes up for that: on average, $s^2$ is exactly $\sigma^2$.
//| $$ s = \sqrt{\frac{1}{\nu} \sum_i r_i^2} \label{residual_sd} $$
double residual_sd(const Vector& r, double nu) {
  return std::sqrt(dot(r, r) / nu);
}

//| Everything in this chapter comes from five things that a fit leaves behind.
struct Fit {
  Vector theta;
  Vector r;
  Matrix C;
  double nu;
  double s;
};

//| This is the normal equation. For once we want the inverse itself, so we keep it.
//| $$ C = (X^\top X)^{-1}, \qquad \theta = C X^\top y, \qquad r = y - X\theta
//|    \label{fit_and_residuals} $$
Fit least_squares(const Matrix& X, const Vector& y) {
  const Matrix C = inverse(transpose(X) * X);
  const Vector theta = C * (transpose(X) * y);
  const Vector r = y - X * theta;

  //| We measure the noise, and keep all five.
  const double nu = degrees_of_freedom(X);
  return {.theta = theta, .r = r, .C = C, .nu = nu, .s = residual_sd(r, nu)};
}

//| ## How sure is a coefficient?
//| The *standard error* is the distance that we should expect between $\theta_j$ and the
//| truth. The noise gives $s$, and the layout of the features gives $C_{jj}$.
//| $$ \text{SE}_j = s \sqrt{C_{jj}} \label{standard_error} $$
double standard_error(const Fit& fit, std::size_t j) {
  return fit.s * std::sqrt(fit.C(j, j));
}

//| How many standard errors is the coefficient from zero?
//| $$ t_j = \theta_j / \text{SE}_j \label{t_statistic} $$
double t_statistic(const Fit& fit, std::size_t j) {
  return fit.theta[j] / standard_error(fit, j);
}

//| If the truth were zero, $t$ would be a draw $T$ from Student's distribution. The
//| *p value* is the chance of a draw further out than ours, on either side.
//| $$ \text{p value} = 2\, P(T > |t|) \label{p_value} $$
double p_value(double t, double nu) {
  return 2 * t_tail(std::abs(t), nu);
}

//| An interval is all the numbers from `low` to `high`.
//|
//| > **C++.** A function inside a struct is a method. It sees the fields without a
//| > `self`, and the `const` after its brackets promises not to change them.
struct Interval {
  double low;
  double high;
  bool holds(double value) const { return low <= value && value <= high; }
};

//| Every interval in this chapter reaches $t^*$ standard errors to each side. For a
//| `confidence` of 0.95, $t^*$ is the number that $|T|$ stays under 95% of the time.
//| $$ \text{centre} \pm t^* \cdot \text{SE} \label{t_interval} $$
Interval interval(double centre, double SE, double nu, double confidence) {
  const double t_star = t_critical(confidence, nu);
  return {.low = centre - t_star * SE, .high = centre + t_star * SE};
}

//| ## How good is the whole model?
//| $R^2$ can only rise as features are added. The adjusted one charges for each: it
//| compares $s^2$ with the variance of $y$, each on its own degrees of freedom.
//| $$ R^2_\text{adj} = 1 - (1 - R^2) \frac{n - 1}{n - k} \label{adjusted_r_squared} $$
double adjusted_r_squared(double R2, double n, double k) {
  return 1 - (1 - R2) * (n - 1) / (n - k);
}

//| $F$ sets what each feature explains against what each spare row leaves unexplained.
//| If no feature matters, both are noise, and $F$ is near 1.
//| $$ F = \frac{R^2 / (k - 1)}{(1 - R^2) / (n - k)} \label{f_statistic} $$
double f_statistic(double R2, double n, double k) {
  return (R2 / (k - 1)) / ((1 - R2) / (n - k));
}

//| ## How sure is a prediction?
//| Take a row $x$, with its leading 1. Its *leverage* $h$ grows with its distance from
//| the middle of the data. The prediction there has the variance $\sigma^2 h$. Read
//| $x^\top v$ as the dot product $x \cdot v$.
//| $$ h = x^\top C x \label{row_leverage} $$
double leverage(const Fit& fit, const Vector& x) {
  return dot(x, fit.C * x);
}

//| The *confidence interval* says where the true line passes.
//| $$ x^\top\theta \pm t^* s \sqrt{h} \label{confidence_interval} $$
Interval confidence_interval(const Fit& fit, const Vector& x, double confidence) {
  const double SE = fit.s * std::sqrt(leverage(fit, x));
  return interval(dot(x, fit.theta), SE, fit.nu, confidence);
}

//| The *prediction interval* says where one new point will fall. That point brings noise
//| of its own, which is the 1. Variances add; standard errors do not.
//| $$ x^\top\theta \pm t^* s \sqrt{1 + h} \label{prediction_interval} $$
Interval prediction_interval(const Fit& fit, const Vector& x, double confidence) {
  const double SE = fit.s * std::sqrt(1 + leverage(fit, x));
  return interval(dot(x, fit.theta), SE, fit.nu, confidence);
}

//| ## Checking the assumptions
//| A row with high leverage pulls the line towards itself, and so hides its own residual.
//| The *studentised* residual undoes that. It should rarely be outside −2 to 2.
//| $$ z_i = \frac{r_i}{s \sqrt{1 - h_i}} \label{studentised_residual} $$
double studentised(const Fit& fit, const Matrix& X, std::size_t i) {
  const double h = leverage(fit, X.row(i));
  return fit.r[i] / (fit.s * std::sqrt(1 - h));
}

//| Sort $n$ draws from the bell curve. Number $i$, counted from 0, should lie near the
//| point $q_i$ that has this share of the curve below it.
//| $$ P(\text{draw} < q_i) = \frac{i + 1/2}{n} \label{normal_score} $$
double normal_score(double i, double n) {
  return normal_quantile((i + 0.5) / n);
}

//| *Cook's distance* says how far the predictions would move if row $i$ were left out.
//| It multiplies how far the row is off the line by how far it is from the others.
//| Either can make it large, if it is extreme enough.
//| $$ D_i = \frac{z_i^2}{k} \cdot \frac{h_i}{1 - h_i} \label{cooks_distance} $$
double cooks_distance(const Fit& fit, const Matrix& X, std::size_t i) {
  const auto k = static_cast<double>(X.columns());
  const double z = studentised(fit, X, i);
  const double h = leverage(fit, X.row(i));
  return z * z / k * h / (1 - h);
}

//| How much of column $j$ do the other columns already know? Put it in the place of the
//| target, and fit it to them.
double variance_inflation(const Matrix& X, std::size_t j) {
  const Vector feature(X.column(j));
  Matrix others(X.rows(), X.columns() - 1);
  for (std::size_t column = 0; column < others.columns(); ++column) {
    others.set_column(column, X.column(column < j ? column : column + 1));
  }

  //| Only the part that they do not know can tell us $\theta_j$. The smaller that part,
  //| the larger the *variance inflation factor*.
  //| $$ \text{VIF}_j = \frac{1}{1 - R_j^2} \label{variance_inflation} $$
  const Vector known = others * solve_by_qr(others, feature);
  const double R2 = r_squared(feature, known).value_or(1);
  return 1 / (1 - R2);
}

//| ## When the noise is uneven
//| Row $i$ moves $\theta_j$ by $(C x_i)_j$ for each unit of its noise. Where one $s$ will
//| not do for all rows, each row's own residual must stand in for that noise.
double robust_error(const Fit& fit, const Matrix& X, std::size_t j) {
  double variance = 0;
  for (std::size_t i = 0; i < X.rows(); ++i) {
    //| Dividing by $1 - h_i$ gives the residual that the row would have, had the fit
    //| not seen it. This recipe is known as HC3.
    //| $$ \text{SE}_j^2 = \sum_i \Bigl( (C x_i)_j \, \frac{r_i}{1 - h_i} \Bigr)^2
    //|    \label{robust_error} $$
    const Vector x = X.row(i);
    const double push = (fit.C * x)[j] * fit.r[i] / (1 - leverage(fit, x));
    variance += push * push;
  }
  return std::sqrt(variance);
}

} // namespace lsq::chapter7
