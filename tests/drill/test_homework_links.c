#include "drill/homework.h"
#include "support/random_positions.h"
#include "support/testing.h"

#include <stdlib.h>
#include <string.h>

static HomeworkTask random_task(Random *random) {
    HomeworkTask task = {.kind = (TaskKind)random_below(random, TASK_KINDS),
                         .rules = &rules_all[random_below(random, RULES_COUNT)],
                         .side = (Side)random_below(random, 2)};
    task.start = random_below(random, 4) ? random_position(random, 1 + random_below(random, 12), 6,
                                                           30 * random_below(random, 2))
                                         : rules_start(task.rules);
    link_name_copy(task.title, random_below(random, 2) ? "Иван's <b>" : NULL, TITLE_BYTES);
    for (int left = random_below(random, 20); left > 0; left--) {
        MoveList legal;
        moves_generate(task.rules, position_after_line(task.start, task.moves, task.plies), &legal);
        if (legal.count)
            task.moves[task.plies++] = legal.moves[random_below(random, legal.count)];
    }
    return task;
}

static void assert_same_task(const HomeworkTask *read, const HomeworkTask *sent) {
    assert_true(read->kind == sent->kind && read->rules == sent->rules && read->side == sent->side);
    assert_true(position_equal(read->start, sent->start));
    assert_string_equal(read->title, sent->title);
    assert_int_equal(read->plies, sent->plies);
    for (int ply = 0; ply < sent->plies; ply++)
        assert_true(move_equal(read->moves[ply], sent->moves[ply]));
}

static void test_any_tasks_arrive_as_they_were_sent(void **state) {
    (void)state;
    Random random = {20};
    HomeworkLink *sent = calloc(2, sizeof *sent), *read = sent + 1;
    assert_non_null(sent);
    for (sent->count = 1; sent->count <= MAX_TASKS; sent->count += 7) {
        sent->id = random_below(&random, LINK_IDS);
        for (int i = 0; i < sent->count; i++)
            sent->tasks[i] = random_task(&random);
        Text code = {0};
        assert_true(homework_link_write(&code, sent, NULL));
        assert_true(homework_link_read(code.data, read, NULL));
        assert_true(!read->is_results && read->id == sent->id && read->count == sent->count);
        for (int i = 0; i < sent->count; i++)
            assert_same_task(&read->tasks[i], &sent->tasks[i]);
        text_free(&code);
    }
    free(sent);
}

static void assert_refused(const LongNumber *number, int version, const char *cause) {
    HomeworkLink *link = calloc(1, sizeof *link);
    Text code = {0};
    Error error;
    assert_true(link && link_code_write(&code, number, version, NULL));
    assert_false(homework_link_read(code.data, link, &error));
    assert_non_null(strstr(error.message, cause));
    text_free(&code);
    free(link);
}

static void test_nonsense_with_a_right_checksum_and_a_later_version_are_refused(void **state) {
    (void)state;
    Random random = {21};
    LongNumber number = {0};
    while (number.length < 200)
        assert_true(number_push(&number, random_below(&random, 1000), 1000));
    assert_refused(&number, 2, "newer Spearhit");
    for (int trial = 0; trial < 300; trial++) {
        assert_true(number_push(&number, random_below(&random, 1000), 1000));
        assert_refused(&number, 1, "link");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_any_tasks_arrive_as_they_were_sent),
        cmocka_unit_test(test_nonsense_with_a_right_checksum_and_a_later_version_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
