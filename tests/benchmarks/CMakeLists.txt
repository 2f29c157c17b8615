# The programs that ./book bench runs. They are built only when asked for.
find_package(benchmark CONFIG REQUIRED)
find_package(Eigen3 CONFIG REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

add_library(bench-job STATIC job.cpp)
target_link_libraries(bench-job PRIVATE benchmark::benchmark)

# Ours is the portable build that every reader gets.
add_executable(bench-ours ours.cpp)
target_link_libraries(bench-ours PRIVATE bench-job lsq::regression lsq::plot)

add_executable(bench-ladder ladder.cpp)
target_link_libraries(bench-ladder PRIVATE bench-job lsq::kernels lsq::matrix lsq::rng lsq::plot)

lsq_use_precompiled(ours.cpp ladder.cpp)

# Eigen gets every advantage: this very processor, fused multiply-adds and threads.
add_executable(bench-eigen eigen.cpp)
target_compile_options(bench-eigen PRIVATE -O3 -march=native -ffp-contract=fast)
target_link_libraries(bench-eigen PRIVATE bench-job Eigen3::Eigen OpenMP::OpenMP_CXX)
set_target_properties(bench-job bench-eigen PROPERTIES CXX_SCAN_FOR_MODULES OFF)

add_custom_target(benchmarks DEPENDS bench-ours bench-ladder bench-eigen)
