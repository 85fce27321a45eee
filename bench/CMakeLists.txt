# bench/NAME.c becomes the program bench_NAME. An optional bench/NAME.cmake adds to that target.

file(GLOB benchmarks CONFIGURE_DEPENDS *.c)
foreach(file IN LISTS benchmarks)
  get_filename_component(name ${file} NAME_WE)
  add_executable(bench_${name} ${file})
  target_link_libraries(bench_${name} PRIVATE spearhit_core)
  target_include_directories(bench_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(bench_${name} PRIVATE _GNU_SOURCE)
  include(${CMAKE_CURRENT_SOURCE_DIR}/${name}.cmake OPTIONAL)
endforeach()
