lsq_add_tests(lsq::kernels lsq::matrix lsq::regression lsq::rng)
