#include "puzzles/generator.h"

#include "base/number.h"
#include "puzzles/goal.h"

enum {
    LEAST_FIRST_NODES = 1500, // fewer miss the longer strokes

    FEWEST_PIECES = 6,
    FEWEST_STEPS = 3,      // to choose from, unless they are captures
    LONGEST_QUIET_WIN = 7, // plies
    PLAIN_LEVEL = 1,
    PLAIN_LEAD = 40 // by which a move must look best to be "seen"
};

// Of the limits: for the first two searches.
static const double first_effort = 0.0025, second_effort = 0.05;

// The lines that the best and the second move must be on either side of.
typedef struct {
    int best_at_least;
    int best_at_most; // a move that wins does more than save
    int second_at_most;
} ScoreGap;

// By Goal. A puzzle is set with room to spare, and holds if the gap is still there at all.
static const ScoreGap clear_gaps[] = {{CLEAR_WIN_SCORE, SCORE_WIN, 40}, {-30, 60, -110}};
static const ScoreGap least_gaps[] = {{-LOSING_SCORE, SCORE_WIN, -DOUBTFUL_SCORE},
                                      {DOUBTFUL_SCORE + 1, -LOSING_SCORE, LOSING_SCORE}};

// The level that sees the move of each grade but the hardest: 1, 3, 4 and 6 plies ahead.
static const int grade_levels[HARDEST_GRADE - 1] = {1, 3, 6, 8};

bool puzzle_filter_passes(const PuzzleFilter *filter, const PuzzleLabel *label) {
    bool has_term = !filter->terms;
    for (int i = 0; i < label->term_count; i++)
        has_term = has_term || terms_have(filter->terms, label->terms[i]);
    return has_term && (!filter->by_goal || filter->goal == label->goal) &&
           (!filter->grades || (filter->grades >> label->grade & 1));
}

typedef struct {
    SearchLine best;
    int second;
    uint64_t nodes;
} TopTwo;

static TopTwo search_top_two(Engine *engine, const Game *game, SearchRequest request) {
    request.lines = 2;
    SearchResult result;
    engine_search(engine, game, &request, &result);
    if (result.line_count < 2 || progress_cancelled(request.progress))
        return (TopTwo){.second = 0};
    return (TopTwo){result.lines[0], result.lines[1].score, result.nodes};
}

static bool spans(const TopTwo *top, ScoreGap gap) {
    return top->best.score >= gap.best_at_least && top->best.score <= gap.best_at_most &&
           top->second <= gap.second_at_most;
}

static bool sees_move(int level, Engine *engine, const Game *game, const MoveList *legal,
                      int index) {
    int scores[MAX_MOVES];
    shallow_score_moves(level, engine, game, legal, PLAIN_LEAD + 1, NULL, scores);
    for (int i = 0; i < legal->count; i++)
        if (i != index && scores[i] > scores[index] - PLAIN_LEAD)
            return false;
    return true;
}

int puzzle_grade(Engine *engine, const Game *game, const MoveList *legal, Move move) {
    int grade = EASIEST_GRADE;
    while (grade < HARDEST_GRADE &&
           !sees_move(grade_levels[grade - 1], engine, game, legal, moves_find(legal, move)))
        grade++;
    return grade;
}

static void add_term(PuzzleLabel *label, Term term) {
    for (int i = 0; i < label->term_count; i++)
        if (label->terms[i] == term)
            return;
    if (label->term_count < MAX_PUZZLE_TERMS)
        label->terms[label->term_count++] = term;
}

// The means that the solver uses on the way, the most telling first.
static void add_lesser_terms(Puzzle *puzzle) {
    const SearchLine *line = &puzzle->solution.line;
    Explanation explanation;
    explain_line(puzzle->rules, puzzle->position, line->moves, line->length, &explanation);
    Terms used = 0;
    for (const Idea *idea = explanation.ideas; idea < explanation.ideas + explanation.count; idea++)
        if (idea->side == puzzle->position.turn && idea->ply != STANDING &&
            idea->ply < line->length)
            used |= term_set(idea->term);
    for (int term = 0; term < TERM_TRADE; term++)
        if (terms_have(used, (Term)term) && term != TERM_PITCH)
            add_term(&puzzle->label, (Term)term);
}

// The wrong move that a player who cannot see the right one is likeliest to play.
static Trap find_trap(Engine *engine, const Game *game, const MoveList *legal, Move right,
                      int grade, SearchRequest request) {
    double chances[MAX_MOVES];
    opponent_chances(grade_levels[max_int(grade - 2, 0)], engine, game, legal, NULL, chances);
    RatedMove reply = {.chance = -1};
    for (int i = 0; i < legal->count; i++)
        if (!move_equal(legal->moves[i], right) && chances[i] > reply.chance)
            reply = (RatedMove){.move = legal->moves[i], .chance = chances[i]};
    Game after = game_start(game->rules, position_after(game->position, reply.move));
    SearchResult result;
    engine_search(engine, &after, &request, &result);
    reply.score = -result.score;
    if (!result.line_count)
        return (Trap){.reply = reply};

    return (Trap){reply,
                  line_summarise(after.rules, after.position, result.lines, after.position.turn)};
}

static bool is_combination(const LineSummary *summary) {
    return summary->has_idea && summary->idea.ply == 0 &&
           summary->idea.term <= TERM_PITCH_AND_SQUEEZE;
}

// A stroke may be long, as every reply is forced. A quiet idea must soon show its gain.
static bool is_clear_win(const LineSummary *summary) {
    return summary->has_idea && summary_gains(summary) && summary->idea.term != TERM_TRADE &&
           (is_combination(summary) || summary->line.length <= LONGEST_QUIET_WIN);
}

// False if the line has no idea that a solver could be asked to see.
static bool solve(Puzzle *puzzle, const SearchLine *best) {

    LineSummary *solution = &puzzle->solution;
    PuzzleLabel *label = &puzzle->label;
    *solution = line_summarise(puzzle->rules, puzzle->position, best, puzzle->position.turn);
    label->term_count = 0;
    if (label->goal == GOAL_WIN && !is_clear_win(solution))
        return false;
    if (label->goal == GOAL_SAVE && !is_combination(solution)) {
        solution->has_idea =
            solution->has_idea && solution->idea.ply == 0 && solution->idea.term < TERM_TRADE;
        if (!solution->has_idea || !terms_have(PROMISING_TERMS, solution->idea.term))
            solution->line.length = solution->has_idea ? max_int(solution->idea.length, 1) : 1;
    }
    // The opponent's quiet reply is no part of the answer.
    int last = solution->line.length - 1;
    solution->line.length -= last % 2 == 1 && !solution->line.moves[last].captured;
    if (solution->has_idea)
        add_term(label, solution->idea.term);
    const LineSummary *threat = &puzzle->trap.punishment;
    bool is_threatened =
        threat->has_idea && threat->idea.term <= TERM_STEAL && summary_gains(threat);
    if (is_threatened)
        add_term(label, threat->idea.term);
    if (solution->has_idea)
        add_lesser_terms(puzzle);
    return label->goal == GOAL_WIN || is_combination(solution) || is_threatened;
}

// Whether each of the solver's later moves still wins, or is safe.
static bool holds_to_the_end(Engine *engine, const Puzzle *puzzle, const SearchRequest *limits) {
    const SearchLine *line = &puzzle->solution.line;
    Game game = game_start(puzzle->rules, puzzle->position);
    bool holds = true;
    for (int ply = 0; holds && ply < line->length; ply++)
        holds = (ply % 2 || ply == 0 ||
                 goal_search(engine, &game, puzzle->label.goal, &line->moves[ply], 1, limits, true)
                         .status == GOAL_MET) &&
                game_play(&game, line->moves[ply], NULL);
    game_free(&game);
    return holds;
}

bool puzzle_generate(Engine *engine, const Rules *rules, Position position,
                     const SearchRequest *limits, const PuzzleFilter *filter, Puzzle *puzzle) {
    Game game = game_start(rules, position);
    MoveList legal;
    game_moves(&game, &legal);
    bool capturing = position_can_capture(position, position.turn);
    if (legal.count < (capturing ? 2 : FEWEST_STEPS) ||
        position_piece_count(position) < FEWEST_PIECES)
        return false;
    SearchRequest quick = limits_scaled(limits, first_effort);
    if (quick.nodes && quick.nodes < LEAST_FIRST_NODES)
        quick.nodes = LEAST_FIRST_NODES;
    TopTwo top = search_top_two(engine, &game, quick);
    Goal goal = spans(&top, least_gaps[GOAL_WIN]) ? GOAL_WIN : GOAL_SAVE;
    if (!spans(&top, least_gaps[goal]))
        return false;
    // Taking the most, or stepping out of a plain attack, is no puzzle.
    Move move = top.best.moves[0];
    if ((capturing || goal == GOAL_SAVE) &&
        sees_move(PLAIN_LEVEL, engine, &game, &legal, moves_find(&legal, move)))
        return false;

    SearchRequest middling = limits_scaled(limits, second_effort);
    top = search_top_two(engine, &game, middling);
    goal = spans(&top, clear_gaps[GOAL_WIN]) ? GOAL_WIN : GOAL_SAVE;
    if (!spans(&top, clear_gaps[goal]) || !move_equal(top.best.moves[0], move) ||
        (filter->by_goal && filter->goal != goal))
        return false;
    int grade = puzzle_grade(engine, &game, &legal, move);
    *puzzle =
        (Puzzle){.rules = rules, .position = position, .label = {.goal = goal, .grade = grade}};
    if (goal == GOAL_SAVE)
        puzzle->trap = find_trap(engine, &game, &legal, move, grade, middling);
    if (!solve(puzzle, &top.best) || !puzzle_filter_passes(filter, &puzzle->label))
        return false;

    top = search_top_two(engine, &game, *limits);
    puzzle->nodes = top.nodes;
    return spans(&top, clear_gaps[goal]) && move_equal(top.best.moves[0], move) &&
           solve(puzzle, &top.best) && puzzle_filter_passes(filter, &puzzle->label) &&
           holds_to_the_end(engine, puzzle, limits);
}
