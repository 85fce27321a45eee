// Checks endgame tables: their checksums, then that every value follows from the moves of its
// position. It plays the moves one at a time with the usual generator, as the builder does not.
// That would take hours for the large classes. There it checks every value by the builder's
// matrices, and plays the moves of a sample.
#pragma once

#include "endgame/tables.h"

typedef struct {
    int classes; // whose values were checked
    uint64_t positions;
    uint64_t errors; // unsound files, wrong values and wrong totals
    int skipped;     // classes that rest on an unsound or missing file
} VerifyReport;

typedef struct {
    TablesOptions tables;
    int pieces; // the classes held with up to this many
    // Hears each unsound file, and the first fault in each class. `position` may be NULL.
    void (*on_fault)(void *context, const Error *fault, const Position *position);
    void *fault_context;
    bool thorough; // play the moves of every position, in the large classes too
} VerifyOptions;

// Faults go in the report; false means that the check itself failed.
bool tables_verify(const VerifyOptions *options, VerifyReport *report, Error *error);
