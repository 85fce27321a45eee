// The squares that a move lands on, for writing, reading and animating it.
#pragma once

#include "rules/rules.h"

enum { MAX_JUMPS = 18 }; // only the inner squares can be jumped

typedef struct {
    int length;                     // squares in the route: 2 for a step or a single jump
    uint8_t squares[MAX_JUMPS + 1]; // the start, then each landing square
    uint8_t victims[MAX_JUMPS];     // of a capture: the piece jumped on the way to squares[i + 1]
} Route;

// The route that spells a legal move: of all that make it, the one with the lowest numbers.
Route route_of(const Rules *rules, Position position, Move move);

// Calls `visit` with each finished capture by the piece on `from`, by every route, lowest first.
// The rule set's choice of capture is not applied, so a move may be missing from the legal ones.
typedef void RouteVisitor(void *context, const Route *route, Move move);
void routes_visit_captures(const Rules *rules, Position position, int from, RouteVisitor *visit,
                           void *context);
