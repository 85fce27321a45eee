// What the console needs of the system, from streams/posix.c or streams/windows.c.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { STREAM_INPUT, STREAM_OUTPUT, STREAM_ERRORS };

// Has Ctrl-C or a polite kill call `on_interrupt`, which must be safe in a signal handler, and end
// a wait for input.
void streams_start(void (*on_interrupt)(void));

// The terminal's columns, or 0 if the stream is not one.
int stream_width(int stream);
// Whether it is a terminal that can colour and erase.
bool stream_obeys_escapes(int stream);

// As POSIX's read and write: they may do less than is asked, or give -1 and set errno.
ptrdiff_t stream_read_input(void *bytes, size_t capacity);
ptrdiff_t stream_write(int stream, const void *bytes, size_t count);
