// The positions on which the search is tuned: those that a short search is apt to get wrong, with
// the value of each move by a long one. A game has only one or two, so a suite tells two settings
// apart in about a tenth of the time that games would.
#pragma once

#include "base/array.h"
#include "engine/engine.h"

enum { CASE_MOVES = 24 };

// Files of these are plain arrays, for this machine's byte order.
typedef struct {
    Position position;
    int count;
    Move moves[CASE_MOVES];
    float shares[CASE_MOVES]; // of the game, for the mover
    float best_share;
} TuneCase;

typedef ARRAY(TuneCase) TuneSuite;

// Plays a game of Pool from random moves, and adds its hard positions. `judge` searches each for
// `nodes`, and should have larger tables than `player`.
bool tune_suite_grow(TuneSuite *suite, Engine *player, Engine *judge, uint64_t nodes,
                     Random *random, Error *error);
// What a search loses by its move and by the error of its score, averaged from a sixth of `nodes`
// to all of them.
double tune_case_loss(const TuneCase *known, Engine *player, uint64_t nodes);
