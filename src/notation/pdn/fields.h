// The parts of PDN that hold free text, and may be longer than a window. Each function starts on
// the opening bracket and adds what is inside to `out`, dropping what goes beyond the limit. In a
// `quoted` email, each line's '>' is dropped too.
#pragma once

#include "notation/window.h"

// Whether the text starts with '[', a name, and a space or a quote.
bool starts_tag(const char *text);
bool has_quoted_value(const char *tag);
// Adds the name, a NUL and the value. Quotes and the closing bracket may be missing.
void read_tag(Window *window, bool quoted, Text *out);
// False if it is never closed.
bool read_comment(Window *window, bool quoted, Text *out);
