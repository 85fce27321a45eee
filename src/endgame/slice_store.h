// The slices that a build or a check of the endgame tables has in memory, within a limit. When room
// is needed, the slice that was used longest ago goes. A build first puts it in a working file,
// which is also how the ranks of one build hand slices to each other. Threads may share the store.
#pragma once

#include "base/threads.h"
#include "endgame/king_sets.h"
#include "endgame/table_file.h"

// What is kept of a slice: its values by Metric, for every position, or its encoded form.
enum { PART_ENCODED = METRIC_COUNT, PART_COUNT };

typedef struct {
    uint8_t *data; // NULL unless it is in memory
    size_t size;
    int pins;
    bool loading;
    uint64_t last_used;
} StoredSlice;

typedef struct {
    ClassIndex index;
    StoredSlice slices[SLICE_COUNT][PART_COUNT];
} StoredClass;

typedef struct SliceStore SliceStore;

// Fills zeroed `values` from the class's table file.
typedef bool SliceLoader(SliceStore *store, Material material, int slice, Metric metric,
                         uint8_t *values, Error *error);

struct SliceStore {
    const TableFolder *folder;
    SliceLoader *load;
    KingSets sets;
    bool spills; // it may write and read working files
    uint64_t limit;

    Lock *lock; // guards the rest
    uint64_t used;
    uint64_t uses;
    StoredClass *classes[MATERIAL_KEYS];
};

// `store_start` sets one up. It may also be all zero.
void store_free(SliceStore *store);

// Zeroed memory that counts against the limit. NULL on failure.
uint8_t *store_allocate(SliceStore *store, uint64_t size, Error *error);
// `memory` may be NULL.
void store_release(SliceStore *store, uint8_t *memory, uint64_t size);

// It lasts as long as the store. NULL on failure.
StoredClass *store_class(SliceStore *store, Material material, Error *error);

// Each of these keeps the slice in memory until it is unpinned, and is NULL on failure. The first
// makes a new one, zeroed; the second finds it wherever it is.
StoredSlice *store_add(SliceStore *store, StoredClass *class, int slice, int part, uint64_t size,
                       Error *error);
StoredSlice *store_pin(SliceStore *store, StoredClass *class, int slice, int part, Error *error);
// `stored` may be NULL.
void store_unpin(SliceStore *store, StoredSlice *stored);
// The same for the last pin of a slice that nothing will read again. It is freed.
void store_discard(SliceStore *store, StoredSlice *stored);

// Writes the slice's working file, for other ranks to read.
bool store_share(const SliceStore *store, const StoredClass *class, int slice, int part,
                 Error *error);
// Moves every slice that is not in use out of memory.
bool store_evict_unpinned(SliceStore *store, Error *error);
// Frees a part of every slice of a class, and removes its working files. No thread may be at work.
void store_drop(SliceStore *store, Material material, int part);

static inline uint64_t part_size(const ClassIndex *index, int slice, Metric metric) {
    uint64_t positions = index_slice_size(index, slice);
    return metric == METRIC_WDL ? positions / 4 + VERDICTS_PADDING : positions;
}
