#include "cli/console.h"
#include "cli/lines.h"
#include "cli/sitting.h"
#include "requests/game_options.h"
#include "requests/notation_options.h"
#include "requests/player_options.h"
#include "requests/search_options.h"

enum { DEFAULT_LEVEL = 4, BOTH_SIDES = 2 };
static const double default_seconds = 1;

static const Option options[] = {{"side", OPTION_VALUE, "SIDE",
                                  "yours: black, white, or both for two people (default: to move)"},
                                 NOTATION_OPTION,
                                 {0}};

static bool sit_down(Sitting *sitting, Error *error) {
    static const char *const sides[] = {"black", "white", "both", NULL};
    Request *request = sitting->request;
    const Rules *rules = sitting->game.rules;
    int side = (int)sitting->game.position.turn;
    sitting->look = (DiagramStyle){.notation = notation_of(rules), .colour = request->style.colour};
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
    if (!request_game(request, &sitting.game, error))
        return false;
    Lines lines = {.source = console_input()};
    bool going = sit_down(&sitting, error);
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
