// Answers each request on standard input with one line of draws from lsq::NumpyRandom:
// "seed S", "uniform LOW HIGH", "normal MEAN DEVIATION" or "permutation N".
#include <cstddef>
#include <iostream>
#include <string>

import lsq.rng;

int main() { // NOLINT(bugprone-exception-escape): a failure should end the test loudly
  lsq::NumpyRandom random(0);
  std::cout.precision(17);
  std::size_t n = 0;
  double a = 0;
  double b = 0;
  for (std::string request; std::cin >> request; std::cout << '\n') {
    if (request == "seed" && std::cin >> n) {
      random = lsq::NumpyRandom(n);
    } else if (request == "uniform" && std::cin >> a >> b) {
      std::cout << random.uniform(a, b);
    } else if (request == "normal" && std::cin >> a >> b) {
      std::cout << random.normal(a, b);
    } else if (request == "permutation" && std::cin >> n) {
      for (const std::size_t index : random.permutation(n)) {
        std::cout << index << ' ';
      }
    } else {
      return 2;
    }
  }
}
