#include "puzzles/collector.h"

#include "puzzles/problem.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Of self-play.
enum { LOWEST_LEVEL = 2, LEVELS = 4, LOOSE_PLIES = 6, MOST_PLIES = 100, HOPELESS = 180 };

static bool prepare_engine(PuzzleCollector *collector, const Rules *rules, Error *error) {
    if (collector->engine_rules != rules &&
        (collector->engine = collector->lend_engine(collector->context, rules, error)))
        engine_clear(collector->engine);
    collector->engine_rules = rules;
    return collector->engine != NULL;
}

static bool go_on(const PuzzleCollector *collector, double done, double total, Error *error) {
    return progress_report(collector->limits.progress, total > 0 ? "Looking for puzzles" : NULL,
                           done, total) ||
           error_set(error, ERROR_CANCELLED, "interrupted");
}

static bool hand_on(PuzzleCollector *collector, Tree *tree, const PuzzleLabel *label,
                    Error *error) {
    if (collector->skip > 0) {
        collector->skip--;
        return true;
    }
    collector->count++;
    return collector->on_puzzle(collector->context, tree, label, error);
}

// The later moves of a solution are not puzzles of their own.
static bool offer(PuzzleCollector *collector, const Puzzle *puzzle, const Tree *record,
                  const char *title, int ply, Error *error) {
    Tree tree = {0};
    Text source = {0};
    text_format(&source, "%s, move %d", title, ply / 2 + 1);
    bool going = puzzle_to_tree(puzzle, record->notation, text_string(&source), &tree, error);
    // A record that starts at the puzzle is a composed problem.
    if (going && ply == tree_node(record, ROOT_NODE)->ply)
        puzzle_credit(&tree, record);
    going = going && hand_on(collector, &tree, &puzzle->label, error);
    for (int node = ROOT_NODE; going && node != NO_NODE; node = tree_node(&tree, node)->first_child)
        going = position_map_insert(&collector->seen[tree.rules - rules_all],
                                    tree_node(&tree, node)->position, 0) ||
                error_out_of_memory(error);
    text_free(&source);
    tree_free(&tree);
    return going;
}

static bool search_tree(PuzzleCollector *collector, const Tree *tree, const char *title,
                        Error *error) {
    PositionMap *seen = &collector->seen[tree->rules - rules_all];
    bool going = prepare_engine(collector, tree->rules, error);
    for (int node = ROOT_NODE; going && node != NO_NODE && collector->count < collector->most;
         node = tree_next(tree, node)) {
        const Node *place = tree_node(tree, node);
        if (position_map_find(seen, place->position))
            continue;
        Puzzle puzzle;
        going = (position_map_add(seen, place->position, 0) || error_out_of_memory(error)) &&
                (!puzzle_generate(collector->engine, tree->rules, place->position,
                                  &collector->limits, &collector->filter, &puzzle) ||
                 offer(collector, &puzzle, tree, title, place->ply, error)) &&
                go_on(collector, 0, 0, error);
    }
    return going;
}

static bool take_puzzle(PuzzleCollector *collector, Tree *tree, Error *error) {
    PuzzleLabel label;
    if (!puzzle_read_label(tree, &label, error))
        return false;
    PositionMap *seen = &collector->seen[tree->rules - rules_all];
    const Node *root = tree_node(tree, ROOT_NODE);
    if (position_map_find(seen, root->position) ||
        !puzzle_filter_passes(&collector->filter, &label))
        return true;
    if (collector->check && !collector->skip &&
        !(prepare_engine(collector, tree->rules, error) &&
          puzzle_check(collector->engine, tree, label.goal, &collector->limits, error))) {
        go_on(collector, 0, 0, error); // a search that was cut short has found no fault
        return false;
    }
    return (position_map_add(seen, root->position, 0) || error_out_of_memory(error)) &&
           hand_on(collector, tree, &label, error);
}

bool collect_from_record(PuzzleCollector *collector, Tree *tree, size_t number, Error *error) {
    if (collector->count >= collector->most)
        return true;
    if (tree_is_puzzle(tree))
        return take_puzzle(collector, tree, error);
    Text scratch = {0}, title = {0};
    text_format(&title, "Game %zu: %s", number, chart_title(tree, &scratch));
    bool going = search_tree(collector, tree, text_string(&title), error);
    text_free(&scratch);
    text_free(&title);
    return going;
}

bool collect_from_book(PuzzleCollector *collector, const Book *book, Error *error) {
    for (size_t i = 0; i < book_chart_count(book); i++) {
        const BookChart *chart = book_chart(book, i);
        if (!go_on(collector, (double)chart->first_line, (double)book_line_count(book), error) ||
            !search_tree(collector, chart->tree, chart->name, error))
            return false;
    }
    return true;
}

static bool self_play_game(Engine *engine, const Rules *rules, uint64_t number, Tree *tree,
                           Error *error) {
    Random random = {number};
    int level = LOWEST_LEVEL + random_below(&random, LEVELS);
    Game game = game_start(rules, rules_start(rules));
    Choice choice = {0};
    bool going = true;
    for (int ply = 0; going && ply < MOST_PLIES && game_result(&game) == RESULT_NONE &&
                      abs(choice.line.score) < HOPELESS;
         ply++) {
        shallow_choose(ply < LOOSE_PLIES ? LOWEST_LEVEL : level, seed_for_move(number, &game),
                       engine, &game, &(SearchRequest){0}, &choice);
        going = game_play(&game, choice.line.moves[0], error);
    }
    going = going && tree_from_game(tree, &game, error);
    game_free(&game);
    return going;
}

bool collect_from_self_play(PuzzleCollector *collector, const Rules *rules, int first, int games,
                            Error *error) {
    bool going = prepare_engine(collector, rules, error);
    for (int number = first; going && number < first + games && collector->count < collector->most;
         number++) {
        char title[32];
        snprintf(title, sizeof title, "Self-play game %d", number);
        Tree tree = {0};
        going = go_on(collector, number - first, games, error) &&
                self_play_game(collector->engine, rules, (uint64_t)number, &tree, error) &&
                search_tree(collector, &tree, title, error);
        tree_free(&tree);
    }
    return going;
}

void collector_free(PuzzleCollector *collector) {
    for (int i = 0; i < RULES_COUNT; i++)
        position_map_free(&collector->seen[i]);
}
