# How a folder becomes a target. A new source file or folder is picked up with no list to edit.

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Compilers fuse a*b + c in different places. With fusing off, they all give the same bits.
set(LSQ_ARITHMETIC_OPTIONS -ffp-contract=off)
add_compile_options(${LSQ_ARITHMETIC_OPTIONS})

# Inside another project the dialect is that project's, as a module and its importer must agree.
if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_CXX_STANDARD 20)
  set(CMAKE_CXX_EXTENSIONS OFF)
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
  endif()
endif()

include(${CMAKE_CURRENT_LIST_DIR}/precompiled.cmake)

# Adds each folder under `parent` that has a CMakeLists.txt.
function(lsq_add_folders parent)
  file(GLOB lists CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${parent}/*/CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# Makes a library of the module units in the current folder. Further arguments are what it imports.
function(lsq_add_library target)
  file(GLOB interfaces CONFIGURE_DEPENDS *.cppm)
  file(GLOB implementations CONFIGURE_DEPENDS *.cpp)
  list(FILTER implementations EXCLUDE REGEX "/main\\.cpp$")
  add_library(${target} STATIC ${implementations})
  target_sources(${target} PUBLIC FILE_SET CXX_MODULES FILES ${interfaces})
  lsq_use_precompiled(${interfaces})
  if(EMSCRIPTEN) # With libc++, a unit that imports precompiled headers must use them too.
    lsq_use_precompiled(${implementations})
  endif()
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_link_libraries(${target} PUBLIC ${ARGN})
endfunction()

# The module lsq.NAME, as the target lsq::NAME. Its inline functions are compiled by whoever
# imports it, so the importer takes on its options for arithmetic.
function(lsq_add_module name)
  lsq_add_library(lsq_${name} ${ARGN})
  target_compile_options(lsq_${name} INTERFACE ${LSQ_ARITHMETIC_OPTIONS})
  add_library(lsq::${name} ALIAS lsq_${name})
endfunction()

# The chapter in the current folder: its steps as the library FOLDER-steps, and the program FOLDER.
function(lsq_add_chapter)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
  lsq_add_library(${name}-steps lsq::lesson ${ARGN})
  add_executable(${name} main.cpp)
  lsq_use_precompiled(main.cpp)
  target_link_libraries(${name} PRIVATE ${name}-steps)
  # `./book run` and the tests of every chapter take only those that need no Arrow.
  if(NOT lsq::table IN_LIST ARGN)
    set_property(GLOBAL APPEND PROPERTY LSQ_CHAPTER_PROGRAMS ${name})
  endif()
endfunction()
