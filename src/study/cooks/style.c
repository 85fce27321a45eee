#include "study/cooks/style.h"

#include "base/number.h"
#include "study/cooks/survey.h"

enum {
    CANDIDATES = 4,
    MOST_COST = 25,    // what a trap may give away against the best move
    LEAST_SCORE = -20, // below this it gives away nothing
    REPLY_MARGIN = 20 - LOSING_SCORE,
    DEEPEST_GLANCE = 7, // the highest level whose look at every move takes no time to speak of
    LEVELS_BELOW = 2    // a lower level sets its traps for someone who sees less than it does
};

typedef struct {
    int level;
    Engine *engine;
    Game game;
    SearchRequest reply_limits;
    int count;
    SearchLine lines[CANDIDATES]; // the plain choice first
} Setter;

// False if the move is no longer to be trusted, seen from the other side.
static bool rate(Setter *setter, const SearchLine *line, int floor, double *rating,
                 uint64_t *nodes) {
    Game *game = &setter->game;
    if (!game_play(game, line->moves[0], NULL))
        return false;
    Survey turn;
    int opponent = USUAL_OPPONENT;
    if (setter->level == FULL_STRENGTH) {
        survey_search(&turn, setter->engine, game, &setter->reply_limits);
    } else {
        survey_glance(&turn, setter->engine, game, setter->level);
        opponent = setter->level - LEVELS_BELOW;
    }
    survey_add_chances(&turn, setter->engine, game, opponent);
    game_undo(game);
    *nodes += turn.nodes;
    // A forced capture restricts nothing that matters, and only simplifies the game.
    double restriction = turn.legal > 1 ? 0.1 / max_int(turn.safe, 1) : 0;
    *rating = turn.risk + restriction + 0.003 * line->score;
    return survey_score_of_last_move(&turn) >= floor;
}

static bool is_stopped(const SearchRequest *limits) {
    return (limits->stop && *limits->stop) || progress_cancelled(limits->progress);
}

static void set_trap(Setter *setter, const Game *game, const SearchRequest *limits,
                     Choice *choice) {
    int best = setter->lines[0].score;
    int floor = max_int(best - MOST_COST, LEAST_SCORE);
    int worthy = 1;
    while (worthy < setter->count && setter->lines[worthy].score >= floor)
        worthy++;
    if (worthy == 1 || -best <= LOSING_SCORE || !game_copy(&setter->game, game, NULL))
        return;
    setter->reply_limits = limits_divided(limits, 2 * worthy);
    setter->reply_limits.margin = REPLY_MARGIN;
    setter->reply_limits.on_depth = NULL;
    if (limits->soft_seconds > 0)
        setter->reply_limits.seconds = setter->reply_limits.soft_seconds;
    setter->reply_limits.soft_seconds = 0;
    double highest = -1;
    for (int i = 0; i < worthy && !is_stopped(limits); i++) {
        double rating;
        if (rate(setter, &setter->lines[i], floor, &rating, &choice->nodes) && rating > highest &&
            !is_stopped(limits)) {
            highest = rating;
            choice->line = setter->lines[i];
        }
    }
    game_free(&setter->game);
}

void cook_style_search(Engine *engine, const Game *game, const SearchRequest *limits,
                       Choice *choice) {
    SearchRequest request = limits_divided(limits, 2);
    request.depth = limits->depth;
    request.lines = CANDIDATES;
    request.margin = MOST_COST;
    SearchResult result;
    engine_search(engine, game, &request, &result);
    *choice = (Choice){.line = result.lines[0], .depth = result.depth, .nodes = result.nodes};
    Setter setter = {.level = FULL_STRENGTH, .engine = engine};
    for (int i = 0; i < result.line_count; i++)
        if (!result.lines[i].at_most)
            setter.lines[setter.count++] = result.lines[i];
    set_trap(&setter, game, limits, choice);
}

void cook_style_revise(int level, Engine *engine, const Game *game, const SearchRequest *limits,
                       Choice *choice) {
    Setter setter = {.level = min_int(level, DEEPEST_GLANCE), .engine = engine};
    setter.lines[setter.count++] = choice->line;
    Survey own;
    survey_glance(&own, engine, game, setter.level);
    for (const Reply *move = own.replies; move < own.replies + own.count; move++)
        if (setter.count < CANDIDATES && !move_equal(move->move, choice->line.moves[0]))
            setter.lines[setter.count++] =
                (SearchLine){.score = move->score, .length = 1, .moves = {move->move}};
    set_trap(&setter, game, limits, choice);
}
