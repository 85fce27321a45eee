// The shape of a tree. Its tags and notes are in tree_notes.c.
#include "tree/tree.h"

#include "tree/carried_counts.h"

#include <assert.h>
#include <stdlib.h>

static int add_node(Tree *tree, int parent, Node node) {
    node.parent = parent;
    node.first_child = node.last_child = node.next_sibling = NO_NODE;
    if (tree->failed || tree->nodes.count == INT32_MAX || !ARRAY_PUSH(&tree->nodes, node)) {
        tree->failed = true;
        return NO_NODE;
    }
    int added = (int)tree->nodes.count - 1;
    if (parent == NO_NODE)
        return added;
    Node *above = tree_node(tree, parent);
    if (above->last_child == NO_NODE)
        above->first_child = added;
    else
        tree_node(tree, above->last_child)->next_sibling = added;
    return above->last_child = added;
}

int tree_add_move(Tree *tree, int parent, Move move) {
    if (tree->failed)
        return NO_NODE;
    const Node *above = tree_node(tree, parent);
    assert(squares_have(above->position.pieces[above->position.turn], move.from));
    Node node = {
        .position = position_after(above->position, move), .move = move, .ply = above->ply + 1};
    return add_node(tree, parent, node);
}

int tree_add_setup(Tree *tree, int parent, Position position) {
    if (tree->failed)
        return NO_NODE;
    const Node *above = tree_node(tree, parent);
    int ply = above->ply + (position.turn != above->position.turn);
    return add_node(tree, parent, (Node){.position = position, .ply = ply, .is_setup = true});
}

bool tree_start(Tree *tree, const Rules *rules, Position start, Error *error) {
    *tree = (Tree){.rules = rules, .notation = notation_of(rules)};
    add_node(tree, NO_NODE,
             (Node){.position = start, .ply = first_ply(rules, start), .is_setup = true});
    return tree_check(tree, error);
}

void tree_set_start(Tree *tree, Position start, int number) {
    assert(tree->nodes.count == 1 && number >= 1);
    tree_node(tree, ROOT_NODE)->position = start;
    tree_node(tree, ROOT_NODE)->ply = 2 * (number - 1) + first_ply(tree->rules, start);
}

bool tree_from_game(Tree *tree, const Game *game, Error *error) {
    Position start = game->history.count ? game->history.items[0].position : game->position;
    if (!tree_start(tree, game->rules, start, error))
        return false;
    int node = ROOT_NODE;
    for (size_t i = 0; i < game->history.count; i++)
        node = tree_add_move(tree, node, game->history.items[i].move);
    if (game_result(game) != RESULT_NONE)
        tree_set_result(tree, game_result(game));
    return tree_check(tree, error);
}

static void copy_notes(Tree *copy, int node, const Node *original) {
    Node *target = tree_node(copy, node);
    target->before = target->after = NULL;
    target->attributes = NULL;
    if (original->before)
        tree_add_comment(copy, node, COMMENT_BEFORE, original->before);
    if (original->after)
        tree_add_comment(copy, node, COMMENT_AFTER, original->after);
    for (const Attribute *attribute = original->attributes; attribute; attribute = attribute->next)
        tree_set_attribute(copy, node, attribute->key, attribute->value);
}

bool tree_copy(Tree *copy, const Tree *tree, Error *error) {
    *copy = (Tree){.rules = tree->rules, .notation = tree->notation};
    if (!ARRAY_RESERVE(&copy->nodes, tree->nodes.count))
        return error_out_of_memory(error);
    for (size_t i = 0; i < tree->nodes.count; i++) {
        copy->nodes.items[copy->nodes.count++] = tree->nodes.items[i];
        copy_notes(copy, (int)i, &tree->nodes.items[i]);
    }
    for (size_t i = 0; i < tree->tags.count; i++)
        tree_set_tag(copy, tree->tags.items[i].name, tree->tags.items[i].value);
    return tree_check(copy, error);
}

bool tree_check(const Tree *tree, Error *error) {
    return !tree->failed || error_out_of_memory(error);
}

void tree_promote(Tree *tree, int node) {
    assert(node != ROOT_NODE);
    Node *promoted = tree_node(tree, node);
    Node *parent = tree_node(tree, promoted->parent);
    int elder = parent->first_child;
    if (elder == node)
        return;
    while (tree_node(tree, elder)->next_sibling != node)
        elder = tree_node(tree, elder)->next_sibling;
    tree_node(tree, elder)->next_sibling = promoted->next_sibling;
    if (parent->last_child == node)
        parent->last_child = elder;
    promoted->next_sibling = parent->first_child;
    parent->first_child = node;
}

int tree_find_move(const Tree *tree, int parent, Move move) {
    int child = tree_node(tree, parent)->first_child;
    for (; child != NO_NODE; child = tree_node(tree, child)->next_sibling)
        if (!tree_node(tree, child)->is_setup && move_equal(tree_node(tree, child)->move, move))
            break;
    return child;
}

int tree_next(const Tree *tree, int node) {
    if (tree_node(tree, node)->first_child != NO_NODE)
        return tree_node(tree, node)->first_child;
    while (node != ROOT_NODE && tree_node(tree, node)->next_sibling == NO_NODE)
        node = tree_node(tree, node)->parent;
    return tree_node(tree, node)->next_sibling;
}

int tree_line_end(const Tree *tree, int node) {
    while (tree_node(tree, node)->first_child != NO_NODE)
        node = tree_node(tree, node)->first_child;
    return node;
}

bool tree_path(const Tree *tree, int node, NodeList *path, Error *error) {
    size_t depth = 0;
    for (int above = node; above != ROOT_NODE; above = tree_node(tree, above)->parent)
        depth++;
    if (!ARRAY_RESERVE(path, depth))
        return error_out_of_memory(error);
    for (path->count = depth; depth; node = tree_node(tree, node)->parent)
        path->items[--depth] = node;
    return true;
}

bool tree_game(const Tree *tree, int node, Game *game, Error *error) {
    NodeList path = {0};
    bool ok = tree_path(tree, node, &path, error);
    *game = game_start(tree->rules, tree_node(tree, ROOT_NODE)->position);
    for (size_t i = 0; ok && i < path.count; i++) {
        const Node *step = tree_node(tree, path.items[i]);
        if (step->is_setup) {
            game_free(game);
            *game = game_start(tree->rules, step->position);
            game->counts = tree_carried_counts(tree, path.items[i]);
        } else {
            ok = game_play(game, step->move, error);
        }
    }
    free(path.items);
    if (!ok)
        game_free(game);
    return ok;
}
