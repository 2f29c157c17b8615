lsq_add_tests(lsq::kernels)
