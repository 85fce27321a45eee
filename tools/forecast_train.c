// Trains the prover's forecaster on its own searches: each round makes short proof searches from
// played positions, and moves the forecasts towards the numbers that those searches backed up.
#include "base/files.h"
#include "proof/search/searcher.h"
#include "tool_options.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { KEPT_LESSONS = 1 << 18, ROUND_LESSONS = 1 << 15, MOST_GAME_PLIES = 120, PLAY_NODES = 60 };

typedef struct {
    ForecastInputs inputs;
    float doublings[2]; // for the attacker, and for the defender
} Lesson;

typedef struct {
    const char *out;
    double rounds;
    double nodes;
    double rate;
    double seed;
    double anew;
} Settings;

typedef struct {
    Settings settings;
    Prover *prover;
    int pieces;
    Random random;
    float inputs[FORECAST_INPUTS][FORECAST_WIDTH];
    float outputs[FORECAST_HEADS][FORECAST_WIDTH];
    size_t lesson_count; // ever; the newest are kept
    Lesson lessons[KEPT_LESSONS];
} School;

static float doublings_of(const Outlook *outlook, Side side) {
    Effort effort = outlook->efforts[side];
    float size = effort == 0 ? (float)outlook->weight : (float)effort / 16;
    return fminf(log2f(size), FORECAST_MOST_DOUBLINGS);
}

// Positions that have had more work say more, and are rarer, so all of those are kept.
static void take_lesson(Searcher *searcher, Position position, const Outlook *outlook) {
    School *school = searcher->prover->outlook_context;
    Side attacker = searcher->prover->attacker;
    Effort work = outlook_is_settled(outlook) ? 12 * outlook->weight : outlook->weight;
    if ((Effort)random_below(&school->random, 128) >= work)
        return;
    Lesson *lesson = &school->lessons[school->lesson_count++ % KEPT_LESSONS];
    searcher_describe(searcher, position, &lesson->inputs);
    lesson->doublings[0] = doublings_of(outlook, attacker);
    lesson->doublings[1] = doublings_of(outlook, side_other(attacker));
}

// The error is clipped, since an aim that turns out to be impossible has no size.
static float learn(School *school, const Lesson *lesson, float rate) {
    const ForecastInputs *inputs = &lesson->inputs;
    float units[FORECAST_WIDTH] = {0};
    float slopes[FORECAST_WIDTH] = {0};
    float errors[2];
    for (int k = 0; k < inputs->count; k++)
        for (int i = 0; i < FORECAST_WIDTH; i++)
            units[i] += school->inputs[inputs->on[k]][i];
    for (int aim = 0; aim < 2; aim++) {
        float *weights = school->outputs[inputs->head + aim];
        float forecast = 0;
        for (int i = 0; i < FORECAST_WIDTH; i++)
            forecast += fmaxf(units[i], 0) * weights[i];
        errors[aim] = fminf(fmaxf(forecast - lesson->doublings[aim], -2), 2);
        for (int i = 0; i < FORECAST_WIDTH; i++) {
            slopes[i] += (units[i] > 0 ? rate : 0) * errors[aim] * weights[i];
            weights[i] -= rate / 4 * errors[aim] * fmaxf(units[i], 0);
        }
    }
    for (int k = 0; k < inputs->count; k++)
        for (int i = 0; i < FORECAST_WIDTH; i++)
            school->inputs[inputs->on[k]][i] -= slopes[i];
    return fabsf(errors[0]);
}

static void load_row(School *school, float *row, const int16_t *weights, float spread) {
    for (int i = 0; i < FORECAST_WIDTH; i++)
        row[i] = school->settings.anew > 0
                     ? spread * (float)(2 * random_fraction(&school->random) - 1)
                     : (float)weights[i] / FORECAST_ONE;
}

static void round_row(const float *row, int16_t *weights) {
    for (int i = 0; i < FORECAST_WIDTH; i++)
        weights[i] = (int16_t)lrintf(fminf(fmaxf(row[i], -8), 8) * FORECAST_ONE);
}

static void round_weights(School *school) {
    for (int i = 0; i < FORECAST_INPUTS; i++)
        round_row(school->inputs[i], school->prover->forecaster.inputs[i]);
    for (int i = 0; i < FORECAST_HEADS; i++)
        round_row(school->outputs[i], school->prover->forecaster.outputs[i]);
}

// Small positions are searched with smaller tables too, as some users have only those, and with
// more kings than games give them.
static bool search_position(School *school, Position position, Error *error) {
    Prover *prover = school->prover;
    int pieces = position_piece_count(position);
    int fewer = pieces <= 6 ? 2 : pieces <= 9 ? random_below(&school->random, 3) : 0;
    prover->options.pieces = max_int(school->pieces - fewer, PROOF_LEAST_PIECES);
    uint64_t bits = random_next(&school->random);
    if (pieces <= 7)
        position.kings |= position_occupied(position) & (Squares)(bits & bits >> 32);
    prover_clear(prover);
    int score = prover_opinion(prover, position, PLAY_NODES, &(Budget){0});
    Contest contest;
    return prover_contest(prover, position, score >= 0 ? position.turn : side_other(position.turn),
                          &(Budget){.nodes = (uint64_t)school->settings.nodes}, &contest, error);
}

// A hasty game with a few random moves, so that one side is often ahead.
static bool study_game(School *school, Error *error) {
    Game game = game_start(RULES_POOL, rules_start(RULES_POOL));
    bool going = true;
    for (int ply = 0; going && ply < MOST_GAME_PLIES && game_result(&game) == RESULT_NONE &&
                      position_piece_count(game.position) > PROOF_LEAST_PIECES;
         ply++) {
        SearchResult result;
        MoveList moves;
        game_moves(&game, &moves);
        engine_search(school->prover->engine, &game, &(SearchRequest){.nodes = PLAY_NODES},
                      &result);
        bool level = abs(result.score) < SCORE_MAN / 2;
        int odds = !level ? 8 : position_piece_count(game.position) <= 12 ? 16 : 100;
        if (random_below(&school->random, odds) == 0)
            going = search_position(school, game.position, error);
        Move move = random_below(&school->random, ply < 4 ? 1 : 20) == 0
                        ? moves.moves[random_below(&school->random, moves.count)]
                        : result.lines[0].moves[0];
        going = going && game_play(&game, move, error);
    }
    game_free(&game);
    return going;
}

static bool study_round(School *school, int round, Error *error) {
    while (school->lesson_count < (size_t)(round + 1) * ROUND_LESSONS)
        if (!study_game(school, error))
            return false;
    int kept = school->lesson_count < KEPT_LESSONS ? (int)school->lesson_count : KEPT_LESSONS;
    float rate = (float)(school->settings.rate * (1 - 0.9 * round / school->settings.rounds));
    int steps = 6 * ROUND_LESSONS;
    double sum = 0;
    for (int i = 0; i < steps; i++)
        sum += learn(school, &school->lessons[random_below(&school->random, kept)], rate);
    round_weights(school);
    printf("round %d: mean clipped error %.3f doublings\n", round + 1, sum / steps);
    fflush(stdout);
    Text bytes = {0};
    forecaster_format(&school->prover->forecaster, &bytes);
    bool saved = text_check(&bytes, error) &&
                 file_save(school->settings.out, bytes.data, bytes.length, error);
    text_free(&bytes);
    return saved;
}

static bool study(School *school, Tables *tables, Error *error) {
    school->pieces = tables_complete_pieces(tables);
    school->random = (Random){(uint64_t)school->settings.seed};
    Prover *prover = school->prover = prover_create(
        (ProverOptions){RULES_POOL, tables, school->pieces, .threads = 1, .megabytes = 16}, error);
    if (!prover)
        return false;
    prover->on_outlook = take_lesson;
    prover->outlook_context = school;
    for (int i = 0; i < FORECAST_INPUTS; i++)
        load_row(school, school->inputs[i], prover->forecaster.inputs[i], 0.1F);
    for (int i = 0; i < FORECAST_HEADS; i++)
        load_row(school, school->outputs[i], prover->forecaster.outputs[i], 0.5F);
    round_weights(school);
    bool going = true;
    for (int round = 0; going && round < school->settings.rounds; round++)
        going = study_round(school, round, error);
    prover_destroy(prover);
    return going;
}

int main(int count, char **words) {
    Settings settings = {"forecast.net", .rounds = 100, .nodes = 20000, .rate = 0.0005, .seed = 1};
    const ToolOption options[] = {
        {"out", "the network to write, after every round", NULL, &settings.out},
        {"rounds", "of searching and learning", &settings.rounds, NULL},
        {"nodes", "for each search", &settings.nodes, NULL},
        {"rate", "of learning, at first", &settings.rate, NULL},
        {"seed", "for the games and the first weights", &settings.seed, NULL},
        {"anew", "1 to start from nothing, not from the built-in network", &settings.anew, NULL},
        {0}};
    if (tool_options_parse("spearhit_forecast_train [OPTION VALUE]...", options, count, words) < 0)
        return 2;
    Error error;
    Text home = {0};
    School *school = calloc(1, sizeof *school);
    Tables *tables = tables_open(
        (TablesOptions){RULES_POOL, folder_home(&home) ? home.data : NULL, .cache_megabytes = 1024},
        &error);
    if (school)
        school->settings = settings;
    bool done = tables && (school ? study(school, tables, &error) : error_out_of_memory(&error));
    tables_close(tables);
    text_free(&home);
    free(school);
    return tool_finish(done, &error);
}
