#include "rules/movegen.h"
#include "support/plain_moves.h"
#include "support/random_positions.h"
#include "support/testing.h"

#include <string.h>

static bool is_among(const PlainMoves *plain, const Route *route, Position after) {
    for (int i = 0; i < plain->count; i++) {
        const PlainMove *move = &plain->moves[i];
        size_t length = (size_t)route->length;
        if (move->route.length == route->length && position_equal(move->after, after) &&
            memcmp(move->route.squares, route->squares, length) == 0 &&
            (!move->captured || memcmp(move->route.victims, route->victims, length - 1) == 0))
            return true;
    }
    return false;
}

static void assert_same_moves(const Rules *rules, Position position) {
    static PlainMoves plain;
    plain_moves(rules, position, &plain);
    MoveList list;
    moves_generate(rules, position, &list);
    assert_int_equal(list.count, plain.count);
    assert_int_equal(position_can_move(position), plain.count > 0);
    for (int i = 0; i < list.count; i++) {
        assert_int_equal(moves_find(&list, list.moves[i]), i);
        Route route = route_of(rules, position, list.moves[i]);
        assert_true(is_among(&plain, &route, position_after(position, list.moves[i])));
    }
}

static Position any_position(Random *random) {
    int black = 1 + random_below(random, 12);
    int white = 1 + random_below(random, 12);
    return random_position(random, black, white, 20 * random_below(random, 4));
}

static void matches_the_plain_generator(void **state) {
    (void)state;
    Random random = {1};
    for (int set = 0; set < RULES_COUNT; set++) {
        for (int i = 0; i < 10000; i++)
            assert_same_moves(&rules_all[set], any_position(&random));
        for (int i = 0; i < 50; i++) {
            Game game = random_game(&random, &rules_all[set], 100);
            for (size_t ply = 0; ply < game.history.count; ply++)
                assert_same_moves(game.rules, game.history.items[ply].position);
            game_free(&game);
        }
    }
}

static uint64_t count_one_by_one(const Rules *rules, Position position, int depth) {
    if (depth == 0)
        return 1;
    MoveList list;
    moves_generate(rules, position, &list);
    uint64_t leaves = 0;
    for (int i = 0; i < list.count; i++)
        leaves += count_one_by_one(rules, position_after(position, list.moves[i]), depth - 1);
    return leaves;
}

static void perft_counts_what_the_generator_lists(void **state) {
    (void)state;
    Random random = {2};
    for (int i = 0; i < 4000; i++) {
        const Rules *rules = &rules_all[i % RULES_COUNT];
        Position position = any_position(&random);
        int depth = random_below(&random, 6);
        assert_int_equal(moves_perft(rules, position, depth),
                         count_one_by_one(rules, position, depth));
    }
}

static void reversing_the_colours_reverses_the_moves(void **state) {
    (void)state;
    Random random = {3};
    for (int i = 0; i < 4000; i++) {
        const Rules *rules = &rules_all[i % RULES_COUNT];
        Position position = any_position(&random);
        MoveList list;
        MoveList reversed;
        moves_generate(rules, position, &list);
        moves_generate(rules, position_reversed(position), &reversed);
        assert_int_equal(list.count, reversed.count);
        for (int j = 0; j < list.count; j++)
            assert_true(moves_find(&reversed, move_reversed(list.moves[j])) >= 0);
    }
}

// Climbs towards the position with the most moves, by any number of pieces.
static void no_position_comes_near_filling_a_list(void **state) {
    (void)state;
    Random random = {4};
    for (int climb = 0; climb < 40; climb++) {
        Position best = {.turn = BLACK};
        int most = 0;
        for (int i = 0; i < 3000; i++) {
            Position position = best;
            for (int change = 0; change < 2; change++) {
                Squares square = square_set(random_below(&random, SQUARE_COUNT));
                int side = random_below(&random, 4);
                position.pieces[BLACK] =
                    (position.pieces[BLACK] & ~square) | (side == 0 ? square : 0);
                position.pieces[WHITE] =
                    (position.pieces[WHITE] & ~square) | (side == 1 ? square : 0);
            }
            position.kings = position_occupied(position);
            MoveList list;
            moves_generate(RULES_POOL, position, &list);
            if (list.count >= most) {
                most = list.count;
                best = position;
            }
        }
        assert_in_range(most, 20, MAX_MOVES - 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matches_the_plain_generator),
        cmocka_unit_test(perft_counts_what_the_generator_lists),
        cmocka_unit_test(reversing_the_colours_reverses_the_moves),
        cmocka_unit_test(no_position_comes_near_filling_a_list),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
