#include "cooks/move_analysis.h"

enum {
    CLEAR_LOSS = -130,
    OWN_MARGIN = 60,
    REPLY_MARGIN = 40 - LOSING_SCORE, // reaches the losing moves wherever a cook could be safe

    PUNISHMENTS_COMPARED = 2,
    PUNISHMENT_MARGIN = 60,
    SHALLOW_MARGIN = 3 * SCORE_MAN,
    LAPSE_LEVELS = 3
};

static const double punishment_effort = 0.125, hasty_effort = 0.25;
static const double natural_chance = 0.02;
static const double likely_chance = 0.06;
// How often anyone works out the best move, however well it is hidden.
static const double insight = 0.2;
static const double lapse_chance = 0.15;

// Puts the best first, and counts the safe replies and the risk.
static void sort_and_count(MoveAnalysis *analysis) {
    RatedMove *replies = analysis->replies;
    analysis->safe = analysis->doubtful = 0;
    analysis->risk = 0;
    for (int i = 0; i < analysis->count; i++) {
        RatedMove reply = replies[i];
        int place = i;
        for (; place > 0 && replies[place - 1].score < reply.score; place--)
            replies[place] = replies[place - 1];
        replies[place] = reply;
        if (reply.score > (analysis->hasty ? HASTY_DOUBTFUL_SCORE : DOUBTFUL_SCORE))
            analysis->safe++;
        else if (reply.score > LOSING_SCORE)
            analysis->doubtful++;
        else
            analysis->risk += reply.chance;
    }
    if (analysis_is_lost(analysis))
        analysis->risk = 1;
}

static void start(MoveAnalysis *analysis, const Game *game, MoveList *legal) {
    game_moves(game, legal);
    *analysis = (MoveAnalysis){.position = game->position, .legal = legal->count};
}

void analysis_of_result(MoveAnalysis *analysis, const Game *game, const SearchResult *result) {
    MoveList legal;
    start(analysis, game, &legal);
    analysis->nodes = result->nodes;
    analysis->replies[0].score = result->score;
    for (const SearchLine *line = result->lines; line < result->lines + result->line_count; line++)
        analysis->replies[analysis->count++] =
            (RatedMove){line->moves[0], line->score, line->at_most, 0};
    sort_and_count(analysis);
}

void analysis_shallow(MoveAnalysis *analysis, Engine *engine, const Game *game, int level,
                      const Progress *progress) {
    MoveList legal;
    start(analysis, game, &legal);
    int scores[MAX_MOVES];
    shallow_score_moves(level, engine, game, &legal, SHALLOW_MARGIN, progress, scores);
    for (int i = 0; i < legal.count && i < MAX_LINES; i++)
        analysis->replies[analysis->count++] =
            (RatedMove){.move = legal.moves[i], .score = scores[i]};
    sort_and_count(analysis);
}

const RatedMove *analysis_find(const MoveAnalysis *analysis, Move move) {
    for (int i = 0; i < analysis->count; i++)
        if (move_equal(analysis->replies[i].move, move))
            return &analysis->replies[i];
    return NULL;
}

const RatedMove *analysis_likeliest_safe(const MoveAnalysis *analysis) {
    const RatedMove *likeliest = NULL;
    for (const RatedMove *reply = analysis->replies; reply < analysis->replies + analysis->safe;
         reply++)
        if (!likeliest || reply->chance > likeliest->chance)
            likeliest = reply;
    return likeliest;
}

// Of the lines that win, the one that is quickest to show something for it.
static LineSummary clearest_win(const Game *game, const SearchResult *result) {
    LineSummary clearest = {0};
    for (int i = 0; i < result->line_count; i++) {
        const SearchLine *line = &result->lines[i];
        if (i > 0 && (line->at_most || -line->score > LOSING_SCORE))
            break;

        LineSummary summary =
            line_summarise(game->rules, game->position, line, game->position.turn);
        if (i == 0 || (summary_gains(&summary) &&
                       (!summary_gains(&clearest) || summary.line.length < clearest.line.length)))
            clearest = summary;
    }
    return clearest;
}

// The likeliest loser that is not yet a trap, if it is natural enough to be one; or NULL.
static const RatedMove *next_trap(const MoveAnalysis *analysis, uint64_t *listed) {
    const RatedMove *likeliest = NULL;
    for (int i = analysis->safe + analysis->doubtful; i < analysis->count; i++)
        if (!(*listed >> i & 1) && (!likeliest || analysis->replies[i].chance > likeliest->chance))
            likeliest = &analysis->replies[i];
    if (!likeliest || likeliest->chance < natural_chance)
        return NULL;
    *listed |= (uint64_t)1 << (likeliest - analysis->replies);
    return likeliest;
}

static bool list_traps(MoveAnalysis *analysis, Engine *engine, Game *game,
                       const SearchRequest *limits, Error *error) {
    SearchRequest request = limits_scaled(limits, punishment_effort);
    request.lines = PUNISHMENTS_COMPARED;
    request.margin = PUNISHMENT_MARGIN;
    uint64_t listed = 0;
    for (const RatedMove *reply;
         analysis->trap_count < MAX_TRAPS && (reply = next_trap(analysis, &listed));) {
        if (!game_play(game, reply->move, error))
            return false;
        SearchResult result;
        search_until_exact(engine, game, request, &result);
        analysis->nodes += result.nodes;
        analysis->traps[analysis->trap_count++] = (Trap){*reply, clearest_win(game, &result)};
        game_undo(game);
    }
    return true;
}

// Searches by itself each reply that does not plainly lose, and lists the traps.
static bool verify(MoveAnalysis *analysis, Engine *engine, Game *game, const SearchRequest *limits,
                   bool hasty, Error *error) {
    analysis->hasty = hasty;
    for (RatedMove *reply = analysis->replies; reply < analysis->replies + analysis->count;
         reply++) {
        if (reply->chance < natural_chance &&
            reply->score <= (reply->at_most ? LOSING_SCORE : CLEAR_LOSS))
            continue;
        // The best reply also says whether the move before it was safe.
        unsigned flags =
            (reply == analysis->replies ? SAFETY_BOTH_WAYS : 0) | (hasty ? SAFETY_HASTY : 0);
        reply->score =
            safety_search(engine, game, limits, reply->move, flags, &analysis->nodes).score;
        reply->at_most = false;
    }
    sort_and_count(analysis);
    // Haste is no ground for saying that there is no safe move.
    if (hasty && !analysis->safe && analysis->doubtful)
        return verify(analysis, engine, game, limits, false, error);
    return list_traps(analysis, engine, game, limits, error);
}

// A level that is fitted to a record is an average, and a real player has lapses below it. They are
// all that can catch a master.
static void model_chances(const AnalysisSettings *settings, Engine *engine, const Game *game,
                          const MoveList *legal, const Progress *progress, double *chances) {
    opponent_chances(settings->level, engine, game, legal, progress, chances);
    if (!settings->record)
        return;
    double careless[MAX_MOVES];
    opponent_chances(settings->level - LAPSE_LEVELS, engine, game, legal, progress, careless);
    for (int i = 0; i < legal->count; i++)
        chances[i] += lapse_chance * (careless[i] - chances[i]);
}

bool analysis_make(MoveAnalysis *analysis, const AnalysisSettings *settings, AnalysisScope scope,
                   Engine *engine, Game *game, const Progress *progress, Error *error) {
    MoveList legal, likely = {0};
    double chances[MAX_MOVES] = {0};
    game_moves(game, &legal);
    if (scope > SCOPE_OWN_MOVES)
        model_chances(settings, engine, game, &legal, progress, chances);
    bool only_likely = scope == SCOPE_LIKELY_REPLIES && !settings->shallow_level;
    for (int i = 0; only_likely && i < legal.count; i++)
        if (chances[i] >= likely_chance)
            likely.moves[likely.count++] = legal.moves[i];
    SearchRequest limits = settings->quick_limits;
    limits.progress = progress;
    limits.only = likely.moves;
    limits.only_count = likely.count;
    limits.margin = scope == SCOPE_BEST_FEW    ? AHEAD_MARGIN
                    : scope == SCOPE_OWN_MOVES ? OWN_MARGIN
                                               : REPLY_MARGIN;
    limits.lines = scope == SCOPE_BEST_FEW ? AHEAD_MOVES : MAX_LINES;
    if (settings->shallow_level) {
        analysis_shallow(analysis, engine, game, settings->shallow_level, progress);
    } else {
        SearchResult result;
        search_until_exact(engine, game, limits, &result);
        analysis_of_result(analysis, game, &result);
    }
    // Of the likely replies alone, what is left of 1 is the chance of another, or of the best.
    for (int i = 0; scope > SCOPE_OWN_MOVES && i < analysis->count; i++) {
        RatedMove *reply = &analysis->replies[i];
        double model = (1 - insight) * chances[moves_find(&legal, reply->move)] +
                       (i || only_likely ? 0 : insight);
        reply->chance = record_chance(settings->record, game->position, reply->move, model);
    }
    sort_and_count(analysis);
    limits = limits_scaled(&settings->limits, scope == SCOPE_HASTY ? hasty_effort : 1);
    limits.progress = progress;
    return scope < SCOPE_HASTY ||
           verify(analysis, engine, game, &limits, scope == SCOPE_HASTY, error);
}
