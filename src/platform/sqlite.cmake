# The user's records and collections. A browser has storage of its own.

if(CMAKE_SYSTEM_NAME STREQUAL "WASI")
  return()
endif()

find_package(SQLite3 QUIET)
set(absent_sqlite ${CMAKE_CURRENT_LIST_DIR}/sqlite/absent.c)
if(NOT SQLite3_FOUND)
  message(STATUS "Building without the collection of games, which needs SQLite")
  target_sources(spearhit_core PRIVATE ${absent_sqlite})
  return()
endif()

file(GLOB sqlite_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/sqlite/*.c)
list(REMOVE_ITEM sqlite_sources ${absent_sqlite})
target_sources(spearhit_core PRIVATE ${sqlite_sources})
set_source_files_properties(${sqlite_sources} PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
target_include_directories(spearhit_core SYSTEM PRIVATE ${SQLite3_INCLUDE_DIRS})
target_link_libraries(spearhit_core PUBLIC ${SQLite3_LIBRARIES})
set(sqlite_libraries ${SQLite3_LIBRARIES} PARENT_SCOPE)
set(sqlite_flag -lsqlite3 PARENT_SCOPE)
