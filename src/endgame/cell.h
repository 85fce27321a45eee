// Solves a cell: every placing of the kings around one placing of the men, with either side to
// move. Only kings' steps stay inside a cell.
#pragma once

#include "endgame/shelf.h"

enum { CELL_SCRATCH_PER_SLOT = 6 };

// A thread's working memory. Starts as {0}; free(bytes) ends it.
typedef struct {
    Outcome *bytes;
    size_t size;
} CellScratch;

// Fills the cell of `material` whose men have these ranks, and its twin in the passed class. The
// shelf must hold all that a capture or a man's move leads to. False if memory runs out.
bool cell_solve(const Shelf *shelf, Material material, uint32_t mover_men, uint32_t waiter_men,
                CellScratch *scratch);
