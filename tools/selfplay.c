// Plays the engine against itself and adds the samples to a file. Under mpirun, each rank plays its
// own games into its own file.
#include "base/files.h"
#include "base/number.h"
#include "base/ranks.h"
#include "base/thread_pool.h"
#include "engine/network.h"
#include "selfplay_game.h"
#include "tool_options.h"

#include <stdlib.h>

// Games reach all over the tables, and a block is slow to expand. This holds six pieces whole.
enum { CACHE_MEGABYTES = 2048 };

typedef struct {
    const char *network;
    const char *rules;
    const char *out;
    double samples;
    double nodes;
    double lambda;
    double pieces;
    double threads;
    double seed;
} SelfplaySettings;

typedef struct {
    SelfplaySettings settings;
    const Rules *rules;
    Network *network;
    Tables *tables;
    File *file;
    Lock *lock; // over the file
    uint64_t seed;
    _Atomic uint64_t written;
    uint64_t wanted;
} Selfplay;

static bool play_games(void *context, size_t number, int thread, Error *error) {
    (void)thread;
    Selfplay *run = context;
    Engine *engine =
        engine_create((EngineOptions){.hash_megabytes = 1, .network = run->network}, error);
    if (!engine)
        return false;
    int pieces = run->tables ? (int)run->settings.pieces : 0;
    engine_use_tables(engine, run->tables, pieces);
    SelfplayGame setup = {engine,
                          run->rules,
                          run->tables,
                          pieces,
                          (uint64_t)run->settings.nodes,
                          (float)run->settings.lambda};
    Random random = {mix64(run->seed + number)};
    Samples samples = {0};
    bool sound = true;
    while (sound && run->written < run->wanted) {
        samples.count = 0;
        sound = selfplay_game(&setup, &random, &samples) || error_out_of_memory(error);
        lock_acquire(run->lock);
        sound = sound && (samples.count == 0 || file_write(run->file, samples.items,
                                                           samples.count * sizeof(Sample), error));
        lock_release(run->lock);
        run->written += samples.count;
    }
    free(samples.items);
    engine_destroy(engine);
    return sound;
}

static bool open_tables(Selfplay *run, Error *error) {
    if (run->settings.pieces < 2)
        return true;
    Text home = {0};
    TablesOptions options = {.rules = run->rules,
                             .home = folder_home(&home) ? home.data : NULL,
                             .cache_megabytes = CACHE_MEGABYTES};
    run->tables = tables_open(options, error);
    text_free(&home);
    if (run->tables)
        run->settings.pieces = min_int((int)run->settings.pieces, tables_pieces(run->tables));
    return run->tables;
}

// What the file already holds counts, and changes the seed, so a run that was killed carries on.
static bool open_output(Selfplay *run, const Ranks *ranks, Error *error) {
    Text path = {0};
    text_add(&path, run->settings.out);
    if (ranks)
        text_format(&path, ".%d", ranks_self(ranks));
    run->file = text_check(&path, error) ? file_append(path.data, error) : NULL;
    text_free(&path);
    if (!run->file)
        return false;
    run->written = file_size(run->file) / sizeof(Sample);
    run->wanted = (uint64_t)(run->settings.samples / ranks_count(ranks));
    run->seed = mix64(mix64((uint64_t)run->settings.seed) + run->written) +
                (uint64_t)ranks_self(ranks) * MAX_THREADS;
    return file_truncate(run->file, run->written * sizeof(Sample), error);
}

static bool play_all(Selfplay *run, const Ranks *ranks, Error *error) {
    run->rules = rules_find(run->settings.rules, error);
    run->network = run->settings.network ? network_load(run->settings.network, error)
                                         : network_built_in(error);
    run->lock = lock_create();
    if (!run->lock)
        return error_out_of_memory(error);
    if (!run->rules || !run->network || !open_tables(run, error) || !open_output(run, ranks, error))
        return false;
    ThreadPool pool;
    pool_start(&pool, max_int((int)run->settings.threads, ranks != NULL), NULL);
    bool done = pool_run(&pool, (size_t)pool.threads, play_games, run, error);
    pool_stop(&pool);
    return done;
}

int main(int count, char **words) {
    Selfplay run = {.settings = {.rules = "pool",
                                 .out = "games.samples",
                                 .samples = 1e6,
                                 .nodes = 400,
                                 .lambda = 0.7,
                                 .pieces = 6,
                                 .seed = 1}};
    SelfplaySettings *settings = &run.settings;
    const ToolOption options[] = {
        {"out", "the file to add samples to", NULL, &settings->out},
        {"network", "a network file instead of the built-in one", NULL, &settings->network},
        {"rules", "the rule set", NULL, &settings->rules},
        {"samples", "stop when there are this many", &settings->samples, NULL},
        {"nodes", "for each move", &settings->nodes, NULL},
        {"lambda", "the share of a label that comes from later play", &settings->lambda, NULL},
        {"pieces", "the largest endgame tables to use, if built", &settings->pieces, NULL},
        {"threads", "0 for every core, or one for each rank", &settings->threads, NULL},
        {"seed", "for the random moves", &settings->seed, NULL},
        {0}};
    if (tool_options_parse("spearhit_selfplay [OPTION VALUE]...", options, count, words) < 0)
        return 2;
    Ranks *ranks = NULL;
    Error error;
    bool done = ranks_join(&ranks, &error) && play_all(&run, ranks, &error);
    file_close(run.file);
    tables_close(run.tables);
    network_destroy(run.network);
    lock_destroy(run.lock);
    ranks_leave(ranks);
    return tool_finish(done, &error);
}
