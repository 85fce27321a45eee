#include "proof/solve.h"

enum { OPINION_NODES = 2000, FIRST_ROUND_NODES = 1 << 17, ROUND_GROWTH = 8, OPINION_SHARE = 64 };

static bool add_strategy(Prover *prover, Position root, Side attacker, Contest contest,
                         Budget *budget, Solution *solution, Error *error) {
    Strategy strategy;
    Error failure;
    bool checked = prover_strategy(prover, root, attacker, contest, budget->progress, &strategy,
                                   &solution->check, &failure);
    if (!checked && failure.kind == ERROR_CANCELLED)
        budget->stop = STOP_CANCELLED;
    if (!checked)
        return failure.kind == ERROR_CANCELLED ||
               error_set(error, failure.kind, "%s", failure.message);
    proof_add(&solution->proof, strategy);
    return true;
}

bool solve_contest(Prover *prover, Position root, Side attacker, Budget *budget, Solution *solution,
                   Error *error) {
    Contest contest;
    return prover_contest(prover, root, attacker, budget, &contest, error) &&
           (!contest.settled ||
            add_strategy(prover, root, attacker, contest, budget, solution, error));
}

Outturn solution_outturn(Prover *prover, Position root, Side attacker, const Solution *solution,
                         const Budget *budget) {
    Outturn outturn = {budget->stop == STOP_CANCELLED ? FOUND_NOTHING : FOUND_OPEN,
                       .nodes = budget->spent};
    if (solution->proof.count > 0)
        outturn.kind = solution->proof.strategies[0].claim.wins ? FOUND_WON : FOUND_HELD;
    prover_efforts(prover, root, attacker, outturn.efforts);
    return outturn;
}

// The side that stands better attacks first. The engine is asked again, for longer, between rounds.
static bool solve_first_contest(Prover *prover, Position root, Budget *budget, Solution *solution,
                                Error *error) {
    uint64_t most_nodes = budget->nodes;
    uint64_t opinion_nodes = OPINION_NODES;
    for (uint64_t round = FIRST_ROUND_NODES;; round *= ROUND_GROWTH) {
        if (most_nodes && most_nodes / 4 < opinion_nodes)
            opinion_nodes = most_nodes / 4 + 1;
        bool ahead = prover_opinion(prover, root, opinion_nodes, budget) >= 0;
        bool last = most_nodes && budget->spent + round >= most_nodes;
        budget->nodes = last ? most_nodes : budget->spent + round;
        bool ran = solve_contest(prover, root, ahead ? root.turn : side_other(root.turn), budget,
                                 solution, error);
        bool round_over = budget->stop == STOP_LIMIT && budget->spent >= budget->nodes;
        budget->nodes = most_nodes;
        if (!ran || last || !round_over)
            return ran;
        opinion_nodes = round / OPINION_SHARE;
    }
}

bool solve_position(Prover *prover, Position root, Budget *budget, Solution *solution,
                    Error *error) {
    if (!solve_first_contest(prover, root, budget, solution, error))
        return false;
    const ProofClaim *claim = &solution->proof.strategies[0].claim;
    return solution->proof.count == 0 || claim->wins ||
           solve_contest(prover, root, claim->side, budget, solution, error);
}
