// The options of a verb that plays: --level, --style, --seed and --no-book; and the opening book.
#pragma once

#include "openings/opening_table.h"
#include "play/player.h"
#include "requests/request.h"

#define LEVEL_OPTION(level)                                                                        \
    {                                                                                              \
        "level", OPT_INT(FIRST_LEVEL, FULL_STRENGTH),                                              \
            "from 1, a first-day beginner, to 10, full strength", DEFAULT(level)                   \
    }

#define SEED_OPTION                                                                                \
    { "seed", OPT_INT(0, INT32_MAX), "repeats the choices that are left to chance" }
#define BALLOT_OPTION(help)                                                                        \
    { "ballot", OPT_INT(1, MAX_OPENING_PLIES), help }

// Here the level is full strength by default.
extern const Option player_options[];

// A book from a file, for the caller to destroy.
OpeningBook *opening_book_load(const char *path, const Rules *rules, Error *error);

// Without --seed, the seed is new each time.
uint64_t request_seed(const Request *request);
bool request_player(Request *request, const Rules *rules, Player *player, Error *error);
