// The work on one slice of an endgame table: solving it, reading it back from its file, or
// auditing that.
#pragma once

#include "base/thread_pool.h"
#include "endgame/build.h"
#include "endgame/king_matrix.h"

// Sets up a store that reads slices from the folder's files, for up to `kings` kings a side. The
// caller then sets its limit, and whether it spills. To be freed even on failure.
bool store_start(SliceStore *store, const TableFolder *folder, int kings, Error *error);

// Half of the machine's memory.
uint64_t store_default_memory(void);

// Solves a slice and its twin, and puts their values and encoded forms in the store. That must be
// able to give every other slice that their moves lead to. The pool advances by one for each
// position.
bool slice_solve(SliceStore *store, ThreadPool *pool, const BuildOptions *options,
                 Material material, int slice, int thread, Error *error);

typedef struct {
    const TableFile *files[2]; // of a class that keeps no distance but DTZ, and of its twin
    TableTotals *totals[2];    // for the counts and the longest win of each slice; zeroed
    // Hears of each subslice, which starts at `first` in its slice. `reader` has the files' values.
    void (*visit)(void *context, SliceReader *reader, const ClassIndex *index, int slice,
                  uint64_t first, bool agrees);
    void *context;
} SliceAudit;

// Reads a slice and its twin into the store, which must not have them yet, and finds whether each
// value is the best of its moves. That is quick, since it backs up whole matrices as a build does.
bool slice_audit(SliceStore *store, ThreadPool *pool, SliceAudit *audit, int slice, int thread,
                 Error *error);
