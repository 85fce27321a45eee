#include "proof/campaign/master_graph.h"
#include "support/testing.h"
#include "support/typed_games.h"

enum { JOBS = 3000 };

// Every job comes back open, so the graph only grows. Gives how many edges lead to a shared node.
static size_t grow(const char *fen) {
    Game game = typed_game("pool", fen, "");
    Ledger ledger = {0};
    assert_true(ledger_open(&ledger, 0, 0, NULL));
    MasterGraph graph = {&game, .ledger = &ledger, .most_bytes = 1 << 26};
    assert_true(master_graph_start(&graph, BLACK, NULL));
    for (int i = 0; i < JOBS; i++) {
        uint32_t leaf;
        assert_true(master_graph_take(&graph, &leaf, NULL));
        assert_int_not_equal(leaf, NO_LEAF);
        Position position = graph.nodes.items[leaf].position;
        assert_int_equal(ledger_find(&ledger, position, BLACK).status, GOAL_UNTRIED);
        ledger_note(&ledger, position, BLACK, (GoalResult){GOAL_OPEN, .pn = {1, 1}});
        master_graph_release(&graph, leaf);
    }
    for (size_t i = 0; i < graph.nodes.count; i++) {
        const MasterNode *node = &graph.nodes.items[i];
        Side mover = node->position.turn;
        ProofNumber least = node->count > 0 ? PN_INFINITE : node->numbers.pn[mover];
        for (int move = 0; move < node->count; move++)
            least = pn_min(least,
                           graph.nodes.items[master_child(&graph, node, move)].numbers.pn[mover]);
        assert_int_equal(node->numbers.pn[mover], least);
        if (node->by_king_step)
            assert_int_equal(graph.edges.items[node->last_edge].earlier, NO_EDGE);
        else
            assert_int_equal(position_map_find(&graph.places, node->position)->value, i);
    }
    size_t shared = graph.edges.count + 1 - graph.nodes.count;
    master_graph_free(&graph);
    ledger_close(&ledger);
    game_free(&game);
    return shared;
}

static void lines_that_transpose_meet_and_every_parent_hears(void **state) {
    (void)state;
    assert_true(grow("B:W21-32:B1-12") > JOBS / 10);
}

static void kings_make_no_cycle(void **state) {
    (void)state;
    assert_true(grow("B:WK4,25,29,30,31:B1,2,3,12,K28") > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_that_transpose_meet_and_every_parent_hears),
        cmocka_unit_test(kings_make_no_cycle)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
