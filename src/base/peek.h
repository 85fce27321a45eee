// A look at the start of a source, to tell what kind of file it is before reading it whole.
#pragma once

#include "base/stream.h"

enum { PEEK_BYTES = 1 << 14 };

typedef struct {
    char head[PEEK_BYTES + 1]; // ends with a NUL
    size_t count;
    Source whole; // the head, then the rest
    const Source *raw;
    size_t sent; // of the head
} Peek;

// While `whole` is in use, `peek` must stay where it is and `raw` must last.
bool peek_start(Peek *peek, const Source *raw, Error *error);
