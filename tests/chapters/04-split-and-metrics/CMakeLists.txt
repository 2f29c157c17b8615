lsq_add_tests(04-split-and-metrics-steps lsq::regression)
add_dependencies(test-04-split-and-metrics 04-split-and-metrics)
