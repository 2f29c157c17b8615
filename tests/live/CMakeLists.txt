lsq_add_tests(lsq_live)
