#pragma once

#include <cstddef>

import lsq.kernels;

// Runs the kernels at one width and on a number of threads for as long as it lives.
struct Setting {
  Setting(std::size_t width, std::size_t threads) {
    lsq::kernels::limit_vector_width(width);
    lsq::kernels::use_threads(threads);
  }
  ~Setting() {
    lsq::kernels::limit_vector_width(lsq::kernels::lanes);
    lsq::kernels::use_threads(0);
  }
};
