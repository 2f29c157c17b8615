lsq_add_tests(03-multivariate-scaling-steps lsq::regression)
add_dependencies(test-03-multivariate-scaling 03-multivariate-scaling)
