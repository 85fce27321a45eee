# Each fuzz_NAME.c replays its corpus as a test. With Clang and
# -DSPEARHIT_SANITIZE=fuzzer-no-link,address,undefined it becomes a libFuzzer program instead, and its
# corpus is copied beside it: scripts/fuzz.sh runs those.

set(tests ${CMAKE_CURRENT_SOURCE_DIR})
set(samples ${tests}/compatibility/samples)
file(GLOB chart_corpus ${tests}/charts/samples/* ${samples}/chart-*)
file(GLOB proof_corpus ${tests}/proof/samples/*.proof ${tests}/proof/samples/*.txt)
file(GLOB stored_corpus ${tests}/proof/samples/*-1 ${tests}/play/sample_openings.txt
     ${samples}/tables-2/* ${samples}/audit-* ${samples}/network-* ${samples}/openings-*)

file(GLOB targets CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/fuzz_*.c)
if(NOT TARGET spearhit_server)
  list(FILTER targets EXCLUDE REGEX "/fuzz_database\\.c$")
endif()
foreach(file IN LISTS targets)
  string(REGEX REPLACE ".*/fuzz_(.+)\\.c" "\\1" name ${file})
  file(GLOB corpus CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/corpus/${name}/*)
  list(APPEND corpus ${${name}_corpus})
  add_executable(fuzz_${name} ${file})
  target_link_libraries(fuzz_${name} PRIVATE test_support)
  if(SPEARHIT_SANITIZE MATCHES fuzzer)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    file(COPY ${corpus} DESTINATION ${PROJECT_BINARY_DIR}/corpus/${name})
  else()
    target_sources(fuzz_${name} PRIVATE ${CMAKE_CURRENT_LIST_DIR}/replay.c)
    add_test(NAME fuzz_${name} COMMAND fuzz_${name} ${corpus})
    set_tests_properties(fuzz_${name} PROPERTIES LABELS fuzz)
  endif()
endforeach()
if(TARGET spearhit_server)
  target_link_libraries(fuzz_database PRIVATE spearhit_server)
endif()
