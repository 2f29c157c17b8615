// What the tests of fit and infer share. Include it after the imports.
#pragma once

namespace lsq::testing {

// Rows enough for three columns to take the careful path, and the fast one.
inline constexpr std::array<std::size_t, 2> both_paths{40, 20'000};

// y = 1 + x₀ + 2 x₁ + … plus noise. Each x is a multiple of 1/64, so that adding an
// offset to it is exact.
inline Dataset random_problem(std::size_t n, std::size_t p, std::size_t seed = 1) {
  NumpyRandom random(seed);
  Dataset data{Matrix(n, p), Vector(n)};
  for (std::size_t i = 0; i < n; ++i) {
    data.y[i] = random.normal(1, 1);
    for (std::size_t j = 0; j < p; ++j) {
      data.X(i, j) = std::round(random.normal(0, 200)) / 64;
      data.y[i] += static_cast<double>(j + 1) * data.X(i, j);
    }
  }
  return data;
}

inline Vector column(const Matrix& X, std::size_t j) {
  return Vector(X.column(j));
}

inline Vector shifted(const Vector& v, double offset) {
  return v + Vector(v.size(), offset);
}

inline double relative_gap(const Vector& actual, const Vector& expected) {
  return norm(actual - expected) / norm(expected);
}

// NaN, which fails every comparison, if the number is undefined.
inline double number(const std::optional<double>& value) {
  return value.value_or(std::nan(""));
}

inline Estimate term(const Inference& inference, std::size_t j) {
  return inference.coefficients.at(j).value_or(Estimate{std::nan("")});
}

// The intercept, if there is one, and then the terms that were not set aside.
inline std::vector<Estimate> estimates(const Inference& inference) {
  std::vector<Estimate> all;
  if (inference.intercept) {
    all.push_back(*inference.intercept);
  }
  for (const std::optional<Estimate>& estimate : inference.coefficients) {
    if (estimate) {
      all.push_back(*estimate);
    }
  }
  return all;
}

} // namespace lsq::testing
