# The experiments behind the live figures. The tests build them natively too.
lsq_add_library(lsq_live lsq::plot lsq::regression)

# A chapter's own library also prints, which would bring CLI11 along. So take its steps alone.
set(chapters ${PROJECT_SOURCE_DIR}/chapters)
file(GLOB steps CONFIGURE_DEPENDS ${chapters}/0[1-467]-*/steps.cppm ${chapters}/07-*/worlds.cppm)
target_sources(lsq_live PUBLIC FILE_SET steps TYPE CXX_MODULES BASE_DIRS ${chapters} FILES ${steps})
lsq_use_precompiled(${steps} main.cpp)

if(EMSCRIPTEN)
  # One script with the WebAssembly inside it, since a page on file:// may not fetch a file.
  add_executable(engine main.cpp)
  target_link_libraries(engine PRIVATE lsq_live)
  target_link_options(engine PRIVATE
    -O1 # Above this, the pinned Binaryen rejects what the pinned Clang writes.
    --no-entry -sSINGLE_FILE -sMODULARIZE -sEXPORT_NAME=loadEngine -sENVIRONMENT=web -sFILESYSTEM=0
    -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sEXPORTED_FUNCTIONS=_respond -sEXPORTED_RUNTIME_METHODS=ccall)
else()
  add_library(engine OBJECT main.cpp)
  target_link_libraries(engine PRIVATE lsq_live)
endif()
