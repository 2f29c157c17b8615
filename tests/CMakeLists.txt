find_package(GTest CONFIG REQUIRED)
find_package(Eigen3 CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
include(GoogleTest)

# Tests spend their time in the optimised modules, so optimising the tests would only slow the build.
# As an option of each target, -O0 would make CMake compile every imported interface a second time.
string(APPEND CMAKE_CXX_FLAGS_RELEASE " -O0")
unset(LSQ_PRECOMPILED)

function(lsq_add_tests)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(test-${name} ${sources})
  set_target_properties(test-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  target_link_libraries(test-${name} PRIVATE GTest::gmock GTest::gtest_main test_support ${ARGN})
  gtest_discover_tests(test-${name} TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST)
endfunction()

add_subdirectory(support)
lsq_add_folders(modules)
lsq_add_folders(chapters)
add_subdirectory(live)
