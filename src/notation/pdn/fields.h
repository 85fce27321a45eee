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
// Whether a line of a comment, but for the spaces before it, could be taken for a game's first tag.
// Such a line is written with one more space, which `read_comment` drops.
bool is_tag_in_comment(const char *line);
// False if it is never closed.
bool read_comment(Window *window, bool quoted, Text *out);
