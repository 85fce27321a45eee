#include "base/files.h"
#include "cli/console.h"
#include "cli/lines.h"
#include "cli/sitting.h"
#include "requests/game_options.h"
#include "requests/notation_options.h"
#include "requests/player_options.h"
#include "requests/records.h"
#include "requests/search_options.h"

enum { DEFAULT_LEVEL = 4, BOTH_SIDES = 2 };
static const double default_seconds = 1;

static const Option options[] = {
    {"side", OPTION_VALUE, "SIDE",
     "yours: black, white, or both for two people (default: to move)"},
    {"load", OPTION_PATH, "FILE", "go on from the end of the first game in this file"},
    NOTATION_OPTION,
    {0}};

static bool load_first(void *context, Tree *tree, const Origin *origin, Error *error) {
    Sitting *sitting = context;
    if (origin->number > 1 || sitting->game.rules)
        return true;
    sitting->look.notation = tree->notation;
    return tree_game(tree, tree_line_end(tree, ROOT_NODE), &sitting->game, error);
}

static bool load_game(Sitting *sitting, const char *path, Error *error) {
    Request *request = sitting->request;
    if (request_text(request, "fen") || request_text(request, "moves"))
        return error_set(error, ERROR_USAGE, "give --load or --fen and --moves, not both");
    File *file = file_open(path, error);
    if (!file)
        return false;
    Source source = file_source(file);
    request->input = &source;
    bool read = records_read(request, load_first, sitting, error);
    request->input = NULL;
    file_close(file);
    if (read && !sitting->game.rules)
        return error_set(error, ERROR_INPUT, "%s: its first game cannot be played on", path);
    return read && request_king_moves(request, &sitting->game, error);
}

static bool set_board(Sitting *sitting, Error *error) {
    const char *path = request_text(sitting->request, "load");
    if (path)
        return load_game(sitting, path, error);
    if (!request_game(sitting->request, &sitting->game, error))
        return false;
    sitting->look.notation = notation_of(sitting->game.rules);
    return true;
}

static bool sit_down(Sitting *sitting, Error *error) {
    static const char *const sides[] = {"black", "white", "both", NULL};
    Request *request = sitting->request;
    const Rules *rules = sitting->game.rules;
    int side = (int)sitting->game.position.turn;
    sitting->look.colour = request->style.colour;
    if (!request_choice(request, "side", sides, &side, error) ||
        !request_notation(request, &sitting->look.notation, error) ||
        !request_player(request, rules, DEFAULT_LEVEL, &sitting->player, error) ||
        !request_limits(request, default_seconds, &sitting->limits, error))
        return false;
    sitting->person[BLACK] = side != WHITE;
    sitting->person[WHITE] = side != BLACK;
    sitting->look.flipped = side == BLACK;
    sitting->engine = request_engine(request, rules, error);
    if (!sitting->engine)
        return false;
    if (side == BOTH_SIDES)
        sitting_say(sitting, "message", "Two people, %s rules. Type a move, or help.", rules->name);
    else
        sitting_say(sitting, "message",
                    "You are %s against level %d of %d, %s rules. Type a move, or help.",
                    side_name((Side)side), sitting->player.level, FULL_STRENGTH, rules->name);
    return true;
}

static bool engines_turn(const Sitting *sitting) {
    return !sitting->person[sitting->game.position.turn] && !sitting_result(sitting);
}

static bool let_engine_move(Sitting *sitting, Error *error) {
    Choice choice;
    player_choose(&sitting->player, sitting->engine, &sitting->game, &sitting->limits, &choice);
    if (!sitting_play(sitting, choice.line.moves[0], error))
        return false;
    sitting_show_state(sitting);
    return true;
}

static bool let_person_type(Sitting *sitting, Lines *lines, Error *error) {
    Request *request = sitting->request;
    if (request->style.terminal && console_input_is_terminal())
        text_format(&request->out, "%s> ",
                    sitting_result(sitting) ? "" : side_name(sitting->game.position.turn));
    bool found;
    if (!request_send(request, error) || !lines_next(lines, &found, error))
        return false;
    Error refusal;
    sitting->quitting = !found;
    if (found && !sitting_obey(sitting, lines->line.data, &refusal))
        sitting_say(sitting, "error", "%s", refusal.message);
    return true;
}

static bool run_play(Request *request, Error *error) {
    Sitting sitting = {.request = request};
    Lines lines = {.source = console_input()};
    bool going = set_board(&sitting, error) && sit_down(&sitting, error);
    if (going && !engines_turn(&sitting))
        sitting_show_state(&sitting);
    while (going && !sitting.quitting)
        going = engines_turn(&sitting) ? let_engine_move(&sitting, error)
                                       : let_person_type(&sitting, &lines, error);
    lines_free(&lines);
    text_free(&sitting.saved_as);
    game_free(&sitting.game);
    return going;
}

const Verb command_play = {
    .name = "play",
    .summary = "Play a game in the terminal, against the engine or another person",
    .details = "Type moves in any notation, or: moves, undo, hint, resign, draw, save FILE, board, "
               "flip, fen, help, quit. The engine plays at level 4 unless told otherwise.",
    .example = "spearhit play --side white --level 3",
    .flags = VERB_LOCAL,
    .option_groups =
        (const Option *const[]){options, player_options, game_options, search_options, NULL},
    .run = run_play};
