#include "puzzles/problem.h"

#include "coach/review/review.h"
#include "notation/move_text.h"
#include "tree/edit.h"

#include <stdlib.h>

// By which a defence must be better to be worth naming.
enum { STRONGER_BY_PLIES = 4, STRONGER_BY_SCORE = SCORE_MAN };

static const double idle_effort = 0.25;

// What is known of the line once the move at a node has been played.
typedef struct {
    bool skipped;      // it is in a try
    bool searched;     // it is the solver's, and `moved` is known already
    bool intact;       // each of the solver's moves so far has met the goal
    GoalOutcome moved; // the solver's latest move
} SolutionStep;

typedef struct {
    Problem *problem;
    Game *game;          // follows the node being checked
    SolutionStep *steps; // by node
    bool all_exact;      // every search that soundness rests on
    int visits;
    bool failed;
} ProblemCheck;

// The moves that meet the goal, among some.
typedef struct {
    MoveList moves;
    bool exact;
    GoalOutcome best;
    GoalOutcome rest; // the best of those that do not
} Ways;

// Takes away the best move until the best of the rest falls short, or `most` are found.
static Ways find_ways(const Problem *problem, const Game *game, const SearchRequest *limits,
                      MoveList among, int most, bool hasty) {
    GoalOutcome none = {GOAL_MISSED, true, VERDICT_LOSS, {0}};
    Ways ways = {.exact = true, .best = none, .rest = none};
    while (among.count && ways.moves.count < most && !progress_cancelled(limits->progress)) {
        GoalOutcome found = goal_search(problem->engine, game, problem->goal, among.moves,
                                        among.count, limits, hasty || ways.moves.count);
        ways.best = ways.moves.count ? ways.best : found;
        if (found.status != GOAL_MET) {
            ways.rest = found;
            break;
        }
        ways.exact &= found.exact;
        ways.moves.moves[ways.moves.count++] = found.line.moves[0];
        moves_remove(&among, found.line.moves[0]);
    }
    moves_sort(&ways.moves);
    return ways;
}

static void add_finding(ProblemCheck *check, ProblemFinding finding) {
    const Game *game = check->game;
    if (finding.line.length)
        finding.line =
            line_summarise(game->rules, game->position, &finding.line, game->position.turn).line;
    check->failed |= !ARRAY_PUSH(&check->problem->findings, finding);
}

static MoveList one_move(const SearchLine *line) {
    return (MoveList){1, {line->moves[0]}};
}

// The defender's best play, starting with any move but `other_than`, which may be NULL.
static SearchLine best_defence(const Problem *problem, const Game *game, const Move *other_than) {
    MoveList moves;
    game_moves(game, &moves);
    if (other_than)
        moves_remove(&moves, *other_than);
    return goal_search(problem->engine, game, GOAL_SAVE, moves.moves, moves.count, &problem->limits,
                       false)
        .line;
}

// The solver's move, and then the defence to it.
static SearchLine refute(const Problem *problem, Game *game, Move move) {
    SearchLine line = {.length = 1, .moves = {move}};
    if (!game_play(game, move, NULL))
        return line;
    SearchLine defence = best_defence(problem, game, NULL);
    for (int i = 0; i < defence.length && line.length < MAX_LINE; i++)
        line.moves[line.length++] = defence.moves[i];
    game_undo(game);
    return line;
}

// Where a last capture ends is no second way to win.
static void drop_other_landings(MoveList *moves, Move last) {
    for (int i = moves->count; i-- > 0;)
        if (last.captured && moves->moves[i].from == last.from &&
            moves->moves[i].captured == last.captured)
            moves_remove(moves, moves->moves[i]);
}

static void record_keys(Problem *problem, Move move, const GoalOutcome *own, const Ways *others) {
    if (own->status == GOAL_MET)
        problem->keys.moves[problem->keys.count++] = move;
    for (int i = 0; i < others->moves.count; i++)
        problem->keys.moves[problem->keys.count++] = others->moves.moves[i];
    moves_sort(&problem->keys);
    problem->keys_exact = own->exact && others->exact && others->rest.exact;
    problem->score = own->line.score;
    Verdict best = own->verdict > others->best.verdict ? own->verdict : others->best.verdict;
    bool both_known = own->verdict != VERDICT_UNKNOWN && others->best.verdict != VERDICT_UNKNOWN;
    problem->verdict = both_known || best == VERDICT_WIN ? best : VERDICT_UNKNOWN;
}

// The engine's line is only one way to go on, so its duals are remarks and never flaws.
static void name_duals(ProblemCheck *check, int node, const GoalOutcome *own, const Ways *others) {
    const Problem *problem = check->problem;
    bool counts = problem->composed || tree_node(problem->tree, node)->parent == ROOT_NODE;
    check->all_exact &= !counts || (own->exact && others->rest.exact);
    if (others->moves.count)
        add_finding(check, (ProblemFinding){FINDING_DUAL, counts, own->exact && others->exact, node,
                                            .moves = others->moves, .line = others->best.line});
    if (others->rest.status == GOAL_DOUBTFUL)
        add_finding(check, (ProblemFinding){FINDING_POSSIBLE_DUAL, .node = node,
                                            .moves = one_move(&others->rest.line),
                                            .line = others->rest.line});
}

static bool is_much_better(int score, int expected) {
    return score_plies(expected) >= 0 && score_plies(score) >= 0
               ? score_plies(score) + 2 + STRONGER_BY_PLIES <= score_plies(expected)
               : !score_is_exact(expected) && score >= expected + STRONGER_BY_SCORE;
}

// The solver does much better after the composer's defence, at `node`, than the engine expected.
static void name_stronger_defence(ProblemCheck *check, int node, int score) {
    const SearchLine *expected = &check->steps[node].moved.line;
    Move played = tree_node(check->problem->tree, node)->move;
    if (expected->length < 2 || move_equal(expected->moves[1], played) ||
        !is_much_better(score, expected->score))
        return;
    SearchLine line = {.score = -expected->score};
    for (; line.length + 1 < expected->length; line.length++)
        line.moves[line.length] = expected->moves[line.length + 1];
    game_undo(check->game);
    add_finding(check, (ProblemFinding){FINDING_STRONGER_DEFENCE, .node = node,
                                        .moves = one_move(&line), .line = line});
    check->failed |= !game_play(check->game, played, NULL);
}

static void check_solver(ProblemCheck *check, int node) {
    Problem *problem = check->problem;
    const Node *place = tree_node(problem->tree, node);
    SolutionStep *step = &check->steps[node];
    bool first = place->parent == ROOT_NODE, was_intact = check->steps[place->parent].intact;
    bool is_key = node == tree_node(problem->tree, ROOT_NODE)->first_child;
    if (!step->searched)
        step->moved = goal_search(problem->engine, check->game, problem->goal, &place->move, 1,
                                  &problem->limits, !is_key);
    const GoalOutcome *own = &step->moved;
    step->intact = was_intact && own->status == GOAL_MET;
    if (!was_intact || (step->intact && problem->quick && !is_key))
        return;
    if (!step->intact && !problem->composed) {
        // The end of the engine's line was searched too little to be trusted.
        tree_cut(problem->tree, place->parent);
        step->skipped = true;
        return;
    }
    if (step->intact && !first && problem->composed &&
        tree_node(problem->tree, place->parent)->first_child == node)
        name_stronger_defence(check, place->parent, own->line.score);
    // One look at the alternatives serves every variation from here.
    if (step->intact && tree_node(problem->tree, place->parent)->first_child != node)
        return;

    MoveList rivals;
    game_moves(check->game, &rivals);
    moves_remove(&rivals, place->move);
    if (step->intact && !first && place->first_child == NO_NODE)
        drop_other_landings(&rivals, place->move);
    Ways others = find_ways(problem, check->game, &problem->limits, rivals,
                            problem->quick ? 1 : MAX_MOVES, false);
    if (is_key)
        record_keys(problem, place->move, own, &others);
    if (step->intact) {
        name_duals(check, node, own, &others);
        return;
    }
    bool hopeless = is_key && !others.moves.count;
    add_finding(check, (ProblemFinding){hopeless ? FINDING_NO_SOLUTION : FINDING_SPOILS, true,
                                        hopeless ? problem->keys_exact : own->exact, node,
                                        .moves = others.moves,
                                        .line = refute(problem, check->game, place->move)});
}

// After a move that missed the goal, the composer's reply may be what lets the solver back in.
static void check_defender(ProblemCheck *check, int node) {
    const Problem *problem = check->problem;
    check->steps[node] = check->steps[tree_node(problem->tree, node)->parent];
    const GoalOutcome *before = &check->steps[node].moved;
    Move move = tree_node(problem->tree, node)->move;
    MoveList rivals;
    game_moves(check->game, &rivals);
    if (before->status == GOAL_MET || problem->quick || rivals.count < 2)
        return;
    check->failed |= !game_play(check->game, move, NULL);
    if (check->failed)
        return;
    GoalOutcome after =
        goal_search(problem->engine, check->game, problem->goal, NULL, 0, &problem->limits, false);
    game_undo(check->game);
    if (after.status != GOAL_MET)
        return;
    SearchLine line = best_defence(problem, check->game, &move);
    add_finding(check,
                (ProblemFinding){FINDING_MISSED_DEFENCE, true,
                                 before->exact && after.exact && line.verdict != VERDICT_UNKNOWN,
                                 node, .moves = one_move(&line), .line = line});
}

static bool is_solvers(const Tree *tree, int node) {
    return (tree_node(tree, node)->ply - tree_node(tree, ROOT_NODE)->ply) % 2;
}

// Does `work` with the game as it stands before the node's move.
static bool visit(ProblemCheck *check, int node, void (*work)(ProblemCheck *check, int node),
                  Error *error) {
    const Problem *problem = check->problem;
    const Tree *tree = problem->tree;
    if (check->steps[node].skipped)
        return true;
    NodeList path = {0};
    size_t before = check->game->history.count;
    bool going = tree_path(tree, tree_node(tree, node)->parent, &path, error) &&
                 (progress_report(problem->limits.progress, problem->quick ? NULL : "Checking",
                                  check->visits++, 2 * (double)tree->nodes.count) ||
                  error_interrupted(error));
    for (size_t i = 0; going && i < path.count; i++)
        going = game_play(check->game, tree_node(tree, path.items[i])->move, error);
    if (going)
        work(check, node);
    while (check->game->history.count > before)
        game_undo(check->game);
    free(path.items);
    return going;
}

static void search_move(ProblemCheck *check, int node) {
    const Problem *problem = check->problem;
    check->steps[node].searched = true;
    check->steps[node].moved =
        goal_search(problem->engine, check->game, problem->goal,
                    &tree_node(problem->tree, node)->move, 1, &problem->limits, false);
}

static bool check_solution(ProblemCheck *check, Error *error) {
    const Problem *problem = check->problem;
    const Tree *tree = problem->tree;
    SolutionStep *steps = check->steps;
    int count = (int)tree->nodes.count;
    bool going = true;
    steps[ROOT_NODE].intact = true;
    for (int node = 1; node < count; node++) {
        const Node *place = tree_node(tree, node);
        steps[node].skipped =
            steps[place->parent].skipped || (tree_node(tree, place->parent)->first_child != node &&
                                             (problem->quick || mark_is_fault(place->mark)));
    }
    // From the end first, so that the hash table shows each search a point that lies too deep for
    // it.
    for (int node = count - 1; going && node > ROOT_NODE; node--)
        if (problem->composed && !problem->quick && is_solvers(tree, node))
            going = visit(check, node, search_move, error);
    for (int node = 1; going && node < count; node++) {
        steps[node].skipped |= steps[tree_node(tree, node)->parent].skipped;
        going = visit(check, node, is_solvers(tree, node) ? check_solver : check_defender, error);
    }
    return going;
}

static Position without(Position position, Squares piece) {
    return (Position){{position.pieces[BLACK] & ~piece, position.pieces[WHITE] & ~piece},
                      position.kings & ~piece,
                      position.turn};
}

// Whether every move of the tree can be played without the piece. If so, it never moves and is
// never taken.
static bool can_be_played_without(const Tree *tree, Squares piece) {
    for (int node = tree_next(tree, ROOT_NODE); node != NO_NODE; node = tree_next(tree, node)) {
        MoveList legal;
        moves_generate(tree->rules, without(tree_position_before(tree, node), piece), &legal);
        if (moves_find(&legal, tree_node(tree, node)->move) < 0)
            return false;
    }
    return true;
}

// A piece plays no part if, without it, the solution can still be played and the keys are the same.
static void check_piece(const ProblemCheck *check, Squares piece, ProblemFinding *idle) {
    const Problem *problem = check->problem;
    if (!can_be_played_without(problem->tree, piece))
        return;
    Game game = game_start(check->game->rules, without(check->game->position, piece));
    game.king_moves_limit = check->game->king_moves_limit;
    MoveList rivals;
    game_moves(&game, &rivals);
    SearchRequest limits = limits_scaled(&problem->limits, idle_effort);
    bool exact = problem->keys_exact;
    for (const Move *key = problem->keys.moves; key < problem->keys.moves + problem->keys.count;
         key++) {
        if (!moves_remove(&rivals, *key))
            return;
        GoalOutcome own = goal_search(problem->engine, &game, problem->goal, key, 1, &limits, true);
        if (own.status != GOAL_MET)
            return;
        exact &= own.exact;
    }
    GoalOutcome rival = find_ways(problem, &game, &limits, rivals, 1, true).best;
    if (rival.status != GOAL_MISSED)
        return;
    idle->squares |= piece;
    idle->exact &= exact && rival.exact;
}

static void name_idle_pieces(ProblemCheck *check) {
    ProblemFinding idle = {FINDING_IDLE_PIECES, .exact = true};
    for (Squares pieces = position_occupied(check->game->position);
         pieces && !progress_cancelled(check->problem->limits.progress);)
        check_piece(check, square_set(squares_pop(&pieces)), &idle);
    if (idle.squares)
        add_finding(check, idle);
}

// Gives a bare position the engine's solution, or else says that it has none.
static GoalOutcome solve(ProblemCheck *check) {
    Problem *problem = check->problem;
    const Game *game = check->game;
    GoalOutcome best =
        goal_search(problem->engine, game, problem->goal, NULL, 0, &problem->limits, false);
    if (best.status != GOAL_MET || !best.line.length) {
        problem->verdict = best.verdict;
        problem->keys_exact = best.exact;
        add_finding(check,
                    (ProblemFinding){FINDING_NO_SOLUTION, true, best.exact, .line = best.line});
        return best;
    }
    SearchLine line =
        line_summarise(game->rules, game->position, &best.line, game->position.turn).line;
    // The defender's quiet reply is no part of the answer.
    line.length -= line.length % 2 == 0 && !line.moves[line.length - 1].captured;
    tree_follow_line(problem->tree, ROOT_NODE, line.moves, line.length);
    return best;
}

static int compare_findings(const void *first, const void *second) {
    const ProblemFinding *one = first, *other = second;
    return one->kind != other->kind ? (int)one->kind - (int)other->kind : one->node - other->node;
}

static void conclude(Problem *problem, bool all_exact) {
    if (problem->findings.count)
        qsort(problem->findings.items, problem->findings.count, sizeof(ProblemFinding),
              compare_findings);
    problem->sound = true;
    for (size_t i = 0; i < problem->findings.count; i++) {
        const ProblemFinding *finding = &problem->findings.items[i];
        problem->sound &= !finding->is_flaw;
        problem->exact |= finding->is_flaw && finding->exact;
    }
    problem->exact |= problem->sound && all_exact;
}

static bool check_shape(const Tree *tree, Error *error) {
    if (tree->nodes.count > MAX_SOLUTION_MOVES + 1)
        return error_set(error, ERROR_INPUT, "a solution of more than %d moves cannot be checked",
                         MAX_SOLUTION_MOVES);
    for (size_t node = 1; node < tree->nodes.count; node++)
        if (tree->nodes.items[node].is_setup)
            return error_set(error, ERROR_INPUT, "the solution has a set-up among its moves");
    return true;
}

bool problem_check(Problem *problem, Game *game, Error *error) {
    if (!check_shape(problem->tree, error))
        return false;
    ProblemCheck check = {problem, game, .all_exact = true};
    problem->composed = tree_node(problem->tree, ROOT_NODE)->first_child != NO_NODE;
    GoalOutcome key = problem->composed ? (GoalOutcome){0} : solve(&check);
    check.steps = calloc(problem->tree->nodes.count, sizeof *check.steps);
    if (check.steps && !problem->composed && problem->tree->nodes.count > 1)
        check.steps[1] = (SolutionStep){.searched = true, .moved = key};
    bool done = (check.steps || error_out_of_memory(error)) && tree_check(problem->tree, error) &&
                check_solution(&check, error);
    free(check.steps);
    if (done && !problem->quick && problem_is_solved(problem))
        name_idle_pieces(&check);
    conclude(problem, check.all_exact);
    // A search that was cut short has shown nothing.
    return done && (!check.failed || error_out_of_memory(error)) &&
           (!progress_cancelled(problem->limits.progress) || error_interrupted(error));
}

bool problem_is_solved(const Problem *problem) {
    for (size_t i = 0; i < problem->findings.count; i++)
        if (problem->findings.items[i].kind <= FINDING_SPOILS)
            return false;
    return true;
}

static bool judge_puzzle(const Problem *problem, Error *error) {
    const Tree *tree = problem->tree;
    int key = tree_node(tree, ROOT_NODE)->first_child;
    // A move that wins does more than save.
    bool only_way = problem->goal == GOAL_WIN || problem->score <= -LOSING_SCORE;
    for (size_t i = 0; i < problem->findings.count; i++)
        only_way &= problem->findings.items[i].node != key;
    if (!only_way)
        return error_set(error, ERROR_INPUT, "the search does not find this the only way to %s",
                         goal_names[problem->goal]);
    if (problem->sound)
        return true;
    int node = problem->findings.items[0].node;
    const Node *place = tree_node(tree, node);
    return error_set(
        error, ERROR_INPUT, "move %d of the solution, %s, %s",
        (place->ply - tree_node(tree, key)->ply) / 2 + 1,
        move_short(tree->rules, tree_position_before(tree, node), place->move, tree->notation).text,
        problem->goal == GOAL_WIN ? "lets the win go" : "is not safe");
}

bool puzzle_check(Engine *engine, Tree *tree, Goal goal, const SearchRequest *limits,
                  Error *error) {
    Problem problem = {engine, *limits, goal, tree, .quick = true};
    Game game = game_start(tree->rules, tree_node(tree, ROOT_NODE)->position);
    bool holds = problem_check(&problem, &game, error) && judge_puzzle(&problem, error);
    game_free(&game);
    free(problem.findings.items);
    return holds;
}
