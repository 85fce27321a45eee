// The prover: a proof-number search that ends in the tables. Whatever it reports has passed the
// checker. It keeps what it has learnt, so a neighbouring position costs less.
#pragma once

#include "engine/opening_book.h"
#include "proof/proof.h"

typedef struct Prover Prover;

typedef struct {
    const Rules *rules;
    Tables *tables;
    int pieces;              // at least PROOF_LEAST_PIECES; the tables must be complete that far
    const OpeningBook *book; // may be NULL
    int threads;
    int megabytes; // for the search and the proof, apart from the tables
    int partners;  // how many others are to share its table of nodes, each bringing as much memory
    // May be NULL. It must outlive this prover, which shares its table of nodes. Each works on its
    // own thread, and only between `prover_clock_in` and `prover_clock_out`.
    Prover *partner;
} ProverOptions;

typedef enum {
    STOP_NONE,
    STOP_LIMIT,
    STOP_CANCELLED,
    STOP_MEMORY,
    STOP_DAMAGE // of the tables; the caller gets an error
} Stop;

// Limits, of which 0 is none, and what has been used of them. Several calls may draw on one budget.
typedef struct {
    uint64_t nodes;
    double deadline; // by `clock_seconds`
    int plies;       // give up on needing a longer line; forced captures do not count
    const Progress *progress;
    // May be NULL. The search is saved in this file now and then, and when it stops unsettled.
    const char *checkpoint;
    Error *save_failure; // may be NULL; of the latest save, which the search goes on without

    uint64_t spent; // moves made
    Stop stop;
    double unsaved_seconds;
    double saved_seconds;
} Budget;

// Can the attacker force a win?
typedef struct {
    bool settled;
    bool attacker_wins; // if settled; otherwise the other side at least draws
} Contest;

Prover *prover_create(ProverOptions options, Error *error);
// `prover` may be NULL.
void prover_destroy(Prover *prover);
// Forgets all that was learnt, so that one thread with a node limit gives the same answer again.
void prover_clear(Prover *prover);
void prover_clock_in(Prover *prover);
void prover_clock_out(Prover *prover);
// After STOP_MEMORY: forgets all that was learnt, unless a partner has just done so.
void prover_clear_if_full(Prover *prover);
const ProverOptions *prover_options(const Prover *prover);
CheckOptions prover_check_options(const Prover *prover, const Progress *progress);

// The engine's score for the side to move, after about this many nodes, which the budget pays for.
int prover_opinion(Prover *prover, Position position, uint64_t nodes, Budget *budget);
// How much work each Side's aim seems to need yet, in no unit, with no more searching.
void prover_efforts(Prover *prover, Position position, Side attacker, uint64_t efforts[2]);
// Searches until the contest is settled or the budget stops it. Nothing is checked yet.
bool prover_contest(Prover *prover, Position root, Side attacker, Budget *budget, Contest *contest,
                    Error *error);
// Reads out the strategy that settled a contest, and checks it. The caller frees it.
bool prover_strategy(Prover *prover, Position root, Side attacker, Contest contest,
                     const Progress *progress, Strategy *strategy, CheckReport *report,
                     Error *error);

// Takes up the search that a checkpoint holds. False if there is none, or it is damaged.
bool prover_resume(Prover *prover, const char *checkpoint);
