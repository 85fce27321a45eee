// The prover: a depth-first proof-number search (df-pn) that ends in the endgame tables. One search
// has one goal, that a given side, the attacker, wins. A win is one goal proved, and an exact draw
// is two disproved. The prover keeps what it has learnt, so a neighbouring position costs less.
#pragma once

#include "proof/proof.h"

typedef struct Prover Prover;

typedef struct {
    const Rules *rules;
    Tables *tables;
    int pieces; // at least PROOF_LEAST_PIECES; the tables must be complete that far
    int even;   // as in ProofClaim
    int threads;
    int megabytes; // half for the node table and half for the proof; the tables come on top
    int partners;  // how many others are to share its node table, each bringing as much memory
    // May be NULL. It must outlive this prover, which shares its node table. Each works on its own
    // thread, and only between `prover_set_busy` with true and with false.
    Prover *partner;
} ProverOptions;

typedef enum {
    STOP_NONE,
    STOP_LIMIT,
    STOP_CANCELLED,
    STOP_MEMORY, // the goal was solved, but too much was given up for its proof to be read out
    STOP_DOUBT,  // a win was found, and it is not known whether one comes within the limits
    STOP_DAMAGE  // of the tables; the caller gets an error
} ProofStop;

// Limits, of which 0 is none, and what has been used of them. Several calls may draw on one budget.
typedef struct {
    uint64_t nodes;
    double deadline; // by `clock_seconds`
    int plies;       // give up on needing a longer line; forced captures do not count
    const Progress *progress;
    // May be NULL. The search is saved in this file now and then, and when it stops unsolved.
    const char *checkpoint;
    Error *save_failure; // goes with it; of the latest save, which the search goes on without

    uint64_t spent; // moves made
    ProofStop stop;
    double unsaved_seconds;
    double saved_seconds;
} ProofBudget;

// From the least known to the most.
typedef enum {
    GOAL_UNTRIED,
    GOAL_ESTIMATED,
    GOAL_OPEN,
    GOAL_DISPROVED, // the defender at least draws
    GOAL_PROVED
} GoalStatus;

typedef struct {
    GoalStatus status;
    uint64_t nodes;
    uint64_t pn[2]; // by Side: the proof and disproof numbers
    bool by_limit;  // it is disproved only by a count or a repetition, so there is no strategy
} GoalResult;

Prover *prover_create(ProverOptions options, Error *error);
// `prover` may be NULL.
void prover_destroy(Prover *prover);
// Forgets all that was learnt, so that one thread with a node limit gives the same answer again.
void prover_clear(Prover *prover);
void prover_set_busy(Prover *prover, bool busy);
const ProverOptions *prover_options(const Prover *prover);
// Takes up the search that a checkpoint holds. False if there is none, or it is damaged.
bool prover_resume(Prover *prover, const char *checkpoint);

// The engine's score for the side to move, after about this many nodes, which the budget pays for.
int prover_opinion(Prover *prover, Position position, uint64_t nodes, ProofBudget *budget);
// The numbers as they stand, with no more searching.
GoalResult prover_estimate(Prover *prover, const Game *game, Side attacker);
// Searches until the goal is solved for the game as it stands, or the budget stops it. Unless
// `proof` is NULL, a solved goal's strategy is checked and added to it; only that check holds a win
// to the counts that Pool lacks. A search that is cancelled leaves the goal untried.
bool prover_search(Prover *prover, const Game *game, Side attacker, ProofBudget *budget,
                   Proof *proof, GoalResult *result, Error *error);
// Narrows the bounds of a position with `turn` to move by what a search found.
void bounds_add_goal(VerdictBounds *bounds, GoalResult result, Side attacker, Side turn);

static inline bool goal_is_solved(GoalResult result) {
    return result.status >= GOAL_DISPROVED;
}

// The side that a score for the side to move favours.
static inline Side side_favoured(Position position, int score) {
    return score >= 0 ? position.turn : side_other(position.turn);
}

static inline size_t half_of_megabytes(int megabytes) {
    uint64_t bytes = (uint64_t)megabytes << 19;
    return bytes < SIZE_MAX / 4 ? (size_t)bytes : SIZE_MAX / 4;
}
