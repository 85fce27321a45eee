// The top of a campaign's search: a best-first proof-number tree whose leaves are jobs. It is a
// true tree, so a repetition is simply a leaf; transpositions meet only in the ledger. It is not
// stored, but grows again from the ledger.
#pragma once

#include "proof/ledger.h"
#include "proof/proof.h"
#include "proof/search/outlook.h"

#define NO_LEAF UINT32_MAX

typedef struct {
    Position position;
    Effort efforts[2]; // by Side
    Effort hopes[2];   // the same, if every job under way ends as expected
    uint32_t parent;
    uint32_t first; // its children follow one another, in the order of `proof_moves`
    int count;      // 0 in a leaf
    bool by_job;    // a settled leaf whose proof is in a file
} TrunkNode;

typedef struct {
    const Rules *rules;
    Tables *tables;
    const Ledger *ledger; // which also says how many pieces the tables settle
    size_t most_nodes;
    Side attacker;
    ARRAY(TrunkNode) nodes; // the root first
} Trunk;

// Starts again from one node.
bool trunk_plant(Trunk *trunk, Position root, Side attacker, Error *error);
bool trunk_is_settled(const Trunk *trunk);

// Finds the leaf that most needs a job and marks it as taken; NO_LEAF if the root is settled, or
// would be by the jobs under way.
bool trunk_take(Trunk *trunk, uint32_t *leaf, Error *error);
// For when the job has ended, and the ledger has whatever it found.
void trunk_release(Trunk *trunk, uint32_t leaf);
