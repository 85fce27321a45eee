#include "engine/engine.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/threads.h"
#include "engine/search/exact.h"

#include <stdlib.h>

struct Engine {
    Search lasting; // the fields that every search starts from
    Network *own_network;
    SearchTeam team;
    int threads;
    SearchWorker *workers;
};

Engine *engine_create(EngineOptions options, Error *error) {
    Engine *engine = calloc(1, sizeof *engine);
    if (!engine) {
        error_out_of_memory(error);
        return NULL;
    }
    engine->lasting.kernel = kernel_choose();
    engine->threads = clamp_int(options.threads, 1, MAX_THREADS);
    engine->lasting.team = engine->threads > 1 ? &engine->team : NULL;
    engine->team.lock = lock_create();
    engine->workers = memory_allocate_large((size_t)engine->threads * sizeof(SearchWorker));
    engine->own_network = options.network ? NULL : network_built_in(error);
    engine->lasting.network = options.network ? options.network : engine->own_network;
    int megabytes = options.hash_megabytes > 0 ? options.hash_megabytes : DEFAULT_HASH_MEGABYTES;
    if (engine->lasting.network &&
        ((engine->workers && engine->team.lock) || error_out_of_memory(error)) &&
        hash_table_create(&engine->lasting.hash, megabytes, error))
        return engine;
    engine_destroy(engine);
    return NULL;
}

void engine_destroy(Engine *engine) {
    if (!engine)
        return;
    hash_table_destroy(&engine->lasting.hash);
    memory_free_large(engine->workers, (size_t)engine->threads * sizeof(SearchWorker));
    lock_destroy(engine->team.lock);
    network_destroy(engine->own_network);
    free(engine);
}

void engine_clear(Engine *engine) {
    hash_table_clear(&engine->lasting.hash);
    for (int i = 0; i < engine->threads; i++) {
        memset(&engine->workers[i].history, 0, sizeof(HistoryTables));
        memset(engine->workers[i].evaluations, 0, sizeof engine->workers[i].evaluations);
        memset(engine->workers[i].local_slots, 0, sizeof engine->workers[i].local_slots);
    }
}

void engine_use_tables(Engine *engine, Tables *tables, int pieces) {
    engine->lasting.tables = tables;
    engine->lasting.held_pieces = engine->lasting.table_pieces = tables ? pieces : 0;
}

void engine_use_proved(Engine *engine, ProvedSource proved) {
    engine->lasting.proved = proved;
}

const char *engine_simd(const Engine *engine) {
    return engine->lasting.kernel->name;
}

int engine_evaluate(Engine *engine, const Rules *rules, Position position) {
    Accumulator *accumulator = &engine->workers[0].root_accumulator;
    if (accumulator->rules != rules)
        accumulator_reset(accumulator, engine->lasting.network, rules);
    const Search *lasting = &engine->lasting;
    return lasting->kernel->evaluate(lasting->network, accumulator, accumulator, position).score;
}

// Moves asked for that are not legal are ignored, and so is a list with nothing else.
static void list_root_moves(const Game *game, const SearchRequest *request, MoveList *list) {
    game_moves(game, list);
    int kept = 0;
    for (int i = 0; i < list->count; i++) {
        bool wanted = false;
        for (int j = 0; j < request->only_count; j++)
            wanted = wanted || move_equal(request->only[j], list->moves[i]);
        if (wanted)
            list->moves[kept++] = list->moves[i];
    }
    if (kept > 0)
        list->count = kept;
}

static void run_workers(Engine *engine, Search *search) {
    for (int i = 0; i < engine->threads; i++)
        engine->workers[i].search = search;
    if (search->team) {
        memset(&search->team->abdada, 0, sizeof(AbdadaTable));
        search->team->depth = search->team->published_depth = 0;
    }
    threads_run(engine->threads, worker_run, engine->workers);
    search->result->nodes = 0;
    for (int i = 0; i < engine->threads; i++)
        search->result->nodes += engine->workers[i].nodes;
    exact_add_losing_lines(search, search->result);
}

void engine_search(Engine *engine, const Game *game, const SearchRequest *request,
                   SearchResult *result) {
    assert(request->only_count == 0 || request->only);
    MoveList allowed_moves;
    list_root_moves(game, request, &allowed_moves);
    MoveList root_moves = allowed_moves;
    hash_table_begin_search(&engine->lasting.hash);
    Search search = engine->lasting;
    search.game = game;
    search.request = request;
    search.result = result;
    search.allowed_moves = &allowed_moves;
    search.root_moves = &root_moves;
    search.started = clock_seconds();
    memset(result, 0, offsetof(SearchResult, lines));
    if (root_moves.count == 0) {
        result->verdict = result_verdict(game_result(game), game->position.turn);
        result->score = SCORE_WIN * ((int)result->verdict - VERDICT_DRAW);
    } else if (!exact_answer_from_tables(&search, &root_moves)) {
        run_workers(engine, &search);
    } else if (request->on_depth) {
        request->on_depth(request->context, result);
    }
    result->seconds = clock_seconds() - search.started;
}
