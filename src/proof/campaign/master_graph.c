#include "proof/campaign/master_graph.h"

#include <stdlib.h>

// With its edges and its place in the map, and room for each array to double.
enum {
    BYTES_A_NODE = 2 * (sizeof(MasterNode) + 3 * sizeof(MasterEdge) + 2 * sizeof(PositionEntry))
};

static bool is_repeated(const MasterGraph *graph, const MasterNode *node) {
    for (const MasterNode *up = node; up->by_king_step;) {
        up = &graph->nodes.items[graph->edges.items[up->last_edge].parent];
        if (position_equal(up->position, node->position))
            return true;
    }
    return false;
}

// For the side to move.
static Verdict verdict_without_search(const MasterGraph *graph, const MasterNode *node) {
    if (!position_can_move(node->position))
        return VERDICT_LOSS;
    if (is_table_leaf(node->position, graph->ledger->pieces, graph->ledger->even))
        return tables_verdict(graph->tables, node->position,
                              counts_start(graph->game->rules, node->position),
                              graph->game->king_moves_limit);
    return is_repeated(graph, node) ? VERDICT_DRAW : VERDICT_UNKNOWN;
}

// A leaf that the ledger does not know keeps the numbers that it has.
static void evaluate_leaf(const MasterGraph *graph, MasterNode *leaf) {
    Verdict verdict = verdict_without_search(graph, leaf);
    GoalResult result = ledger_find(graph->ledger, leaf->position, graph->attacker);
    leaf->by_job = verdict == VERDICT_UNKNOWN && goal_is_solved(result);
    if (verdict != VERDICT_UNKNOWN)
        leaf->numbers = numbers_of_verdict(verdict, leaf->position.turn, graph->attacker);
    else if (leaf->by_job)
        leaf->numbers = numbers_solved(
            result.status == GOAL_PROVED ? graph->attacker : side_other(graph->attacker), 0, 0);
    else if (result.status != GOAL_UNTRIED)
        for (int side = 0; side < 2; side++)
            leaf->numbers.pn[side] = pn_sum(result.pn[side], 1);
    leaf->expected = leaf->numbers;
}

static void add_child(ProofNumber pn[2], const ProofNumber child[2], Side mover) {
    Side other = side_other(mover);
    pn[mover] = pn_min(pn[mover], child[mover]);
    pn[other] = pn[mover] == 0 ? PN_INFINITE : pn_sum(pn[other], child[other]);
}

static void mark_stale(MasterGraph *graph, uint32_t index) {
    MasterNode *node = &graph->nodes.items[index];
    if (node->stale)
        return;
    node->stale = true;
    for (uint32_t edge = node->last_edge; edge != NO_EDGE; edge = graph->edges.items[edge].earlier)
        mark_stale(graph, graph->edges.items[edge].parent);
}

static const MasterNode *refreshed(MasterGraph *graph, uint32_t index) {
    MasterNode *node = &graph->nodes.items[index];
    Side mover = node->position.turn;
    if (node->stale && node->count > 0)
        node->numbers = node->expected = numbers_solved(side_other(mover), 0, 0);
    for (int i = 0; node->stale && i < node->count; i++) {
        const MasterNode *child = refreshed(graph, master_child(graph, node, i));
        add_child(node->numbers.pn, child->numbers.pn, mover);
        add_child(node->expected.pn, child->expected.pn, mover);
    }
    node->stale = false;
    return node;
}

// In two passes, so that an ancestor is worked out once however many paths lead to it.
static void update_ancestors(MasterGraph *graph, uint32_t index) {
    mark_stale(graph, index);
    refreshed(graph, 0);
}

static bool add_leaf(MasterGraph *graph, MasterNode leaf, Error *error) {
    uint32_t place = (uint32_t)graph->nodes.count;
    if (place >= graph->most_bytes / BYTES_A_NODE)
        return error_set(error, ERROR_SYSTEM,
                         "the campaign's graph has outgrown --memory; give more, or larger jobs");
    evaluate_leaf(graph, &leaf);
    return (ARRAY_PUSH(&graph->nodes, leaf) &&
            (leaf.by_king_step || position_map_add(&graph->places, leaf.position, place))) ||
           error_out_of_memory(error);
}

bool master_graph_start(MasterGraph *graph, Side attacker, Error *error) {
    graph->attacker = attacker;
    graph->generation++;
    graph->nodes.count = graph->edges.count = 0;
    position_map_free(&graph->places);
    return add_leaf(
        graph, (MasterNode){graph->game->position, {.pn = {1, 1}}, .last_edge = NO_EDGE}, error);
}

void master_graph_free(MasterGraph *graph) {
    free(graph->nodes.items);
    free(graph->edges.items);
    position_map_free(&graph->places);
}

static bool add_edge(MasterGraph *graph, uint32_t parent, Move move, Error *error) {
    const MasterNode *from = &graph->nodes.items[parent];
    MasterNode leaf = {position_after(from->position, move), from->numbers,
                       .last_edge = (uint32_t)graph->edges.count,
                       .by_king_step =
                           !move.captured && squares_have(from->position.kings, move.from)};
    const PositionEntry *known =
        leaf.by_king_step ? NULL : position_map_find(&graph->places, leaf.position);
    MasterEdge edge = {parent, known ? known->value : (uint32_t)graph->nodes.count, NO_EDGE};
    if (known) {
        edge.earlier = graph->nodes.items[edge.child].last_edge;
        graph->nodes.items[edge.child].last_edge = leaf.last_edge;
    }
    return (ARRAY_PUSH(&graph->edges, edge) || error_out_of_memory(error)) &&
           (known || add_leaf(graph, leaf, error));
}

static bool expand(MasterGraph *graph, uint32_t index, const MoveList *moves, Error *error) {
    graph->nodes.items[index].first_edge = (uint32_t)graph->edges.count;
    graph->nodes.items[index].count = moves->count;
    for (int i = 0; i < moves->count; i++)
        if (!add_edge(graph, index, moves->moves[i], error))
            return false;
    return true;
}

static uint32_t most_proving_leaf(const MasterGraph *graph) {
    uint32_t index = 0;
    for (const MasterNode *nodes = graph->nodes.items; nodes[index].count > 0;) {
        const MasterNode *node = &nodes[index];
        Side mover = node->position.turn;
        int move = 0;
        do
            index = master_child(graph, node, move++);
        while (nodes[index].expected.pn[mover] != node->expected.pn[mover]);
    }
    return index;
}

bool master_graph_take(MasterGraph *graph, uint32_t *leaf, Error *error) {
    *leaf = NO_LEAF;
    while (*leaf == NO_LEAF && !numbers_are_solved(&graph->nodes.items[0].expected)) {
        uint32_t index = most_proving_leaf(graph);
        MasterNode *node = &graph->nodes.items[index];
        GoalStatus status = ledger_find(graph->ledger, node->position, graph->attacker).status;
        MoveList moves;
        proof_moves(graph->game->rules, node->position, &moves);
        if (status > GOAL_OPEN) {
            evaluate_leaf(graph, node);
        } else if (status < GOAL_OPEN && moves.count > 1) {
            Side likely = node->numbers.pn[BLACK] < node->numbers.pn[WHITE] ? BLACK : WHITE;
            node->expected = numbers_solved(likely, 0, 0);
            *leaf = index;
        } else if (!expand(graph, index, &moves, error)) {
            return false;
        }
        update_ancestors(graph, index);
    }
    return true;
}

void master_graph_release(MasterGraph *graph, uint32_t leaf) {
    evaluate_leaf(graph, &graph->nodes.items[leaf]);
    update_ancestors(graph, leaf);
}
