#pragma once

#include "proof/search/proof_numbers.h"

// The position after a move and any forced captures that follow it.
//
// A run is a stretch of kings' steps. It is searched as if it could last for ever, so that a
// position has one entry. Only if the win that is found is too long for the limit, or the limit is
// near, is the run counted: then each position has an entry for each count.
typedef struct {
    Position position;
    uint64_t key;
    ProofNumbers numbers;
    Move move;
    uint32_t rests_on;   // the oldest assumption that its numbers need, or NO_ASSUMPTION
    uint16_t king_plies; // in its run so far
    uint16_t gap; // the doublings, times PN_ONE, by which its move is less likely than the first
    bool counted;
    bool capturing;    // there is a choice of captures; such positions are not in the table
    bool by_king_step; // whether or not captures followed
    bool in_run;       // by a king's step and no capture, so it may have stood before
    bool drawn;        // that step reached the limit, or a third repetition
} DfpnChild;
