// Squares in JSON, where they are always numbers.
#pragma once

#include "base/json.h"
#include "rules/board.h"

// Adds a list, the lowest first.
void squares_json(Text *out, const char *key, Squares squares);
// Adds a list in the order given.
void square_list_json(Text *out, const char *key, const uint8_t *squares, int count);
