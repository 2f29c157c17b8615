# Left alone, each module unit stores its own copy of the standard headers that it includes, and an
# importer spends most of its time merging the copies. With one precompiled copy under them all,
# Clang builds the book several times as fast. The sources still include what they use.
#
# CMake's own precompiled headers would put an #include before `module;`, which is not allowed.
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_DISABLE_PRECOMPILE_HEADERS AND NOT APPLE
   AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 21)
  set(headers algorithm array charconv cmath cstddef cstdint format functional limits map memory
    numeric optional span stdexcept string string_view utility vector)
  list(TRANSFORM headers REPLACE "(.+)" "#include <\\1>")
  list(JOIN headers "\n" text)
  file(CONFIGURE OUTPUT standard_headers.cpp CONTENT "${text}\n")

  # Every importer must see the same definitions, and libstdc++ changes them in a file built at -O0.
  add_compile_definitions(_GLIBCXX_NO_ASSERTIONS)

  # Compiled as a header, the "object" is the precompiled file, made with the project's own flags.
  add_library(standard_headers OBJECT ${PROJECT_BINARY_DIR}/standard_headers.cpp)
  target_compile_options(standard_headers PRIVATE -xc++-header)
  set_target_properties(standard_headers PROPERTIES CXX_SCAN_FOR_MODULES OFF EXPORT_COMPILE_COMMANDS OFF)

  set(LSQ_PRECOMPILED ${PROJECT_BINARY_DIR}/standard_headers.pch)
  add_custom_command(OUTPUT ${LSQ_PRECOMPILED} DEPENDS $<TARGET_OBJECTS:standard_headers> VERBATIM
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_OBJECTS:standard_headers> ${LSQ_PRECOMPILED})
  add_custom_target(precompiled DEPENDS ${LSQ_PRECOMPILED})
endif()

# Lets these sources use the precompiled headers. They must be compiled with the project's flags.
function(lsq_use_precompiled)
  if(LSQ_PRECOMPILED)
    set_source_files_properties(${ARGN} PROPERTIES
      COMPILE_OPTIONS "-include-pch;${LSQ_PRECOMPILED}" OBJECT_DEPENDS ${LSQ_PRECOMPILED})
  endif()
endfunction()
