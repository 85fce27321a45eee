# Each fuzz_NAME.c replays its corpus as a test. With Clang and
# -DSPEARHIT_SANITIZE=fuzzer-no-link,address,undefined it becomes a libFuzzer program instead.

file(GLOB chart_corpus ${CMAKE_CURRENT_SOURCE_DIR}/charts/samples/*)
file(GLOB proof_corpus ${CMAKE_CURRENT_SOURCE_DIR}/proof/samples/*.*)

file(GLOB targets CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/fuzz_*.c)
foreach(file IN LISTS targets)
  string(REGEX REPLACE ".*/fuzz_(.+)\\.c" "\\1" name ${file})
  add_executable(fuzz_${name} ${file})
  target_link_libraries(fuzz_${name} PRIVATE spearhit_core)
  if(SPEARHIT_SANITIZE MATCHES fuzzer)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(fuzz_${name} PRIVATE ${CMAKE_CURRENT_LIST_DIR}/replay.c)
    file(GLOB corpus CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/corpus/${name}/*)
    add_test(NAME fuzz_${name} COMMAND fuzz_${name} ${corpus} ${${name}_corpus})
    set_tests_properties(fuzz_${name} PROPERTIES LABELS fuzz)
  endif()
endforeach()
