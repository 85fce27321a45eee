# Compression for the table files.

if(CMAKE_SYSTEM_NAME STREQUAL "WASI")
  target_sources(spearhit_core PRIVATE ${CMAKE_CURRENT_LIST_DIR}/zstd/absent.c)
else()
  find_path(ZSTD_INCLUDE_DIR zstd.h REQUIRED)
  find_library(ZSTD_LIBRARY zstd REQUIRED)
  target_include_directories(spearhit_core SYSTEM PRIVATE ${ZSTD_INCLUDE_DIR})
  target_link_libraries(spearhit_core PUBLIC ${ZSTD_LIBRARY})
  target_sources(spearhit_core PRIVATE ${CMAKE_CURRENT_LIST_DIR}/zstd/compression.c)
endif()
