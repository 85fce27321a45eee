// Material classes, and where their positions lie.
#include "endgame/placings.h"
#include "support/random_positions.h"
#include "support/testing.h"

static void test_slots_lead_back_to_their_positions(void **state) {
    (void)state;
    Random random = {1};
    for (int i = 0; i < 20000; i++) {
        int black = 1 + random_below(&random, 7);
        Position position =
            random_position(&random, black, 1 + random_below(&random, 8 - black), 50);
        Layout layout = layout_of(stance_material(stance_of(position)));
        uint64_t slot = layout_slot(&layout, stance_of(position));
        assert_true(slot < layout.slots);
        Position black_to_move = position.turn == BLACK ? position : position_reversed(position);
        assert_true(position_equal(layout_position(&layout, slot), black_to_move));
    }
}

// Four kings are the one set whose ranks are padded.
static void test_a_walk_meets_each_position_in_its_slot(void **state) {
    (void)state;
    const Material materials[] = {
        {{2, 1}, {0, 0}}, {{1, 1}, {1, 1}}, {{0, 1}, {4, 0}}, {{0, 0}, {1, 4}}};
    Placings placings;
    assert_true(placings_make(&placings, 5, NULL));
    for (int i = 0; i < 4; i++) {
        Layout layout = layout_of(materials[i]);
        SlotWalk walk = slot_walk_start(&layout, &placings, 0);
        uint64_t positions = 0;
        uint64_t misplaced = 0;
        for (uint64_t slot = 0; slot < layout.slots; slot++) {
            Position position;
            if (slot_walk_take(&walk, &position)) {
                positions++;
                misplaced += layout_slot(&layout, stance_of(position)) != slot;
            }
        }
        assert_int_equal(misplaced, 0);
        assert_int_equal(positions, material_positions(materials[i]));
    }
    placings_free(&placings);
}

static void test_each_class_follows_those_that_it_leads_to(void **state) {
    (void)state;
    MaterialList all;
    materials_list(8, &all);
    assert_int_equal(all.count, MAX_MATERIALS);
    for (int i = 0; i < all.count; i++)
        for (int later = i + 1; later < all.count; later++) {
            bool twin =
                material_key(all.items[later]) == material_key(material_passed(all.items[i]));
            assert_int_equal(material_leads_to(all.items[i], all.items[later]), twin);
            assert_true(!twin || later == i + 1);
        }
}

static void test_classes_are_read_as_typed(void **state) {
    (void)state;
    const char *good[] = {"2,1,0,1", "2 1 0 1", "[2, 1, 0, 1]", "2m1k-0m1k"};
    const char *bad[] = {"", "2,1,0", "2,1,0,1,1", "21,0,1", "2,1,0,0", "5,0,4,0", "2,x,0,1"};
    Material material;
    for (int i = 0; i < 4; i++) {
        assert_true(material_parse(good[i], &material, NULL));
        assert_int_equal(material_key(material), material_key((Material){{2, 0}, {1, 1}}));
    }
    for (int i = 0; i < 7; i++)
        assert_false(material_parse(bad[i], &material, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_slots_lead_back_to_their_positions),
        cmocka_unit_test(test_a_walk_meets_each_position_in_its_slot),
        cmocka_unit_test(test_each_class_follows_those_that_it_leads_to),
        cmocka_unit_test(test_classes_are_read_as_typed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
