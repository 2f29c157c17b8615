if(LSQ_ARROW)
  lsq_add_tests(08-your-own-data-steps lsq::analysis)
  add_dependencies(test-08-your-own-data 08-your-own-data lsq)
  set_source_files_properties(chapter8.cpp PROPERTIES
    COMPILE_DEFINITIONS CHAPTER_FOLDER="${PROJECT_SOURCE_DIR}/chapters/08-your-own-data")
endif()
