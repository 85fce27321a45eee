#include "book/describe.h"
#include "book/orders.h"
#include "charts/chart.h"
#include "notation/move_text.h"
#include "requests/book_options.h"
#include "requests/game_options.h"

#include <stdlib.h>

enum { ORDER_NODES = 30000, MOST_NAMED = 40 };

typedef struct {
    Request *request;
    const Book *book;
    const Game *game;
    BookPlaces places;
    MoveOrders orders;
    bool *listed; // by line: it may come to the position twice
} BookLookup;

static void order_json(Text *out, const BookLookup *lookup, BookPlace place) {
    const MoveOrder *order = orders_find(&lookup->orders, place);
    book_moves_json(out, "order", place.chart->tree, place.node);
    if (order)
        json_bool(out, "safe", order->safe);
    else
        json_null(out, "safe");
    json_string(out, "steering", order ? side_key(lookup->orders.steering) : NULL);
    if (!order || order->escape == NO_NODE) {
        json_null(out, "escape");
        return;
    }
    const Tree *tree = order->place.chart->tree;
    const Node *from = tree_node(tree, order->escape);
    json_begin_object(out, "escape");
    json_integer(out, "ply", from->ply - tree_node(tree, ROOT_NODE)->ply + 1);
    json_string(out, "move", move_path(tree->rules, from->position, order->escape_move).text);
    json_integer(out, "score", order->escape_score);
    json_end_object(out);
}

static bool write_json(BookLookup *lookup, BookPlace place, Error *error) {
    Text *out = &lookup->request->out;
    const Game *game = lookup->game;
    for (size_t i = 0; i < book_place_line_count(place); i++) {
        const BookLine *line = book_place_line(lookup->book, place, i);
        bool *listed = &lookup->listed[line - book_line(lookup->book, 0)];
        if (*listed)
            continue;
        *listed = true;
        Move move;
        json_begin_object(out, NULL);
        json_string(out, "chart", place.chart->name);
        json_string(out, "variation", line->name);
        json_string(out, "next",
                    book_place_move(place, line, &move)
                        ? move_path(game->rules, game->position, move).text
                        : NULL);
        json_string(out, "source", book_source_name(place.chart->source));
        json_bool(out, "reversed", place.reversed);
        json_string(out, "verdict", line->row->verdict);
        json_string(out, "audit", audit_status_name(line->audit.status));
        order_json(out, lookup, place);
        json_end_object(out);
        if (!request_end_line(lookup->request, error))
            return false;
    }
    return true;
}

static void format_safety(Text *words, const BookLookup *lookup, const MoveOrder *order) {
    const Tree *tree = order->place.chart->tree;
    Side steering = lookup->orders.steering;
    steering = order->place.reversed ? side_other(steering) : steering;
    if (order->safe) {
        text_format(words, ". This order is safe for %s.", side_name(steering));
        return;
    }
    const Node *from = tree_node(tree, order->escape);
    text_format(words, ". This order lets %s out with ", side_name(side_other(steering)));
    line_format(words, tree->rules, from->position, &order->escape_move, 1, tree->notation,
                from->ply);
    text_format(words, " (%+.2f for %s).", (double)order->escape_score / SCORE_MAN,
                side_name(steering));
}

static void write_order(BookLookup *lookup, BookPlace place) {
    Text words = {0};
    const MoveOrder *order = orders_find(&lookup->orders, place);
    text_add(&words, place.chart->source == SOURCE_ENGINE ? "the engine's lines, " : "");
    text_add(&words, place.reversed ? "with the colours reversed, " : "");
    text_add(&words, place.node == ROOT_NODE ? "at its start" : "after ");
    book_moves_format(&words, place.chart->tree, place.node);
    if (order)
        format_safety(&words, lookup, order);
    chart_write_note(&lookup->request->out, place.chart->name, text_string(&words),
                     lookup->request->style.width);
    text_free(&words);
}

static bool write_text(BookLookup *lookup, BookPlace place, Error *error) {
    Text *out = &lookup->request->out;
    const Game *game = lookup->game;
    size_t count = book_place_line_count(place);
    write_order(lookup, place);
    for (size_t i = 0; i < count && i < MOST_NAMED; i++) {
        const BookLine *line = book_place_line(lookup->book, place, i);
        Move move;
        text_format(
            out, "  %-10s %s",
            book_place_move(place, line, &move)
                ? move_short(game->rules, game->position, move, notation_of(game->rules)).text
                : "(ends)",
            line->name);
        text_format(out, "%s%s", *line->row->verdict ? "  " : "", line->row->verdict);
        if (*line->audit.method)
            text_format(out, " [%s]", audit_status_name(line->audit.status));
        text_add_char(out, '\n');
    }
    if (count > MOST_NAMED)
        text_format(out, "  and %zu more, which --json lists\n", count - MOST_NAMED);
    return request_send(lookup->request, error);
}

static bool list_lines(BookLookup *lookup, Error *error) {
    Request *request = lookup->request;
    uint64_t nodes = request_count(request, "order-nodes");
    if (!book_find(lookup->book, lookup->game->rules, lookup->game->position, &lookup->places,
                   error) ||
        !orders_judge(&lookup->places, request->remote && nodes > ORDER_NODES ? ORDER_NODES : nodes,
                      request_int(request, "side"), &lookup->orders, error))
        return false;
    if (!(lookup->listed = calloc(book_line_count(lookup->book) + 1, sizeof(bool))))
        return error_out_of_memory(error);
    if (!lookup->places.count)
        request_found_nothing(request, "No line of the book reaches this position.");
    for (size_t i = 0; i < lookup->places.count; i++)
        if (!(request->style.json ? write_json : write_text)(lookup, lookup->places.items[i],
                                                             error))
            return false;
    return true;
}

static bool answer(Request *request, const Game *game, Error *error) {
    BookLookup lookup = {request, request_book(request, error), game, .listed = NULL};
    bool done = lookup.book && list_lines(&lookup, error);
    free(lookup.places.items);
    free(lookup.listed);
    return done;
}

static const Option options[] = {
    {"side", OPT_CHOICE(side_keys), "who steers for it, if not the side that it favours"},
    {"order-nodes", OPT_COUNT(0), "nodes for each move in judging the orders; 0 for none",
     DEFAULT(ORDER_NODES)},
    {0}};

const Verb verb_book_find = {
    .name = "book find",
    .summary = "Find the variations that reach a position, by any order of moves",
    .details = "The same position with the colours reversed is found too. Where several orders "
               "reach it, each is judged safe, or shown with the move that lets the opponent out.",
    .example = "spearhit book find --moves \"11-16 23-18 16-20 24-19 8-11\"",
    .options = OPTIONS(game_options, options, book_options),
    .answer = "{chart: string, variation: string, next: Move?, source: BookSource, "
              "reversed: bool, verdict: string (as printed), audit: AuditStatus, order: [Move], "
              "safe: bool?, steering: Side?, escape: {ply: int, move: Move, score: Score}?}",
    .run_game = answer};
