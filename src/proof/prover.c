#include "base/clock.h"
#include "base/memory.h"
#include "base/threads.h"
#include "proof/search/dfpn.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum {
    ENDING_PIECES = 8,
    STUBBORN_NODES = 1 << 17,
    POLL_NODES = 2048,
    ENGINE_MEGABYTES = 1,
    GLANCE_NODES = 2048, // the engine's, before each goal
    GLANCE_SHARE = 32,   // or at most one part in this many of what is left
    MOST_LEVEL_SCORE = 2 * SCORE_MAN / 3,
    EXPANSION_SHARE = 8,
    MOST_EXPANSION_BYTES = 64 << 20,
    FIRST_SAVE_SECONDS = 2,
    MOST_UNSAVED_SECONDS = 300
};

static bool fill(Prover *prover, Error *error) {
    int threads = prover->options.threads = clamp_int(prover->options.threads, 1, MAX_THREADS);
    prover->kernel = kernel_choose();
    prover->network = network_built_in(error);
    if (!prover->network || !pn_network_built_in(&prover->pn_network, error))
        return false;
    prover->engine = engine_create(
        (EngineOptions){.hash_megabytes = ENGINE_MEGABYTES, .network = prover->network}, error);
    if (!prover->engine)
        return false;
    engine_use_tables(prover->engine, prover->options.tables,
                      largest_leaf(prover->options.pieces, prover->options.even));
    prover->threads = memory_allocate_large((size_t)threads * sizeof(DfpnThread));
    if (!prover->threads)
        return error_out_of_memory(error);
    size_t share = half_of_megabytes(prover->options.megabytes) / EXPANSION_SHARE / (size_t)threads;
    for (DfpnThread *thread = prover->threads; thread < prover->threads + threads; thread++) {
        thread->prover = prover;
        accumulator_reset(&thread->accumulator, prover->network, prover->options.rules);
        if (!expansions_create(&thread->expansions, (size_t)pn_min(share, MOST_EXPANSION_BYTES)))
            return error_out_of_memory(error);
    }
    Prover *partner = prover->options.partner;
    prover->table = partner ? partner->table : &prover->own_table;
    size_t bytes = half_of_megabytes(prover->options.megabytes * (1 + prover->options.partners));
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
    for (int i = 0; prover->threads && i < prover->options.threads; i++) {
        free(prover->threads[i].assumptions.stack.items);
        expansions_destroy(&prover->threads[i].expansions);
    }
    memory_free_large(prover->threads, (size_t)prover->options.threads * sizeof(DfpnThread));
    node_table_destroy(&prover->own_table);
    engine_destroy(prover->engine);
    network_destroy(prover->network);
    free(prover);
}

void prover_clear(Prover *prover) {
    node_table_clear(prover->table);
    engine_clear(prover->engine);
    for (int i = 0; i < prover->options.threads; i++)
        expansions_clear(&prover->threads[i].expansions);
    memset(&prover->formations, 0, sizeof prover->formations);
}

void prover_set_busy(Prover *prover, bool busy) {
    node_table_add_user(prover->table, busy ? 1 : -1);
}

const ProverOptions *prover_options(const Prover *prover) {
    return &prover->options;
}

int prover_opinion(Prover *prover, Position position, uint64_t nodes, ProofBudget *budget) {
    Game game = game_start(prover->options.rules, position);
    SearchResult result;
    engine_search(prover->engine, &game,
                  &(SearchRequest){.nodes = nodes, .progress = budget->progress}, &result);
    budget->spent += result.nodes;
    return result.score;
}

// An ending turns on long manoeuvres by kings, which the network judges badly. The mode for a
// stubborn one finds larger proofs, so it is not the first to be tried.
static DfpnMode mode_after(const Prover *prover, uint64_t nodes) {
    if (position_piece_count(prover->game->position) > ENDING_PIECES)
        return (DfpnMode){.trust = 18,
                          .win_caution = 4,
                          .hold_caution = 3,
                          .epsilon_inverse = 20,
                          .king_step_penalty = 4,
                          .is_narrow = true};
    bool stubborn = nodes >= STUBBORN_NODES;
    return (DfpnMode){.trust = 8,
                      .win_caution = 3,
                      .hold_caution = 3,
                      .epsilon_inverse = stubborn ? 2 : 6,
                      .king_step_penalty = stubborn ? 16 : 4,
                      .reuses_wins = stubborn};
}

static void set_goal(Prover *prover, const Game *game, Side attacker) {
    int limit = game->king_moves_limit;
    prover->game = game;
    prover->most_king_plies = limit > 0 ? 2 * limit : INT_MAX;
    prover->has_repeated = game_has_repeated(game);
    prover->key_salt = limit == game->rules->king_moves_limit ? 0 : mix64((uint64_t)limit + 1);
    for (size_t i = 0; prover->has_repeated && i < game->history.count; i++)
        prover->key_salt = mix64(prover->key_salt ^ position_hash(game->history.items[i].position));
    prover->attacker = attacker;
    for (int i = 0; i < prover->options.threads; i++) {
        prover->threads[i].mode = mode_after(prover, 0);
        prover->threads[i].favourite = attacker;
    }
}

GoalResult prover_estimate(Prover *prover, const Game *game, Side attacker) {
    DfpnThread *thread = &prover->threads[0];
    set_goal(prover, game, attacker);
    ProofNumbers numbers = child_at_root(thread).numbers;
    thread->reported_nodes = thread->nodes;
    return (GoalResult){GOAL_ESTIMATED, .pn = {numbers.pn[BLACK], numbers.pn[WHITE]}};
}

void prover_halt(Prover *prover, ProofStop stop) {
    atomic_store(&prover->stop, (int)stop);
    atomic_store(&prover->pausing, true);
}

void dfpn_poll(DfpnThread *thread) {
    Prover *prover = thread->prover;
    const ProofBudget *budget = prover->budget;
    uint64_t fresh = thread->nodes - thread->reported_nodes;
    uint64_t spent = atomic_fetch_add(&prover->spent, fresh) + fresh;
    thread->reported_nodes = thread->nodes;
    thread->mode = mode_after(prover, spent);
    uint64_t left = budget->nodes > spent ? budget->nodes - spent : POLL_NODES;
    thread->next_poll = thread->nodes + pn_min(left, POLL_NODES);
    node_table_count(prover->table, &thread->added);
    double now = clock_seconds();
    if (thread == prover->threads &&
        !progress_report(budget->progress, "Proving, nodes:", (double)spent, 0))
        prover_halt(prover, STOP_CANCELLED);
    else if ((budget->nodes && spent >= budget->nodes) ||
             (budget->deadline > 0 && now >= budget->deadline))
        prover_halt(prover, STOP_LIMIT);
    else if (node_table_is_crowded(prover->table) ||
             (budget->checkpoint && now >= prover->save_time))
        atomic_store(&prover->pausing, true);
}

static void run_thread(void *prover, int index) {
    dfpn_run(&((Prover *)prover)->threads[index]);
}

// Saves come further apart as the search goes on, since each takes longer.
static double seconds_to_next_save(const ProofBudget *budget) {
    double interval = budget->saved_seconds + FIRST_SAVE_SECONDS;
    return (interval < MOST_UNSAVED_SECONDS ? interval : MOST_UNSAVED_SECONDS) -
           budget->unsaved_seconds;
}

// Gives the root's numbers.
static ProofNumbers search_until_pause(Prover *prover) {
    ProofBudget *budget = prover->budget;
    int threads = prover->gap ? 1 : prover->options.threads;
    double start = clock_seconds();
    prover->save_time = start + seconds_to_next_save(budget);
    prover->spent = budget->spent;
    prover->stop = STOP_NONE;
    prover->pausing = false;
    threads_run(threads, run_thread, prover);
    budget->spent = prover->spent;
    budget->unsaved_seconds += clock_seconds() - start;
    const ProofNumbers *numbers = &prover->threads[0].root_numbers;
    for (int i = 1; i < threads && !numbers_are_solved(numbers); i++)
        numbers = &prover->threads[i].root_numbers;
    ProofStop stop = (ProofStop)atomic_load(&prover->stop);
    budget->stop = numbers_are_solved(numbers) && stop != STOP_DAMAGE ? STOP_NONE : stop;
    return *numbers;
}

static void save_if_due(Prover *prover) {
    ProofBudget *budget = prover->budget;
    bool ending = budget->stop != STOP_NONE &&
                  budget->saved_seconds + budget->unsaved_seconds >= FIRST_SAVE_SECONDS / 2.0;
    if (!budget->checkpoint || (!ending && seconds_to_next_save(budget) > 0))
        return;
    budget->saved_seconds += budget->unsaved_seconds;
    budget->unsaved_seconds = 0;
    if (checkpoint_save(prover->table, budget->checkpoint, budget->save_failure))
        budget->save_failure->kind = ERROR_NONE;
    else
        error_prefix(budget->save_failure, "the search could not be saved");
}

static ProofNumbers search(Prover *prover) {
    ProofBudget *budget = prover->budget;
    for (;;) {
        ProofNumbers root = search_until_pause(prover);
        if (numbers_are_solved(&root) || budget->stop == STOP_DAMAGE)
            return root;
        if (budget->stop == STOP_NONE)
            node_table_make_room(prover->table);
        save_if_due(prover);
        if (budget->stop != STOP_NONE)
            return root;
    }
}

bool prover_fill_gap(Prover *prover, Position position) {
    ProofBudget *budget = prover->budget;
    ProofBudget unlimited = {.progress = budget->progress, .spent = budget->spent};
    prover->budget = &unlimited;
    prover->gap = &position;
    search(prover);
    prover->gap = NULL;
    prover->budget = budget;
    budget->spent = unlimited.spent;
    budget->stop = unlimited.stop;
    return budget->stop == STOP_NONE;
}

static bool engine_expects_hold(Prover *prover) {
    ProofBudget *budget = prover->budget;
    Position root = prover->game->position;
    uint64_t left = budget->nodes ? budget->nodes - pn_min(budget->nodes, budget->spent) : PN_MAX;
    uint64_t nodes = pn_min(left / GLANCE_SHARE, GLANCE_NODES);
    if (nodes == 0 || !mode_after(prover, 0).is_narrow)
        return false;
    int score = prover_opinion(prover, root, nodes, budget);
    return (root.turn == prover->attacker ? score : -score) <= MOST_LEVEL_SCORE;
}

bool prover_search(Prover *prover, const Game *game, Side attacker, ProofBudget *budget,
                   Proof *proof, GoalResult *result, Error *error) {
    set_goal(prover, game, attacker);
    prover->budget = budget;
    prover->expects_hold = engine_expects_hold(prover);
    ProofNumbers root = search(prover);
    bool won = root.pn[attacker] == 0;
    bool held = root.pn[side_other(attacker)] == 0;
    *result = (GoalResult){GOAL_UNTRIED, budget->spent, {root.pn[BLACK], root.pn[WHITE]}, false};
    if (budget->stop == STOP_DAMAGE)
        return tables_check(prover->options.tables, error);
    if (held && root.height == HELD_IN_DOUBT)
        budget->stop = STOP_DOUBT;
    result->by_limit = held && root.height == HELD_BY_LIMIT;
    Error failure;
    if (proof && budget->stop == STOP_NONE && !result->by_limit &&
        !prover_add_strategy(prover, won, proof, &failure)) {
        if (failure.kind == ERROR_CANCELLED || budget->stop == STOP_CANCELLED)
            budget->stop = STOP_CANCELLED;
        else if (proof->check.flaw == FLAW_LIMIT)
            budget->stop = STOP_DOUBT;
        else if (proof->check.flaw != FLAW_NONE && prover->table->has_gaps)
            budget->stop = STOP_MEMORY;
        else
            return error_set(error, failure.kind, "%s", failure.message);
    }
    result->nodes = budget->spent;
    if (budget->stop == STOP_NONE)
        result->status = won ? GOAL_PROVED : GOAL_DISPROVED;
    else if (budget->stop != STOP_CANCELLED)
        result->status = GOAL_OPEN;
    return true;
}

void bounds_add_goal(VerdictBounds *bounds, GoalResult result, Side attacker, Side turn) {
    bool won = result.status == GOAL_PROVED;
    if (goal_is_solved(result))
        bounds_add_claim(bounds, won ? attacker : side_other(attacker), won, turn);
}

bool prover_resume(Prover *prover, const char *checkpoint) {
    return checkpoint_load(prover->table, checkpoint);
}
