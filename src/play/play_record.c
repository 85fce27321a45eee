#include "play/play_record.h"

#include "tree/carried_counts.h"

#include <assert.h>
#include <stdio.h>

static MoveText ends_of(Move move, Notation notation) {
    return route_text(&(Route){.length = 2, .squares = {move.from, move.to}}, move.captured,
                      notation);
}

PlayedMove play_move_at(const PlayState *state, size_t index) {
    const Game *game = &state->game;
    assert(index < game->history.count);
    const GameStep *step = &game->history.items[index];
    MoveList legal;
    moves_generate(game->rules, step->position, &legal);
    bool missed = moves_find(&legal, step->move) < 0;
    Position after = index + 1 < game->history.count ? step[1].position : game->position;
    return (PlayedMove){missed ? ends_of(step->move, NOTATION_NUMERIC)
                               : move_path(game->rules, step->position, step->move),
                        missed,
                        position_occupied(position_after(step->position, step->move)) &
                            ~position_occupied(after),
                        after};
}

OutcomeText play_outcome(const PlayState *state, const char *const names[2]) {
    OutcomeText outcome = {0};
    Result result = play_result(state);
    Side loser = result == RESULT_BLACK ? WHITE : BLACK;
    const char *how = !state->decided                    ? "has no move"
                      : state->decided_by == EVENT_CLOCK ? "ran out of time"
                                                         : "resigned";
    if (state->decided_by == EVENT_DECLARE)
        snprintf(outcome.text, sizeof outcome.text, "%s", state->declaration);
    else if (result == RESULT_DRAW)
        snprintf(outcome.text, sizeof outcome.text, "Drawn by %s",
                 state->decided ? "agreement" : draw_reason_text(game_draw_reason(&state->game)));
    else if (result)
        snprintf(outcome.text, sizeof outcome.text, "%s wins: %s %s", side_name(side_other(loser)),
                 names ? names[loser] : side_name(loser), how);
    return outcome;
}

static int add_missed_capture(Tree *tree, int parent, const GameStep *step, PlayedMove played) {
    int node = tree_add_setup(tree, parent, played.after);
    Text comment = {0};
    text_format(&comment, "%s played %s and missed a capture.", side_name(step->position.turn),
                ends_of(step->move, tree->notation).text);
    while (played.huffed)
        text_format(&comment, " The piece on %s was huffed.",
                    square_name(squares_pop(&played.huffed), tree->notation).text);
    tree_add_comment(tree, node, COMMENT_AFTER, text_string(&comment));
    tree->failed |= comment.failed;
    text_free(&comment);
    return node;
}

bool play_record(const PlayState *state, const char *event, const char *const names[2],
                 Notation notation, Tree *tree, Error *error) {
    const Game *game = &state->game;
    const GameStep *steps = game->history.items;
    if (!tree_start(tree, game->rules, game->history.count ? steps[0].position : game->position,
                    error))
        return false;
    tree->notation = notation;
    int node = ROOT_NODE;
    for (size_t i = 0; i < game->history.count; i++) {
        PlayedMove played = play_move_at(state, i);
        node = played.missed ? add_missed_capture(tree, node, &steps[i], played)
                             : tree_add_move(tree, node, steps[i].move);
        if (played.missed)
            tree_carry_counts(tree, node,
                              i + 1 < game->history.count ? steps[i + 1].counts : game->counts);
    }
    tree_set_tag(tree, "Event", event);
    for (Side side = BLACK; side <= WHITE; side++)
        tree_set_tag(tree, side_name(side), names[side]);
    tree_set_result(tree, play_result(state));
    return tree_check(tree, error);
}
