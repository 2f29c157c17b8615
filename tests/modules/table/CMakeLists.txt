if(LSQ_ARROW)
  lsq_add_tests(lsq::table)
  # .ci/steps/fuzz builds this, in a tree with libFuzzer's instrumentation.
  if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
    add_executable(fuzz-table fuzz_target.cpp)
    target_link_libraries(fuzz-table PRIVATE lsq::table -fsanitize=fuzzer)
  endif()
endif()
