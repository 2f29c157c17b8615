lsq_add_library(test_support)
target_compile_definitions(test_support PRIVATE LSQ_PROGRAM_FOLDER="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
