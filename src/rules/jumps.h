// Follows one piece through every way of finishing a capture. For src/rules alone.
#pragma once

#include "rules/movegen.h"
#include "rules/route.h"

typedef struct {
    Squares enemies; // those taken stay on the board, so they are never empty
    Squares empty;   // the capturer's own square included
    Squares crowning_row;
    Passing passing;
    uint8_t from;
    bool began_as_man;
    MoveList *list; // gathers each move once; if NULL, `visit` hears each route
    RouteVisitor *visit;
    void *context;
    Route route;
} JumpWalk;

// `walk` needs only its `list`, or its `visit` and `context`, set. The piece must have a capture.
void jumps_walk(JumpWalk *walk, const Rules *rules, Position position, int from);

// The men's captures, sorted without following them. Most are one jump that nothing can follow.
typedef struct {
    Squares single[DIRECTION_COUNT]; // men all of whose captures are such, by direction
    Squares longer;                  // men that need a walk
} ManJumps;

ALWAYS_INLINE ManJumps jumps_of_men(const Rules *rules, Position position, Side side) {
    Squares men = position_men(position, side);
    Squares enemies = position_pieces(position, side_other(side));
    Squares empty = ~position_occupied(position);
    Squares up_left = jump_origins(enemies, empty, UP_LEFT);
    Squares up_right = jump_origins(enemies, empty, UP_RIGHT);
    Squares down_left = jump_origins(enemies, empty, DOWN_LEFT);
    Squares down_right = jump_origins(enemies, empty, DOWN_RIGHT);
    // The way back never counts, since the man's own square is not in `empty`.
    Squares onward = up_left | up_right | down_left | down_right |
                     (rules->passing == PASSING_STAYS_MAN ? 0 : crowning_row(side));
    Squares longer = men & ((up_left & squares_leap(onward, DOWN_RIGHT)) |
                            (up_right & squares_leap(onward, DOWN_LEFT)) |
                            (down_left & squares_leap(onward, UP_RIGHT)) |
                            (down_right & squares_leap(onward, UP_LEFT)));
    men &= ~longer;
    return (ManJumps){{men & up_left, men & up_right, men & down_left, men & down_right}, longer};
}
