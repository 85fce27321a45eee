cmake_minimum_required(VERSION 3.18)
project(analyse LANGUAGES C)

set(SPEARHIT_REPOSITORY "" CACHE STRING "A git URL to build Spearhit from, instead of an installed copy")
if(SPEARHIT_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(spearhit GIT_REPOSITORY ${SPEARHIT_REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(spearhit)
else()
  find_package(spearhit REQUIRED)
endif()

add_executable(analyse analyse.c)
target_link_libraries(analyse PRIVATE spearhit::static)
