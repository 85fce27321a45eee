#include "proof/batch.h"

#include "base/clock.h"

enum { OPINION_SHARE = 4, MOST_OPINION_NODES = 1 << 22 };

bool batch_open(BatchProver *batch, const char *home, int king_moves_limit, Error *error) {
    if (!home)
        return error_set(error, ERROR_SYSTEM,
                         "there is no folder for the results; set SPEARHIT_HOME");
    const ProverOptions *options = prover_options(batch->prover);
    Text *path = &batch->ledger.journal.path;
    text_format(path, "%s/proofs/", home);
    ledger_add_rules(path, options->rules, king_moves_limit);
    text_add(path, ".ledger");
    return journal_make_folder(&batch->ledger.journal, error) &&
           ledger_open(&batch->ledger, options->pieces, options->even, error);
}

GoalResult batch_known(const BatchProver *batch, const Game *game, Side attacker) {
    GoalResult result = ledger_find(&batch->ledger, game->position, attacker);
    ProvedValue proved;
    proved_find(batch->store, game, NULL, &proved);
    bool to_move = game->position.turn == attacker;
    Verdict least = to_move ? proved.at_least : verdict_opposite(proved.at_most);
    Verdict most = to_move ? proved.at_most : verdict_opposite(proved.at_least);
    GoalStatus stored = least == VERDICT_WIN  ? GOAL_PROVED
                        : most != VERDICT_WIN ? GOAL_DISPROVED
                                              : GOAL_UNTRIED;
    bool stands = result.status == stored || (!stored && result.status != GOAL_PROVED);
    return stands ? result : (GoalResult){.status = stored};
}

bool batch_search(BatchProver *batch, const Game *game, Side attacker, uint64_t nodes,
                  GoalResult *result, Error *error) {
    ProofBudget budget = batch->budget;
    if (is_table_leaf(game->position, batch->ledger.pieces, batch->ledger.even))
        return prover_search(batch->prover, game, attacker, &budget, NULL, result, error);
    *result = batch_known(batch, game, attacker);
    if (batch->over || goal_is_solved(*result) || result->nodes >= nodes)
        return true;
    budget.nodes = nodes;
    Proof proof = {0};
    GoalResult fresh;
    bool ran = prover_search(batch->prover, game, attacker, &budget, &proof, &fresh, error) &&
               proved_add(batch->store, &proof, 0, error);
    proof_free(&proof);
    batch->over = budget.stop == STOP_CANCELLED ||
                  (budget.deadline > 0 && clock_seconds() >= budget.deadline);
    if (!ran || (!goal_is_solved(fresh) && (batch->over || fresh.nodes < result->nodes)))
        return ran;
    *result = fresh;
    // The ledger knows positions, and not the counts that they came with.
    if (fresh.by_limit)
        return true;
    if (ledger_find(&batch->ledger, game->position, attacker).status > fresh.status)
        ledger_note(&batch->ledger, game->position, attacker, (GoalResult){0});
    ledger_note(&batch->ledger, game->position, attacker, fresh);
    return journal_save(&batch->ledger.journal, error);
}

bool batch_verdict(BatchProver *batch, const Game *game, Side favourite, BatchVerdict *verdict,
                   Error *error) {
    *verdict = (BatchVerdict){.bounds = BOUNDS_NONE};
    GoalResult result = {.status = GOAL_DISPROVED};
    for (int i = 0; i < 2 && result.status == GOAL_DISPROVED; i++) {
        Side attacker = i == 0 ? favourite : side_other(favourite);
        prover_clear(batch->prover);
        if (!batch_search(batch, game, attacker, batch->budget.nodes, &result, error))
            return false;
        verdict->nodes += result.nodes;
        verdict->by_limit |= result.by_limit;
        bounds_add_goal(&verdict->bounds, result, attacker, game->position.turn);
    }
    return true;
}

static bool survey_position(BatchProver *batch, PositionSurvey *survey, const Game *game,
                            Error *error) {
    uint64_t nodes = batch->budget.nodes / OPINION_SHARE + 1;
    prover_clear(batch->prover);
    survey->position = game->position;
    survey->score = prover_opinion(batch->prover, game->position,
                                   nodes < MOST_OPINION_NODES ? nodes : MOST_OPINION_NODES,
                                   &(ProofBudget){.progress = batch->budget.progress});
    if (!batch_verdict(batch, game, side_favoured(game->position, survey->score), &survey->verdict,
                       error))
        return false;
    survey->count++;
    survey->proved += verdict_within(survey->verdict.bounds) != VERDICT_UNKNOWN;
    return survey->on_position(survey, error) &&
           (!progress_cancelled(batch->budget.progress) || error_interrupted(error));
}

static bool survey_below(BatchProver *batch, PositionSurvey *survey, PositionMap *seen, Game *game,
                         int ply, Error *error) {
    if (ply == survey->plies)
        return position_map_find(seen, game->position) ||
               (position_map_add(seen, game->position, 0)
                    ? survey_position(batch, survey, game, error)
                    : error_out_of_memory(error));
    MoveList moves = {0};
    if (game_result(game) == RESULT_NONE)
        proof_moves(game->rules, game->position, &moves);
    for (int i = 0; i < moves.count; i++) {
        survey->line[ply] = moves.moves[i];
        if (!game_play(game, moves.moves[i], error) ||
            !survey_below(batch, survey, seen, game, ply + 1, error))
            return false;
        game_undo(game);
    }
    return true;
}

bool batch_survey(BatchProver *batch, const Game *root, PositionSurvey *survey, Error *error) {
    if (position_piece_count(root->position) <= PROOF_LEAST_PIECES)
        return error_set(error, ERROR_INPUT, "the tables hold this position; use endgame probe");
    PositionMap seen = {0};
    Game game;
    bool done =
        game_copy(&game, root, error) && survey_below(batch, survey, &seen, &game, 0, error);
    game_free(&game);
    position_map_free(&seen);
    return done;
}
