// Table files: the stored format, damage, and values that are wrong behind good checksums.
#include "base/files.h"
#include "endgame/build.h"
#include "endgame/slice_work.h"
#include "endgame/verify.h"
#include "support/scratch_folder.h"
#include "support/testing.h"

#include <string.h>

static const Material one_man_each = {{1, 1}, {0, 0}};
static const Material one_king_each = {{0, 0}, {1, 1}};

typedef struct {
    char *home;
    TablesOptions options;
    TableFolder folder;
} Fixture;

static int set_up(void **state) {
    Fixture *fixture = *state = calloc(1, sizeof *fixture);
    fixture->home = scratch_folder_make();
    fixture->options = (TablesOptions){.rules = RULES_POOL, .home = fixture->home};
    BuildReport report;
    return !tables_build(&(BuildOptions){fixture->options, .pieces = 3, .most_lead = 1}, &report,
                         NULL) ||
           !table_folder_find(&fixture->folder, fixture->home, RULES_POOL, NULL);
}

static int tear_down(void **state) {
    Fixture *fixture = *state;
    table_folder_free(&fixture->folder);
    scratch_folder_remove(fixture->home);
    free(fixture);
    return 0;
}

static void hear_fault(void *last, const Error *fault, const Position *position) {
    if (position)
        *(Error *)last = *fault;
}

static VerifyReport verify_to(const Fixture *fixture, int pieces, Error *last_fault) {
    VerifyReport report;
    VerifyOptions options = {fixture->options, pieces, hear_fault, .fault_context = last_fault};
    assert_true(tables_verify(&options, &report, NULL));
    return report;
}

static VerifyReport verify(const Fixture *fixture, Error *last_fault) {
    return verify_to(fixture, 3, last_fault);
}

static const uint8_t *lend(void *encoded, int slice, Error *error) {
    (void)error;
    return (const uint8_t *)((Text *)encoded)[slice].data;
}

// Writes the class again from what the store holds.
static void save(SliceStore *store, StoredClass *class) {
    Text encoded[SLICE_COUNT] = {0};
    TableTotals totals = {0};
    for (int slice = 0; slice < SLICE_COUNT; slice++) {
        if (index_slice_size(&class->index, slice) == 0)
            continue;
        uint8_t *values[METRIC_COUNT];
        for (Metric metric = 0; metric < METRIC_COUNT; metric++)
            values[metric] = class->slices[slice][metric].data;
        assert_true(table_encode_slice(RULES_POOL, &class->index, slice, values, (TableTotals){0},
                                       false, &encoded[slice]));
        totals_add(&totals, (const TableTotals *)(const void *)encoded[slice].data);
    }
    Text path = table_folder_path(store->folder, class->index.material, TABLE_ENDING);
    File *file = file_replace(path.data, NULL);
    assert_true(table_file_write(RULES_POOL, &class->index, &totals, lend, encoded, file_sink(file),
                                 NULL) &&
                file_commit(file, NULL));
    text_free(&path);
    for (int slice = 0; slice < SLICE_COUNT; slice++)
        text_free(&encoded[slice]);
}

static void test_verify_finds_a_wrong_verdict_or_distance(void **state) {
    Fixture *fixture = *state;
    SliceStore store;
    assert_true(store_start(&store, &fixture->folder, 1, NULL));
    store.limit = UINT64_MAX;
    StoredClass *class = store_class(&store, one_man_each, NULL);
    for (int i = 0; i < SLICE_COUNT * METRIC_COUNT; i++)
        assert_true(i % METRIC_COUNT == METRIC_DTC ||
                    store_pin(&store, class, i / METRIC_COUNT, i % METRIC_COUNT, NULL));
    Error fault;
    save(&store, class);
    assert_int_equal(verify(fixture, &fault).errors, 0);
    // The first position has the men on 1 and 32, and is won in nine plies.
    static const struct {
        Metric metric;
        uint8_t change;
    } slips[] = {
        {METRIC_DTM, 2}, {METRIC_DTM, 4}, {METRIC_DTZ, 2}, {METRIC_WDL, 1}, {METRIC_WDL, 2}};
    assert_int_equal(*class->slices[0][METRIC_DTM].data, OUTCOME_WON - 9);
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        uint8_t *value = class->slices[0][slips[i].metric].data;
        *value ^= slips[i].change;
        fault = (Error){0};
        save(&store, class);
        assert_true(verify(fixture, &fault).errors > 0);
        assert_non_null(strstr(fault.message, "do not follow"));
        *value ^= slips[i].change;
    }
    store_free(&store);
}

// Above five pieces only a sample has its moves played, and these slips are not in it.
static void test_verify_finds_single_slips_in_a_large_class(void **state) {
    Fixture *fixture = *state;
    const Material large = {{0, 0}, {5, 1}};
    BuildReport built;
    assert_true(tables_build(&(BuildOptions){fixture->options, .only = &large}, &built, NULL));
    SliceStore store;
    assert_true(store_start(&store, &fixture->folder, 5, NULL));
    store.limit = UINT64_MAX;
    StoredClass *class = store_class(&store, large, NULL);
    uint8_t *verdicts = store_pin(&store, class, 0, METRIC_WDL, NULL)->data;
    Outcome *distances = store_pin(&store, class, 0, METRIC_DTZ, NULL)->data;
    // Wins in one ply are captures, which the file leaves out.
    uint64_t slower = 1000000;
    while (distances[slower] != OUTCOME_WON - 3)
        slower++;
    uint64_t drawn = 3000000;
    while (distances[drawn] != OUTCOME_WON - 3)
        drawn++;
    distances[slower] -= 2;
    verdicts[drawn / 4] ^= (uint8_t)((VERDICT_WIN ^ VERDICT_DRAW) << 2 * (drawn % 4));
    save(&store, class);
    store_free(&store);
    Error fault;
    assert_true(verify_to(fixture, 6, &fault).errors >= 2);
    assert_non_null(strstr(fault.message, "do not follow"));
}

static void assert_refused(const Fixture *fixture, const char *path) {
    Error error;
    assert_false(table_file_sound(&fixture->folder, one_king_each, NULL, &error));
    assert_non_null(strstr(error.message, path));
}

static void test_every_changed_byte_and_every_cut_is_refused(void **state) {
    Fixture *fixture = *state;
    Text path = table_folder_path(&fixture->folder, one_king_each, TABLE_ENDING);
    Text sound = {0};
    assert_true(file_load(path.data, 1 << 20, &sound, NULL));
    File *file = file_append(path.data, NULL);
    for (size_t at = 0; at < sound.length; at++) {
        assert_true(file_truncate(file, 0, NULL) && file_write(file, sound.data, at, NULL));
        assert_refused(fixture, path.data);
        char changed = (char)(sound.data[at] ^ (1 << at % 8));
        assert_true(file_write(file, &changed, 1, NULL) &&
                    file_write(file, sound.data + at + 1, sound.length - at - 1, NULL));
        assert_refused(fixture, path.data);
    }
    file_close(file);
    text_free(&sound);
    text_free(&path);
}

static void test_the_samples_of_version_two_hold_right_values(void **state) {
    Fixture *fixture = *state;
    const Material samples[] = {one_king_each, {{1, 0}, {1, 1}}};
    TableFolder stored = {RULES_POOL, {0}};
    text_add(&stored.path, TESTS_FOLDER "/compatibility/samples/tables-2");
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        Text from = table_folder_path(&stored, samples[i], TABLE_ENDING);
        Text to = table_folder_path(&fixture->folder, samples[i], TABLE_ENDING);
        Text bytes = {0};
        assert_true(file_load(from.data, 1 << 20, &bytes, NULL) &&
                    file_save(to.data, bytes.data, bytes.length, NULL));
        text_free(&from);
        text_free(&to);
        text_free(&bytes);
    }
    table_folder_free(&stored);
    VerifyReport report = verify(fixture, &(Error){0});
    assert_int_equal(report.errors, 0);
    assert_int_equal(report.classes, 16);
}

#define WITH_FIXTURE(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(test_verify_finds_a_wrong_verdict_or_distance),
        WITH_FIXTURE(test_verify_finds_single_slips_in_a_large_class),
        WITH_FIXTURE(test_every_changed_byte_and_every_cut_is_refused),
        WITH_FIXTURE(test_the_samples_of_version_two_hold_right_values)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
