# A project of someone else's. It takes lsq from LSQ_URL if that is set, and else from an installation.
cmake_minimum_required(VERSION 3.28)
project(consumer LANGUAGES CXX)

if(LSQ_URL)
  include(FetchContent)
  FetchContent_Declare(lsq GIT_REPOSITORY ${LSQ_URL} GIT_TAG ${LSQ_TAG})
  FetchContent_MakeAvailable(lsq)
else()
  find_package(lsq 0.1 REQUIRED)
endif()

add_executable(line line.cpp)
target_link_libraries(line PRIVATE lsq::regression)
