lsq_add_tests(lsq::regression Eigen3::Eigen)

# tests/peers/test_penalties.py compares what this prints with scikit-learn.
add_executable(penalised-fits penalised_fits/main.cpp)
set_target_properties(penalised-fits PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(penalised-fits PRIVATE lsq::regression)
add_subdirectory(fit)
