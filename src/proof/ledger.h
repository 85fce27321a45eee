// A lasting record of the prover's searches: what each came to, and what it cost. Long jobs keep
// one, so that they can be stopped and go on.
#pragma once

#include "proof/journal.h"
#include "proof/prover.h"

typedef struct {
    Journal journal;
    int pieces;
    int even;              // as in ProofClaim
    PositionMap places[2]; // by attacker; each value is a place in `results`
    ARRAY(GoalResult) results;
    uint64_t nodes; // of every search recorded
    uint64_t searches;
    Side last_attacker; // if there was a search
} Ledger;

// The ledger is all zero but for its journal's path, and must stay where it is. What was found with
// larger tables than these is ignored. To be closed even on failure.
bool ledger_open(Ledger *ledger, int pieces, int even, Error *error);
void ledger_close(Ledger *ledger);

// Adds the rules' name to a ledger's path, and the limit on moves by kings alone if it is adjusted.
void ledger_add_rules(Text *path, const Rules *rules, int king_moves_limit);

// A win that is recorded may have been found without regard to the limits, so it is only a pointer
// to the proof or the stored position that must bear it out.
GoalResult ledger_find(const Ledger *ledger, Position position, Side attacker);
// Replaces what was there, unless that says more; GOAL_UNTRIED strikes it out. If memory runs out,
// the journal's next save fails.
void ledger_note(Ledger *ledger, Position position, Side attacker, GoalResult result);
