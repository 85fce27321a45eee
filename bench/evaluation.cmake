# Its own copy of the portable kernel takes the place of the library's.
target_sources(bench_evaluation PRIVATE ${PROJECT_SOURCE_DIR}/src/engine/kernels/portable.c
               ${PROJECT_SOURCE_DIR}/tests/support/random_positions.c)
target_compile_options(bench_evaluation PRIVATE -fno-tree-vectorize -fno-tree-slp-vectorize)
