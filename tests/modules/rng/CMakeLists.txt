lsq_add_tests(lsq::rng)

# tests/peers/test_rng.py compares what this prints with NumPy.
add_executable(numpy-draws draws/main.cpp)
set_target_properties(numpy-draws PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(numpy-draws PRIVATE lsq::rng)
