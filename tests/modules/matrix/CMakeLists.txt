lsq_add_tests(lsq::matrix lsq::rng Eigen3::Eigen)
