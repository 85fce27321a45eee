target_sources(bench_endgame PRIVATE
  ${PROJECT_SOURCE_DIR}/tests/support/plain_endings.c
  ${PROJECT_SOURCE_DIR}/tests/support/scratch_folder.c)
