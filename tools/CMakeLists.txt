# Self-play, training and tuning. They are built with the tests, or on request.

function(spearhit_tool name)
  add_executable(spearhit_${name} ${ARGN} tool_options.c)
  target_link_libraries(spearhit_${name} PRIVATE spearhit_core)
  if(NOT SPEARHIT_TESTS)
    set_target_properties(spearhit_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()
spearhit_tool(selfplay selfplay.c selfplay_game.c)
# The tuner has its own copy of the search, whose constants are variables.
file(GLOB search_sources CONFIGURE_DEPENDS ../src/engine/search/*.c)
spearhit_tool(tune tune.c tune_suite.c ${search_sources})
target_compile_definitions(spearhit_tune PRIVATE SPEARHIT_TUNING)
spearhit_tool(rate_openings rate_openings.c)
spearhit_tool(train train.c product_order.c model.c backpropagation.c)
spearhit_tool(pn_train pn_train.c pn_descent.c pn_model.c ../src/proof/search/pn_network.c)

# The trainers run where they are built, and their sums need not be exact.
include(CheckCCompilerFlag)
check_c_compiler_flag(-march=native HAVE_MARCH_NATIVE)
foreach(trainer spearhit_train spearhit_pn_train)
  target_compile_options(${trainer} PRIVATE -O3 -ffast-math)
  if(HAVE_MARCH_NATIVE AND NOT CMAKE_CROSSCOMPILING)
    target_compile_options(${trainer} PRIVATE -march=native)
  endif()
endforeach()
target_link_options(spearhit_train PRIVATE -ffast-math)
include(contract.cmake)
