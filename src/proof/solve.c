#include "proof/solve.h"

#include "base/files.h"

#include <inttypes.h>

enum { OPINION_NODES = 2000, FIRST_ROUND_NODES = 1 << 17, ROUND_GROWTH = 8, OPINION_SHARE = 64 };

static bool search_goal(Prover *prover, const Game *game, Side attacker, Solution *solution,
                        GoalResult *result, Error *error) {
    if (!prover_search(prover, game, attacker, &solution->budget, &solution->proof, result, error))
        return false;
    bounds_add_goal(&solution->bounds, *result, attacker, game->position.turn);
    solution->by_limit |= result->by_limit;
    return true;
}

// The side that stands better attacks first. The engine is asked again, for longer, between rounds.
static bool find_verdict(Prover *prover, const Game *game, Solution *solution, Error *error) {
    ProofBudget *budget = &solution->budget;
    Position root = game->position;
    uint64_t most_nodes = budget->nodes;
    uint64_t opinion_nodes = OPINION_NODES;
    for (uint64_t round = FIRST_ROUND_NODES;; round *= ROUND_GROWTH) {
        if (most_nodes && most_nodes / 4 < opinion_nodes)
            opinion_nodes = most_nodes / 4 + 1;
        Side attacker = side_favoured(root, prover_opinion(prover, root, opinion_nodes, budget));
        bool last = most_nodes && budget->spent + round >= most_nodes;
        budget->nodes = last ? most_nodes : budget->spent + round;
        GoalResult result;
        bool ran = search_goal(prover, game, attacker, solution, &result, error);
        bool round_over = budget->stop == STOP_LIMIT && budget->spent >= budget->nodes;
        budget->nodes = most_nodes;
        if (ran && result.status == GOAL_DISPROVED)
            return search_goal(prover, game, side_other(attacker), solution, &result, error);
        if (!ran || last || !round_over)
            return ran;
        opinion_nodes = round / OPINION_SHARE;
    }
}

static bool name_checkpoint(const Prover *prover, const Game *game, const char *home, Text *path,
                            Error *error) {
    text_format(path, "%s/proofs/unfinished", home);
    if (!text_check(path, error) || !folder_make(path->data, error))
        return false;
    text_format(path, "/%s-%d", game->rules->name, prover_options(prover)->pieces);
    if (prover_options(prover)->even)
        text_format(path, "+%d", prover_options(prover)->even);
    text_format(path, "-%016" PRIx64 ".search", position_hash(game->position));
    File *trial = text_check(path, error) ? file_replace(path->data, error) : NULL;
    file_close(trial);
    return trial;
}

bool solve_game(Prover *prover, const Game *game, const char *home, Solution *solution,
                Error *error) {
    ProofBudget *budget = &solution->budget;
    Text path = {0};
    // A checkpoint only saves time, so a home that cannot be written does without.
    bool saving =
        home && (name_checkpoint(prover, game, home, &path, &solution->unsaved) ||
                 error_prefix(&solution->unsaved, "an unfinished search will not be saved"));
    budget->checkpoint = saving ? path.data : NULL;
    budget->save_failure = &solution->unsaved;
    solution->resumed = saving && prover_resume(prover, path.data);
    bool either = solution->attacker == EITHER_SIDE;
    GoalResult result;
    solution->bounds = BOUNDS_NONE;
    bool ran = either
                   ? find_verdict(prover, game, solution, error)
                   : search_goal(prover, game, (Side)solution->attacker, solution, &result, error);
    solution->answered = ran && (either ? verdict_within(solution->bounds) != VERDICT_UNKNOWN
                                        : goal_is_solved(result));
    // A win needs no help from a limit that holds the other side.
    solution->by_limit &=
        solution->bounds.at_least != VERDICT_WIN && solution->bounds.at_most != VERDICT_LOSS;
    if (solution->by_limit)
        proof_free(&solution->proof);
    if (saving && (solution->answered || budget->stop == STOP_DOUBT)) {
        file_remove(path.data);
        solution->unsaved.kind = ERROR_NONE;
    }
    solution->saved = saving && solution->unsaved.kind == ERROR_NONE && file_exists(path.data);
    budget->checkpoint = NULL;
    text_free(&path);
    return ran;
}
