// The record of a player's moves, and the reviews that are kept for preparation.
#include "games/prepare/preparation.h"
#include "support/random_positions.h"
#include "support/testing.h"

#include <math.h>
#include <string.h>

enum { GAMES = 40, PLIES = 30 };

static void add_game(PlayerRecord *record, const Game *game) {
    Move moves[PLIES];
    for (size_t i = 0; i < game->history.count; i++)
        moves[i] = game->history.items[i].move;
    assert_true(record_add_game(record, rules_start(RULES_POOL), moves, (int)game->history.count,
                                RESULT_DRAW));
}

// The games are drawn from `kinds` different ones.
static PlayerRecord record_of(int kinds) {
    PlayerRecord record = {RULES_POOL, .side = BLACK};
    for (int i = 0; i < GAMES; i++) {
        Game game = random_game(&(Random){(uint64_t)(i % kinds)}, RULES_POOL, PLIES);
        add_game(&record, &game);
        game_free(&game);
    }
    record_fit(&record);
    return record;
}

static void test_chances_add_up_to_one(void **state) {
    (void)state;
    PlayerRecord record = record_of(GAMES);
    for (size_t i = 0; i < record.places.entries.count; i++) {
        Position position = record.places.entries.items[i].position;
        MoveList legal;
        moves_generate(RULES_POOL, position, &legal);
        double sum = 0;
        for (int move = 0; move < legal.count; move++) {
            double model = 1.0 / legal.count;
            double chance = record_chance(&record, position, legal.moves[move], model);
            assert_true(position.turn == BLACK || chance == model);
            sum += chance;
        }
        assert_true(fabs(sum - 1) < 1e-9);
    }
    record_free(&record);
}

static void test_the_record_counts_for_more_if_he_repeats_himself(void **state) {
    (void)state;
    PlayerRecord steady = record_of(2), varied = record_of(GAMES);
    assert_true(steady.model_weight < 1 && varied.model_weight > 2);
    record_free(&steady);
    record_free(&varied);
}

static PlayedGame played_game(uint64_t seed) {
    Game game = random_game(&(Random){seed}, RULES_POOL, PLIES);
    Tree tree = {0};
    PlayedGame played;
    assert_true(tree_from_game(&tree, &game, NULL));
    assert_true(played_game_read(&played, &tree, BLACK, NULL));
    tree_free(&tree);
    game_free(&game);
    return played;
}

static void test_a_kept_review_is_read_whole_or_not_at_all(void **state) {
    (void)state;
    Engine *engine = engine_create((EngineOptions){.hash_megabytes = 1}, NULL);
    ThreadPool pool;
    pool_start(&pool, 1, NULL);
    PlayedGame game = played_game(1), copy = played_game(1), other = played_game(2);
    assert_true(played_game_review(&game, engine, 500, &pool, NULL));
    assert_true(game.slips.count > 0);
    Text kept = {0}, again = {0};
    kept_review_format(&kept, &game);
    kept_review_read(&copy, kept.data);
    kept_review_format(&again, &copy);
    assert_string_equal(again.data, kept.data);
    kept_review_read(&other, kept.data);
    assert_int_equal(other.nodes, 0);

    // Any one character may be wrong without harm.
    for (size_t i = 0; i < kept.length; i++) {
        again.data[i] = "9- x0"[i % 5];
        kept_review_read(&copy, again.data);
        assert_true(copy.nodes || !copy.slips.count);
        again.data[i] = kept.data[i];
    }
    for (char *space; (space = strrchr(kept.data, ' '));) {
        *space = '\0';
        kept_review_read(&copy, kept.data);
        assert_int_equal(copy.nodes + copy.slips.count, 0);
    }
    text_free(&kept);
    text_free(&again);
    played_game_free(&game);
    played_game_free(&copy);
    played_game_free(&other);
    pool_stop(&pool);
    engine_destroy(engine);
}

static void test_a_player_who_gives_away_more_is_fitted_lower(void **state) {
    (void)state;
    PlayedGame game = {0};
    Preparation preparation = {.games = {&game, 1, 1}};
    int above = STRONGEST_OPPONENT;
    for (int lost = 0; lost <= 40000; lost += 100) {
        game.accuracy[BLACK] = (Accuracy){1000, lost};
        assert_true(find_weaknesses(&preparation, 1));
        assert_in_range(preparation.level, above - (lost > 0), above);
        above = preparation.level;
    }
    assert_int_equal(above, FIRST_LEVEL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_chances_add_up_to_one),
        cmocka_unit_test(test_the_record_counts_for_more_if_he_repeats_himself),
        cmocka_unit_test(test_a_kept_review_is_read_whole_or_not_at_all),
        cmocka_unit_test(test_a_player_who_gives_away_more_is_fitted_lower)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
