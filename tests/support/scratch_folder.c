#include "support/scratch_folder.h"

#include "base/files.h"

#include <stdlib.h>

char *scratch_folder_make(void) {
    const char *parent = getenv("TMPDIR");
    Text path = {0};
    text_format(&path, "%s/spearhit-XXXXXX", parent && *parent ? parent : "/tmp");
    if (path.failed || !mkdtemp(path.data))
        abort();
    return path.data;
}

static void remove_entry(void *folder, const char *name) {
    Text path = {0};
    text_format(&path, "%s/%s", (const char *)folder, name);
    if (!path.failed)
        scratch_folder_remove(path.data);
}

void scratch_folder_remove(char *path) {
    if (!file_remove(path)) {
        folder_list(path, remove_entry, path);
        file_remove(path);
    }
    free(path);
}
