#include "base/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

// Closing a descriptor drops the process's locks on its file, such as SQLite's, so the file is made
// under another name.
void file_create_private(const char *path) {
    Text draft = {0};
    text_format(&draft, "%s.XXXXXX", path);
    int file = draft.failed || file_exists(path) ? -1 : mkstemp(draft.data);
    if (file >= 0) {
        close(file);
        if (link(draft.data, path) != 0 && errno != EEXIST && !file_exists(path))
            rename(draft.data, path);
        unlink(draft.data);
    }
    text_free(&draft);
}

bool file_make_private(const char *path, Error *error) {
    struct stat status;
    return stat(path, &status) != 0 || !(status.st_mode & 077) ||
           chmod(path, status.st_mode & 0700) == 0 ||
           error_from_errno(error, "cannot keep other accounts out of %s", path);
}
