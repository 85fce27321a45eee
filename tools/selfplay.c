// Plays the engine against itself and adds the samples to a file. Under mpirun, each rank plays its
// own games into its own file.
#include "base/files.h"
#include "base/number.h"
#include "base/ranks.h"
#include "base/threads.h"
#include "endgame/tables.h"
#include "engine/network.h"
#include "practice_game.h"
#include "tool_options.h"

#include <stdio.h>

typedef struct {
    const char *network;
    const char *rules;
    const char *out;
    double samples;
    double nodes;
    double foresight;
    double pieces;
    double threads;
    double seed;
} Settings;

typedef struct {
    Settings settings;
    const Rules *rules;
    Network *network;
    Tables *tables;
    File *file;
    Lock *lock; // over what follows
    uint64_t seed;
    uint64_t written;
    uint64_t wanted;
    Error error;
} Job;

// False when the job is done or has failed.
static bool hand_in(Job *job, const Sample *samples, int count) {
    lock_acquire(job->lock);
    bool more = job->error.kind == ERROR_NONE && job->written < job->wanted &&
                file_write(job->file, samples, (size_t)count * sizeof *samples, &job->error);
    job->written += (uint64_t)count;
    lock_release(job->lock);
    return more;
}

static void play_games(void *context, int index) {
    Job *job = context;
    lock_acquire(job->lock);
    Engine *engine =
        engine_create((EngineOptions){.hash_megabytes = 1, .network = job->network}, &job->error);
    lock_release(job->lock);
    if (!engine)
        return;
    engine_use_tables(engine, job->tables, (int)job->settings.pieces);
    Practice practice = {engine, job->rules, (uint64_t)job->settings.nodes,
                         (float)job->settings.foresight};
    Random random = {mix64(job->seed + (uint64_t)index)};
    Sample samples[MAX_PRACTICE_PLIES];
    for (int count = 0; hand_in(job, samples, count);)
        count = practice_game(&practice, &random, samples);
    engine_destroy(engine);
}

static bool open_tables(Job *job) {
    if (job->settings.pieces < 2)
        return true;
    Text home = {0};
    TablesOptions options = {.rules = job->rules, .home = folder_home(&home) ? home.data : NULL};
    job->tables = tables_open(options, &job->error);
    text_free(&home);
    if (job->tables)
        job->settings.pieces = min_int((int)job->settings.pieces, tables_pieces(job->tables));
    return job->tables;
}

// What the file already holds counts, and changes the seed, so a job that was killed carries on.
static bool open_output(Job *job, const Ranks *ranks) {
    Text path = {0};
    text_add(&path, job->settings.out);
    if (ranks)
        text_format(&path, ".%d", ranks_self(ranks));
    job->file = text_check(&path, &job->error) ? file_append(path.data, &job->error) : NULL;
    text_free(&path);
    if (!job->file)
        return false;
    job->written = file_size(job->file) / sizeof(Sample);
    job->wanted = (uint64_t)(job->settings.samples / ranks_count(ranks));
    job->seed = mix64(mix64((uint64_t)job->settings.seed) + job->written) +
                (uint64_t)ranks_self(ranks) * MAX_THREADS;
    return file_truncate(job->file, job->written * sizeof(Sample), &job->error);
}

static bool run(Job *job, const Ranks *ranks) {
    Error *error = &job->error;
    job->rules = rules_find(job->settings.rules, error);
    job->network = job->settings.network ? network_load(job->settings.network, error)
                                         : network_built_in(error);
    job->lock = lock_create();
    if (!job->lock)
        return error_out_of_memory(error);
    if (!job->rules || !job->network || !open_tables(job) || !open_output(job, ranks))
        return false;
    int threads = job->settings.threads >= 1 ? (int)job->settings.threads
                  : ranks                    ? 1
                                             : threads_available();
    threads_run(min_int(threads, MAX_THREADS), play_games, job);
    return error->kind == ERROR_NONE;
}

int main(int count, char **words) {
    Job job = {.settings = {.rules = "pool",
                            .out = "games.samples",
                            .samples = 1e6,
                            .nodes = 1500,
                            .foresight = 0.7,
                            .pieces = 6,
                            .seed = 1}};
    Settings *settings = &job.settings;
    const ToolOption options[] = {
        {"out", "the file to add samples to", NULL, &settings->out},
        {"network", "a network file instead of the built-in one", NULL, &settings->network},
        {"rules", "the rule set", NULL, &settings->rules},
        {"samples", "stop when there are this many", &settings->samples, NULL},
        {"nodes", "for each move", &settings->nodes, NULL},
        {"foresight", "the share of a label that comes from later play", &settings->foresight,
         NULL},
        {"pieces", "the largest endgame tables to use, if built", &settings->pieces, NULL},
        {"threads", "0 for every core, or one for each rank", &settings->threads, NULL},
        {"seed", "for the random moves", &settings->seed, NULL},
        {0}};
    if (tool_options_parse("spearhit_selfplay [OPTION VALUE]...", options, count, words) < 0)
        return 2;
    Ranks *ranks = NULL;
    bool done = ranks_join(&ranks, &job.error) && run(&job, ranks);
    file_close(job.file);
    tables_close(job.tables);
    network_destroy(job.network);
    lock_destroy(job.lock);
    ranks_leave(ranks);
    return tool_finish(done, &job.error);
}
