#include "notation/fen.h"
#include "notation/move_text.h"
#include "requests/game_options.h"
#include "requests/player_options.h"
#include "requests/search_options.h"

static const double default_seconds = 1;

// `game` has the move made, if there was one.
static void answer_json(Text *out, const Game *game, const char *move, const Choice *choice) {
    json_begin_object(out, NULL);
    json_string(out, "move", move);
    json_string(out, "fen", fen_of(game->position).text);
    json_string(out, "result", result_key(game_result(game)));
    if (move) {
        json_integer(out, "score", choice->line.score);
        json_bool(out, "book", choice->from_book);
        json_integer(out, "depth", choice->depth);
        json_integer(out, "nodes", (int64_t)choice->nodes);
    }
    json_end_object(out);
}

static bool answer(Request *request, Game *game, Error *error) {
    Player player;
    SearchRequest limits = {0};
    Engine *engine;
    if (!request_player(request, game->rules, FULL_STRENGTH, &player, error) ||
        !request_limits(request, default_seconds, &limits, error) ||
        !(engine = request_engine(request, game->rules, error)))
        return false;
    Choice choice = {0};
    MoveText text = {"The game is over."};
    bool over = game_result(game) != RESULT_NONE;
    if (!over) {
        player_choose(&player, engine, game, &limits, &choice);
        Move move = choice.line.moves[0];
        text = request->style.json
                   ? move_path(game->rules, game->position, move)
                   : move_short(game->rules, game->position, move, notation_of(game->rules));
        if (!game_play(game, move, error))
            return false;
    }
    if (request->style.json)
        answer_json(&request->out, game, over ? NULL : text.text, &choice);
    else
        text_add(&request->out, text.text);
    return request_end_line(request, error);
}

static bool run_choose(Request *request, Error *error) {
    Game game;
    if (!request_game(request, &game, error))
        return false;
    bool done = answer(request, &game, error);
    game_free(&game);
    return done;
}

const Verb verb_choose = {
    .name = "choose",
    .summary = "Choose a move to play, at a level and in a style",
    .details = "It plays at full strength, for a second, unless told otherwise.",
    .example = "spearhit choose --moves \"11-15 22-18 15x22\" --level 3",
    .option_groups = (const Option *const[]){game_options, player_options, search_options, NULL},
    .run = run_choose};
