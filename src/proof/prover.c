#include "base/clock.h"
#include "base/memory.h"
#include "base/threads.h"
#include "proof/search/checkpoint.h"
#include "proof/search/searcher.h"

#include <stdlib.h>
#include <string.h>

enum {
    ENDING_PIECES = 8,
    STUBBORN_NODES = 1 << 17,
    POLL_NODES = 2048,
    ENGINE_MEGABYTES = 1,
    FIRST_SAVE_SECONDS = 2,
    MOST_UNSAVED_SECONDS = 300
};

// Half is for the search, and half for the proof that it finds.
static size_t half_of(int megabytes) {
    uint64_t bytes = (uint64_t)megabytes << 19;
    return bytes < SIZE_MAX / 4 ? (size_t)bytes : SIZE_MAX / 4;
}

static bool equip(Prover *prover, int index, Error *error) {
    Searcher *searcher = &prover->searchers[index];
    searcher->prover = prover;
    searcher->index = index;
    accumulator_reset(&searcher->accumulator, prover->network, prover->options.rules);
    forecast_sums_reset(&searcher->forecast, &prover->forecaster);
    searcher->branches = malloc(MOST_BRANCHES * sizeof(Branch));
    return searcher->branches || error_out_of_memory(error);
}

static bool fill(Prover *prover, Error *error) {
    int threads = prover->options.threads = clamp_int(prover->options.threads, 1, MAX_THREADS);
    prover->kernel = kernel_choose();
    prover->network = network_built_in(error);
    if (!prover->network || !forecaster_built_in(&prover->forecaster, error))
        return false;
    prover->engine = engine_create(
        (EngineOptions){.hash_megabytes = ENGINE_MEGABYTES, .network = prover->network}, error);
    if (!prover->engine)
        return false;
    engine_use_tables(prover->engine, prover->options.tables, prover->options.pieces);
    prover->searchers = memory_allocate_large((size_t)threads * sizeof(Searcher));
    if (!prover->searchers)
        return error_out_of_memory(error);
    for (int i = 0; i < threads; i++)
        if (!equip(prover, i, error))
            return false;
    Prover *partner = prover->options.partner;
    prover->table = partner ? partner->table : &prover->own_table;
    size_t bytes = half_of(prover->options.megabytes * (1 + prover->options.partners));
    return partner || node_table_create(prover->table, bytes, error);
}

Prover *prover_create(ProverOptions options, Error *error) {
    Prover *prover = calloc(1, sizeof *prover);
    if (prover)
        prover->options = options;
    if (prover ? fill(prover, error) : error_out_of_memory(error))
        return prover;
    prover_destroy(prover);
    return NULL;
}

void prover_destroy(Prover *prover) {
    if (!prover)
        return;
    for (int i = 0; prover->searchers && i < prover->options.threads; i++) {
        free(prover->searchers[i].branches);
        free(prover->searchers[i].assumptions.stack.items);
    }
    memory_free_large(prover->searchers, (size_t)prover->options.threads * sizeof(Searcher));
    node_table_destroy(&prover->own_table);
    engine_destroy(prover->engine);
    network_destroy(prover->network);
    free(prover);
}

void prover_clear(Prover *prover) {
    node_table_clear(prover->table);
    engine_clear(prover->engine);
    memset(&prover->formations, 0, sizeof prover->formations);
}

void prover_clock_in(Prover *prover) {
    node_table_add_user(prover->table, 1);
}

void prover_clock_out(Prover *prover) {
    node_table_add_user(prover->table, -1);
}

void prover_clear_if_full(Prover *prover) {
    node_table_clear_if_crowded(prover->table);
}

const ProverOptions *prover_options(const Prover *prover) {
    return &prover->options;
}

CheckOptions prover_check_options(const Prover *prover, const Progress *progress) {
    return (CheckOptions){prover->options.tables,
                          half_of(prover->options.megabytes) / PROOF_BYTES_A_POSITION, progress};
}

int prover_opinion(Prover *prover, Position position, uint64_t nodes, Budget *budget) {
    Game game = game_start(prover->options.rules, position);
    game.king_moves_limit = 0;
    SearchResult result;
    engine_search(prover->engine, &game,
                  &(SearchRequest){.nodes = nodes, .progress = budget->progress}, &result);
    budget->spent += result.nodes;
    return result.score;
}

// An ending that does not yield soon turns on long manoeuvres by kings, which the forecaster judges
// badly. The manner for those finds larger proofs, so it is not the first to be tried.
static Manner manner_after(const Prover *prover, uint64_t nodes) {
    if (prover->on_outlook)
        return (Manner){.trust = FULL_TRUST, .stay = 6, .toll = 4};
    if (position_piece_count(prover->root) > ENDING_PIECES)
        return (Manner){.trust = 11, .stay = 6, .toll = 4};
    return nodes < STUBBORN_NODES
               ? (Manner){.trust = 6, .stay = 6, .toll = 4}
               : (Manner){.trust = 6, .stay = 2, .toll = 16, .reuses_wins = true};
}

static void face(Prover *prover, Position root, Side attacker) {
    prover->root = root;
    prover->attacker = attacker;
    prover->searchers[0].manner = manner_after(prover, 0);
}

void prover_efforts(Prover *prover, Position position, Side attacker, uint64_t efforts[2]) {
    Searcher *searcher = &prover->searchers[0];
    face(prover, position, attacker);
    Branch branch = branch_at(searcher, position);
    branch_assess(searcher, &branch);
    searcher->reported_nodes = searcher->nodes;
    efforts[BLACK] = branch.outlook.efforts[BLACK];
    efforts[WHITE] = branch.outlook.efforts[WHITE];
}

void prover_halt(Prover *prover, Stop stop) {
    atomic_store(&prover->stop, (int)stop);
    atomic_store(&prover->pausing, true);
}

void searcher_poll(Searcher *searcher) {
    Prover *prover = searcher->prover;
    const Budget *budget = prover->budget;
    uint64_t fresh = searcher->nodes - searcher->reported_nodes;
    uint64_t spent = atomic_fetch_add(&prover->spent, fresh) + fresh;
    searcher->reported_nodes = searcher->nodes;
    searcher->manner = manner_after(prover, spent);
    uint64_t left = budget->nodes > spent ? budget->nodes - spent : POLL_NODES;
    searcher->next_poll = searcher->nodes + effort_min(left, POLL_NODES);
    node_table_count(prover->table, &searcher->tally);
    double now = clock_seconds();
    if (searcher->index == 0 &&
        !progress_report(budget->progress, "Proving, nodes:", (double)spent, 0))
        prover_halt(prover, STOP_CANCELLED);
    else if ((budget->nodes && spent >= budget->nodes) ||
             (budget->deadline > 0 && now >= budget->deadline))
        prover_halt(prover, STOP_LIMIT);
    else if (node_table_is_crowded(prover->table) ||
             (budget->checkpoint && now >= prover->save_time))
        atomic_store(&prover->pausing, true);
}

static void run_searcher(void *prover, int index) {
    searcher_run(&((Prover *)prover)->searchers[index]);
}

// Saves come further apart as the search goes on, since each takes longer.
static double seconds_to_next_save(const Budget *budget) {
    double interval = budget->saved_seconds + FIRST_SAVE_SECONDS;
    return (interval < MOST_UNSAVED_SECONDS ? interval : MOST_UNSAVED_SECONDS) -
           budget->unsaved_seconds;
}

static void search_until_pause(Prover *prover, Contest *contest) {
    Budget *budget = prover->budget;
    double start = clock_seconds();
    prover->save_time = start + seconds_to_next_save(budget);
    prover->spent = budget->spent;
    prover->stop = STOP_NONE;
    prover->pausing = false;
    threads_run(prover->options.threads, run_searcher, prover);
    budget->spent = prover->spent;
    budget->unsaved_seconds += clock_seconds() - start;
    const Outlook *outlook = &prover->searchers[0].root_outlook;
    for (int i = 1; i < prover->options.threads && !outlook_is_settled(outlook); i++)
        outlook = &prover->searchers[i].root_outlook;
    *contest = (Contest){outlook_is_settled(outlook), outlook->efforts[prover->attacker] == 0};
    budget->stop = contest->settled ? STOP_NONE : (Stop)atomic_load(&prover->stop);
}

static void save_if_due(Prover *prover) {
    Budget *budget = prover->budget;
    bool ending = budget->stop != STOP_NONE &&
                  budget->saved_seconds + budget->unsaved_seconds >= FIRST_SAVE_SECONDS / 2.0;
    if (!budget->checkpoint || (!ending && seconds_to_next_save(budget) > 0))
        return;
    budget->saved_seconds += budget->unsaved_seconds;
    budget->unsaved_seconds = 0;
    if (checkpoint_save(prover->table, budget->checkpoint, budget->save_failure) &&
        budget->save_failure)
        budget->save_failure->kind = ERROR_NONE;
}

bool prover_contest(Prover *prover, Position root, Side attacker, Budget *budget, Contest *contest,
                    Error *error) {
    face(prover, root, attacker);
    prover->budget = budget;
    do {
        search_until_pause(prover, contest);
        if (contest->settled)
            return true;
        if (budget->stop == STOP_DAMAGE)
            return tables_check(prover->options.tables, error) &&
                   error_set(error, ERROR_INPUT,
                             "the tables do not hold a position that is needed");
        if (budget->stop == STOP_NONE && !node_table_make_room(prover->table))
            budget->stop = STOP_MEMORY;
        save_if_due(prover);
    } while (budget->stop == STOP_NONE);
    return true;
}

bool prover_resume(Prover *prover, const char *checkpoint) {
    if (checkpoint_load(prover->table, checkpoint))
        return true;
    node_table_clear(prover->table);
    return false;
}
