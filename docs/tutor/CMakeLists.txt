# For each chapter, a program that runs the reader's answer and the known ones on the same inputs.
# harness.py writes its two sources.
lsq_add_library(lsq_tutor lsq::regression)

function(add_checker chapter)
  cmake_path(GET chapter FILENAME name)

  # The chapter's steps, without the units that print and draw: those are slow to compile.
  file(GLOB units CONFIGURE_DEPENDS ${chapter}/*.cppm)
  set(steps "")
  foreach(unit IN LISTS units)
    file(STRINGS ${unit} belongs REGEX "^export module lsq\\.chapter[0-9]+[;:]")
    if(belongs)
      list(APPEND steps ${unit})
    endif()
  endforeach()

  set(folder ${PROJECT_BINARY_DIR}/tutor/${name})
  set(answer ${folder}/answer.cpp)
  set(key ${folder}/key.cpp)
  set_source_files_properties(${answer} ${key} PROPERTIES GENERATED ON)
  lsq_use_precompiled(${answer} ${key} ${steps})
  set_property(SOURCE ${key} APPEND PROPERTY COMPILE_OPTIONS -w)
  set_property(SOURCE ${answer} APPEND PROPERTY COMPILE_OPTIONS -Werror=return-type
    -Werror=uninitialized -Wfloat-conversion -Wno-unused-parameter -Wno-sign-compare)

  add_library(${name}-steps STATIC)
  target_sources(${name}-steps PUBLIC FILE_SET CXX_MODULES BASE_DIRS ${chapter} FILES ${steps})
  target_link_libraries(${name}-steps PUBLIC lsq::regression)

  add_executable(tutor-${name} ${answer} ${key})
  target_link_libraries(tutor-${name} PRIVATE lsq_tutor ${name}-steps)
  set_target_properties(tutor-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder} OUTPUT_NAME trials)
endfunction()

file(GLOB folders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/chapters/*/exercises)
foreach(folder IN LISTS folders)
  cmake_path(GET folder PARENT_PATH chapter)
  add_checker(${chapter})
endforeach()
