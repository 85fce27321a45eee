// What open tables hold, and where.
#pragma once

#include "endgame/tally.h"

// The outcome with its distance and with the 13-count ignored, if that is running or would start
// here. OUTCOME_NONE if it is not held. A large position must have no capture due.
Outcome tables_outcome(Tables *tables, Position position);

bool tables_hold(const Tables *tables, Material material);
// If the basic tables were made and could not be kept in the home, the cause; otherwise NULL.
const char *tables_why_unsaved(const Tables *tables);

typedef struct {
    Tally tally;
    uint64_t verdict_bytes; // of the files; 0 for a class that is only in memory
    uint64_t distance_bytes;
} ClassSummary;

// Of a class that is held.
bool tables_summary(Tables *tables, Material material, ClassSummary *summary, Error *error);
