#include "requests/page_board_json.h"

#include "base/json.h"
#include "notation/fen.h"
#include "notation/move_text.h"
#include "notation/squares_json.h"

static void write_pieces(Text *out, Position position) {
    json_string(out, "fen", fen_of(position).text);
    json_string(out, "turn", side_key(position.turn));
    json_begin_list(out, "pieces");
    for (Squares left = position_occupied(position); left;) {
        int square = squares_pop(&left);
        json_begin_object(out, NULL);
        json_integer(out, "square", square + 1);
        json_string(out, "side",
                    side_key(squares_have(position.pieces[BLACK], square) ? BLACK : WHITE));
        json_bool(out, "king", squares_have(position.kings, square));
        json_end_object(out);
    }
    json_end_list(out);
}

static void write_labels(Text *out, Notation notation) {
    Text label = {0};
    json_begin_list(out, "labels");
    for (int square = 0; square < SQUARE_COUNT; square++) {
        text_truncate(&label, 0);
        square_format(&label, square, notation);
        json_string(out, NULL, text_string(&label));
    }
    json_end_list(out);
    json_bool(out, "mirrored", notation == NOTATION_JAMAICAN);
    out->failed |= label.failed;
    text_free(&label);
}

typedef struct {
    Text *out;
    const Rules *rules;
    Position position;
    const MoveList *legal;
} RouteWriter;

static void write_route_fields(const RouteWriter *writer, const Route *route, Move move) {
    json_string(writer->out, "move", move_path(writer->rules, writer->position, move).text);
    square_list_json(writer->out, "route", route->squares, route->length);
    square_list_json(writer->out, "victims", route->victims, move.captured ? route->length - 1 : 0);
    json_bool(writer->out, "crowns", move.crowns);
}

static void write_route_if_legal(void *context, const Route *route, Move move) {
    const RouteWriter *writer = context;
    if (moves_find(writer->legal, move) < 0)
        return;
    json_begin_object(writer->out, NULL);
    write_route_fields(writer, route, move);
    json_end_object(writer->out);
}

// A capture is listed once for each route that makes it, since a player may tap out any of them.
static void write_routes(Text *out, const Game *game) {
    MoveList legal;
    game_moves(game, &legal);
    RouteWriter writer = {out, game->rules, game->position, &legal};
    Squares capturers = 0;
    json_begin_list(out, "routes");
    for (int i = 0; i < legal.count; i++) {
        Move move = legal.moves[i];
        if (move.captured) {
            capturers |= square_set(move.from);
            continue;
        }
        Route step = route_of(game->rules, game->position, move);
        write_route_if_legal(&writer, &step, move);
    }
    while (capturers)
        routes_visit_captures(game->rules, game->position, squares_pop(&capturers),
                              write_route_if_legal, &writer);
    json_end_list(out);
}

static void write_last_move(Text *out, const Game *game) {
    const GameStep *step =
        game->history.count ? &game->history.items[game->history.count - 1] : NULL;
    Route route = step ? route_of(game->rules, step->position, step->move) : (Route){0};
    // A capture that was left unfinished has no route.
    if (!step || (step->move.captured && !squares_have(step->move.captured, route.victims[0]))) {
        json_null(out, "last");
        return;
    }
    json_begin_object(out, "last");
    write_pieces(out, step->position);
    write_route_fields(&(RouteWriter){out, game->rules, step->position, NULL}, &route, step->move);
    json_end_object(out);
}

static void write_standing(Text *out, const Game *game) {
    Result result = game_result(game);
    json_string(out, "result", result_key(result));
    json_string(out, "drawn_by",
                result == RESULT_DRAW ? draw_reason_text(game_draw_reason(game)) : NULL);
    json_integer(out, "ply", first_ply(game->rules, game->position));
    if (!game->counts.thirteen_running) {
        json_null(out, "count");
        return;
    }
    json_begin_object(out, "count");
    json_string(out, "side", side_key((Side)game->counts.lone_side));
    json_integer(out, "made", game->counts.thirteen);
    json_integer(out, "limit", THIRTEEN_COUNT);
    json_end_object(out);
}

static void write_attempt(Text *out, const Game *game, const char *text, Notation notation) {
    Move move;
    Error refusal;
    if (game_result(game) != RESULT_NONE)
        json_string(out, "refusal", "the game is over");
    else if (move_parse(game->rules, game->position, text, notation, &move, &refusal))
        json_string(out, "tried", move_path(game->rules, game->position, move).text);
    else
        json_string(out, "refusal", refusal.message);
}

void page_board_json(Text *out, const Game *game, Notation notation, const char *attempt) {
    json_begin_object(out, NULL);
    write_pieces(out, game->position);
    write_labels(out, notation);
    write_routes(out, game);
    write_last_move(out, game);
    write_standing(out, game);
    if (attempt)
        write_attempt(out, game, attempt, notation);
    json_end_object(out);
}
