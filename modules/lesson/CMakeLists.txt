if(LSQ_CHAPTERS)
  find_package(CLI11 CONFIG REQUIRED)
  lsq_add_module(lesson lsq::plot)
  target_link_libraries(lsq_lesson PRIVATE $<BUILD_LOCAL_INTERFACE:CLI11::CLI11>)
  # Parsing a few options needs no optimiser, and the first build is quicker without.
  set_source_files_properties(program.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()
