// The table builder against a plain solver, on one thread and two, and at each size.
//
// Usage: bench_endgame [PIECES]    With 5 or 6, it also builds those tables in a scratch folder.
#include "base/clock.h"
#include "base/number.h"
#include "endgame/build.h"
#include "support/plain_endings.h"
#include "support/scratch_folder.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

enum { ROUNDS = 5 };

static void fail(const Error *error) {
    fprintf(stderr, "%s\n", error->message);
    exit(1);
}

static Shelf *solve(int threads, double *seconds) {
    Error error;
    double start = clock_seconds();
    Shelf *shelf = tables_solve((TablesOptions){.rules = RULES_POOL, .threads = threads},
                                TABLES_BASIC_PIECES, &error);
    if (!shelf)
        fail(&error);
    double taken = clock_seconds() - start;
    *seconds = taken < *seconds ? taken : *seconds;
    return shelf;
}

static void ask_plainly(void *plain, Position position) {
    plain_endings_plies(plain, position);
}

typedef struct {
    PlainEndings *plain;
    const Shelf *shelf;
    long differences;
} Comparison;

static void compare(void *context, Position position) {
    Comparison *comparison = context;
    Outcome outcome = shelf_entered(comparison->shelf, position);
    comparison->differences += plain_endings_plies(comparison->plain, position) !=
                               (outcome == OUTCOME_DRAW ? PLAIN_DRAW : outcome_plies(outcome));
}

static void each_position(const MaterialList *classes, void (*visit)(void *, Position),
                          void *context) {
    for (const Material *class = classes->items; class < classes->items + classes->count; class ++)
        plain_each_position((int[]){class->men[MOVER], class->kings[MOVER], class->men[WAITER],
                                    class->kings[WAITER]},
                            visit, context);
}

static bool race_on_four_pieces(void) {
    MaterialList classes;
    materials_list(TABLES_BASIC_PIECES, &classes);
    double millions = (double)materials_positions(&classes) / 1e6;
    double one = 1e9;
    double two = 1e9;
    for (int round = 1; round < ROUNDS; round++) {
        shelf_destroy(solve(1, &one));
        shelf_destroy(solve(2, &two));
    }
    shelf_destroy(solve(1, &one));
    Shelf *shelf = solve(2, &two);
    Comparison comparison = {plain_endings_create(RULES_POOL), shelf, 0};
    double start = clock_seconds();
    each_position(&classes, ask_plainly, comparison.plain);
    double plain = clock_seconds() - start;
    each_position(&classes, compare, &comparison);

    printf("Four pieces in memory, %.1f million positions (builder: best of %d)\n", millions,
           ROUNDS);
    printf("  plain solver %8.3f s %6.2f million/s\n", plain, millions / plain);
    printf("  one thread   %8.3f s %6.2f million/s  %.1f times the plain solver\n", one,
           millions / one, plain / one);
    printf("  two threads  %8.3f s %6.2f million/s  %.2f times one thread\n", two, millions / two,
           one / two);
    printf("  positions on which they differ: %ld\n", comparison.differences);
    plain_endings_destroy(comparison.plain);
    shelf_destroy(shelf);
    return comparison.differences == 0;
}

static void build_each_size(int most) {
    char *home = scratch_folder_make();
    double cost_at_four = 0;
    printf("\nWith files, on every core; each size goes on from the one before\n"
           "  pieces   millions   seconds  processor s  peak MB  processor time a position, to "
           "four\n");
    for (int pieces = TABLES_BASIC_PIECES; pieces <= most; pieces++) {
        BuildOptions options = {.tables = {.rules = RULES_POOL, .home = home}, .pieces = pieces};
        BuildReport report;
        Error error;
        double start = clock_seconds();
        clock_t ticks = clock();
        if (!tables_build(&options, &report, &error))
            fail(&error);
        double processor = (double)(clock() - ticks) / CLOCKS_PER_SEC;
        double cost = processor / (double)report.built_positions;
        cost_at_four = pieces == TABLES_BASIC_PIECES ? cost : cost_at_four;
        struct rusage usage;
        getrusage(RUSAGE_SELF, &usage);
        printf("  %6d %10.1f %9.2f %12.2f %8ld  %.2f\n", pieces,
               (double)report.built_positions / 1e6, clock_seconds() - start, processor,
               usage.ru_maxrss / 1024, cost / cost_at_four);
    }
    printf("\n");
    scratch_folder_remove(home);
}

int main(int count, char **words) {
    int64_t pieces = TABLES_BASIC_PIECES;
    if (count > 2 || (count == 2 && !number_parse_integer(words[1], &pieces)) ||
        pieces < TABLES_BASIC_PIECES || pieces > TABLES_MAX_PIECES) {
        fprintf(stderr, "usage: bench_endgame [PIECES]\n");
        return 2;
    }
    build_each_size((int)pieces);
    return !race_on_four_pieces();
}
