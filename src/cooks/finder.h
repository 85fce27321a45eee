// Finds cooks: searches with a wider and wider beam, and verifies the best lines of each pass.
#pragma once

#include "cooks/beam.h"

// Too large for the stack. The caller starts the cache, and frees it when done with the cooks.
typedef struct {
    AnalysisCache cache;
    BeamPlan beam;    // of the last pass; if it finds no safe line, a lenient one is tried
    int count;        // of cooks wanted
    CookPath against; // the opponent's cook, if the search is for counter-cooks
    CookPath from;    // otherwise, the way to where the cooks start
    CookList hints;   // lines through there to try, each with a guess at its `reach`
    bool only_first;  // it ends with the cook that is found in haste
    // Hears of the defence, and of each cook that joins the list; false fails the search.
    bool (*on_cook)(void *context, const Cook *cook, bool is_best, Error *error);
    void *context;

    const MoveAnalysis *root; // of the start, unless there is a cook to meet
    Cook defence;             // the way through that cook
    CookList found;

    CookList seeds;
    CookList candidates;
    MoveAnalysis first_turns[MAX_COOK_MOVES]; // of the first cook, which is verified in haste
    Cook harmless; // the first safe line with no real trap, given only for want of another
} CookFinder;

// The first cook that is heard of comes soon, with more replies left in doubt. If the search fails
// or is stopped, `found` holds what was verified by then. After a search that ended
// well, another may share its cache.
bool cooks_find(CookFinder *finder, Error *error);
