lsq_add_tests(07-inference-steps lsq::regression)
add_dependencies(test-07-inference 07-inference)
