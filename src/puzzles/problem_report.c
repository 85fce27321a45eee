#include "puzzles/problem_report.h"

#include "base/json.h"
#include "base/wrap.h"
#include "notation/fen.h"
#include "notation/move_text.h"
#include "notation/squares_json.h"
#include "puzzles/generator.h"
#include "tree/edit.h"

#include <stdlib.h>

static const char *const kind_names[FINDING_KINDS] = {
    "no-solution", "spoils", "missed-defence", "dual", "possible-dual", "stronger-defence", "idle"};

// By Goal, for one move and for several.
static const char *const goal_verbs[][2] = {{"wins", "win"}, {"saves the game", "save the game"}};

// The node whose position the finding's moves and line start from.
static const Node *start_of(const Tree *tree, const ProblemFinding *finding) {
    return tree_node(tree, finding->node ? tree_node(tree, finding->node)->parent : ROOT_NODE);
}

// What comes before an item in "a, b and c".
static const char *separator(int index, int count) {
    return index == 0 ? "" : index + 1 < count ? ", " : " and ";
}

// "11-15, 9-14 and 9-13 win".
static void moves_format(Text *out, const Problem *problem, Position position,
                         const MoveList *list) {
    for (int i = 0; i < list->count; i++)
        text_format(
            out, "%s%s", separator(i, list->count),
            move_short(problem->tree->rules, position, list->moves[i], problem->tree->notation)
                .text);
    text_format(out, " %s", goal_verbs[problem->goal][list->count > 1]);
}

static void numbered_format(Text *out, const Tree *tree, const Node *start, const Move *moves,
                            int count) {
    line_format(out, tree->rules, start->position, moves, (size_t)count, tree->notation,
                start->ply);
}

static void idle_format(Text *out, Squares squares, Notation notation) {
    int count = squares_count(squares);
    text_add(out, count > 1 ? "The pieces on " : "The piece on ");
    for (int i = 0; i < count; i++)
        text_format(out, "%s%s", separator(i, count),
                    square_name(squares_pop(&squares), notation).text);
    text_add(out, count > 1 ? " play no part: each could be left out." : " plays no part.");
}

static void refutation_format(Text *out, const Tree *tree, const ProblemFinding *finding) {
    if (finding->line.length < 2)
        return;
    text_add(out, ", because of ");
    numbered_format(out, tree, tree_node(tree, finding->node), finding->line.moves + 1,
                    finding->line.length - 1);
}

// Adds `words`, with these filled in: %m, the solution's move; %r, what refutes it; %a, the move to
// play instead; %w, all such moves and what they do; %l, the line; %V, the goal as a verb.
static void fill_in(Text *out, const Problem *problem, const ProblemFinding *finding,
                    const char *words) {
    const Tree *tree = problem->tree;
    const Node *start = start_of(tree, finding);
    for (; *words; words++) {
        int field = *words == '%' ? *++words : '\0';
        if (field == 'm')
            numbered_format(out, tree, start, &tree_node(tree, finding->node)->move, 1);
        else if (field == 'a')
            numbered_format(out, tree, start, finding->moves.moves, 1);
        else if (field == 'l')
            numbered_format(out, tree, start, finding->line.moves, finding->line.length);
        else if (field == 'r')
            refutation_format(out, tree, finding);
        else if (field == 'w')
            moves_format(out, problem, start->position, &finding->moves);
        else if (field)
            text_add(out, goal_verbs[problem->goal][1]);
        else
            text_add_char(out, *words);
    }
}

static const char *wording_of(const Problem *problem, const ProblemFinding *finding) {
    switch (finding->kind) {
    case FINDING_NO_SOLUTION:
        return finding->node          ? "There is no way to %V. %m fails%r."
               : finding->line.length ? "There is no way to %V. The best try is %l."
                                      : "The game is already over.";
    case FINDING_SPOILS:
        return !finding->moves.count       ? "%m does not %V%r."
               : problem->goal == GOAL_WIN ? "%m throws the win away%r. Instead, %w."
                                           : "%m does not %V%r. Instead, %w.";
    case FINDING_MISSED_DEFENCE:
        return "%m misses the defence %l.";
    case FINDING_DUAL:
        return "%m is not the only way: %w too.";
    case FINDING_POSSIBLE_DUAL:
        return "In place of %m, %a may also %V. A longer search would say more.";
    default:
        return "%a is a stronger defence than %m, though it is not enough.";
    }
}

static void unplaced_finding_format(Text *out, const Problem *problem,
                                    const ProblemFinding *finding) {
    if (finding->kind == FINDING_IDLE_PIECES)
        idle_format(out, finding->squares, problem->tree->notation);
    else
        fill_in(out, problem, finding, wording_of(problem, finding));
}

// The moves from the root down to `node`, and then those of `line`, which may be NULL.
static MoveLine moves_through(Text *out, const Tree *tree, int node, const SearchLine *line) {
    MoveLine moves = {0};
    NodeList path = {0};
    out->failed |= !tree_path(tree, node, &path, NULL);
    for (size_t i = 0; i < path.count; i++)
        out->failed |= !ARRAY_PUSH(&moves, tree_node(tree, path.items[i])->move);
    for (int i = 0; line && i < line->length; i++)
        out->failed |= !ARRAY_PUSH(&moves, line->moves[i]);
    free(path.items);
    return moves;
}

// A finding in a variation says which.
void finding_format(Text *out, const Problem *problem, const ProblemFinding *finding) {
    const Tree *tree = problem->tree;
    int branch = finding->node ? tree_node(tree, finding->node)->parent : ROOT_NODE;
    while (branch && tree_node(tree, tree_node(tree, branch)->parent)->first_child == branch)
        branch = tree_node(tree, branch)->parent;
    if (branch) {
        text_add(out, "In the variation ");
        numbered_format(out, tree, tree_node(tree, tree_node(tree, branch)->parent),
                        &tree_node(tree, branch)->move, 1);
        text_add(out, ": ");
    }
    unplaced_finding_format(out, problem, finding);
}

static void keys_format(Text *out, const Problem *problem) {
    if (problem->keys.count) {
        text_add(out, problem->keys.count == 1 ? "Only " : "");
        moves_format(out, problem, tree_node(problem->tree, ROOT_NODE)->position, &problem->keys);
        text_add_char(out, '.');
    } else {
        text_format(out, "No first move %s.", goal_verbs[problem->goal][0]);
    }
}

static const char *certainty(bool exact) {
    return exact ? "exact" : "opinion";
}

void problem_report(Text *out, const Problem *problem, int width) {
    const Tree *tree = problem->tree;
    Text words = {0};
    puzzle_task_format(&words, tree, problem->goal);
    text_format(&words, ": %s (%s).", problem->sound ? "sound" : "unsound",
                certainty(problem->exact));
    text_take_wrapped(out, &words, 0, width);
    keys_format(&words, problem);
    text_format(&words, " (%s)", certainty(problem->keys_exact));
    text_take_wrapped(out, &words, 2, width);
    MoveLine solution = moves_through(out, tree, tree_line_end(tree, ROOT_NODE), NULL);
    if (solution.count) {
        text_add(&words, problem->composed ? "The composer's solution: " : "A solution: ");
        numbered_format(&words, tree, tree_node(tree, ROOT_NODE), solution.items,
                        (int)solution.count);
        text_take_wrapped(out, &words, 2, width);
    }
    free(solution.items);
    for (size_t i = 0; i < problem->findings.count; i++) {
        const ProblemFinding *finding = &problem->findings.items[i];
        text_add(&words, finding->is_flaw ? "Flaw: " : "Remark: ");
        finding_format(&words, problem, finding);
        text_format(&words, " (%s)", certainty(finding->exact));
        text_take_wrapped(out, &words, 2, width);
    }
}

static void moves_json(Text *out, const char *key, const Rules *rules, Position position,
                       const MoveList *list) {
    json_begin_list(out, key);
    for (int i = 0; i < list->count; i++)
        json_string(out, NULL, move_path(rules, position, list->moves[i]).text);
    json_end_list(out);
}

static void path_json(Text *out, const char *key, const Tree *tree, int node,
                      const SearchLine *line) {
    MoveLine moves = moves_through(out, tree, node, line);
    line_json(out, key, tree->rules, tree_node(tree, ROOT_NODE)->position, moves.items,
              moves.count);
    free(moves.items);
}

static void findings_json(Text *out, const char *key, const Problem *problem, bool flaws) {
    const Tree *tree = problem->tree;
    json_begin_list(out, key);
    for (size_t i = 0; i < problem->findings.count; i++) {
        const ProblemFinding *finding = &problem->findings.items[i];
        if (finding->is_flaw != flaws)
            continue;
        const Node *start = start_of(tree, finding);
        json_begin_object(out, NULL);
        json_integer(out, "index", start->ply - tree_node(tree, ROOT_NODE)->ply);
        json_string(out, "kind", kind_names[finding->kind]);
        json_bool(out, "exact", finding->exact);
        moves_json(out, "moves", tree->rules, start->position, &finding->moves);
        path_json(out, "line", tree, (int)(start - tree->nodes.items), &finding->line);
        squares_json(out, "squares", finding->squares);
        Text words = {0};
        finding_format(&words, problem, finding);
        json_take_text(out, "text", &words);
        json_end_object(out);
    }
    json_end_list(out);
}

void problem_json(Text *out, const Problem *problem) {
    const Tree *tree = problem->tree;
    Position position = tree_node(tree, ROOT_NODE)->position;
    json_string(out, "rules", tree->rules->name);
    json_string(out, "fen", fen_of(position).text);
    json_string(out, "goal", goal_names[problem->goal]);
    json_string(out, "verdict", verdict_name(problem->verdict));
    json_bool(out, "sound", problem->sound);
    json_bool(out, "exact", problem->exact);
    moves_json(out, "keys", tree->rules, position, &problem->keys);
    json_bool(out, "keys_exact", problem->keys_exact);
    path_json(out, "solution", tree, tree_line_end(tree, ROOT_NODE), NULL);
    findings_json(out, "flaws", problem, true);
    findings_json(out, "remarks", problem, false);
}

// The solution's first move need not stand out from the other keys.
static int grade_of(const Problem *problem) {
    const Node *root = tree_node(problem->tree, ROOT_NODE);
    Move key = tree_node(problem->tree, root->first_child)->move;
    Game game = game_start(problem->tree->rules, root->position);
    MoveList legal;
    moves_generate(game.rules, game.position, &legal);
    for (int i = 0; i < problem->keys.count; i++)
        if (!move_equal(problem->keys.moves[i], key))
            moves_remove(&legal, problem->keys.moves[i]);
    return puzzle_grade(problem->engine, &game, &legal, key);
}

bool problem_to_puzzle(const Problem *problem, Tree *puzzle, PuzzleLabel *label, Error *error) {
    if (!tree_copy(puzzle, problem->tree, error))
        return false;
    for (int i = 0; i < problem->keys.count; i++)
        tree_follow_move(puzzle, ROOT_NODE, problem->keys.moves[i]);
    // A puzzle that comes round again keeps its grade and terms.
    if (!tree_is_puzzle(puzzle) || !puzzle_read_label(puzzle, label, &(Error){0}))
        *label = (PuzzleLabel){.grade = grade_of(problem)};
    label->goal = problem->goal;
    puzzle_credit(puzzle, problem->tree);
    puzzle_write_label(puzzle, label);
    return tree_check(puzzle, error);
}
