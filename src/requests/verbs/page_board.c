// All that the study page needs to draw a position and take a move in it.
#include "play/play_state.h"
#include "requests/game_options.h"
#include "requests/page_board_json.h"

static const Option options[] = {
    NOTATION_OPTION,
    {"state", OPT_TEXT("TEXT"), "a saved game in progress, in place of --fen and --moves"},
    {"try", OPT_TEXT("MOVE"), "a move to read: the answer has `tried` or `refusal`"},
    {0}};

static bool write_board(Request *request, const Game *game, Error *error) {
    page_board_json(&request->out, game, request_notation(request, notation_of(game->rules)),
                    request_text(request, "try"));
    return request_end_line(request, error);
}

static bool run(Request *request, const Game *game, Error *error) {
    if (!request_text(request, "state"))
        return write_board(request, game, error);
    PlayState state;
    bool written = play_load(&state, request_text(request, "state"), error) &&
                   write_board(request, &state.game, error);
    play_free(&state);
    return written;
}

const Verb verb_page_board = {
    .name = "page board",
    .summary = "The pieces, routes and counts of a position",
    .example = "spearhit page board --moves \"11-15 22-18\" --try 15x22",
    .flags = VERB_UNLISTED,
    .options = OPTIONS(game_options, options),
    .answer = "{...Placement{fen: Fen, turn: Side, pieces: [Piece{square: Square, side: Side, "
              "king: bool}]}, labels: [string], mirrored: bool, routes: [Route{move: Move, "
              "route: [Square], victims: [Square], crowns: bool}], last: LastMove{...Placement, "
              "...Route}?, result: Result?, drawn_by: string?, ply: int, count: {side: Side, "
              "made: int, limit: int}?, tried?: Move, refusal?: string}",
    .run_game = run,
};
