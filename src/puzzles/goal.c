#include "puzzles/goal.h"

static const double hasty_effort = 0.125;

// By Goal.
static const int least_score_met[] = {-LOSING_SCORE, DOUBTFUL_SCORE + 1};
static const int most_score_missed[] = {-DOUBTFUL_SCORE, LOSING_SCORE};
static const Verdict least_verdict[] = {VERDICT_WIN, VERDICT_DRAW};

static GoalOutcome judge(Goal goal, const SearchLine *line, Verdict verdict) {
    return (GoalOutcome){line->score >= least_score_met[goal]     ? GOAL_MET
                         : line->score <= most_score_missed[goal] ? GOAL_MISSED
                                                                  : GOAL_DOUBTFUL,
                         verdict != VERDICT_UNKNOWN || line->verdict >= least_verdict[goal],
                         verdict, *line};
}

static GoalOutcome search(Engine *engine, const Game *game, Goal goal, const Move *moves, int count,
                          SearchRequest limits) {
    SearchResult result;
    limits.only = moves;
    limits.only_count = count;
    search_until_exact(engine, game, limits, &result);
    return judge(goal, result.line_count ? result.lines : &(SearchLine){.score = result.score},
                 result.verdict);
}

GoalOutcome goal_search(Engine *engine, const Game *game, Goal goal, const Move *moves, int count,
                        const SearchRequest *limits, bool hasty) {
    SearchRequest quick = limits_scaled(limits, hasty_effort);
    if (hasty && goal == GOAL_SAVE && count == 1 && game_result(game) == RESULT_NONE) {
        SearchLine line = safety_search(engine, game, &quick, *moves, 0, &(uint64_t){0});
        return judge(goal, &line, line.verdict);
    }
    if (hasty) {
        GoalOutcome first = search(engine, game, goal, moves, count, quick);
        if (first.exact || first.line.score >= CLEAR_WIN_SCORE)
            return first;
    }
    return search(engine, game, goal, moves, count, *limits);
}
