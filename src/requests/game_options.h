// The options that name a game under way: --rules, --fen, --moves and --king-moves.
#pragma once

#include "requests/request.h"
#include "rules/game.h"

extern const Option rules_options[]; // --rules alone
extern const Option game_options[];  // all four

// Leaves `*rules` alone if none was named.
bool request_rules(const Request *request, const Rules **rules, Error *error);
// Leaves `*side` alone if the option was not given.
bool request_side(const Request *request, const char *name, int *side, Error *error);
// Leaves the game's limit alone if --king-moves was not given.
bool request_king_moves(const Request *request, Game *game, Error *error);
// On success the caller frees the game.
bool request_game(const Request *request, Game *game, Error *error);
