lsq_add_tests(lsq::regression)
target_compile_definitions(test-fit PRIVATE NIST_FILE="${CMAKE_CURRENT_SOURCE_DIR}/nist.txt")

# tests/peers/ours.py calls the library through this.
add_executable(fit-driver driver/main.cpp)
set_target_properties(fit-driver PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(fit-driver PRIVATE lsq::regression)
