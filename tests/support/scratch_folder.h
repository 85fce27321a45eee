// A new, empty folder for a test or a benchmark.
#pragma once

// Its path. Aborts on failure.
char *scratch_folder_make(void);
// Removes it with all that it holds, and frees the path.
void scratch_folder_remove(char *path);
