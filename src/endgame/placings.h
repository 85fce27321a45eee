// The sets of squares by size and rank, for those who walk through a whole table.
#pragma once

#include "endgame/layout.h"

typedef struct {
    // By size, then rank; the men's are the first ranks. Padding holds every square.
    Squares *sets[MAX_SET + 1];
    Squares *turned[MAX_SET + 1]; // the same as the other side sees them
    // By size, then SQUARE_COUNT * rank + square: the rank of the set with that square added.
    uint32_t *joined[MAX_SET + 1];
} Placings;

// For classes of up to `pieces` pieces. To be freed even on failure.
bool placings_make(Placings *placings, int pieces, Error *error);
void placings_free(Placings *placings);

// Walks the slots of a table in order, with Black to move.
typedef struct {
    const Layout *layout;
    const Placings *placings;
    uint32_t men[2]; // ranks
    uint32_t kings[2];
    const Squares *white_kings; // by rank
    Position row;               // the position without White's kings
    bool row_wasted;
} SlotWalk;

SlotWalk slot_walk_start(const Layout *layout, const Placings *placings, uint64_t slot);
void slot_walk_next_row(SlotWalk *walk);

// Steps past a slot. False if it is wasted; otherwise gives its position.
ALWAYS_INLINE bool slot_walk_take(SlotWalk *walk, Position *position) {
    if (walk->kings[WAITER] == walk->layout->king_ranks[WAITER])
        slot_walk_next_row(walk);
    Squares kings = walk->white_kings[walk->kings[WAITER]++];
    *position = walk->row;
    position->pieces[WHITE] |= kings;
    position->kings |= kings;
    return !walk->row_wasted && !(kings & position_occupied(walk->row));
}
