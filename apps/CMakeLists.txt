# The program: the command line, with the Hub protocol and the server as two of its commands.

if(CMAKE_SYSTEM_NAME STREQUAL "WASI")
  add_subdirectory(wasm)
  return()
endif()

file(GLOB_RECURSE program_sources CONFIGURE_DEPENDS cli/*.c hub/*.c)
list(FILTER program_sources EXCLUDE REGEX "/cli/streams/")
add_executable(spearhit ${program_sources})
if(WIN32)
  target_sources(spearhit PRIVATE cli/streams/windows.c)
  # One file that needs no DLL of the compiler's, with UTF-16 arguments and a stack for a deep search.
  target_link_options(spearhit PRIVATE -static -municode -Wl,--stack,8388608)
else()
  target_sources(spearhit PRIVATE cli/streams/posix.c)
endif()
target_include_directories(spearhit PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(spearhit PRIVATE _GNU_SOURCE)
target_link_libraries(spearhit PRIVATE spearhit_core)
spearhit_list_folder(command_list.h ${CMAKE_CURRENT_SOURCE_DIR}/cli/commands)

include(${PROJECT_SOURCE_DIR}/web/page.cmake)
include(server/server.cmake)
