lsq_add_tests(02-normal-equation-steps lsq::regression)
add_dependencies(test-02-normal-equation 02-normal-equation)
