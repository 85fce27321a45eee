// One thread's part in a proof search, and what the threads share. For src/proof alone.
#pragma once

#include "engine/engine.h"
#include "engine/kernels/kernel.h"
#include "proof/prover.h"
#include "proof/search/assumptions.h"
#include "proof/search/forecast.h"
#include "proof/search/formations.h"
#include "proof/search/node_table.h"

enum { PROOF_MAX_PLY = 1000, BUSY_SLOTS = 1 << 14 };

// The position after a move and any forced captures that follow it.
typedef struct {
    Position position;
    uint64_t key;
    Outlook outlook;
    uint32_t rests_on; // the oldest assumption that its outlook needs, or NO_ASSUMPTION
    bool capturing;    // there is a choice of captures; such positions are not in the table
    bool by_king_step; // and no capture, so it may have stood before
} Branch;

// How a search goes about its work.
typedef struct {
    int trust; // in the forecaster, out of FULL_TRUST
    int stay;  // it stays in a branch until that is one part in this many dearer than the next
    int toll;  // each king's step makes a win look one part in this many dearer
    bool reuses_wins; // it favours formations that have won, and spreads each win backwards
} Manner;

typedef struct Searcher Searcher;

struct Prover {
    ProverOptions options;
    Network *network;
    Engine *engine;
    const Kernel *kernel;
    Forecaster forecaster;
    Formations formations;
    // May be NULL. For training the forecaster: hears the outlook of each position that is left.
    void (*on_outlook)(Searcher *searcher, Position position, const Outlook *outlook);
    void *outlook_context;
    NodeTable *table; // its own, or its partner's
    NodeTable own_table;
    Searcher *searchers;

    // The search under way.
    Position root;
    Side attacker;
    Budget *budget;
    double save_time;
    _Atomic uint64_t spent;
    atomic_int stop;                  // a Stop
    atomic_bool pausing;              // every thread is to return
    _Atomic uint8_t busy[BUSY_SLOTS]; // how many threads are below a position, by its key
};

struct Searcher {
    Accumulator accumulator;
    ForecastSums forecast;
    Manner manner;
    int index;
    int unwind_to;   // every position from this ply on is to be left at once
    Side favourite;  // whose aim looks the cheaper at the root
    bool exact_only; // make no estimates
    Prover *prover;
    uint64_t nodes; // in all its searches
    uint64_t reported_nodes;
    uint64_t next_poll;
    NodeTally tally;
    Outlook root_outlook;
    uint64_t path[PROOF_MAX_PLY];
    size_t branch_count;
    Branch *branches; // of every position on the path
    Assumptions assumptions;
};

enum { MOST_BRANCHES = 32 * PROOF_MAX_PLY };

static inline uint64_t prover_key(const Prover *prover, Position position) {
    return prover->attacker == BLACK ? position_hash(position) : ~position_hash(position);
}

// branch.c: the branch for a position, whose outlook is still to be set by `branch_assess`.
Branch branch_at(Searcher *searcher, Position position);
Branch branch_after(Searcher *searcher, Position position, Move move);
// From the rules, the tables or the table of nodes. False if it is only known to be unsettled.
bool branch_recall(Searcher *searcher, Branch *branch);
// The same, or else an estimate.
void branch_assess(Searcher *searcher, Branch *branch);
Outlook searcher_estimate(Searcher *searcher, Position position);
// Gives the outlook that stands, which is another if the position was settled meanwhile. Wins must
// be built on that one, or the heights would not fall along a strategy.
Outlook searcher_store(Searcher *searcher, uint64_t key, Outlook outlook);
// The outlook of a position from those of its branches.
Outlook branches_combine(const Branch *branches, int count, Side mover);

// What the forecaster is told of a position in which no capture is due.
void searcher_describe(Searcher *searcher, Position position, ForecastInputs *inputs);

// spread.c: tells the positions that lie kings' steps before a win, which the table must hold.
void searcher_spread_win(Searcher *searcher, Position position, Outlook won);
// descent.c: searches until the root is settled or the threads pause.
void searcher_run(Searcher *searcher);
// prover.c: reports the thread's work, and looks at the limits.
void searcher_poll(Searcher *searcher);
void prover_halt(Prover *prover, Stop stop);
