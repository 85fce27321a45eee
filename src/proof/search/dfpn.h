// The inside of the prover: one thread's part in a depth-first proof-number search, and what the
// threads share. dfpn.c has the search and its thresholds.
#pragma once

#include "engine/engine.h"
#include "engine/kernels/kernel.h"
#include "proof/prover.h"
#include "proof/search/assumptions.h"
#include "proof/search/expansions.h"
#include "proof/search/formations.h"
#include "proof/search/node_table.h"
#include "proof/search/pn_network.h"

enum {
    PROOF_MAX_PLY = 1000,
    MOST_CHILDREN = 32 * PROOF_MAX_PLY,
    BUSY_SLOTS = 1 << 14,
    TRUST_ONE = 16
};

typedef struct {
    int trust; // multiplies the doublings that the network estimates, over TRUST_ONE
    // The quarter doublings that an aim's number gains for each halving of its chance.
    int win_caution;
    int hold_caution;
    // The 1+epsilon trick: a child's threshold lies one part in this many above the next best's.
    int epsilon_inverse;
    int king_step_penalty; // each king's step adds one part in this many to the proof number
    bool reuses_wins;      // it favours formations that have won, and propagates each win backwards
    bool is_narrow; // it leaves unlikely moves unmade, and stays long in the likely loser's tries
} DfpnMode;

typedef struct DfpnThread DfpnThread;

struct Prover {
    ProverOptions options;
    Network *network;
    Engine *engine;
    const Kernel *kernel;
    PnNetwork pn_network;
    Formations formations;
    NodeTable *table; // its own, or its partner's
    NodeTable own_table;
    DfpnThread *threads;

    // The search under way.
    const Game *game;    // at the root
    int most_king_plies; // that many in a run draw
    bool has_repeated;   // some position of the root's run would draw by standing once more
    uint64_t key_salt;   // keeps apart what holds only under one limit or after one game's moves
    // Not NULL while a part of the proof that the table gave up is found again. That position is
    // then the root, and is searched even if it is solved itself.
    const Position *gap;
    Side attacker;
    bool expects_hold; // the engine gives the attacker little advantage, or none
    ProofBudget *budget;
    double save_time;
    _Atomic uint64_t spent;
    atomic_int stop;                  // a ProofStop
    atomic_bool pausing;              // every thread is to return
    _Atomic uint8_t busy[BUSY_SLOTS]; // how many threads are below a position, by its key
};

struct DfpnThread {
    Accumulator accumulator;
    PnAccumulator pn_accumulator;
    DfpnMode mode;
    int unwind_to;   // every position from this ply on is to be left at once
    Side favourite;  // whose aim looks the cheaper at the root
    bool exact_only; // make no estimates
    Prover *prover;
    uint64_t nodes; // in all its searches
    uint64_t reported_nodes;
    uint64_t next_poll;
    NodeCounts added;
    ProofNumbers root_numbers;
    uint64_t path[PROOF_MAX_PLY];
    size_t child_count;
    DfpnChild children[MOST_CHILDREN]; // of every position on the path
    Expansions expansions;
    Assumptions assumptions;
};

static inline uint64_t prover_key(const Prover *prover, Position position) {
    uint64_t key = position_hash(position) ^ prover->key_salt;
    key = (prover->attacker == BLACK ? key : ~key) & ~(KEY_HAS_KINGS | KEY_WHITE_ATTACKS);
    return key | (position.kings ? KEY_HAS_KINGS : 0) |
           (prover->attacker == WHITE ? KEY_WHITE_ATTACKS : 0);
}

static inline uint64_t child_counted_key(const DfpnChild *child) {
    return child->key + mix64(child->king_plies + 1U);
}

// children.c: the root, with its numbers.
DfpnChild child_at_root(DfpnThread *thread);
// Its numbers are still to be set by `child_evaluate`.
DfpnChild child_after(DfpnThread *thread, const DfpnChild *parent, Move move);
// From the node table. False, leaving the numbers alone, if that has nothing to say.
bool child_find(const Prover *prover, DfpnChild *child);
// From the rules, the tables or the node table. False if it is only known to be unsolved.
bool child_look_up(DfpnThread *thread, DfpnChild *child);
// The same, or else an estimate.
void child_evaluate(DfpnThread *thread, DfpnChild *child);
ProofNumbers dfpn_estimate(DfpnThread *thread, Position position);
// Gives the numbers that stand, which are others if the position was solved meanwhile. Wins must
// be built on those, or the heights would not fall along a strategy.
ProofNumbers dfpn_store(DfpnThread *thread, uint64_t key, ProofNumbers numbers);
// The numbers of a position from those of its children.
ProofNumbers children_combine(const DfpnChild *children, int count, Side mover, Side attacker);
// What a solved child makes of its parent's height.
int child_height(const DfpnChild *child, Side attacker);

// As `pn_network_rank` does, where no capture is due.
void dfpn_rank(DfpnThread *thread, Position position, const MoveList *moves, int *gaps);

// retrograde.c: tells the positions that lie kings' steps before a win, which the table must hold.
void dfpn_propagate_win(DfpnThread *thread, Position position, ProofNumbers won);
// dfpn.c: searches until the root is solved or the threads pause.
void dfpn_run(DfpnThread *thread);
// strategy.c: reads out the strategy that solved the root, checks it and adds it to the proof.
bool prover_add_strategy(Prover *prover, bool wins, Proof *proof, Error *error);
// prover.c: searches until a move from a solved position is solved too. False if it is cancelled.
bool prover_fill_gap(Prover *prover, Position position);
// Reports the thread's work, and looks at the limits.
void dfpn_poll(DfpnThread *thread);
void prover_halt(Prover *prover, ProofStop stop);
