lsq_add_module(matrix lsq::kernels)
