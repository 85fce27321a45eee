// Reads a source a line at a time, and waits for no more than the line that it gives.
#pragma once

#include "notation/decode.h"

enum { LINE_MOST_BYTES = 1 << 16 };

// Starts with its first two fields set, and the rest zero.
typedef struct {
    Source source;
    bool any_encoding; // a file as an editor saved it may be piped in
    Text line;         // without its line end
    size_t number;     // from 1
    bool too_long;     // the line was cut at LINE_MOST_BYTES
    bool ended;
    char buffer[4096];
    Span unread;      // of the buffer
    Decoder *decoder; // if the first bytes called for one
    Source replay;    // what it reads: those bytes, then the rest
    Span first;
} Lines;

// Moves to the next line that is not blank; `*found` is false at the end.
bool lines_next(Lines *lines, bool *found, Error *error);
void lines_free(Lines *lines);
