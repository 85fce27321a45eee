// From contests to verdicts: a win is one contest, and an exact draw is two.
#pragma once

#include "proof/ledger.h"
#include "proof/prover.h"

// It starts as {0}, and the caller frees its proof.
typedef struct {
    Proof proof; // checked; all that was proved, which may be nothing, or half of a draw
    CheckReport check;
} Solution;

// Settles whether `attacker` wins, if the budget allows, and adds the strategy that shows it.
bool solve_contest(Prover *prover, Position root, Side attacker, Budget *budget, Solution *solution,
                   Error *error);
// What a ledger should say after `solve_contest` on a new solution and budget.
Outturn solution_outturn(Prover *prover, Position root, Side attacker, const Solution *solution,
                         const Budget *budget);
// Finds the exact verdict, if the budget allows.
bool solve_position(Prover *prover, Position root, Budget *budget, Solution *solution,
                    Error *error);
