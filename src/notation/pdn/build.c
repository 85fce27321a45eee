#include "notation/pdn/build.h"

#include "notation/fen.h"
#include "notation/move_reading.h"
#include "notation/move_text.h"
#include "notation/pdn/comment.h"

#include <stdlib.h>
#include <string.h>

// The main line, or a variation that is open.
typedef struct {
    int node; // its last so far, or the one that it will grow from
    bool has_moved;
    size_t opened; // its '(' token
} Line;

typedef struct {
    const GameText *game;
    Tree *tree;
    BuildFailure *failure;
    Error *error;
    size_t index; // of the token in hand
    Line line;
    ARRAY(Line) outer;
    Text comments;      // that are not yet given to a node
    bool comments_lead; // they belong to the next move
    bool start_is_open; // a set-up here would be the start
} Builder;

static const Token *token_at(const Builder *builder, size_t index) {
    return &builder->game->tokens.items[index];
}

static bool give_comments(Builder *builder, int node, CommentPlace place) {
    if (!builder->comments.length)
        return text_check(&builder->comments, builder->error);
    bool ok = comment_read(builder->tree, node, place, builder->comments.data, builder->error);
    text_truncate(&builder->comments, 0);
    return ok;
}

// Comments that follow a move are its own. Those after a bracket wait for the next move.
static bool end_trailing_comments(Builder *builder) {
    bool ok = builder->comments_lead || give_comments(builder, builder->line.node, COMMENT_AFTER);
    builder->comments_lead = true;
    return ok;
}

static bool add_comment(Builder *builder, const char *text) {
    if (strncmp(text, BEFORE_COMMAND, strlen(BEFORE_COMMAND)) == 0) {
        text += strlen(BEFORE_COMMAND);
        if (!end_trailing_comments(builder))
            return false;
    }
    while (is_space(*text))
        text++;
    size_t length = strlen(text);
    while (length && is_space(text[length - 1]))
        length--;
    if (length && builder->comments.length)
        text_add_char(&builder->comments, ' ');
    text_add_bytes(&builder->comments, text, length);
    return builder->comments.length <= PDN_MAX_TEXT_BYTES ||
           error_set(builder->error, ERROR_INPUT,
                     "the limit of %d bytes of comment on a move is passed", PDN_MAX_TEXT_BYTES);
}

static bool enter_node(Builder *builder, int node) {
    if (node == NO_NODE)
        return error_out_of_memory(builder->error);
    // The main line's first move keeps its place, though variations were written before it.
    if (!builder->outer.count)
        tree_promote(builder->tree, node);
    builder->line.node = node;
    builder->line.has_moved = true;
    builder->comments_lead = builder->start_is_open = false;
    return give_comments(builder, node, COMMENT_BEFORE);
}

typedef struct {
    const Builder *builder;
    size_t index;
} Lookahead;

static bool next_move_in_line(void *context, WrittenMove *move) {
    Lookahead *ahead = context;
    const GameText *game = ahead->builder->game;
    while (++ahead->index < game->tokens.count) {
        const Token *token = token_at(ahead->builder, ahead->index);
        if (token->kind == TOKEN_MOVE)
            return scan_move(token_text(game, token), move);
        if (token->kind == TOKEN_OPEN && token->value)
            ahead->index = token->value;
        else if (token->kind == TOKEN_OPEN || token->kind == TOKEN_CLOSE ||
                 token->kind == TOKEN_SETUP)
            break;
    }
    return false;
}

static bool add_move(Builder *builder, const Token *token) {
    Tree *tree = builder->tree;
    WrittenMove written;
    Move move;
    scan_move(token_text(builder->game, token), &written);
    LaterMoves later = {next_move_in_line, &(Lookahead){builder, builder->index}};
    if (!move_read(tree->rules, tree_node(tree, builder->line.node)->position, &written,
                   tree->notation, &later, &move, builder->error)) {
        builder->failure->not_legal = true;
        return false;
    }
    if (!end_trailing_comments(builder) ||
        !enter_node(builder, tree_add_move(tree, builder->line.node, move)))
        return false;
    tree_node(tree, builder->line.node)->star = token->value;
    return true;
}

// A FEN may leave the side to move as '?'. It is then the owner of the next piece to move.
static bool read_position(const Builder *builder, const char *fen, Reading reading,
                          Position *position) {
    fen = scan_spaces(fen);
    if (*fen != '?')
        return fen_parse_as(fen, reading.notation, position, builder->error);
    Text known = {0};
    text_format(&known, "%c%s", side_name(reading.rules->first_mover)[0], fen + 1);
    bool ok = text_check(&known, builder->error) &&
              fen_parse_as(known.data, reading.notation, position, builder->error);
    text_free(&known);
    WrittenMove move;
    int from = 0;
    if (ok && next_move_in_line(&(Lookahead){builder, builder->index}, &move) &&
        written_square_find(move.squares[0], reading.notation, &from, NULL))
        position->turn = squares_have(position->pieces[BLACK], from) ? BLACK : WHITE;
    return ok;
}

static bool add_setup(Builder *builder, const char *fen) {
    Tree *tree = builder->tree;
    Position position;
    if (!read_position(builder, fen, (Reading){tree->rules, tree->notation, NULL}, &position))
        return error_prefix(builder->error, "in the set-up");
    if (!builder->start_is_open)
        return end_trailing_comments(builder) &&
               enter_node(builder, tree_add_setup(tree, builder->line.node, position));
    tree_node(tree, ROOT_NODE)->position = position;
    tree_node(tree, ROOT_NODE)->ply = first_ply(tree->rules, position);
    builder->start_is_open = false;
    return true;
}

static bool add_nag(Builder *builder, uint32_t nag, bool written_as_nag) {
    Node *node = tree_node(builder->tree, builder->line.node);
    if (!nag || (builder->outer.count && !builder->line.has_moved))
        return true;
    if (nag == NAG_STAR) {
        node->star = true;
    } else if (nag <= MARK_DUBIOUS && node->mark == MARK_NONE) {
        node->mark = (Mark)nag;
        node->mark_is_nag = written_as_nag;
    } else if (nag != node->mark && !memchr(node->nags, (int)nag, MAX_NAGS)) {
        uint8_t *place = memchr(node->nags, 0, MAX_NAGS);
        if (!place)
            return error_set(builder->error, ERROR_INPUT,
                             "the limit of %d NAGs on a move is passed", MAX_NAGS);
        *place = (uint8_t)nag;
    }
    return true;
}

// The node from which a variation would grow, were it to open now.
static int fork_of(const Builder *builder) {
    int node = builder->line.node;
    return builder->line.has_moved ? tree_node(builder->tree, node)->parent : node;
}

static bool open_variation(Builder *builder) {
    if (!end_trailing_comments(builder))
        return false;
    if (!ARRAY_PUSH(&builder->outer, builder->line))
        return error_out_of_memory(builder->error);
    builder->line = (Line){.node = fork_of(builder), .opened = builder->index};
    builder->start_is_open = false;
    return true;
}

static bool close_variation(Builder *builder) {
    bool ok = !builder->line.has_moved || give_comments(builder, builder->line.node, COMMENT_AFTER);
    if (builder->outer.count)
        builder->line = builder->outer.items[--builder->outer.count];
    builder->comments_lead = true;
    return ok;
}

// The Result tag has the last word, unless it is missing or undecided.
static void add_result(Tree *tree, const char *text, bool from_tag) {
    Result result = RESULT_NONE;
    if (result_parse(tree->rules, text, &result) && result != RESULT_NONE &&
        (from_tag || tree_result(tree) == RESULT_NONE))
        tree_set_result(tree, result);
}

static void add_tag(Tree *tree, const char *name, const char *value) {
    if (tag_is_derived(name, value))
        return;
    tree_set_tag(tree, name, value);
    if (string_equal_folded(name, "Result"))
        add_result(tree, value, true);
}

static bool add_token(Builder *builder, const Token *token) {
    const char *text = token_text(builder->game, token);
    switch (token->kind) {
    case TOKEN_TAG:
        add_tag(builder->tree, text, tag_value(builder->game, token));
        return true;
    case TOKEN_MOVE:
        return add_move(builder, token);
    case TOKEN_SETUP:
        return add_setup(builder, text);
    case TOKEN_COMMENT:
        return add_comment(builder, text);
    case TOKEN_MARK:
    case TOKEN_NAG:
        return add_nag(builder, token->value, token->kind == TOKEN_NAG);
    case TOKEN_OPEN:
        return open_variation(builder);
    case TOKEN_CLOSE:
        return close_variation(builder);
    default:
        add_result(builder->tree, text, false);
        return true;
    }
}

static bool start_tree(Builder *builder, Reading reading) {
    const GameText *game = builder->game;
    Position start = rules_start(reading.rules);
    const char *fen = game_text_tag(game, "FEN");
    builder->start_is_open = !fen;
    if (fen) {
        builder->index = (size_t)(game_text_find_tag(game, "FEN") - game->tokens.items);
        if (!read_position(builder, fen, reading, &start)) {
            builder->failure->not_legal = true;
            return error_prefix(builder->error, "in the FEN tag");
        }
    }
    bool ok = tree_start(builder->tree, reading.rules, start, builder->error);
    builder->tree->notation = reading.notation;
    return ok;
}

static bool add_tokens(Builder *builder) {
    const GameText *game = builder->game;
    for (builder->index = 0; builder->index < game->tokens.count; builder->index++)
        if (!add_token(builder, token_at(builder, builder->index)))
            return false;
    if (game->fault_line) {
        *builder->error = game->fault;
        return false;
    }
    if (builder->outer.count) {
        builder->index = builder->line.opened;
        builder->line = builder->outer.items[--builder->outer.count];
        builder->line.node = fork_of(builder);
        return error_set(builder->error, ERROR_INPUT,
                         "the variation that starts here is never closed with )");
    }
    return give_comments(builder, builder->line.node, COMMENT_AFTER) &&
           tree_check(builder->tree, builder->error);
}

static void locate_failure(const Builder *builder) {
    const GameText *game = builder->game;
    BuildFailure *failure = builder->failure;
    failure->token = failure->not_legal ? builder->index : game->tokens.count;
    if (builder->index < game->tokens.count)
        failure->line = game->line + token_at(builder, builder->index)->line;
    else
        failure->line = game->fault_line ? game->fault_line : game->line;
    failure->ply =
        builder->tree->nodes.count ? tree_node(builder->tree, builder->line.node)->ply : UNNUMBERED;
    failure->in_variation = builder->outer.count > 0;
}

bool tree_build(const GameText *game, Reading reading, Tree *tree, BuildFailure *failure) {
    *tree = (Tree){0};
    failure->not_legal = false;
    Builder builder = {.game = game, .tree = tree, .failure = failure, .error = &failure->error};
    bool ok = start_tree(&builder, reading) && add_tokens(&builder);
    if (!ok) {
        locate_failure(&builder);
        tree_free(tree);
    }
    free(builder.outer.items);
    text_free(&builder.comments);
    return ok;
}
