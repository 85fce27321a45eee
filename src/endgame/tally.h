// What a class holds, with the 13-count at zero.
#pragma once

#include "endgame/shelf.h"

typedef struct {
    uint64_t wins;
    uint64_t losses;
    uint64_t draws;
    Outcome longest;       // the slowest win, or OUTCOME_NONE
    uint64_t longest_slot; // the first that has it
} Tally;

// Of `count` slots from `first`, in a sheet that is not packed.
Tally tally_slots(const Sheet *sheet, uint64_t first, size_t count);
// `later` is of slots that come after those of `total`.
void tally_add(Tally *total, const Tally *later);
bool tally_equal(const Tally *first, const Tally *second);

static inline uint64_t tally_positions(const Tally *tally) {
    return tally->wins + tally->losses + tally->draws;
}
