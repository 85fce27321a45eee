// A position as a board on a page needs it. verbs/page_board.c declares the fields.
#pragma once

#include "base/text.h"
#include "tree/notation.h"

// Adds one JSON object. `attempt` is a move to read, or NULL.
void page_board_json(Text *out, const Game *game, Notation notation, const char *attempt);
