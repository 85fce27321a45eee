#include "cooks/describe.h"

#include "tree/edit.h"

#include <stdio.h>

enum { ROW_NAME_SIZE = 48 };

static void name_row(Tree *tree, int end, const char *name, Claim claim) {
    tree_set_attribute(tree, end, chart_row_key(1, NULL).text, name);
    tree_set_attribute(tree, end, chart_row_key(1, "verdict").text, claim_text(claim));
}

static void add_trap(Tree *tree, int turn, const CookStyle *style, const Trap *trap,
                     const char *name) {
    if (tree_find_move(tree, turn, trap->reply.move) != NO_NODE)
        return;
    int slip = tree_follow_move(tree, turn, trap->reply.move);
    int end =
        tree_follow_line(tree, slip, trap->punishment.line.moves, trap->punishment.line.length);
    if (end == NO_NODE)
        return;
    tree_node(tree, slip)->mark = MARK_MISTAKE;
    Text words = {0};
    trap_note_format(&words, style, trap);
    tree_take_comment(tree, slip, &words);
    name_row(tree, end, name, claim_win_for(tree_node(tree, slip)->position.turn));
}

// The turn's node already has the line's reply, so that the traps become its variations.
static void annotate_turn(Tree *tree, int node, const CookStyle *style,
                          const MoveAnalysis *analysis, const char *name, int *trap_count) {
    Text words = {0};
    if (analysis->legal > 1 && !tree_node(tree, node)->after)
        analysis_safe_format(&words, style, analysis);
    tree_take_comment(tree, node, &words);
    for (int i = 0; i < analysis->trap_count; i++) {
        char trap_name[ROW_NAME_SIZE];
        snprintf(trap_name, sizeof trap_name, "%.20s.%d", name, ++*trap_count);
        add_trap(tree, node, style, &analysis->traps[i], trap_name);
    }
}

static Claim claim_at_end(const Cook *cook) {
    const MoveAnalysis *last = cook->turns[cook->turn_count - 1];
    const Move *reply = cook_reply(cook, cook->turn_count - 1);
    int score = reply ? analysis_find(last, *reply)->score : last->replies[0].score;
    bool black_leads = (score > 0) == (last->position.turn == BLACK);
    if (score <= LOSING_SCORE || -score <= LOSING_SCORE)
        return black_leads ? CLAIM_BLACK_WINS : CLAIM_WHITE_WINS;
    if (score <= DOUBTFUL_SCORE || -score <= DOUBTFUL_SCORE)
        return black_leads ? CLAIM_BLACK_BEST : CLAIM_WHITE_BEST;
    return CLAIM_EVEN;
}

void cook_add_rows(Tree *tree, int root, const CookStyle *style, const Cook *cook,
                   const char *name) {
    int nodes[MAX_PATH_PLIES + 1] = {root};
    for (int i = 0; i < cook->path.length; i++)
        nodes[i + 1] = tree_follow_move(tree, nodes[i], cook->path.moves[i]);
    int end = nodes[cook->path.length];
    if (end == NO_NODE || !cook->turn_count)
        return;
    for (int turn = 0, trap_count = 0; turn < cook->turn_count; turn++) {
        const int *node = &nodes[cook->start + 2 * turn + 1];
        annotate_turn(tree, *node, style, cook->turns[turn], name, &trap_count);
        if (cook_reply(cook, turn) && analysis_has_only_move(cook->turns[turn]))
            tree_node(tree, node[1])->star = true;
    }
    char note[ROW_NAME_SIZE];
    snprintf(note, sizeof note, "Catches about %d in 100.", percent_of(cook->catch_chance));
    name_row(tree, end, name, claim_at_end(cook));
    tree_set_attribute(tree, end, chart_row_key(1, "note").text, note);
}

bool cooks_to_tree(Tree *tree, const CookStyle *style, const CookFinder *finder, Error *error) {
    if (!tree_from_game(tree, style->game, error))
        return false;
    int start = tree_line_end(tree, ROOT_NODE);
    tree->notation = style->notation;
    tree_set_tag(tree, "Chart", finder->against.length ? "Counter-cooks" : "Cooks");
    cook_add_rows(tree, start, style, &finder->defence, "Defence");
    for (int i = 0; i < finder->found.count; i++) {
        char name[ROW_NAME_SIZE];
        snprintf(name, sizeof name, "Cook %d", i + 1);
        cook_add_rows(tree, start, style, &finder->found.cooks[i], name);
    }
    return tree_check(tree, error);
}
