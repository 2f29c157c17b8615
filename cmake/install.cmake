# What `cmake --install` and CPack deliver: the teaching modules, and whichever programs were built.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/lsq)

# A compiled interface suits only the compiler and flags that made it, so the interfaces are
# installed as source, and CMake compiles them again for each project that imports them.
foreach(name kernels matrix plot regression rng)
  set_target_properties(lsq_${name} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS lsq_${name} EXPORT lsq
    FILE_SET CXX_MODULES DESTINATION ${CMAKE_INSTALL_DATADIR}/lsq/modules/${name})
endforeach()
install(EXPORT lsq NAMESPACE lsq:: FILE lsq-targets.cmake DESTINATION ${package_folder})

configure_file(cmake/lsq-config.cmake.in package/lsq-config.cmake @ONLY)
write_basic_package_version_file(package/lsq-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES
  cmake/toolchain_check.cmake
  ${PROJECT_BINARY_DIR}/package/lsq-config.cmake
  ${PROJECT_BINARY_DIR}/package/lsq-config-version.cmake
  DESTINATION ${package_folder})

get_property(programs GLOBAL PROPERTY LSQ_CHAPTER_PROGRAMS)
foreach(program lsq 08-your-own-data)
  if(TARGET ${program})
    list(APPEND programs ${program})
  endif()
endforeach()

# The programs use shared libraries from the toolchain, which another machine lacks. So they take
# those along, and look for them beside themselves.
if(programs AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  file(RELATIVE_PATH to_bundle ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/lsq)
  set_target_properties(${programs} PROPERTIES INSTALL_RPATH $ORIGIN/${to_bundle})
  install(TARGETS ${programs})
  list(TRANSFORM programs REPLACE "(.+)" "$<TARGET_FILE:\\1>" OUTPUT_VARIABLE files)
  install(SCRIPT cmake/bundle.cmake)
  install(CODE "lsq_bundle([[${files}]] [[${CMAKE_INSTALL_BINDIR}]] [[${to_bundle}]])")
elseif(programs)
  install(TARGETS ${programs})
endif()

if(TARGET 08-your-own-data)
  cmake_path(SET beside_bin NORMALIZE ${CMAKE_INSTALL_BINDIR}/../share/lsq)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/share/lsq/data DESTINATION ${beside_bin})
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
  set(CPACK_SYSTEM_NAME ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  include(CPack)
endif()
