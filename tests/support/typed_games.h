// Games for tests, written as people type them. A refusal fails the test.
#pragma once

#include "rules/game.h"

// `fen` is NULL for the start. The caller frees the game.
Game typed_game(const char *rules, const char *fen, const char *moves);
