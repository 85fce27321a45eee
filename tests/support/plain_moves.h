// A slow, plain move generator on an 8x8 grid, written from the rules and sharing no code with the
// real one.
#pragma once

#include "rules/route.h"

enum { PLAIN_MAX_MOVES = 1024 };

typedef struct {
    Route route; // the lowest
    Squares captured;
    Position after;
} PlainMove;

typedef struct {
    int count;
    PlainMove moves[PLAIN_MAX_MOVES];
} PlainMoves;

void plain_moves(const Rules *rules, Position position, PlainMoves *list);
