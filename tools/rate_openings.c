// Rates every opening of Pool, and writes the table that is built in as
// data/opening_table/pool.tsv.
#include "base/files.h"
#include "base/thread_pool.h"
#include "cooks/move_analysis.h"
#include "openings/opening_table.h"
#include "tool_options.h"

#include <math.h>

// A side's danger is that of its next few real choices, along the best play.
enum { DANGER_CHOICES = 4, MOST_PLIES = 24 };

typedef struct {
    const char *out;
    double nodes;
    double danger_nodes;
    double threads;
    OpeningTable table;
} OpeningRater;

static bool rate_danger(const OpeningRater *rater, Engine *engine, Game *game,
                        OpeningRating *rating, Error *error) {
    SearchRequest limits = {.nodes = (uint64_t)rater->danger_nodes};
    AnalysisSettings settings = {game, &engine, 1, limits, limits, .level = USUAL_OPPONENT};
    double safety[2] = {1, 1};
    int choices[2] = {0, 0};
    for (int ply = 0; ply < MOST_PLIES && game_result(game) == RESULT_NONE &&
                      choices[BLACK] + choices[WHITE] < 2 * DANGER_CHOICES;
         ply++) {
        MoveAnalysis analysis;
        Side side = game->position.turn;
        if (!analysis_make(&analysis, &settings, SCOPE_ALL_REPLIES, engine, game, NULL, error))
            return false;
        if (analysis.legal > 1 && choices[side] < DANGER_CHOICES) {
            choices[side]++;
            safety[side] *= 1 - analysis.risk;
        }
        if (!game_play(game, ply ? analysis.replies[0].move : rating->best, error))
            return false;
    }
    for (Side side = BLACK; side <= WHITE; side++)
        rating->danger[side] = (int)lround(100 * (1 - safety[side]));
    return true;
}

static bool rate_opening(void *context, size_t index, int thread, Error *error) {
    (void)thread;
    OpeningRater *rater = context;
    RatedOpening *opening = &rater->table.openings.items[index];
    if (opening->first != index)
        return true;
    Game game = {0};
    Engine *engine = engine_create((EngineOptions){.hash_megabytes = 8}, error);
    bool rated = engine && opening_game(&rater->table, opening, &game, error);
    if (rated) {
        SearchResult result;
        engine_search(engine, &game, &(SearchRequest){.nodes = (uint64_t)rater->nodes}, &result);
        opening->rating = (OpeningRating){.score = result.score, .best = result.lines[0].moves[0]};
        rated = rate_danger(rater, engine, &game, &opening->rating, error);
    }
    game_free(&game);
    engine_destroy(engine);
    return rated;
}

static bool rate_all(OpeningRater *rater, Error *error) {
    ThreadPool pool;
    pool_start(&pool, (int)rater->threads, NULL);
    Text text = {0};
    bool rated = opening_table_list(&rater->table, RULES_POOL, error) &&
                 pool_run(&pool, rater->table.openings.count, rate_opening, rater, error);
    if (rated)
        opening_table_format(&rater->table, &text);
    rated =
        rated && text_check(&text, error) && file_save(rater->out, text.data, text.length, error);
    text_free(&text);
    pool_stop(&pool);
    opening_table_free(&rater->table);
    return rated;
}

int main(int count, char **words) {
    OpeningRater rater = {.out = "pool.tsv", .nodes = 1e6, .danger_nodes = 5e4};
    const ToolOption options[] = {
        {"out", "the file to write", NULL, &rater.out},
        {"nodes", "for each opening's score and best reply", &rater.nodes, NULL},
        {"danger-nodes", "for each choice whose danger is rated", &rater.danger_nodes, NULL},
        {"threads", "0 for every core", &rater.threads, NULL},
        {0}};
    if (tool_options_parse("spearhit_rate_openings [OPTION VALUE]...", options, count, words) < 0)
        return 2;
    Error error;
    return tool_finish(rate_all(&rater, &error), &error);
}
