#include "games/prepare/played_game.h"

#include "base/number.h"
#include "tree/edit.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_PLIES = 600,
    KEPT_VERSION = 1,
    BOOK_PLIES = 8,     // these are remembered, and say little of how well he sees
    MOST_EDGE_LOST = 60 // so that one blunder does not decide his level
};

static void label_add(Text *label, const char *before, const char *value, size_t most) {
    if (value && *value && *value != '?')
        text_format(label, "%s%s%.*s", label->length ? ", " : "", before, (int)most, value);
}

bool played_game_read(PlayedGame *game, const Tree *tree, Side side, Error *error) {
    *game = (PlayedGame){.rules = tree->rules,
                         .start = tree_node(tree, ROOT_NODE)->position,
                         .result = tree_result(tree)};
    label_add(&game->label, "against ", tree_tag(tree, side_name(side_other(side))), INT32_MAX);
    label_add(&game->label, "", tree_tag(tree, "Event"), INT32_MAX);
    const char *date = tree_tag(tree, "Date");
    label_add(&game->label, "", date && strspn(date, "0123456789") == 4 ? date : NULL, 4);
    for (int node = tree_node(tree, ROOT_NODE)->first_child;
         node != NO_NODE && !tree_node(tree, node)->is_setup && game->moves.count < MOST_PLIES;
         node = tree_node(tree, node)->first_child)
        if (!ARRAY_PUSH(&game->moves, tree_node(tree, node)->move))
            return error_out_of_memory(error);
    return text_check(&game->label, error);
}

void played_game_free(PlayedGame *game) {
    text_free(&game->label);
    free(game->moves.items);
    free(game->slips.items);
}

Fault slip_fault(const PlayedGame *game, const Slip *slip) {
    return fault_find(game->rules, played_position(game, slip->index), &slip->played, &slip->best);
}

void accuracy_add(Accuracy *accuracy, const Slip *move, int times) {
    Standing standing = score_standing(move->best.score);
    if (move->index >= BOOK_PLIES && standing > STANDS_LOST && standing < STANDS_WON) {
        accuracy->choices += times;
        accuracy->edge_lost += times * clamp_int(slip_cost(move), 0, MOST_EDGE_LOST);
    }
}

static bool add_slip(PlayedGame *game, Slip slip) {
    Fault fault = slip_fault(game, &slip);
    slip.missed = !fault.allowed.kind;
    slip.cause = slip.missed ? fault.missed.kind : fault.allowed.kind;
    return ARRAY_PUSH(&game->slips, slip);
}

static void forget_review(PlayedGame *game) {
    game->nodes = game->slips.count = 0;
    game->accuracy[BLACK] = game->accuracy[WHITE] = (Accuracy){0};
}

// Only what a kept review holds, so that a new one and a kept one give the same findings.
static SearchLine bare_line(SearchLine line) {
    line.length = min_int(line.length, MAX_SHOWN_PLIES);
    line.verdict = VERDICT_UNKNOWN;
    return line;
}

static bool take_review(PlayedGame *game, const Review *review) {
    forget_review(game);
    for (size_t i = 0; i < review->moves.count; i++) {
        const ReviewedMove *move = &review->moves.items[i];
        Slip slip = {move->node - 1, move->mark, .played = bare_line(move->played),
                     bare_line(move->best)};
        if (!move->forced)
            accuracy_add(&game->accuracy[move->position.turn], &slip, 1);
        if (mark_is_fault(move->mark) && !add_slip(game, slip))
            return false;
    }
    return true;
}

bool played_game_review(PlayedGame *game, Engine *engine, uint64_t nodes, ThreadPool *pool,
                        Error *error) {
    Tree tree;
    Review review = {0};
    SearchRequest limits = {.nodes = nodes, .stop = &pool->stopping, .progress = &pool->going};
    bool done = tree_start(&tree, game->rules, game->start, error);
    if (done) {
        tree_follow_line(&tree, ROOT_NODE, game->moves.items, (int)game->moves.count);
        tree_set_result(&tree, game->result);
    }
    done = done && tree_check(&tree, error) &&
           review_start(&review, &tree, KING_MOVES_BY_RULES, error) &&
           review_judge(&review, engine, &limits, pool, 0, (int)review.moves.count, error) &&
           review_comment(&review, NULL, error) &&
           (take_review(game, &review) || error_out_of_memory(error));
    if (done)
        game->nodes = nodes;
    review_free(&review);
    tree_free(&tree);
    return done;
}

// A kept review is a list of whole numbers, in the order in which they are written below. A
// move is its place in the list of legal moves.

static int64_t fingerprint(const PlayedGame *game) {
    Position position = game->start;
    uint64_t hash = position_hash(position);
    for (size_t i = 0; i < game->moves.count; i++) {
        position = position_after(position, game->moves.items[i]);
        hash = mix64(hash) ^ position_hash(position);
    }
    return (int64_t)(hash >> 1);
}

static void kept_line_format(Text *out, const PlayedGame *game, int index, const SearchLine *line) {
    text_format(out, " %d %d", line->score, line->length);
    Position position = played_position(game, index);
    for (int i = 0; i < line->length; position = position_after(position, line->moves[i++])) {
        MoveList legal;
        moves_generate(game->rules, position, &legal);
        text_format(out, " %d", moves_find(&legal, line->moves[i]));
    }
}

void kept_review_format(Text *out, const PlayedGame *game) {
    text_format(out, "%d %lld %llu", KEPT_VERSION, (long long)fingerprint(game),
                (unsigned long long)game->nodes);
    for (int side = BLACK; side <= WHITE; side++)
        text_format(out, " %d %d", game->accuracy[side].choices, game->accuracy[side].edge_lost);
    text_format(out, " %d", (int)game->slips.count);
    for (size_t i = 0; i < game->slips.count; i++) {
        const Slip *slip = &game->slips.items[i];
        text_format(out, " %d %d", slip->index, (int)slip->mark);
        kept_line_format(out, game, slip->index, &slip->played);
        kept_line_format(out, game, slip->index, &slip->best);
    }
}

// `*text` becomes NULL at a number that is missing or out of range, and the result is then `least`.
static int64_t next_number(const char **text, int64_t least, int64_t most) {
    char *end = NULL;
    int64_t number = *text ? strtoll(*text, &end, 10) : least;
    *text = end != *text && number >= least && number <= most ? end : NULL;
    return *text ? number : least;
}

static SearchLine kept_line_read(const char **text, const PlayedGame *game, int index) {
    SearchLine line = {.score = (int)next_number(text, -SCORE_INFINITE, SCORE_INFINITE)};
    line.length = (int)next_number(text, 1, MAX_SHOWN_PLIES);
    Position position = played_position(game, index);
    for (int i = 0; i < line.length; i++) {
        MoveList legal;
        moves_generate(game->rules, position, &legal);
        int64_t place = next_number(text, 0, legal.count - 1);
        if (!*text)
            break;
        line.moves[i] = legal.moves[place];
        position = position_after(position, line.moves[i]);
    }
    return line;
}

void kept_review_read(PlayedGame *game, const char *text) {
    int64_t plies = (int64_t)game->moves.count, print = fingerprint(game);
    forget_review(game);
    next_number(&text, KEPT_VERSION, KEPT_VERSION);
    next_number(&text, print, print);
    game->nodes = (uint64_t)next_number(&text, 1, INT64_MAX);
    for (int side = BLACK; side <= WHITE; side++) {
        game->accuracy[side].choices = (int)next_number(&text, 0, plies);
        game->accuracy[side].edge_lost = (int)next_number(&text, 0, plies * MOST_EDGE_LOST);
    }
    for (int64_t left = next_number(&text, 0, plies); left > 0 && text; left--) {
        Slip slip = {.index = (int)next_number(&text, 0, plies - 1)};
        slip.mark = (Mark)next_number(&text, MARK_MISTAKE, MARK_DUBIOUS);
        slip.played = kept_line_read(&text, game, slip.index);
        slip.best = kept_line_read(&text, game, slip.index);
        if (text && !add_slip(game, slip))
            text = NULL;
    }
    if (!text)
        forget_review(game);
}
