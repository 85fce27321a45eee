// Where each position of a class lies in its table.
//
// A slot is numbered by four ranks, slowest first: the mover's men, the waiter's men, the mover's
// kings and the waiter's kings. Each set is ranked as its owner sees the board, and without regard
// to the other three. So slots in which pieces overlap are wasted, but passing the turn only swaps
// ranks, and a move changes one rank and leaves whole rows of slots in step.
#pragma once

#include "endgame/material.h"

#include <stddef.h>

enum {
    MAN_SQUARES = 28,
    MAX_SET = 7,      // pieces of one kind and colour
    ROW_MULTIPLE = 16 // the ranks of one or more kings are padded to a multiple of this
};

// [n][k] ways to choose k of n.
extern const uint32_t binomials[SQUARE_COUNT + 1][MAX_SET + 1];

// A position with no colours: each side's pieces as it sees them, by MOVER and WAITER.
typedef struct {
    Squares men[2];
    Squares kings[2];
} Stance;

typedef struct {
    Material material;
    uint32_t men_ranks[2];
    uint32_t king_ranks[2];
    uint64_t cell_slots; // a cell is one placing of all the men
    uint64_t slots;
} Layout;

Layout layout_of(Material material);
uint32_t layout_king_ranks(int kings);

// The set's place among those of its size, in the order of their values as numbers.
ALWAYS_INLINE uint32_t squares_rank(Squares squares) {
    // Three steps without a branch serve nearly every set; a spent one adds nothing.
    uint32_t rank = squares ? (uint32_t)squares_first(squares) : 0;
    squares &= squares - 1;
    rank += binomials[squares_first(squares | !squares)][2];
    squares &= squares - 1;
    rank += binomials[squares_first(squares | !squares)][3];
    squares &= squares - 1;
    for (int size = 4; squares; size++)
        rank += binomials[squares_pop(&squares)][size];
    return rank;
}

ALWAYS_INLINE Stance stance_of(Position position) {
    Squares black_men = position_men(position, BLACK);
    Squares black_kings = position_kings(position, BLACK);
    Squares white_men = squares_turned(position_men(position, WHITE));
    Squares white_kings = squares_turned(position_kings(position, WHITE));
    return position.turn == BLACK ? (Stance){{black_men, white_men}, {black_kings, white_kings}}
                                  : (Stance){{white_men, black_men}, {white_kings, black_kings}};
}

ALWAYS_INLINE Material stance_material(Stance stance) {
    return (Material){
        {(uint8_t)squares_count(stance.men[MOVER]), (uint8_t)squares_count(stance.men[WAITER])},
        {(uint8_t)squares_count(stance.kings[MOVER]),
         (uint8_t)squares_count(stance.kings[WAITER])}};
}

// The first slot of the cell whose men have these ranks.
ALWAYS_INLINE uint64_t layout_cell(const Layout *layout, uint32_t mover, uint32_t waiter) {
    return ((uint64_t)mover * layout->men_ranks[WAITER] + waiter) * layout->cell_slots;
}

ALWAYS_INLINE uint64_t layout_slot(const Layout *layout, Stance stance) {
    return layout_cell(layout, squares_rank(stance.men[MOVER]), squares_rank(stance.men[WAITER])) +
           (uint64_t)squares_rank(stance.kings[MOVER]) * layout->king_ranks[WAITER] +
           squares_rank(stance.kings[WAITER]);
}

// The position in a slot that is not wasted, with Black to move.
Position layout_position(const Layout *layout, uint64_t slot);
