// Tunes the constants of engine/search/tunables.h together, by simultaneous perturbation (SPSA),
// and prints their new values.
#include "base/files.h"
#include "base/number.h"
#include "endgame/tables.h"
#include "engine/network.h"
#include "engine/search/tunables.h"
#include "tool_options.h"
#include "tune_suite.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define DEFINE_TUNABLE(name, value, step) int name = (value);
TUNABLES(DEFINE_TUNABLE)

typedef struct {
    const char *name;
    int *variable;
    double value;
    int step;
} Tunable;

#define LIST_TUNABLE(name, value, step) {#name, &(name), (value), (step)},
static Tunable tunables[] = {TUNABLES(LIST_TUNABLE)};

enum { TUNABLE_COUNT = sizeof tunables / sizeof *tunables, ROUND_CASES = 16 };

typedef struct {
    const char *suite;
    const char *network;
    double positions;
    double judge_nodes;
    double nodes;
    double rounds;
    double rate;
    double seed;
} TuneSettings;

static bool load_suite(const char *path, TuneSuite *suite, Error *error) {
    File *file = file_open(path, error);
    if (!file)
        return false;
    size_t count = (size_t)file_size(file) / sizeof(TuneCase);
    bool loaded = (ARRAY_RESERVE(suite, count + 1) || error_out_of_memory(error)) &&
                  file_read_at(file, 0, suite->items, count * sizeof(TuneCase), error);
    file_close(file);
    suite->count = loaded ? count : 0;
    return loaded;
}

// Adds to the suite's file until it is large enough.
static bool complete_suite(TuneSuite *suite, Engine *player, Engine *judge,
                           const TuneSettings *settings, Error *error) {
    if (file_exists(settings->suite) && !load_suite(settings->suite, suite, error))
        return false;
    Random random = {mix64((uint64_t)settings->seed + suite->count)};
    while ((double)suite->count < fmax(settings->positions, 1))
        if (!tune_suite_grow(suite, player, judge, (uint64_t)settings->judge_nodes, &random,
                             error) ||
            !file_save(settings->suite, suite->items, suite->count * sizeof(TuneCase), error))
            return false;
    return true;
}

// Each bit of `signs` says which way one constant is moved. `seed` picks the cases.
static double perturbed_loss(const TuneSuite *suite, Engine *player, uint64_t nodes, uint64_t signs,
                             uint64_t seed) {
    Random random = {seed};
    for (int i = 0; i < TUNABLE_COUNT; i++) {
        // Rounding at random lets a constant move by less than one.
        double value = tunables[i].value + (signs >> i & 1 ? 1 : -1) * tunables[i].step;
        *tunables[i].variable = (int)floor(value + random_fraction(&random));
    }
    double loss = 0;
    for (int i = 0; i < ROUND_CASES; i++)
        loss += tune_case_loss(&suite->items[random_next(&random) % suite->count], player, nodes);
    return loss / ROUND_CASES;
}

static void tune(const TuneSuite *suite, Engine *player, const TuneSettings *settings) {
    _Static_assert(TUNABLE_COUNT <= 64, "each has a bit of one word");
    Random random = {(uint64_t)settings->seed};
    uint64_t nodes = (uint64_t)settings->nodes;
    for (int round = 0; round < settings->rounds; round++) {
        uint64_t signs = random_next(&random);
        uint64_t seed = random_next(&random);
        double gain = perturbed_loss(suite, player, nodes, ~signs, seed) -
                      perturbed_loss(suite, player, nodes, signs, seed);
        double steps = gain * settings->rate * (1 - round / settings->rounds);
        for (int i = 0; i < TUNABLE_COUNT; i++) {
            Tunable *each = &tunables[i];
            each->value += (signs >> i & 1 ? steps : -steps) * each->step;
        }
    }
    for (int i = 0; i < TUNABLE_COUNT; i++)
        printf("%s %.0f\n", tunables[i].name, tunables[i].value);
}

static bool run(const TuneSettings *settings, Error *error) {
    Text home = {0};
    TablesOptions options = {.rules = RULES_POOL, .home = folder_home(&home) ? home.data : NULL};
    Tables *tables = tables_open(options, error);
    Network *network =
        settings->network ? network_load(settings->network, error) : network_built_in(error);
    Engine *player = engine_create((EngineOptions){.hash_megabytes = 1, .network = network}, error);
    Engine *judge = engine_create((EngineOptions){.network = network}, error);
    TuneSuite suite = {0};
    bool done = tables && network && player && judge;
    if (done) {
        engine_use_tables(player, tables, TABLES_BASIC_PIECES);
        engine_use_tables(judge, tables, tables_pieces(tables));
        done = complete_suite(&suite, player, judge, settings, error);
    }
    if (done)
        tune(&suite, player, settings);
    free(suite.items);
    engine_destroy(judge);
    engine_destroy(player);
    network_destroy(network);
    tables_close(tables);
    text_free(&home);
    return done;
}

int main(int count, char **words) {
    TuneSettings settings = {.suite = "tuning.suite",
                             .positions = 8000,
                             .judge_nodes = 300000,
                             .nodes = 20000,
                             .rounds = 6000,
                             .rate = 2,
                             .seed = 1};
    const ToolOption options[] = {
        {"suite", "the file of positions, which is made or added to", NULL, &settings.suite},
        {"network", "a network file instead of the built-in one", NULL, &settings.network},
        {"positions", "the least that the suite must have", &settings.positions, NULL},
        {"judge", "the nodes that value a position's moves", &settings.judge_nodes, NULL},
        {"nodes", "for each search that is scored", &settings.nodes, NULL},
        {"rounds", "each tries one perturbation both ways", &settings.rounds, NULL},
        {"rate", "of learning, at first", &settings.rate, NULL},
        {"seed", "for the games and the perturbations", &settings.seed, NULL},
        {0}};
    if (tool_options_parse("spearhit_tune [OPTION VALUE]...", options, count, words) < 0)
        return 2;
    Error error;
    return tool_finish(run(&settings, &error), &error);
}
