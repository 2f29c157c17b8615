lsq_add_tests(05-pitfalls-steps lsq::regression)
add_dependencies(test-05-pitfalls 05-pitfalls)
