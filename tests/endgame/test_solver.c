// The builder against the plain solver, position by position.
#include "endgame/build.h"
#include "support/plain_endings.h"
#include "support/testing.h"

typedef struct {
    const Shelf *shelf;
    PlainEndings *plain;
    int differences;
} Comparison;

static void compare(void *context, Position position) {
    Comparison *comparison = context;
    Outcome outcome = shelf_entered(comparison->shelf, position);
    int plies = outcome == OUTCOME_DRAW ? PLAIN_DRAW : outcome_plies(outcome);
    comparison->differences += plies != plain_endings_plies(comparison->plain, position);
}

static void compare_classes(const char *rules_name, int pieces, const MaterialList *classes) {
    const Rules *rules = rules_find(rules_name, NULL);
    Shelf *shelf = tables_solve((TablesOptions){.rules = rules, .threads = 2}, pieces, NULL);
    assert_non_null(shelf);
    Comparison comparison = {shelf, plain_endings_create(rules), 0};
    for (int i = 0; i < classes->count; i++) {
        Material class = classes->items[i];
        plain_each_position(
            (int[]){class.men[MOVER], class.kings[MOVER], class.men[WAITER], class.kings[WAITER]},
            compare, &comparison);
    }
    assert_int_equal(comparison.differences, 0);
    plain_endings_destroy(comparison.plain);
    shelf_destroy(shelf);
}

// Between them these have each choice of capture and each way of passing the king row.
static void test_three_pieces_under_each_kind_of_capture(void **state) {
    (void)state;
    MaterialList all;
    materials_list(3, &all);
    compare_classes("pool-valuable", 3, &all);
    compare_classes("pool-flying-uncrowned", 3, &all);
    compare_classes("russian", 3, &all);
}

static void test_three_kings_against_one_with_the_count(void **state) {
    (void)state;
    compare_classes("pool", 4, &(MaterialList){2, {{{0, 0}, {3, 1}}, {{0, 0}, {1, 3}}}});
}

static bool refuse(void *context, const char *task, double done, double total) {
    (void)context, (void)task;
    return done < total / 2;
}

static void test_solving_can_be_cancelled(void **state) {
    (void)state;
    Error error;
    TablesOptions options = {
        .rules = RULES_POOL, .threads = 1, .progress = &(Progress){refuse, NULL}};
    assert_null(tables_solve(options, 3, &error));
    assert_int_equal(error.kind, ERROR_CANCELLED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_three_pieces_under_each_kind_of_capture),
        cmocka_unit_test(test_three_kings_against_one_with_the_count),
        cmocka_unit_test(test_solving_can_be_cancelled)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
