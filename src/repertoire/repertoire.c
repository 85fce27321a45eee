#include "repertoire/repertoire.h"

#include "tree/edit.h"

#include <stdlib.h>

bool repertoire_side_of(const Tree *chart, Side *side) {
    const char *named = tree_tag(chart, REPERTOIRE_TAG);
    *side = named && string_equal_folded(named, side_key(WHITE)) ? WHITE : BLACK;
    return named && string_equal_folded(named, side_key(*side));
}

bool repertoire_takes(const Repertoire *repertoire, const Tree *chart) {
    Side side;
    return chart->rules == repertoire->rules &&
           (!repertoire_side_of(chart, &side) || side == repertoire->side);
}

static bool is_warning(const Repertoire *repertoire, const Tree *tree, int node) {
    Mark mark = tree_node(tree, node)->mark;
    return (mark == MARK_MISTAKE || mark == MARK_BLUNDER) &&
           tree_position_before(tree, node).turn == repertoire->side;
}

static bool add_move(RepertoirePosition *entry, Move move) {
    for (size_t i = 0; i < entry->moves.count; i++)
        if (move_equal(entry->moves.items[i], move))
            return true;
    return ARRAY_PUSH(&entry->moves, move);
}

static bool add_node(Repertoire *repertoire, const BookChart *chart, int node) {
    const Tree *tree = chart->tree;
    Position position = tree_node(tree, node)->position;
    size_t count = repertoire->positions.count;
    const PositionEntry *place = position_map_insert(&repertoire->index, position, (uint32_t)count);
    RepertoirePosition fresh = {.position = position, .chart = chart, .node = node};
    if (!place || (place->value == count && !ARRAY_PUSH(&repertoire->positions, fresh)))
        return false;
    RepertoirePosition *entry = &repertoire->positions.items[place->value];
    entry->judged |= tree_attribute(tree, node, chart_row_key(1, "verdict").text) != NULL;
    for (int child = tree_node(tree, node)->first_child; child != NO_NODE;
         child = tree_node(tree, child)->next_sibling) {
        if (tree_node(tree, child)->is_setup || is_warning(repertoire, tree, child))
            continue;
        if (chart_is_any_move(tree, child))
            entry->any_move = true;
        else if (!add_move(entry, tree_node(tree, child)->move))
            return false;
    }
    return true;
}

// As tree_next, passing over all that follows the node.
static int next_outside(const Tree *tree, int node) {
    while (node != ROOT_NODE && tree_node(tree, node)->next_sibling == NO_NODE)
        node = tree_node(tree, node)->parent;
    return node == ROOT_NODE ? NO_NODE : tree_node(tree, node)->next_sibling;
}

static bool add_chart(Repertoire *repertoire, const BookChart *chart) {
    const Tree *tree = chart->tree;
    for (int node = ROOT_NODE; node != NO_NODE;) {
        bool left_out = node != ROOT_NODE && is_warning(repertoire, tree, node);
        if (!left_out && !add_node(repertoire, chart, node))
            return false;
        node = left_out ? next_outside(tree, node) : tree_next(tree, node);
    }
    return true;
}

bool repertoire_build(Repertoire *repertoire, const Book *book, const Rules *rules, Side side,
                      Error *error) {
    *repertoire = (Repertoire){.rules = rules, .side = side};
    for (size_t i = 0; i < book_chart_count(book); i++) {
        const BookChart *chart = book_chart(book, i);
        if (repertoire_takes(repertoire, chart->tree) && !add_chart(repertoire, chart))
            return error_out_of_memory(error);
    }
    return true;
}

void repertoire_free(Repertoire *repertoire) {
    for (size_t i = 0; i < repertoire->positions.count; i++)
        free(repertoire->positions.items[i].moves.items);
    free(repertoire->positions.items);
    position_map_free(&repertoire->index);
    *repertoire = (Repertoire){0};
}

const RepertoirePosition *repertoire_find(const Repertoire *repertoire, Position position) {
    const PositionEntry *place = position_map_find(&repertoire->index, position);
    return place ? &repertoire->positions.items[place->value] : NULL;
}

static int find_node(const Tree *tree, Position position) {
    int node = ROOT_NODE;
    while (node != NO_NODE && !position_equal(tree_node(tree, node)->position, position))
        node = tree_next(tree, node);
    return node;
}

static Position position_at(const Game *game, size_t ply) {
    return ply < game->history.count ? game->history.items[ply].position : game->position;
}

int repertoire_add_line(Tree *chart, const Game *game) {
    int node = NO_NODE;
    size_t ply = 0;
    while (chart->rules == game->rules && ply <= game->history.count &&
           (node = find_node(chart, position_at(game, ply))) == NO_NODE)
        ply++;
    if (node == NO_NODE && tree_node(chart, ROOT_NODE)->first_child == NO_NODE) {
        chart->rules = game->rules;
        chart->notation = notation_of(game->rules);
        tree_set_start(chart, position_at(game, 0), 1);
        node = ROOT_NODE;
        ply = 0;
    }
    for (; ply < game->history.count; ply++)
        node = tree_follow_move(chart, node, game->history.items[ply].move);
    return node;
}
