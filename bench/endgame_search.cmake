target_sources(bench_endgame_search PRIVATE ${PROJECT_SOURCE_DIR}/tests/support/random_positions.c)
