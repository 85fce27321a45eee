# Compression for the table files.

set(SPEARHIT_ZSTD_SOURCE "" CACHE PATH "zstd's source, to build in where it is not installed")

if(CMAKE_SYSTEM_NAME STREQUAL "WASI")
  target_sources(spearhit_core PRIVATE ${CMAKE_CURRENT_LIST_DIR}/zstd/absent.c)
  return()
endif()

if(SPEARHIT_ZSTD_SOURCE)
  set(ZSTD_INCLUDE_DIR ${SPEARHIT_ZSTD_SOURCE}/lib)
  if(NOT EXISTS ${ZSTD_INCLUDE_DIR}/zstd.h)
    message(FATAL_ERROR "SPEARHIT_ZSTD_SOURCE is ${SPEARHIT_ZSTD_SOURCE}, which has no lib/zstd.h")
  endif()
  file(GLOB zstd_sources ${ZSTD_INCLUDE_DIR}/common/*.c ${ZSTD_INCLUDE_DIR}/*compress/*.c)
  target_sources(spearhit_core PRIVATE ${zstd_sources})
  set_source_files_properties(${zstd_sources} PROPERTIES COMPILE_OPTIONS -w
                              COMPILE_DEFINITIONS "ZSTD_DISABLE_ASM;DYNAMIC_BMI2=0")
  # These serve no level that we use often, and with their inlining are slow to compile.
  list(FILTER zstd_sources INCLUDE REGEX "/zstd_(lazy|opt|fast)\\.c$")
  set_property(SOURCE ${zstd_sources} APPEND PROPERTY COMPILE_DEFINITIONS ZSTD_NO_INLINE)
else()
  find_path(ZSTD_INCLUDE_DIR zstd.h REQUIRED)
  find_library(ZSTD_LIBRARY zstd REQUIRED)
  target_link_libraries(spearhit_core PUBLIC ${ZSTD_LIBRARY})
endif()
target_include_directories(spearhit_core SYSTEM PRIVATE ${ZSTD_INCLUDE_DIR})
target_sources(spearhit_core PRIVATE ${CMAKE_CURRENT_LIST_DIR}/zstd/compression.c)
