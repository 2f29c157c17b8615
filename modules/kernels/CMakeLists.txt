lsq_add_module(kernels)
