// The top of a campaign's search: a best-first proof-number graph whose leaves are jobs. Lines that
// transpose meet at the next capture or man's move. No repetition can span such a move, so the
// graph has no cycle, and what is solved in it holds on every path. It is not stored, but grows
// again from the ledger.
#pragma once

#include "proof/ledger.h"
#include "proof/search/proof_numbers.h"

#define NO_LEAF UINT32_MAX
#define NO_EDGE UINT32_MAX

typedef struct {
    uint32_t parent;
    uint32_t child;
    uint32_t earlier; // the edge before it that leads to the same child, or NO_EDGE
} MasterEdge;

typedef struct {
    Position position;
    ProofNumbers numbers;
    ProofNumbers
        expected;        // virtual numbers: as if every job under way ended as it looks like doing
    uint32_t last_edge;  // of those that lead to it, or NO_EDGE
    uint32_t first_edge; // of its own, which follow one another in the order of `proof_moves`
    int count;           // 0 in a leaf
    bool by_king_step;   // then only one edge leads to it
    bool by_job;         // a solved leaf whose proof is in a file
    bool stale;          // the numbers of something below it have changed
} MasterNode;

typedef struct {
    const Game *game; // at the root; only the check of the whole proof follows its counts
    Tables *tables;
    const Ledger *ledger; // which also says how many pieces the tables settle
    size_t most_bytes;
    Side attacker;
    uint32_t generation;     // how often it has been started
    ARRAY(MasterNode) nodes; // the root first
    ARRAY(MasterEdge) edges;
    PositionMap places; // of the nodes that may be shared
} MasterGraph;

// Starts again from one node.
bool master_graph_start(MasterGraph *graph, Side attacker, Error *error);
void master_graph_free(MasterGraph *graph);
// Finds the most-proving leaf and marks it as taken; NO_LEAF if the root is solved, or would be by
// the jobs under way.
bool master_graph_take(MasterGraph *graph, uint32_t *leaf, Error *error);
// For when the job has ended, and the ledger has whatever it found.
void master_graph_release(MasterGraph *graph, uint32_t leaf);

static inline uint32_t master_child(const MasterGraph *graph, const MasterNode *node, int move) {
    return graph->edges.items[node->first_edge + (uint32_t)move].child;
}
