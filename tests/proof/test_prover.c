// With the tables cut down to three pieces, the four-piece tables are the right answers. The sides
// have two pieces each, so that the 13-count cannot start outside such small tables.
#include "proof/search/dfpn.h"
#include "proof/solve.h"
#include "support/random_positions.h"
#include "support/testing.h"
#include "support/typed_games.h"

#include <stdlib.h>

static int open_tables(void **state) {
    *state =
        tables_open((TablesOptions){.rules = RULES_POOL, .home = getenv("SPEARHIT_HOME")}, NULL);
    return *state ? 0 : 1;
}

static int close_tables(void **state) {
    tables_close(*state);
    return 0;
}

static Prover *make_prover(Tables *tables, int pieces, int threads) {
    Prover *prover = prover_create(
        (ProverOptions){tables_rules(tables), tables, pieces, .threads = threads, .megabytes = 8},
        NULL);
    assert_non_null(prover);
    return prover;
}

// The prover is never cleared, so a draw that held on one path only would spoil a later answer.
static void agree_with_tables(Tables *tables, int threads, int rounds) {
    Prover *prover = make_prover(tables, 3, threads);
    Random random = {7};
    int wins = 0;
    int holds = 0;
    for (int i = 0; i < rounds; i++) {
        Position position = random_position(&random, 2, 2, 60);
        Game game = game_start(RULES_POOL, position);
        Side attacker = (Side)random_below(&random, 2);
        GoalResult result;
        assert_true(prover_search(prover, &game, attacker, &(ProofBudget){.nodes = 10000}, NULL,
                                  &result, NULL));
        bool wins_truly =
            tables_verdict(tables, position, (Counts){0}, RULES_POOL->king_moves_limit) ==
            (attacker == position.turn ? VERDICT_WIN : VERDICT_LOSS);
        if (goal_is_solved(result))
            assert_int_equal(result.status == GOAL_PROVED, wins_truly);
        wins += goal_is_solved(result) && wins_truly;
        holds += goal_is_solved(result) && !wins_truly;
    }
    assert_in_range(wins, rounds / 8, rounds);
    assert_in_range(holds, rounds / 3, rounds);
    prover_destroy(prover);
}

static void kings_endings_agree_with_the_tables(void **state) {
    agree_with_tables(*state, 1, 1000);
}

static void threads_agree_with_the_tables(void **state) {
    agree_with_tables(*state, 3, 200);
}

// Other threads seem to be in half of all positions, so the search often takes a second-best move.
static void a_thread_that_gives_way_still_makes_progress(void **state) {
    Prover *prover = make_prover(*state, PROOF_LEAST_PIECES, 2);
    Random random = {5};
    for (int i = 0; i < BUSY_SLOTS; i++)
        prover->busy[i] = (uint8_t)(2 * random_below(&random, 2));
    int open = 0;
    for (int i = 0; i < 40; i++) {
        Game game = game_start(RULES_POOL, random_position(&random, 3, 3, 40));
        GoalResult result;
        prover_clear(prover);
        assert_true(prover_search(prover, &game, BLACK, &(ProofBudget){.nodes = 30000}, NULL,
                                  &result, NULL));
        if (goal_is_solved(result))
            continue;
        open++;
        assert_in_range(prover->table->filled, 300, 30000);
    }
    assert_in_range(open, 1, 40);
    prover_destroy(prover);
}

static void every_solved_goal_gives_a_sound_strategy(void **state) {
    Prover *prover = make_prover(*state, PROOF_LEAST_PIECES, 2);
    Random random = {11};
    int solved = 0;
    for (int i = 0; i < 150; i++) {
        Position position = random_position(&random, 3, 2 + random_below(&random, 3), 30);
        Game game = game_start(RULES_POOL, position);
        Solution solution = {EITHER_SIDE, .budget = {.nodes = 10000}};
        Error error;
        if (!solve_game(prover, &game, NULL, &solution, &error))
            fail_msg("%s", error.message);
        solved += verdict_within(proof_bounds(&solution.proof)) != VERDICT_UNKNOWN;
        proof_free(&solution.proof);
    }
    assert_in_range(solved, 75, 150);
    prover_destroy(prover);
}

// A collision of keys would plant just such an entry.
static void a_false_entry_never_becomes_a_verdict(void **state) {
    Prover *prover = make_prover(*state, PROOF_LEAST_PIECES, 1);
    Position start = rules_start(tables_rules(*state));
    ProofNumbers won = numbers_solved(start.turn, 1, 0);
    prover->attacker = start.turn;
    node_table_store(prover->table, prover_key(prover, start), &won, &(NodeCounts){0});
    Proof proof = {0};
    Game game = game_start(RULES_POOL, start);
    assert_false(prover_search(prover, &game, start.turn, &(ProofBudget){.nodes = 1000}, &proof,
                               &(GoalResult){0}, NULL));
    assert_int_equal(proof.count, 0);
    prover_destroy(prover);
}

// As when two threads win one position by different moves.
static void a_win_is_built_on_the_lowest_height_that_was_stored(void **state) {
    Prover *prover = make_prover(*state, PROOF_LEAST_PIECES, 2);
    prover->attacker = WHITE;
    dfpn_store(&prover->threads[0], mix64(1), numbers_solved(WHITE, 1, 2));
    assert_int_equal(dfpn_store(&prover->threads[1], mix64(1), numbers_solved(WHITE, 1, 9)).height,
                     2);
    prover_destroy(prover);
}

static void the_table_keeps_the_move_that_solved_a_position(void **state) {
    Prover *prover = make_prover(*state, PROOF_LEAST_PIECES, 1);
    for (Side holder = BLACK; holder <= WHITE; holder++) {
        ProofNumbers stored = numbers_solved(holder, 5, 2);
        ProofNumbers found;
        stored.hint = move_hint((Move){.from = SQUARE_COUNT - 1, .to = SQUARE_COUNT - 1});
        node_table_store(prover->table, mix64(holder + 1U), &stored, &(NodeCounts){0});
        assert_true(node_table_find(prover->table, mix64(holder + 1U), &found));
        assert_memory_equal(found.pn, stored.pn, sizeof found.pn);
        assert_int_equal(found.hint, stored.hint);
    }
    prover_destroy(prover);
}

// The budget starts well spent, so that the search takes each ending for a stubborn one. Every win
// that it has stored for another place of the lone king must pass the checker.
static void wins_that_are_propagated_backwards_are_true(void **state) {
    Prover *prover = make_prover(*state, PROOF_LEAST_PIECES, 2);
    Random random = {5};
    int wins = 0;
    for (int i = 0; i < 500; i++) {
        Game game = game_start(RULES_POOL, random_position(&random, 4, 1, 90));
        ProofBudget budget = {.spent = 1 << 30, .nodes = (1 << 30) + 20000};
        assert_true(prover_search(prover, &game, BLACK, &budget, NULL, &(GoalResult){0}, NULL));
        assert_true(prover->threads[0].mode.reuses_wins);
        Position base = game.position;
        for (Squares empty = ~base.pieces[BLACK]; empty;) {
            Squares king = square_set(squares_pop(&empty));
            for (Side turn = BLACK; turn <= WHITE; turn++) {
                game.position = (Position){
                    {base.pieces[BLACK], king}, (base.kings & base.pieces[BLACK]) | king, turn};
                ProofNumbers found;
                if (!node_table_find(prover->table, prover_key(prover, game.position), &found) ||
                    found.pn[BLACK] != 0)
                    continue;
                Proof proof = {0};
                GoalResult result;
                assert_true(prover_search(prover, &game, BLACK, &(ProofBudget){.nodes = 100},
                                          &proof, &result, NULL));
                wins += result.status == GOAL_PROVED;
                proof_free(&proof);
            }
        }
    }
    assert_in_range(wins, 500, 50000);
    prover_destroy(prover);
}

static void a_full_table_keeps_the_largest_proofs(void **state) {
    (void)state;
    static NodeTable table;
    assert_true(node_table_create(&table, 2 << 20, NULL));
    enum { COUNT = 1000000, RARE = 50 };
    for (uint64_t i = 0; i < COUNT; i++) {
        NodeCounts added = {0};
        ProofNumbers solved = numbers_solved(WHITE, i % RARE ? 1 + i % 9 : 5000, (int)(i % 1000));
        node_table_store(&table, mix64(2 * i) & ~KEY_HAS_KINGS, &solved, &added);
        node_table_store(&table, mix64(2 * i + 1), &(ProofNumbers){{5, 5}, .weight = 1000}, &added);
        node_table_count(&table, &added);
        if (node_table_is_crowded(&table))
            node_table_make_room(&table);
    }
    assert_true(table.has_gaps);
    for (uint64_t i = 0; i < COUNT; i += RARE) {
        ProofNumbers found;
        assert_true(node_table_find(&table, mix64(2 * i) & ~KEY_HAS_KINGS, &found));
        assert_int_equal(found.height, i % 1000);
    }
    node_table_destroy(&table);
}

// One megabyte gives the smallest table that there is, and ballast makes it smaller still.
static void a_search_outlasts_its_table(void **state) {
    static const struct {
        const char *fen;
        Side attacker;
        GoalStatus status;
        uint64_t ballast;
    } goals[] = {{"B:WK4,12,26,30:B2,3,7,9,10", WHITE, GOAL_PROVED, 8000},
                 {"W:W18,23,24,26,27,32:B3,7,9,16,17,20", WHITE, GOAL_DISPROVED, 8000}};
    for (size_t i = 0; i < COUNT_OF(goals); i++) {
        Prover *prover = prover_create((ProverOptions){RULES_POOL, *state, PROOF_LEAST_PIECES,
                                                       .threads = 1 + (int)i, .megabytes = 1},
                                       NULL);
        prover->options.megabytes = 64; // for the proof
        ProofNumbers large = numbers_solved(WHITE, 1 << 30, 0);
        for (uint64_t k = 1; k <= goals[i].ballast; k++)
            node_table_store(prover->table, mix64(k) & ~KEY_HAS_KINGS, &large,
                             &prover->threads[0].added);
        Game game = typed_game("pool", goals[i].fen, "");
        Proof proof = {0};
        GoalResult result;
        Error error;
        ProofBudget budget = {.nodes = 50000000};
        if (!prover_search(prover, &game, goals[i].attacker, &budget, &proof, &result, &error))
            fail_msg("%s", error.message);
        assert_int_equal(result.status, goals[i].status);
        assert_true(prover->table->has_gaps);
        proof_free(&proof);
        prover_destroy(prover);
    }
}

static void expansions_are_given_back_whole_or_not_at_all(void **state) {
    (void)state;
    Expansions expansions;
    assert_true(expansions_create(&expansions, 0));
    Random random = {3};
    DfpnChild children[MAX_MOVES];
    int found = 0;
    for (int i = 0; i < 20000; i++) {
        uint64_t key = mix64((uint64_t)random_below(&random, 200));
        int made;
        int count;
        if (expansions_load(&expansions, key, children, &made, &count)) {
            assert_int_equal(count, 1 + key % 20);
            for (int k = 0; k < count; k++)
                assert_int_equal(children[k].key, key + (uint64_t)(k + made));
            found++;
        }
        count = 1 + (int)(key % 20);
        made = random_below(&random, count + 1);
        for (int k = 0; k < count; k++)
            children[k] = (DfpnChild){.key = key + (uint64_t)(k + made)};
        expansions_save(&expansions, key, children, made, count);
        if (i % 1000 == 0) {
            expansions_clear(&expansions);
            assert_false(expansions_load(&expansions, key, children, &made, &count));
        }
    }
    assert_in_range(found, 2000, 18000);
    expansions_destroy(&expansions);
}

static void packed_numbers_round_up_and_stay_finite(void **state) {
    (void)state;
    for (ProofNumber number = 0; number < PN_MAX; number += number / 37 + 1)
        assert_in_range(pn_unpack(pn_pack(number)), number, pn_min(number + number / 1024, PN_MAX));
    assert_int_equal(pn_unpack(pn_pack(PN_INFINITE)), PN_INFINITE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kings_endings_agree_with_the_tables),
        cmocka_unit_test(threads_agree_with_the_tables),
        cmocka_unit_test(a_thread_that_gives_way_still_makes_progress),
        cmocka_unit_test(every_solved_goal_gives_a_sound_strategy),
        cmocka_unit_test(a_false_entry_never_becomes_a_verdict),
        cmocka_unit_test(a_win_is_built_on_the_lowest_height_that_was_stored),
        cmocka_unit_test(the_table_keeps_the_move_that_solved_a_position),
        cmocka_unit_test(wins_that_are_propagated_backwards_are_true),
        cmocka_unit_test(a_full_table_keeps_the_largest_proofs),
        cmocka_unit_test(a_search_outlasts_its_table),
        cmocka_unit_test(expansions_are_given_back_whole_or_not_at_all),
        cmocka_unit_test(packed_numbers_round_up_and_stay_finite)};
    return cmocka_run_group_tests(tests, open_tables, close_tables);
}
