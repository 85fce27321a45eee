// The page keeps a game or a chart as PDN, and changes it only through this verb.
#include "notation/fen.h"
#include "notation/move_text.h"
#include "notation/note_text.h"
#include "notation/pdn.h"
#include "notation/scan.h"
#include "puzzles/heading.h"
#include "requests/game_options.h"
#include "requests/page_tree_json.h"
#include "tree/edit.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

// The changes are made in this order.
static const Option options[] = {
    {"pdn", OPT_TEXT("TEXT"), "the tree; without it, the game of --fen and --moves"},
    {"at", OPT_INT(0, INT_MAX), "the node to change; the end of the main line by default"},
    {"setup", OPT_TEXT("FEN"), "set this position up after it, as in a huff"},
    {"play", OPT_TEXT("MOVES"), "play these moves from it"},
    {"aside", OPT_FLAG, "keep them out of the main line, as is always so in a finished game"},
    {"comment", OPT_TEXT("TEXT"), "replace its comment"},
    {"note", OPT_TEXT("TEXT"), "add this to its comment, unless it is there"},
    {"note-names", OPT_CHOICE(notation_names),
     "how the note names squares, if not as the tree does"},
    {"mark", OPT_TEXT("MARK"), "replace its mark: !, ?, ?? and so on, * or nothing"},
    {"verdict", OPT_TEXT("TEXT"), "end a row of the chart on it, with this verdict"},
    {"promote", OPT_FLAG, "make its line the main line"},
    {"cut", OPT_FLAG, "delete it and all that follows"},
    {"tag", OPT_LIST("NAME=VALUE"), "set a tag"},
    {"result", OPT_ONE_OF("black", "white", "draw", "none"), "set the result"},
    {"heading", OPT_FLAG, "give a problem the goal and credits that its heading states, as tags"},
    {0}};

static bool read_tree(const Request *request, Tree *tree, Error *error) {
    const char *pdn = request_text(request, "pdn");
    if (pdn)
        return pdn_parse(pdn, NULL, tree, error);
    Game game;
    if (!request_game(request, &game, error))
        return false;
    bool read = tree_from_game(tree, &game, error);
    game_free(&game);
    return read;
}

static bool find_node(const Request *request, const Tree *tree, int *node, Error *error) {
    int place = request_int_or(request, "at", -1);
    *node = place < 0 ? tree_line_end(tree, ROOT_NODE) : tree_node_at_place(tree, place);
    return *node != NO_NODE || error_set(error, ERROR_USAGE, "the tree has no node %d", place);
}

// PDN has no place for a variation after a game's last move, but for one that repeats that move.
static int repeat_last_move(Tree *tree, int last) {
    Node node = *tree_node(tree, last);
    for (int twin = node.next_sibling; twin != NO_NODE; twin = tree_node(tree, twin)->next_sibling)
        if (chart_same_cell(tree, twin, last))
            return twin;
    return node.is_setup ? tree_add_setup(tree, node.parent, node.position)
                         : tree_add_move(tree, node.parent, node.move);
}

// Follows the moves that the tree has, adds the others, and leaves `*node` at the last. Nothing is
// added after the node `closed`.
static bool play_line(Tree *tree, int *node, const char *moves, int closed, Error *error) {
    Game game = game_start(tree->rules, tree_node(tree, *node)->position);
    bool legal = line_play(&game, moves, tree->notation, error);
    for (size_t i = 0; legal && i < game.history.count && *node != NO_NODE; i++) {
        if (*node == closed && closed != ROOT_NODE)
            *node = repeat_last_move(tree, closed);
        *node = tree_follow_move(tree, *node, game.history.items[i].move);
    }
    game_free(&game);
    return legal && tree_check(tree, error);
}

static bool extend(const Request *request, Tree *tree, int *node, Error *error) {
    bool aside = request_flag(request, "aside") || tree_result(tree) != RESULT_NONE;
    int closed = aside ? tree_line_end(tree, ROOT_NODE) : NO_NODE;
    const char *fen = request_text(request, "setup");
    if (fen) {
        Position position;
        if (!fen_parse(fen, &position, error))
            return false;
        *node = tree_add_setup(tree, *node, position);
    }
    const char *moves = request_text(request, "play");
    return tree_check(tree, error) && (!moves || play_line(tree, node, moves, closed, error));
}

static bool set_mark(Node *node, const char *text, Error *error) {
    node->star = !strcmp(text, "*");
    node->mark_is_nag = false;
    for (int mark = MARK_NONE; mark <= MARK_DUBIOUS; mark++) {
        node->mark = (Mark)mark;
        if (node->star || !strcmp(text, mark_text(node->mark)))
            return true;
    }
    return error_set(error, ERROR_USAGE, "%s is not a mark", text);
}

static void set_verdict(Tree *tree, int node, const char *verdict) {
    tree_set_attribute(tree, node, chart_row_key(1, "verdict").text, *verdict ? verdict : NULL);
    // A copy of one of the book's charts carries an audit of the verdict that it had.
    tree_set_attribute(tree, node, chart_row_key(1, "audit").text, NULL);
    tree_set_attribute(tree, node, chart_row_key(1, "finding").text, NULL);
}

// It is kept in the tree's own square names, from which it can be shown in any.
static void add_note(Tree *tree, int node, const char *note, Notation names) {
    const char *comment = tree_node(tree, node)->after;
    Text words = {0};
    note_format(&words, note, names, tree->notation);
    if (comment && strstr(comment, text_string(&words)))
        text_free(&words);
    else
        tree_take_comment(tree, node, &words);
}

static bool annotate(const Request *request, Tree *tree, int node, Error *error) {
    const char *comment = request_text(request, "comment");
    const char *verdict = request_text(request, "verdict");
    const char *mark = request_text(request, "mark");
    if (comment)
        tree_replace_comment(tree, node, comment);
    if (request_text(request, "note"))
        add_note(tree, node, request_text(request, "note"),
                 (Notation)request_int_or(request, "note-names", (int)tree->notation));
    if (verdict)
        set_verdict(tree, node, verdict);
    return !mark || node == ROOT_NODE || set_mark(tree_node(tree, node), mark, error);
}

static bool rearrange(const Request *request, Tree *tree, int *node, Error *error) {
    if (request_flag(request, "promote"))
        tree_make_main_line(tree, *node);
    if (!request_flag(request, "cut"))
        return true;
    if (*node == ROOT_NODE)
        return error_set(error, ERROR_USAGE, "the starting position cannot be deleted");
    tree_cut(tree, *node);
    *node = tree_node(tree, *node)->parent;
    return true;
}

static bool set_tag(Tree *tree, const char *setting, Error *error) {
    size_t length = strspn(setting, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz");
    if (!length || setting[length] != '=')
        return error_set(error, ERROR_USAGE, "%s is not NAME=VALUE", setting);
    char *name = string_copy(setting);
    if (!name)
        return error_out_of_memory(error);
    name[length] = '\0';
    tree_read_tag(tree, name, setting + length + 1);
    free(name);
    return true;
}

static bool set_tags(const Request *request, Tree *tree, Error *error) {
    static const Result results[] = {RESULT_BLACK, RESULT_WHITE, RESULT_DRAW, RESULT_NONE};
    int winner = request_int(request, "result");
    if (winner >= 0)
        tree_set_result(tree, results[winner]);
    if (request_flag(request, "heading")) {
        heading_credit(tree);
        if (!tree_tag(tree, "Goal") && heading_goal(tree) == GOAL_SAVE)
            tree_set_tag(tree, "Goal", goal_names[GOAL_SAVE]);
    }
    const char *setting;
    for (size_t i = 0; (setting = request_text_at(request, "tag", i)); i++)
        if (!set_tag(tree, setting, error))
            return false;
    return true;
}

// Describes what is read back from the PDN, so that the page shows just what it will save.
static bool answer(Request *request, const char *pdn, int place, Error *error) {
    Tree tree;
    if (!pdn_parse(pdn, NULL, &tree, error))
        return false;
    json_begin_object(&request->out, NULL);
    json_string(&request->out, "pdn", pdn);
    json_integer(&request->out, "at", place);
    ChartView view;
    bool done = chart_view_start(&view, &tree, error) &&
                page_tree_json(&request->out, &view, NULL, NULL, error);
    json_end_object(&request->out);
    chart_view_free(&view);
    tree_free(&tree);
    return done && request_end_line(request, error);
}

static bool run(Request *request, Error *error) {
    Tree tree;
    if (!read_tree(request, &tree, error))
        return false;
    int node;
    Text pdn = {0};
    bool done = find_node(request, &tree, &node, error) && extend(request, &tree, &node, error) &&
                annotate(request, &tree, node, error) && rearrange(request, &tree, &node, error) &&
                set_tags(request, &tree, error) && tree_check(&tree, error);
    if (done) {
        pdn_write(&pdn, &tree);
        done = text_check(&pdn, error) &&
               answer(request, text_string(&pdn), tree_place_of(&tree, node), error);
    }
    text_free(&pdn);
    tree_free(&tree);
    return done;
}

const Verb verb_page_tree = {
    .name = "page tree",
    .summary = "Change a game tree, and list its nodes and rows",
    .example = "spearhit page tree --moves \"11-15 22-18\" --at 1 --play 23-19",
    .flags = VERB_UNLISTED,
    .options = OPTIONS(game_options, options),
    .answer = "TreeAnswer{pdn: string, at: int, title: string, rules: Rules, "
              "result: Result?, tags: Tags, nodes: [TreeNode{parent: int, ply: int, fen?: Fen, "
              "counts?: string, move?: Move, text?: string, mark?: Mark, star?: bool, any?: bool, "
              "before?: string, comment?: string, marked_before?: string, "
              "marked_comment?: string, terms?: string, players?: string, "
              "audit?: TreeAudit{status: AuditStatus, ply: int, score: int, result?: Result, "
              "better?: string, play?: string}}], "
              "rows: [TreeRow{name: string, fork: int, end: int, level: int, verdict: string, "
              "claim: Claim, note?: string, marked_note?: string, "
              "players?: string, provenance?: string, whole?: bool, "
              "audit?: TreeAudit}]}",
    .run = run,
};
