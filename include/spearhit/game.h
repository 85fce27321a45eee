// The rules: a game under way, its legal moves and its result.
// One thread at a time may use a game; different games share nothing.
#pragma once

#include "error.h"

typedef struct SpearGame SpearGame;

typedef enum { SPEAR_UNFINISHED, SPEAR_BLACK_WON, SPEAR_WHITE_WON, SPEAR_DRAWN } SpearResult;

// `rules` is a name such as "russian", or NULL for "pool". `fen` is NULL for the start.
SPEAR_API SpearGame *spear_game_create(const char *rules, const char *fen, SpearError *error);
// `game` may be NULL.
SPEAR_API void spear_game_destroy(SpearGame *game);

// Plays moves as people type them, such as "11-15 22-18". If one is refused, none is played.
SPEAR_API bool spear_game_play(SpearGame *game, const char *moves, SpearError *error);
// False if no move has been played.
SPEAR_API bool spear_game_undo(SpearGame *game);

SPEAR_API SpearResult spear_game_result(const SpearGame *game);
// The legal moves; none in a finished game.
SPEAR_API size_t spear_game_move_count(const SpearGame *game);

// The strings from these two belong to the game, and last until it changes.
SPEAR_API const char *spear_game_fen(SpearGame *game);
// A legal move with every landing square, such as "9x18x27". NULL past the last.
SPEAR_API const char *spear_game_move(SpearGame *game, size_t index);
