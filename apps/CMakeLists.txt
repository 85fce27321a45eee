# The program: the command line, with the Hub protocol and the server as two of its commands.

if(CMAKE_SYSTEM_NAME STREQUAL "WASI")
  add_subdirectory(wasm)
  return()
endif()

file(GLOB_RECURSE program_sources CONFIGURE_DEPENDS cli/*.c hub/*.c)
add_executable(spearhit ${program_sources})
target_include_directories(spearhit PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(spearhit PRIVATE _GNU_SOURCE)
target_link_libraries(spearhit PRIVATE spearhit_core)
spearhit_list_folder(command_list.h ${CMAKE_CURRENT_SOURCE_DIR}/cli/commands)

include(${PROJECT_SOURCE_DIR}/web/page.cmake)
include(server/server.cmake)
