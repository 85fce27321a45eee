#include "base/threads.h"
#include "endgame/tables.h"
#include "engine/engine.h"
#include "support/random_positions.h"
#include "support/testing.h"
#include "support/typed_games.h"

#include <stdlib.h>

typedef struct {
    Engine *engine;
    Tables *tables;
    SearchResult result;
} Fixture;

static int set_up(void **state) {
    Fixture *fixture = *state = calloc(1, sizeof(Fixture));
    fixture->engine = engine_create((EngineOptions){.hash_megabytes = 1}, NULL);
    fixture->tables =
        tables_open((TablesOptions){RULES_POOL, .home = getenv("SPEARHIT_HOME")}, NULL);
    return !fixture->engine || !fixture->tables;
}

static int tear_down(void **state) {
    Fixture *fixture = *state;
    engine_destroy(fixture->engine);
    tables_close(fixture->tables);
    free(fixture);
    return 0;
}

static void assert_lines_are_legal(const Game *game, const SearchResult *result) {
    for (const SearchLine *line = result->lines; line < result->lines + result->line_count;
         line++) {
        Position position = game->position;
        assert_true(line->length > 0);
        for (int i = 0; i < line->length; i++) {
            MoveList list;
            moves_generate(game->rules, position, &list);
            assert_true(moves_find(&list, line->moves[i]) >= 0);
            position = position_after(position, line->moves[i]);
        }
    }
}

static const SearchResult *ask(Fixture *fixture, const Game *game, int pieces,
                               SearchRequest request) {
    engine_clear(fixture->engine);
    engine_use_tables(fixture->engine, fixture->tables, pieces);
    engine_search(fixture->engine, game, &request, &fixture->result);
    assert_lines_are_legal(game, &fixture->result);
    return &fixture->result;
}

static void a_node_limit_is_kept_and_repeatable(void **state) {
    Game game = typed_game("pool", NULL, "");
    SearchResult first = *ask(*state, &game, 0, (SearchRequest){.nodes = 30000});
    const SearchResult *second = ask(*state, &game, 0, (SearchRequest){.nodes = 30000});
    assert_in_range(first.nodes, 30000, 30100);
    assert_int_equal(first.nodes, second->nodes);
    assert_int_equal(first.score, second->score);
    assert_true(move_equal(first.lines[0].moves[0], second->lines[0].moves[0]));
    assert_int_equal(ask(*state, &game, 0, (SearchRequest){.nodes = 1})->depth, 1);
}

static void several_lines_are_distinct_and_in_order(void **state) {
    Random random = {1};
    for (int i = 0; i < 64; i++) {
        Game game = random_game(&random, &rules_all[i % RULES_COUNT], i);
        MoveList list;
        game_moves(&game, &list);
        const SearchResult *result = ask(*state, &game, 0, (SearchRequest){.depth = 5, .lines = 4});
        assert_int_equal(result->line_count, list.count < 4 ? list.count : 4);
        for (int k = 1; k < result->line_count; k++) {
            assert_true(result->lines[k - 1].score >= result->lines[k].score);
            for (int j = 0; j < k; j++)
                assert_false(move_equal(result->lines[j].moves[0], result->lines[k].moves[0]));
        }
        game_free(&game);
    }
}

static void root_moves_can_be_limited(void **state) {
    Game game = typed_game("pool", NULL, "");
    Move edge = {.from = 8, .to = 12};
    SearchRequest request = {.depth = 4, .lines = 3, .only = &edge, .only_count = 1};
    const SearchResult *result = ask(*state, &game, 0, request);
    assert_int_equal(result->line_count, 1);
    assert_true(move_equal(result->lines[0].moves[0], edge));
}

// The search alone, and with smaller tables, against the tables that hold the position.
static void an_exact_verdict_is_never_wrong(void **state) {
    Fixture *fixture = *state;
    Random random = {2};
    int exact = 0;
    for (int i = 0; i < 2000; i++) {
        int black = 1 + random_below(&random, 3);
        Game game = game_start(RULES_POOL, random_position(&random, black, 4 - black, 40));
        TableValue truth = tables_probe(fixture->tables, &game);
        const SearchResult *result =
            ask(fixture, &game, 3 * (i % 2), (SearchRequest){.nodes = 100 + (uint64_t)i});
        if (result->verdict == VERDICT_UNKNOWN)
            continue;
        exact++;
        assert_int_equal(result->verdict, truth.verdict);
        if (score_plies(result->score) >= 0 && i % 2 == 0)
            assert_true(score_plies(result->score) >= truth.plies);
    }
    assert_true(exact > 500);
}

static void the_count_so_far_decides(void **state) {
    Game game = typed_game("pool", "B:WK2,K22,K31:BK21", "");
    assert_int_equal(ask(*state, &game, 4, (SearchRequest){.depth = 3})->score, 24 - SCORE_WIN);
    game.counts.thirteen = 1;
    assert_int_equal(ask(*state, &game, 4, (SearchRequest){.depth = 3})->verdict, VERDICT_DRAW);
    game.counts.thirteen = THIRTEEN_COUNT - 2;
    assert_int_equal(ask(*state, &game, 0, (SearchRequest){.depth = 8})->score, 0);
}

static void a_lost_side_takes_the_third_repetition(void **state) {
    Game game = typed_game("pool", "W:WK3,K12,K20,K21,K30:BK9", "3-7 9-5 7-3 5-9 3-7 9-5 7-3");
    const SearchResult *result = ask(*state, &game, 0, (SearchRequest){.depth = 6});
    assert_int_equal(result->score, 0);
    assert_int_equal(result->lines[0].moves[0].to + 1, 9);
    game_free(&game);
}

static void a_finished_game_has_no_line(void **state) {
    Game game = typed_game("pool", "B:W32:B28", "");
    const SearchResult *result = ask(*state, &game, 4, (SearchRequest){.depth = 3});
    assert_int_equal(result->line_count, 0);
    assert_int_equal(result->verdict, VERDICT_LOSS);
    assert_int_equal(result->score, -SCORE_WIN);
}

// Says what it holds of the start, and nothing of any other position.
static bool find_start(const void *store, const Game *game, const Move *move, ProvedValue *value) {
    *value = *(const ProvedValue *)store;
    return !move && position_equal(game->position, rules_start(RULES_POOL));
}

static void proofs_overrule_opinions(void **state) {
    Fixture *fixture = *state;
    Game game = typed_game("pool", NULL, "");
    Move edge = {.from = 8, .to = 12};
    for (Verdict verdict = VERDICT_LOSS; verdict <= VERDICT_WIN; verdict++) {
        ProvedValue proved = {verdict, verdict, verdict != VERDICT_LOSS, edge};
        engine_use_proved(fixture->engine, (ProvedSource){find_start, &proved});
        const SearchResult *result = ask(fixture, &game, 0, (SearchRequest){.depth = 5});
        assert_int_equal(result->verdict, verdict);
        assert_true(verdict == VERDICT_LOSS || move_equal(result->lines[0].moves[0], edge));
    }
    engine_use_proved(fixture->engine, (ProvedSource){0});
}

static void stop_at_depth_eight(void *context, const SearchResult *result) {
    if (result->depth == 8)
        atomic_store((atomic_bool *)context, true);
}

static void threads_find_the_shot_and_stop_when_asked(void **state) {
    Fixture *fixture = *state;
    Engine *engine = engine_create((EngineOptions){.hash_megabytes = 1, .threads = 3}, NULL);
    engine_use_tables(engine, fixture->tables, 4);
    Game game = typed_game("pool", NULL, "11-16 23-18 16-20 24-19 8-11");
    atomic_bool stop = false;
    SearchRequest request = {.stop = &stop, .on_depth = stop_at_depth_eight, .context = &stop};
    engine_search(engine, &game, &request, &fixture->result);
    assert_int_equal(fixture->result.depth, 8);
    assert_int_equal(fixture->result.lines[0].moves[0].from + 1, 19);
    assert_int_equal(fixture->result.lines[0].moves[0].to + 1, 15);
    assert_lines_are_legal(&game, &fixture->result);
    game_free(&game);
    engine_destroy(engine);
}

static void check_next_depth(void *context, const SearchResult *result) {
    assert_int_equal(result->depth, ++*(int *)context);
    for (int i = 1; i < result->line_count; i++) {
        assert_true(result->lines[i].score <= result->lines[i - 1].score);
        assert_false(move_equal(result->lines[i].moves[0], result->lines[i - 1].moves[0]));
    }
}

static void threads_report_every_depth_whichever_finishes_it(void **state) {
    Fixture *fixture = *state;
    Engine *engine = engine_create((EngineOptions){.hash_megabytes = 1, .threads = 3}, NULL);
    Game game = typed_game("pool", NULL, "11-15 22-17");
    for (int depth = 1; depth <= 13; depth++) {
        int last = 0;
        SearchRequest request = {depth, .lines = 3, .on_depth = check_next_depth, .context = &last};
        engine_search(engine, &game, &request, &fixture->result);
        assert_int_equal(last, depth);
        assert_int_equal(fixture->result.depth, depth);
        assert_int_equal(fixture->result.line_count, 3);
        assert_lines_are_legal(&game, &fixture->result);
    }
    game_free(&game);
    engine_destroy(engine);
}

static void a_clock_is_never_overspent(void **state) {
    (void)state;
    static const double clocks[] = {0.005, 0.05, 1, 300};
    for (size_t i = 0; i < COUNT_OF(clocks); i++) {
        for (int moves = 0; moves < 4; moves++) {
            SearchRequest request = {0};
            search_request_from_clock(&request, clocks[i], moves % 2 ? 10 : 0, moves);
            assert_true(request.soft_seconds > 0 && request.soft_seconds <= request.seconds);
            assert_true(request.seconds < clocks[i]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_node_limit_is_kept_and_repeatable),
        cmocka_unit_test(several_lines_are_distinct_and_in_order),
        cmocka_unit_test(root_moves_can_be_limited),
        cmocka_unit_test(an_exact_verdict_is_never_wrong),
        cmocka_unit_test(the_count_so_far_decides),
        cmocka_unit_test(a_lost_side_takes_the_third_repetition),
        cmocka_unit_test(a_finished_game_has_no_line),
        cmocka_unit_test(proofs_overrule_opinions),
        cmocka_unit_test(threads_find_the_shot_and_stop_when_asked),
        cmocka_unit_test(threads_report_every_depth_whichever_finishes_it),
        cmocka_unit_test(a_clock_is_never_overspent),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
