lsq_add_module(plot)
