lsq_add_tests(01-gradient-descent-steps lsq::regression)
add_dependencies(test-01-gradient-descent 01-gradient-descent)
