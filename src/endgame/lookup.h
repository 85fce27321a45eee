// Reads what open endgame tables hold for a position, as metric.h describes it. Those values are
// for zero counts, so outside this folder verdicts come from tables.h.
#pragma once

#include "endgame/block_cache.h"
#include "endgame/table_file.h"
#include "endgame/tables.h"

typedef struct {
    TableFile file;
    BlockTicket *tickets; // by the block's place in the directory
} OpenTable;

typedef struct {
    OpenTable *table;
    int slice;
    uint64_t place; // in the slice
} TableEntry;

// False if the position's class is missing or damaged. Each side must have a piece.
bool tables_find(Tables *tables, Position position, TableEntry *entry);
// The same, and false if reading it might wait for the network.
bool tables_find_at_hand(Tables *tables, Position position, TableEntry *entry);
// The position must have no capture due. VERDICT_UNKNOWN if the file cannot be read.
Verdict entry_verdict(Tables *tables, const TableEntry *entry);
// Likewise, for a win or loss in a class that keeps the metric; NO_PLIES if it cannot be read.
int entry_distance(Tables *tables, const TableEntry *entry, Metric metric);

bool tables_hold(const Tables *tables, Material material);
// Of a class that is held. `longest` is the position that the totals name, with Black to move.
bool tables_totals(Tables *tables, Material material, TableTotals *totals, Position *longest,
                   Error *error);
