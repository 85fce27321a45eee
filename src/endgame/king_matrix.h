// The form in which the table builder solves a subslice, which is every placing of the kings around
// one placing of the men. With each side to move it is a matrix: a row for each placing of that
// side's kings, and a column for each of the other's. Unlike the index it ignores overlaps, so that
// a king's step leads from one row to another in every column at once.
#pragma once

#include "endgame/slice_reader.h"

enum { NO_POSITION = 0xFF, MATRIX_PLANES = 4 };

typedef struct KingMatrix {
    SliceReader *reader;
    const KingSets *sets;
    const struct KingMatrix *other; // with the other side to move
    int kings;
    int other_kings;
    Squares men;
    Squares other_men; // as this side sees them
    size_t rows;
    size_t columns;
    // The planes.
    Outcome *exits;  // the best of the captures or men's steps, which leave the subslice
    uint8_t *forced; // 0 where kings may step; else the captures' priority, or NO_POSITION
    Outcome *values;
    Outcome *offers; // what it is worth to this side to step into each placing
} KingMatrix;

// The bytes that the two matrices of a class take.
static inline uint64_t matrices_size(Material material) {
    return 2 * MATRIX_PLANES * (uint64_t)king_placings(material.kings[MOVER]) *
           king_placings(material.kings[WAITER]);
}

// For the reader's class and its twin, in `memory`.
void matrices_start(KingMatrix pair[2], SliceReader *reader, uint8_t *memory);
// Each side's men are as it sees them.
void matrices_place_men(KingMatrix pair[2], Squares mover_men, Squares waiter_men);
// Moves a plane's values together, into the order of the index.
void matrix_pack(const KingMatrix *matrix, Outcome *plane);

// Each size is 1, or whole vectors.
void plane_transpose(const Outcome *from, size_t rows, size_t columns, Outcome *to);

// exits.c: fills `exits` and `forced` from the values by this metric of what the moves lead to.
// Without `steps`, a position that has no capture gets OUTCOME_NONE. It spoils both matrices'
// `values` and `offers`.
void matrix_find_exits(const KingMatrix *matrix, Metric metric, bool steps);

// retrograde.c: fills both matrices' `values` from their exits, as if kings could step for ever.
// Returns how many plies of kings' steps are enough for all those values.
int matrices_solve(const KingMatrix pair[2]);
// Sets each value to the best of its position's moves. Values that are right stay as they are.
void matrices_back_up(const KingMatrix pair[2]);
// As `matrices_solve` for one matrix, where the game is drawn after an even number of plies of
// kings' steps. It spoils the other's `values`.
void matrix_solve_within(const KingMatrix *matrix, int plies);
