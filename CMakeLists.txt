cmake_minimum_required(VERSION 3.18)
project(spearhit VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Engine and study tool for American Pool Checkers")

option(SPEARHIT_TESTS "Build the tests" OFF)
option(SPEARHIT_WERROR "Treat warnings as errors" OFF)
set(SPEARHIT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(cmake/compiler.cmake)
include(cmake/generate.cmake)

add_subdirectory(src)

file(GLOB programs CONFIGURE_DEPENDS
     apps/CMakeLists.txt tools/CMakeLists.txt bench/CMakeLists.txt)
foreach(program IN LISTS programs)
  get_filename_component(folder ${program} DIRECTORY)
  add_subdirectory(${folder})
endforeach()

if(SPEARHIT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
