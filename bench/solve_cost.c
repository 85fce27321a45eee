// Estimates what it would cost to prove that one side at least draws, from a sample of real jobs.
//
// Usage: solve_cost [SAMPLES [FEN]], with the tables in SPEARHIT_HOME.
//
// It is Knuth's estimate of a search tree, in stages. A stage lays out the top of the proof as a
// graph, with every move of the attacker and the prover's first choice for the defender. One of its
// leaves is drawn, and is either proved as a job or starts the next stage. The job's cost over the
// chance of reaching it estimates the whole. Lines that transpose are merged only within a stage.
#include "base/files.h"
#include "notation/fen.h"
#include "proof/prover.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    STAGE_POSITIONS = 20000,
    JOB_NUMBER = 1 << 16, // a leaf whose first number is no higher is a job
    JOB_NODES = 2000000,
    MOST_STAGES = 30,
    MOST_SAMPLES = 100000,
    RESAMPLES = 2000
};

typedef struct {
    Position position;
    double weight; // in drawing a leaf
    bool is_job;
} StageLeaf;

typedef ARRAY(StageLeaf) StageLeaves;

typedef struct {
    Prover *prover;
    Side attacker;
    Random random;
    int lost; // samples in which the first choices let the attacker win; they are drawn again
    int open; // jobs that met their limit, and are counted at that
} CostSampler;

static void require(bool done, const Error *error) {
    if (done)
        return;
    fprintf(stderr, "%s\n", error ? error->message : "out of memory");
    exit(1);
}

static GoalResult guess(const CostSampler *sampler, Position position) {
    Game game = game_start(RULES_POOL, position);
    return prover_estimate(sampler->prover, &game, sampler->attacker);
}

static void add_children(const CostSampler *sampler, PositionMap *graph, Position position) {
    MoveList moves;
    moves_generate(RULES_POOL, position, &moves);
    uint64_t least = UINT64_MAX;
    Position best = position;
    for (int i = 0; i < moves.count; i++) {
        Position after = position_after(position, moves.moves[i]);
        if (position.turn == sampler->attacker) {
            require(position_map_insert(graph, after, 0), NULL);
            continue;
        }
        uint64_t number = moves.count > 1 ? guess(sampler, after).pn[position.turn] : 0;
        best = number < least ? after : best;
        least = number < least ? number : least;
    }
    require(position_map_insert(graph, best, 0), NULL);
}

// Breadth first. A position that looks lost would have been avoided, so it is left out.
static StageLeaves stage_from(const CostSampler *sampler, Position root) {
    PositionMap graph = {0};
    StageLeaves leaves = {0};
    require(position_map_add(&graph, root, 0), NULL);
    for (size_t i = 0; i < graph.entries.count; i++) {
        Position position = graph.entries.items[i].position;
        GoalResult numbers = guess(sampler, position);
        uint64_t number = numbers.pn[side_other(sampler->attacker)];
        if (number == 0 || (i > 0 && numbers.pn[sampler->attacker] < number / 1024))
            continue;
        if (number > JOB_NUMBER && graph.entries.count < STAGE_POSITIONS)
            add_children(sampler, &graph, position);
        else
            require(ARRAY_PUSH(&leaves, (StageLeaf){position, pow((double)number, 0.8),
                                                    number <= JOB_NUMBER}),
                    NULL);
    }
    position_map_free(&graph);
    return leaves;
}

// Multiplies `*share` by one over the leaf's chance.
static StageLeaf draw_leaf(CostSampler *sampler, const StageLeaves *leaves, double *share) {
    double total = 0;
    StageLeaf drawn = leaves->items[0];
    for (size_t i = 0; i < leaves->count; i++) {
        total += leaves->items[i].weight;
        if (random_fraction(&sampler->random) * total < leaves->items[i].weight)
            drawn = leaves->items[i];
    }
    *share *= total / drawn.weight;
    return drawn;
}

// False if the line that was drawn is lost.
static bool sample(CostSampler *sampler, const StageLeaves *top, double *nodes) {
    double share = 1;
    prover_clear(sampler->prover);
    StageLeaf leaf = draw_leaf(sampler, top, &share);
    for (int stage = 1; !leaf.is_job && stage < MOST_STAGES; stage++) {
        StageLeaves leaves = stage_from(sampler, leaf.position);
        if (leaves.count > 0)
            leaf = draw_leaf(sampler, &leaves, &share);
        else
            leaf.is_job = true;
        free(leaves.items);
    }
    Game game = game_start(RULES_POOL, leaf.position);
    GoalResult result;
    Error error;
    require(prover_search(sampler->prover, &game, sampler->attacker,
                          &(ProofBudget){.nodes = JOB_NODES}, NULL, &result, &error),
            &error);
    sampler->open += result.status == GOAL_OPEN;
    sampler->lost += result.status == GOAL_PROVED;
    *nodes = share * (double)result.nodes;
    return result.status != GOAL_PROVED;
}

static int by_size(const void *first, const void *second) {
    double one = *(const double *)first, other = *(const double *)second;
    return (one > other) - (one < other);
}

static void report(CostSampler *sampler, const double *costs, int count) {
    static double means[RESAMPLES];
    double mean = 0;
    for (int i = 0; i < count; i++)
        mean += costs[i] / count;
    for (int i = 0; i < RESAMPLES; i++) {
        means[i] = 0;
        for (int k = 0; k < count; k++)
            means[i] += costs[random_below(&sampler->random, count)] / count;
    }
    qsort(means, RESAMPLES, sizeof means[0], by_size);
    printf("%s holds: %.1e nodes (95%% by bootstrap: %.1e to %.1e), from %d jobs, of which %d met "
           "their limit; %d more were lost\n",
           side_name(side_other(sampler->attacker)), mean, means[RESAMPLES / 40],
           means[RESAMPLES - RESAMPLES / 40], count, sampler->open, sampler->lost);
    fflush(stdout);
}

static void estimate(CostSampler sampler, Position root, int samples) {
    static double costs[MOST_SAMPLES];
    prover_clear(sampler.prover);
    StageLeaves top = stage_from(&sampler, root);
    int count = 0;
    while (top.count > 0 && count < samples && sampler.lost < 10 * samples)
        count += sample(&sampler, &top, &costs[count]);
    if (count == samples)
        report(&sampler, costs, count);
    else
        printf("%s: there are no jobs that hold\n", side_name(side_other(sampler.attacker)));
    free(top.items);
}

int main(int count, char **words) {
    long samples = count > 1 ? strtol(words[1], NULL, 10) : 100;
    Position root = rules_start(RULES_POOL);
    Error error;
    Text home = {0};
    require((samples >= 1 && samples <= MOST_SAMPLES) ||
                error_set(&error, ERROR_USAGE, "SAMPLES is from 1 to %d", MOST_SAMPLES),
            &error);
    require(count < 3 || fen_parse(words[2], &root, &error), &error);
    Tables *tables = tables_open(
        (TablesOptions){RULES_POOL, folder_home(&home) ? home.data : NULL, .cache_megabytes = 1024},
        &error);
    require(tables, &error);
    Prover *prover = prover_create(
        (ProverOptions){RULES_POOL, tables, tables_complete_pieces(tables), 1, .megabytes = 256},
        &error);
    require(prover, &error);
    for (Side attacker = BLACK; attacker <= WHITE; attacker++)
        estimate((CostSampler){prover, attacker, .random = {1}}, root, (int)samples);
    prover_destroy(prover);
    tables_close(tables);
    text_free(&home);
    return 0;
}
