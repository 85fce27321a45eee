#include "book/line_proof.h"

#include "base/files.h"
#include "book/audit_file.h"
#include "notation/fen.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool line_can_be_proved(const BookLine *line) {
    Position end = book_line_end(line);
    return line->chart->source != SOURCE_ENGINE &&
           (claims_win(line->claim) || line->claim == CLAIM_DRAW) &&
           (position_piece_count(end) > PROOF_LEAST_PIECES || end.kings != position_occupied(end));
}

// The side that the line says wins; for a draw, the side to move at its end.
static Side line_favourite(const BookLine *line) {
    return line->claim == CLAIM_DRAW         ? book_line_end(line).turn
           : line->claim == CLAIM_BLACK_WINS ? BLACK
                                             : WHITE;
}

// Only a line that reaches the position of its verdict can be refuted.
static AuditStatus status_of(const BookLine *line, VerdictBounds bounds) {
    Verdict claimed = line->claim == CLAIM_DRAW                          ? VERDICT_DRAW
                      : line_favourite(line) == book_line_end(line).turn ? VERDICT_WIN
                                                                         : VERDICT_LOSS;
    if (verdict_within(bounds) == claimed)
        return AUDIT_PROVED;
    bool possible = bounds.at_least <= claimed && claimed <= bounds.at_most;
    return possible || !book_line_is_whole(line) ? AUDIT_OPEN : AUDIT_REFUTED;
}

// Where the winner moved, or the loser had no choice, the win after the move proves the one before.
static bool walk_back(BatchProver *batch, LineProof *proof, Game *game, Side winner, uint64_t nodes,
                      Error *error) {
    for (proof->won_from = proof->line->row->end; game->history.count > 0;) {
        const Node *after = tree_node(proof->line->chart->tree, proof->won_from);
        game_undo(game);
        Position before = game->position;
        MoveList moves;
        game_moves(game, &moves);
        GoalResult result = {.status = GOAL_PROVED};
        ProvedFact won = {
            proved_by_claim(winner, true, before, before.turn == winner ? &after->move : NULL),
            ANY_KING_PLIES};
        if (moves.count == 0 || (before.turn != winner && moves.count > 1)
                ? !batch_search(batch, game, winner, nodes, &result, error)
                : !is_table_leaf(before, batch->ledger.pieces, batch->ledger.even) &&
                      !proved_note(batch->store, before, won, error))
            return false;
        proof->is_first = result.status == GOAL_DISPROVED;
        if (result.status != GOAL_PROVED)
            break;
        proof->won_from = after->parent;
    }
    return true;
}

static bool prove_line(BatchProver *batch, LineProof *proof, uint64_t back_nodes, Error *error) {
    const BookLine *line = proof->line;
    Game game;
    if (!book_game(line->chart, line->row->end, &game, error))
        return false;
    bool ran = batch_verdict(batch, &game, line_favourite(line), &proof->verdict, error);
    proof->won_from = NO_NODE;
    proof->status = status_of(line, proof->verdict.bounds);
    if (proof->verdict.nodes == 0 && strcmp(line->audit.method, "proof") == 0)
        proof->verdict.nodes = line->audit.nodes;
    Verdict verdict = verdict_within(proof->verdict.bounds);
    Side winner = verdict == VERDICT_WIN ? game.position.turn : side_other(game.position.turn);
    if (ran && (verdict == VERDICT_WIN || verdict == VERDICT_LOSS))
        ran = walk_back(batch, proof, &game, winner, back_nodes, error);
    game_free(&game);
    return ran;
}

static int by_place(const void *first, const void *second) {
    const LineProof *one = first, *other = second;
    return (one->line > other->line) - (one->line < other->line);
}

static int by_estimate(const void *first, const void *second) {
    const LineProof *one = first, *other = second;
    int order = (one->estimate > other->estimate) - (one->estimate < other->estimate);
    return order ? order : by_place(first, second);
}

// The easiest come first, so that a run that is cut short has done the most.
bool line_proofs_run(LineProofs *proofs, BatchProver *batch, uint64_t back_nodes, Error *error) {
    for (LineProof *proof = proofs->items; proof < proofs->items + proofs->count; proof++) {
        Game end = game_start(proof->line->chart->tree->rules, book_line_end(proof->line));
        GoalResult known = batch_known(batch, &end, line_favourite(proof->line));
        if (known.status == GOAL_UNTRIED)
            known = prover_estimate(batch->prover, &end, line_favourite(proof->line));
        proof->estimate = known.pn[known.pn[WHITE] < known.pn[BLACK]];
    }
    qsort(proofs->items, proofs->count, sizeof(LineProof), by_estimate);
    for (size_t i = 0; i < proofs->count; i++)
        if (!prove_line(batch, &proofs->items[i], back_nodes, error))
            return false;
    qsort(proofs->items, proofs->count, sizeof(LineProof), by_place);
    return true;
}

static void add_record(Text *out, const LineProof *proof, int table_pieces) {
    const BookLine *line = proof->line;
    Position end = book_line_end(line);
    Verdict verdict = verdict_within(proof->verdict.bounds);
    if (proof->status == AUDIT_OPEN || verdict == VERDICT_UNKNOWN)
        return;
    int score = SCORE_TABLE_WIN * ((int)verdict - VERDICT_DRAW);
    // One goal is enough unless the position is drawn, or won for the wrong side.
    bool one_goal = line->claim != CLAIM_DRAW && proof->status == AUDIT_PROVED;
    char command[sizeof fen_of(end).text + 100];
    snprintf(command, sizeof command, "spearhit prove --fen %s --pieces %d --threads 1 --fresh%s%s",
             fen_of(end).text, table_pieces, one_goal ? " --attacker " : "",
             one_goal ? side_key(line_favourite(line)) : "");
    audit_record_format(out,
                        audit_record_of(line, NO_NODE,
                                        (Audit){proof->status, end.turn == BLACK ? score : -score,
                                                0, proof->verdict.nodes, "proof", "", "",
                                                proof->verdict.by_limit ? "" : command}));
}

bool line_proofs_save(const LineProofs *proofs, int table_pieces, const char *path, Error *error) {
    Text out = {0};
    audit_file_open(&out, "spearhit book prove");
    for (size_t i = 0; i < proofs->count; i++)
        add_record(&out, &proofs->items[i], table_pieces);
    bool saved = text_check(&out, error) && file_save(path, out.data, out.length, error);
    text_free(&out);
    return saved;
}
