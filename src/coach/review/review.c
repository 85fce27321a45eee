#include "coach/review/review.h"

#include "tree/carried_counts.h"

#include <stdlib.h>

static Game game_from(const Review *review, Position position) {
    Game game = game_start(review->tree.rules, position);
    if (review->king_moves_limit != KING_MOVES_BY_RULES)
        game.king_moves_limit = review->king_moves_limit;
    return game;
}

static bool add_move(Review *review, int node, Game *game, int first, Error *error) {
    if (review->moves.count == REVIEW_MAX_MOVES)
        return error_set(error, ERROR_INPUT, "a game of more than %d moves cannot be reviewed",
                         REVIEW_MAX_MOVES);
    MoveList legal;
    moves_generate(game->rules, game->position, &legal);
    ReviewedMove reviewed = {.node = node,
                             .position = game->position,
                             .counts = game->counts,
                             .move = tree_node(&review->tree, node)->move,
                             .first = first,
                             .forced = legal.count == 1};
    if (!ARRAY_PUSH(&review->moves, reviewed))
        return error_out_of_memory(error);
    return game_play(game, reviewed.move, error);
}

bool review_start(Review *review, Tree *tree, int king_moves_limit, Error *error) {
    *review = (Review){.tree = *tree,
                       .king_moves_limit = king_moves_limit,
                       .reader = NO_READER,
                       .decisive = NO_INDEX};
    *tree = (Tree){0};
    const Tree *record = &review->tree;
    Game game = game_from(review, tree_node(record, ROOT_NODE)->position);
    int first = 0;
    bool going = true;
    for (int node = tree_node(record, ROOT_NODE)->first_child; going && node != NO_NODE;
         node = tree_node(record, node)->first_child) {
        bool is_setup = tree_node(record, node)->is_setup;
        if (is_setup || game_result(&game) != RESULT_NONE) {
            Position position = is_setup ? tree_node(record, node)->position : game.position;
            game_free(&game);
            game = game_from(review, position);
            if (is_setup)
                game.counts = tree_carried_counts(record, node);
            first = (int)review->moves.count;
        }
        // Even afresh, a game is over if the mover's opponent has no pieces.
        if (!is_setup && game_result(&game) == RESULT_NONE)
            going = add_move(review, node, &game, first, error);
    }
    review->result = tree_result(record) != RESULT_NONE ? tree_result(record) : game_result(&game);
    game_free(&game);
    return going;
}

void review_free(Review *review) {
    for (size_t i = 0; i < review->remarks.count; i++)
        text_free(&review->remarks.items[i].text);
    text_free(&review->spare.text);
    free(review->remarks.items);
    free(review->moves.items);
    tree_free(&review->tree);
    *review = (Review){0};
}

bool review_game_at(const Review *review, int index, Game *game, Error *error) {
    const ReviewedMove *moves = review->moves.items;
    int first = moves[index].first;
    *game = game_from(review, moves[first].position);
    game->counts = moves[first].counts;
    for (int i = first; i < index; i++)
        if (!game_play(game, moves[i].move, error))
            return false;
    return true;
}
