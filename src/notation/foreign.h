// Files that people mistake for text, known by their first bytes.
#pragma once

#include "base/stream.h"

// Refuses such a file, saying what it is and what to do.
bool foreign_check(Span start, const char *name, Error *error);
