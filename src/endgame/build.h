// Makes the tables.
#pragma once

#include "base/compression.h"
#include "base/ranks.h"
#include "endgame/shelf.h"

typedef struct {
    TablesOptions tables; // with a home, which all the ranks must share
    int pieces;           // every class of up to this many
    const Material *only; // if set, instead: this class, its passed twin and what they lead to
    Compression compression;
    Ranks *ranks; // may be NULL
    // May be NULL. Hears of each unsound file that is made again, and of a wait for another build.
    void (*on_note)(void *context, const char *note);
    void *note_context;
} BuildOptions;

typedef struct {
    int classes; // that were asked for
    uint64_t positions;
    int built_classes; // of those, the ones that were missing or unsound
    uint64_t built_positions;
} BuildReport;

// Keeps the sound files that are there, so a build that was killed goes on where it stopped.
bool tables_build(const BuildOptions *options, BuildReport *report, Error *error);

// Every class of up to `pieces` pieces, at most five, in memory. Ignores the options' home.
Shelf *tables_solve(TablesOptions options, int pieces, Error *error);
