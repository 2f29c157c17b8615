lsq_add_tests(06-regularization-steps lsq::regression)
add_dependencies(test-06-regularization 06-regularization)
