if(LSQ_ARROW)
  lsq_add_tests(lsq::analysis lsq::rng pugixml::pugixml)
  set_source_files_properties(predictor_test.cpp PROPERTIES
    COMPILE_DEFINITIONS SAVED_MODEL="${CMAKE_CURRENT_SOURCE_DIR}/version-1.json")
endif()
