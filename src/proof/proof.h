// A proof: one side's strategy, or for an exact draw one for each side. It starts as {0}.
#pragma once

#include "base/text.h"
#include "proof/check.h"
#include "rules/position_map.h"

// What checking a proof and keeping it take for each of its positions, at worst.
enum { PROOF_BYTES_A_POSITION = 96 };

typedef struct {
    ProofClaim claim;
    // Each value is a place among `proof_moves`. Once checked, it holds just the positions that are
    // reached, in the order in which the checker asks about them.
    PositionMap choices;
    Text bits; // the choices of one that was read from a compact file, until it is checked
    // In a manifest, the positions that are left to jobs. Each value is a place in `job_names`.
    PositionMap jobs;
    Text job_names;       // each ends with a NUL
    size_t job_positions; // the moves that the jobs give, once they are checked
} Strategy;

typedef struct {
    int count;
    Strategy strategies[2];
    CheckReport check;
    Text folder; // what goes before the name of a job to make its path
} Proof;

#define BOUNDS_NONE ((VerdictBounds){VERDICT_LOSS, VERDICT_WIN})

// Narrows the bounds of a position with `turn` to move: `side` wins, or at least draws.
void bounds_add_claim(VerdictBounds *bounds, Side side, bool wins, Side turn);

// False if the strategy has no move there.
bool strategy_move(const Strategy *strategy, Position position, Move *move);
// The choices of a checked strategy, each in the fewest bits that can tell the legal moves apart.
void strategy_pack(const Strategy *strategy, Text *bits);
// Checks the moves that it was given, and keeps only those that are reached.
bool strategy_check(Strategy *strategy, CheckOptions options, CheckReport *report, Error *error);
void strategy_free(Strategy *strategy);

// Moves a checked strategy about the same root into the proof. A win replaces a draw, since it says
// more.
void proof_take(Proof *proof, Strategy *strategy);
// Checks the moves that `chooser` gives for a claim, and takes them as a strategy.
bool proof_add(Proof *proof, const ProofClaim *claim, MoveChooser chooser, CheckOptions options,
               Error *error);
// It follows no jobs; `manifest_check` does.
bool proof_check(Proof *proof, CheckOptions options, Error *error);
// What it claims of its root.
VerdictBounds proof_bounds(const Proof *proof);
// "black wins", "white draws" and so on, or "draw" for an exact one. The proof must not be empty.
const char *proof_claim_name(const Proof *proof);
// The move that it gives at its root; false if it has none.
bool proof_first_move(const Proof *proof, Move *move);
// How many moves it gives, with those of its jobs.
size_t proof_size(const Proof *proof);
size_t proof_job_count(const Proof *proof);
void proof_free(Proof *proof);
