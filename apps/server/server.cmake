# `spearhit serve`, with the page built in. Without its libraries the command says what to install.

find_path(MICROHTTPD_INCLUDE_DIR microhttpd.h)
find_library(MICROHTTPD_LIBRARY microhttpd)
find_package(SQLite3 QUIET)

set(absent_server ${CMAKE_CURRENT_LIST_DIR}/absent.c)
if(WIN32 OR NOT (MICROHTTPD_INCLUDE_DIR AND MICROHTTPD_LIBRARY AND SQLite3_FOUND))
  message(STATUS "Building without `serve`, which needs libmicrohttpd and SQLite")
  target_sources(spearhit PRIVATE ${absent_server})
  return()
endif()

file(GLOB server_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.c)
list(REMOVE_ITEM server_sources ${absent_server})
add_library(spearhit_server STATIC ${server_sources})
target_include_directories(spearhit_server PUBLIC ${PROJECT_SOURCE_DIR}/apps ${MICROHTTPD_INCLUDE_DIR})
target_compile_definitions(spearhit_server PRIVATE _GNU_SOURCE)
target_link_libraries(spearhit_server PUBLIC spearhit_core ${MICROHTTPD_LIBRARY})
target_link_libraries(spearhit PRIVATE spearhit_server)

spearhit_bundle_page(page_files ${PROJECT_BINARY_DIR}/page false)
spearhit_embed(spearhit page ${page_files} ${page_static_files})
