// Files built into the program. A folder data/NAME is `extern const EmbeddedFolder embedded_NAME`.
#pragma once

#include <stddef.h>

typedef struct {
    const char *name;
    const unsigned char *bytes; // followed by a NUL, so a text file is a string
    size_t size;
} EmbeddedFile;

typedef struct {
    const EmbeddedFile *files; // by name
    size_t count;
} EmbeddedFolder;

// NULL if the folder has no such file.
const EmbeddedFile *embedded_find(const EmbeddedFolder *folder, const char *name);
