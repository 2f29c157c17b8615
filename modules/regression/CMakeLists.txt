lsq_add_module(regression lsq::matrix lsq::kernels lsq::rng)
