// What was played from a position in a collection's games, and with what results.
#pragma once

#include "games/collection.h"

typedef struct {
    size_t games;
    size_t by_result[RESULT_DRAW + 1];
} GameResults;

typedef struct {
    Move move;
    const Rules *rules; // under which it is legal
    GameResults counts;
} ExploredMove;

typedef struct {
    GameResults all; // with the games that end there
    int move_count;
    ExploredMove moves[MAX_MOVES]; // the most played first
} Exploration;

// The filter must have a position. A game counts once, at its first visit.
bool collection_explore(Collection *collection, const GameFilter *filter, Exploration *out,
                        Error *error);
