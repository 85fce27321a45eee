// Stands in for libFuzzer in an ordinary build: gives a target each file named, and then seeded
// damage to it. The target aborts if one of its properties fails.
#include "base/files.h"
#include "base/random.h"
#include "target.h"

#include <string.h>

enum { MOST_BYTES = 1 << 20, DAMAGED_COPIES = 300 };

// The copy is exactly as long as the input, so that a sanitizer sees any read past its end.
static void try_copy(const Text *file, Random *random, int changes) {
    int size = (int)file->length;
    int kept = changes % 4 == 3 ? 1 + random_below(random, size) : size;
    uint8_t *copy = malloc((size_t)kept);
    if (!copy)
        abort();
    memcpy(copy, file->data, (size_t)kept);
    for (int i = 0; i < changes; i++)
        copy[random_below(random, kept)] = (uint8_t)file->data[random_below(random, size)];
    LLVMFuzzerTestOneInput(copy, (size_t)kept);
    free(copy);
}

int main(int count, char **paths) {
    Random random = {1};
    for (int i = 1; i < count; i++) {
        Text file = {0};
        if (!file_load(paths[i], MOST_BYTES, &file, NULL) || file.length == 0) {
            fprintf(stderr, "%s is missing or empty\n", paths[i]);
            return 1;
        }
        for (int copy = 0; copy < DAMAGED_COPIES; copy++)
            try_copy(&file, &random, copy ? 1 + copy % 8 : 0);
        text_free(&file);
    }
    return count < 2;
}
