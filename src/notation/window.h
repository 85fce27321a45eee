// A view onto decoded text that slides along a file of any size, counting its lines.
#pragma once

#include "notation/decode.h"

enum { WINDOW_LOOKAHEAD = 4096, WINDOW_SIZE = 1 << 16 };

typedef struct {
    // A string of at least WINDOW_LOOKAHEAD bytes, or all that is left. It is empty at the end of
    // the file, and after a failure.
    const char *next;
    size_t line;
    Error failure; // of the source
    Decoder *decoder;
    bool ended;
    size_t count;
    char bytes[WINDOW_SIZE + 1];
} Window;

// Whether or not this fails, `window_close` ends it.
bool window_open(Window *window, const Source *raw, Error *error);
void window_close(Window *window);
// Moves on to a place in `next`. Pointers into the text are then stale.
void window_advance(Window *window, const char *to);
size_t window_bytes_read(const Window *window);
