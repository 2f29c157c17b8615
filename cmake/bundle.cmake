# Run while installing, once the built `programs` are in `bin`. Copies each shared library that they
# load, except the system's own, to `bin`/`to_bundle`.
function(lsq_bundle programs bin to_bundle)
  # Where two environments hold the same library, ldd reports the one that the loader really takes.
  execute_process(COMMAND ${CMAKE_COMMAND} -E env --unset=LD_LIBRARY_PATH --unset=LD_PRELOAD ldd ${programs}
    OUTPUT_VARIABLE report COMMAND_ERROR_IS_FATAL ANY)
  if(report MATCHES "([^\t\n ]+) => not found")
    message(FATAL_ERROR "The programs need ${CMAKE_MATCH_1}, which cannot be found.")
  endif()
  string(REGEX MATCHALL "=> /[^\n]+ \\(0x" libraries "${report}")
  list(TRANSFORM libraries REPLACE "^=> (.+) \\(0x$" "\\1")
  list(FILTER libraries EXCLUDE REGEX "^(/usr)?/lib(64)?/")
  list(REMOVE_DUPLICATES libraries)

  cmake_path(ABSOLUTE_PATH bin BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}")
  cmake_path(SET bundle NORMALIZE "${bin}/${to_bundle}")
  file(INSTALL ${libraries} DESTINATION "${bundle}" TYPE SHARED_LIBRARY FOLLOW_SYMLINK_CHAIN)
  set(CMAKE_INSTALL_MANIFEST_FILES "${CMAKE_INSTALL_MANIFEST_FILES}" PARENT_SCOPE)

  # conda's compilers add their own folder to the search path, and install() leaves it there.
  foreach(program IN LISTS programs)
    cmake_path(GET program FILENAME name)
    file(RPATH_SET FILE "$ENV{DESTDIR}${bin}/${name}" NEW_RPATH "$ORIGIN/${to_bundle}")
  endforeach()
endfunction()
