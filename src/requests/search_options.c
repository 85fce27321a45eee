#include "requests/search_options.h"

#include "base/number.h"
#include "base/threads.h"
#include "requests/proved_options.h"
#include "requests/tables_options.h"

#include <stdlib.h>

enum { MOST_HASH_MEGABYTES = 1 << 17, MOST_SECONDS = 100000000 };

const Option search_options[] = {
    {"time", OPTION_VALUE, "S", "seconds to search a position"},
    {"depth", OPTION_VALUE, "N", "plies to search"},
    {"nodes", OPTION_VALUE, "N", "moves to make in searching a position"},
    {"threads", OPTION_VALUE, "N",
     "threads; every core, or one if only --depth or --nodes is given"},
    {"hash", OPTION_VALUE, "MB", "size of the hash table"},
    {"pieces", OPTION_VALUE, "N",
     "the largest endgame tables to use; 0 for no tables and no proofs"},
    {0}};

static bool is_limited_by_work(const Request *request) {
    return !request_text(request, "time") &&
           (request_text(request, "depth") || request_text(request, "nodes"));
}

bool request_limits(Request *request, double default_seconds, SearchRequest *limits, Error *error) {
    *limits = (SearchRequest){.seconds = is_limited_by_work(request) ? 0 : default_seconds,
                              .progress = &request->progress};
    if (!request_real(request, "time", 0, MOST_SECONDS, &limits->seconds, error) ||
        !request_int(request, "depth", 1, MAX_DEPTH, &limits->depth, error) ||
        !request_count(request, "nodes", &limits->nodes, error))
        return false;
    // To the engine, zero would mean no limit at all.
    if (request_text(request, "time") && limits->seconds <= 0)
        return error_set(error, ERROR_USAGE, "--time must be more than 0");
    if (request_text(request, "nodes") && limits->nodes == 0)
        return error_set(error, ERROR_USAGE, "--nodes must be at least 1");
    return true;
}

bool request_threads(const Request *request, int *threads, Error *error) {
    *threads = is_limited_by_work(request) ? 1 : threads_available();
    if (!request_int(request, "threads", 1, MAX_THREADS, threads, error))
        return false;
    if (request->remote)
        *threads = min_int(*threads, threads_available());
    return true;
}

// A session's engines of one kind, made again only when the options change.
typedef struct {
    Engine *engines[MAX_THREADS];
    EngineOptions options;
} EngineSet;

static void empty_set(EngineSet *set) {
    for (int i = 0; i < MAX_THREADS; i++) {
        engine_destroy(set->engines[i]);
        set->engines[i] = NULL;
    }
}

static void *create_set(Session *session, Error *error) {
    (void)session;
    EngineSet *set = calloc(1, sizeof *set);
    if (!set)
        error_out_of_memory(error);
    return set;
}

static void destroy_set(void *set) {
    empty_set(set);
    free(set);
}

static const ResourceKind threaded_engine = {create_set, destroy_set};
static const ResourceKind single_engines = {create_set, destroy_set};

static bool find_proved(const void *store, Position position, ProvedValue *value) {
    Proved proved;
    bool found = proved_find(store, position, &proved);
    *value =
        (ProvedValue){proved.bounds.at_least, proved.bounds.at_most, proved.has_move, proved.move};
    return found;
}

static Engine *const *fill_set(Request *request, const ResourceKind *kind, const Rules *rules,
                               int count, int threads, Error *error) {
    int most_megabytes = request->remote ? 4 * DEFAULT_HASH_MEGABYTES : MOST_HASH_MEGABYTES;
    int megabytes = DEFAULT_HASH_MEGABYTES;
    Tables *tables = NULL;
    int pieces = 0;
    EngineSet *set = session_resource(request->session, kind, error);
    if (!set || !request_int(request, "hash", 1, most_megabytes, &megabytes, error) ||
        !request_search_tables(request, rules, &tables, &pieces, error))
        return NULL;
    // Proofs end in the tables, so a search without tables does without them too.
    ProvedStore *proved = tables ? request_proved(request, rules, error) : NULL;
    if (tables && !proved)
        return NULL;
    EngineOptions options = {.hash_megabytes = max_int(megabytes / count, 1), .threads = threads};
    if (options.hash_megabytes != set->options.hash_megabytes || threads != set->options.threads)
        empty_set(set);
    set->options = options;
    for (int i = 0; i < count; i++) {
        if (!set->engines[i])
            set->engines[i] = engine_create(options, error);
        if (!set->engines[i])
            return NULL;
        engine_use_tables(set->engines[i], tables, pieces);
        engine_use_proved(set->engines[i], (ProvedSource){find_proved, proved});
    }
    return set->engines;
}

Engine *request_engine(Request *request, const Rules *rules, Error *error) {
    int threads;
    if (!request_threads(request, &threads, error))
        return NULL;
    Engine *const *engines = fill_set(request, &threaded_engine, rules, 1, threads, error);
    return engines ? engines[0] : NULL;
}

Engine *const *request_engines(Request *request, const Rules *rules, int count, Error *error) {
    return fill_set(request, &single_engines, rules, clamp_int(count, 1, MAX_THREADS), 1, error);
}
