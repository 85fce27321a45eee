#include "endgame/placings.h"

#include <stdlib.h>

// The next greater number with as many bits.
static Squares next_set(Squares set) {
    Squares carried = set + (set & -set);
    return carried | (set ^ carried) >> 2 >> squares_first(set);
}

static bool list_sets(Placings *placings, int size) {
    uint32_t ranks = layout_king_ranks(size);
    Squares *sets = placings->sets[size] = calloc(ranks, sizeof *sets);
    Squares *turned = placings->turned[size] = calloc(ranks, sizeof *turned);
    if (!sets || !turned)
        return false;
    sets[0] = square_set(size) - 1;
    for (uint32_t rank = 1; rank < ranks; rank++)
        sets[rank] = rank < binomials[SQUARE_COUNT][size] ? next_set(sets[rank - 1]) : ~(Squares)0;
    for (uint32_t rank = 0; rank < ranks; rank++)
        turned[rank] = squares_turned(sets[rank]);
    return true;
}

static bool list_joins(Placings *placings, int size) {
    uint32_t ranks = binomials[SQUARE_COUNT][size];
    uint32_t *joined = placings->joined[size] = calloc(ranks, SQUARE_COUNT * sizeof *joined);
    for (uint32_t rank = 0; joined && rank < ranks; rank++)
        for (int square = 0; square < SQUARE_COUNT; square++)
            *joined++ = squares_rank(placings->sets[size][rank] | square_set(square));
    return joined;
}

bool placings_make(Placings *placings, int pieces, Error *error) {
    *placings = (Placings){0};
    for (int size = 0; size < pieces; size++)
        if (!list_sets(placings, size) || (size + 1 < pieces && !list_joins(placings, size)))
            return error_out_of_memory(error);
    return true;
}

void placings_free(Placings *placings) {
    for (int size = 0; size <= MAX_SET; size++) {
        free(placings->sets[size]);
        free(placings->turned[size]);
        free(placings->joined[size]);
    }
    *placings = (Placings){0};
}

static void enter_row(SlotWalk *walk) {
    const Material *material = &walk->layout->material;
    Squares men = walk->placings->sets[material->men[MOVER]][walk->men[MOVER]];
    Squares kings = walk->placings->sets[material->kings[MOVER]][walk->kings[MOVER]];
    Squares white = walk->placings->turned[material->men[WAITER]][walk->men[WAITER]];
    walk->row = (Position){{men | kings, white}, kings, BLACK};
    walk->row_wasted = (men & white) || (kings & (men | white));
}

SlotWalk slot_walk_start(const Layout *layout, const Placings *placings, uint64_t slot) {
    uint64_t cell = slot / layout->cell_slots;
    uint64_t within = slot % layout->cell_slots;
    SlotWalk walk = {.layout = layout,
                     .placings = placings,
                     .men = {(uint32_t)(cell / layout->men_ranks[WAITER]),
                             (uint32_t)(cell % layout->men_ranks[WAITER])},
                     .kings = {(uint32_t)(within / layout->king_ranks[WAITER]),
                               (uint32_t)(within % layout->king_ranks[WAITER])},
                     .white_kings = placings->turned[layout->material.kings[WAITER]]};
    enter_row(&walk);
    return walk;
}

void slot_walk_next_row(SlotWalk *walk) {
    walk->kings[WAITER] = 0;
    if (++walk->kings[MOVER] == walk->layout->king_ranks[MOVER]) {
        walk->kings[MOVER] = 0;
        if (++walk->men[WAITER] == walk->layout->men_ranks[WAITER]) {
            walk->men[WAITER] = 0;
            walk->men[MOVER]++;
        }
    }
    enter_row(walk);
}
