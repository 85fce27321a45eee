# tests/<area>/test_<name>.c (cmocka) and test_<name>.py (unittest, through the program) each
# become the test <area>_<name>, labelled with the area. A folder may add more in tests.cmake.

find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set(program ${PROJECT_BINARY_DIR}/spearhit)
# The Python tests take one path for the program.
if(CMAKE_CROSSCOMPILING_EMULATOR)
  set(command ${CMAKE_CROSSCOMPILING_EMULATOR} ${program})
  list(JOIN command "' '" command)
  set(program ${CMAKE_CURRENT_BINARY_DIR}/emulated-spearhit)
  file(WRITE ${program} "#!/bin/sh\nexec '${command}' \"$@\"\n")
  execute_process(COMMAND chmod +x ${program})
endif()
set(test_environment
    SPEARHIT=${program} SPEARHIT_HOME=${CMAKE_CURRENT_BINARY_DIR}/home
    PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/support PYTHONDONTWRITEBYTECODE=1)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PUBLIC _GNU_SOURCE TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC spearhit_core PkgConfig::CMOCKA)

file(GLOB test_files CONFIGURE_DEPENDS */test_*.c */test_*.py)
foreach(file IN LISTS test_files)
  string(REGEX MATCH "([^/]+)/test_([^/]+)\\.(c|py)$" matched ${file})
  set(area ${CMAKE_MATCH_1})
  set(name ${area}_${CMAKE_MATCH_2})
  if(CMAKE_MATCH_3 STREQUAL "c")
    add_executable(${name} ${file})
    target_link_libraries(${name} PRIVATE test_support)
    add_test(NAME ${name} COMMAND ${name})
  else()
    add_test(NAME ${name} COMMAND ${Python3_EXECUTABLE} ${file})
  endif()
  # Under the thread sanitizer, the slowest takes five minutes.
  set_tests_properties(${name} PROPERTIES LABELS ${area} ENVIRONMENT "${test_environment}" TIMEOUT 1500)
endforeach()

file(GLOB more_tests CONFIGURE_DEPENDS */tests.cmake)
foreach(more IN LISTS more_tests)
  include(${more})
endforeach()
