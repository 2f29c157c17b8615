# An old toolchain fails on modules with pages of errors. Say so first, in one sentence.
if(NOT CMAKE_GENERATOR MATCHES "Ninja")
  message(FATAL_ERROR "C++20 modules need Ninja. Configure with --preset default or -G Ninja.")
endif()
if(NOT (CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 19)
   AND NOT (CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 15))
  message(FATAL_ERROR
    "The modules need Clang 19 or GCC 15, or newer, but the compiler is ${CMAKE_CXX_COMPILER_ID} "
    "${CMAKE_CXX_COMPILER_VERSION}. Set CXX to a newer one, or let ./book install it.")
endif()
