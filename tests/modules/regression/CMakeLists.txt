lsq_add_tests(lsq::regression Eigen3::Eigen)
