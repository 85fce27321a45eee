# Clocks, threads, files and processes, from the folder of the system that we build for.

if(CMAKE_SYSTEM_NAME STREQUAL "WASI")
  set(system wasi)
elseif(WIN32)
  set(system windows)
else()
  set(system posix)
  find_package(Threads REQUIRED)
  target_link_libraries(spearhit_core PUBLIC Threads::Threads)
endif()

file(GLOB system_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/${system}/*.c)
if(SPEARHIT_WASM_THREADS)
  list(FILTER system_sources EXCLUDE REGEX "/threads.c$")
  list(APPEND system_sources ${CMAKE_CURRENT_LIST_DIR}/wasi_threads/threads.c)
endif()
target_sources(spearhit_core PRIVATE ${system_sources})
set_source_files_properties(${system_sources} PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
