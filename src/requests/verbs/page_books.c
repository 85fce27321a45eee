// What the engine's opening book and the 1950 book play in a position, for the explorer.
#include "engine/opening_book.h"
#include "notation/move_text.h"
#include "requests/book_options.h"
#include "requests/game_options.h"

typedef struct {
    const OpeningMove *engine;
    size_t lines;      // of the 1950 book
    size_t most;       // of those, in one chart
    const char *chart; // which is this one
    Mark mark;
} BookedMove;

static void add_place(BookPlace place, const MoveList *legal, BookedMove *booked) {
    const Tree *tree = place.chart->tree;
    for (place.node = tree_node(tree, place.node)->first_child; place.node != NO_NODE;
         place.node = tree_node(tree, place.node)->next_sibling) {
        const Node *node = tree_node(tree, place.node);
        int index = moves_find(legal, place.reversed ? move_reversed(node->move) : node->move);
        if (index < 0 || node->is_setup || chart_is_any_move(tree, place.node))
            continue;
        BookedMove *entry = &booked[index];
        size_t lines = book_place_line_count(place);
        entry->lines += lines;
        entry->mark = entry->mark ? entry->mark : node->mark;
        if (lines > entry->most) {
            entry->most = lines;
            entry->chart = place.chart->name;
        }
    }
}

static bool write_move(Request *request, const Game *game, Move move, const BookedMove *entry,
                       Error *error) {
    Text *out = &request->out;
    json_begin_object(out, NULL);
    json_string(out, "move", move_path(game->rules, game->position, move).text);
    json_integer_if(out, "score", entry->engine, entry->engine ? entry->engine->score : 0);
    json_integer(out, "lines", (int64_t)entry->lines);
    json_string(out, "chart", entry->chart);
    json_string(out, "mark", mark_text(entry->mark));
    json_end_object(out);
    return request_end_line(request, error);
}

static bool answer(Request *request, const Game *game, Error *error) {
    const Book *book = request_book(request, error);
    const OpeningBook *openings =
        book ? request_resource(request, RESOURCE_OPENING_BOOK, game->rules, error) : NULL;
    if (!openings)
        return false;
    MoveList legal;
    game_moves(game, &legal);
    BookedMove booked[MAX_MOVES] = {0};
    OpeningMoves playable;
    opening_book_moves(openings, game->position, &playable);
    for (int i = 0; i < playable.count; i++) {
        int index = moves_find(&legal, playable.moves[i].move);
        if (index >= 0)
            booked[index].engine = &playable.moves[i];
    }
    for (BookPlace place = {0}; book_next_place(book, game->rules, game->position, &place);)
        if (place.chart->source == SOURCE_1950)
            add_place(place, &legal, booked);
    for (int i = 0; i < legal.count; i++)
        if ((booked[i].engine || booked[i].lines) &&
            !write_move(request, game, legal.moves[i], &booked[i], error))
            return false;
    return true;
}

const Verb verb_page_books = {
    .name = "page books",
    .summary = "The moves that the engine's book and the 1950 book have in a position",
    .example = "spearhit page books --moves \"11-16 23-18\"",
    .flags = VERB_UNLISTED,
    .options = OPTIONS(game_options),
    .answer = "{move: Move, score: Score? (in the engine's book), lines: int (of the 1950 book), "
              "chart: string? (that has most of them), mark: Mark}",
    .run_game = answer,
};
