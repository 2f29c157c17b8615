lsq_add_module(rng)
