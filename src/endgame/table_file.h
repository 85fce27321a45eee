// The file of one material class: a header, a directory, and blocks that are read and checked one
// by one. docs/endings.md has the format.
#pragma once

#include "base/stream.h"
#include "endgame/index.h"
#include "endgame/metric.h"
#include "endgame/table_folder.h"
#include "endgame/verdict_coder.h"

enum { DISTANCE_BLOCK = 1 << 15 };

// A file holds each slice in blocks of this many positions; the last may be short.
static inline size_t block_length(Metric metric) {
    return metric == METRIC_WDL ? VERDICT_BLOCK : DISTANCE_BLOCK;
}

// The place in a file's directory of each slice's first block, by metric. A metric that the class
// does not keep has no blocks.
typedef struct {
    uint32_t first[METRIC_COUNT * SLICE_COUNT + 1];
} BlockPlan;

static inline uint32_t plan_entry(const BlockPlan *plan, Metric metric, int slice) {
    return plan->first[(int)metric * SLICE_COUNT + slice];
}

// What a class, or a slice of it, holds.
typedef struct {
    uint64_t wins;
    uint64_t losses;
    uint64_t draws;
    uint64_t longest_position;    // the number of the first win with the greatest distance
    uint64_t longest;             // that distance: DTM if the class has it, and otherwise DTZ
    uint64_t bytes[METRIC_COUNT]; // of the blocks and their directory entries
    // A limit on moves by kings alone changes no verdict, here or in any class that play can reach,
    // if it allows this many plies. The second says the same of DTM. Where one is more than the
    // rule set allows, its limit may have changed values.
    uint64_t verdict_run;
    uint64_t plies_run;
} TableTotals;

// Fills in the counts and the longest win from a slice's values. `first` is its first position.
void totals_count(const uint8_t *verdicts, const Outcome *outcomes, uint64_t first, uint64_t count,
                  TableTotals *totals);
// `later` is of positions that come after those of `totals`.
void totals_add(TableTotals *totals, const TableTotals *later);

// A slice's values as they go into the file: TableTotals, the size of each block, then the blocks.
// `values` is by Metric: packed verdicts, then an Outcome a position for each that the class keeps.
// Fills in all of `totals` but the runs.
bool table_encode_slice(const Rules *rules, const ClassIndex *index, int slice,
                        uint8_t *const values[METRIC_COUNT], TableTotals totals, bool smallest,
                        Text *out);

// Lends an encoded slice until the next call; NULL on failure.
typedef const uint8_t *EncodedSlices(void *context, int slice, Error *error);
// Writes a whole file from the slices that are not empty.
bool table_file_write(const Rules *rules, const ClassIndex *index, const TableTotals *totals,
                      EncodedSlices *slices, void *context, Sink sink, Error *error);

// It holds nothing open, so a process may have any number. Threads may share one.
typedef struct {
    const Rules *rules;
    Text path;
    const Text *image; // if set, the file's bytes are here and not on the disk
    ClassIndex index;
    ClassRules class;
    BlockPlan plan;
    TableTotals totals;
} TableFile;

// Refuses, with ERROR_INPUT, a file whose header or length is wrong or that was made for anything
// else. To be closed even on failure.
bool table_file_open(TableFile *file, const TableFolder *folder, Material material,
                     const Text *image, Error *error);
void table_file_close(TableFile *file);

// Expands the block that holds this place in the slice, into packed verdicts or a distance a byte.
// A position with a capture due has VERDICT_UNKNOWN. Its distance means nothing, nor does a draw's,
// except that DTM ignores the 13-count in the class where that starts.
bool table_file_read(const TableFile *file, Metric metric, int slice, uint64_t place,
                     uint8_t *values, Error *error);
// Whether the file opens and every block has its checksum. `totals` may be NULL.
bool table_file_sound(const TableFolder *folder, Material material, TableTotals *totals,
                      Error *error);
