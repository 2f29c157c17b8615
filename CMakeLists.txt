cmake_minimum_required(VERSION 3.28)
project(lsq VERSION 0.1.0 DESCRIPTION "Least Squares, Line by Line" LANGUAGES CXX)

option(LSQ_CHAPTERS "Build the chapters (needs CLI11)" ${PROJECT_IS_TOP_LEVEL})
option(LSQ_TESTS "Build the tests (needs GoogleTest, Eigen and pugixml)" OFF)

include(cmake/toolchain_check.cmake)
include(cmake/targets.cmake)

lsq_add_folders(modules)
if(LSQ_CHAPTERS)
  add_subdirectory(chapters)
endif()
if(LSQ_TESTS AND PROJECT_IS_TOP_LEVEL)
  enable_testing()
  add_subdirectory(tests)
endif()
