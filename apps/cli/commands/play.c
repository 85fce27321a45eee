#include "base/files.h"
#include "cli/console.h"
#include "cli/lines.h"
#include "cli/terminal_game.h"
#include "notation/move_text.h"
#include "requests/game_options.h"
#include "requests/player_options.h"
#include "requests/records.h"
#include "requests/search_options.h"

enum { BOTH_SIDES = 2, RED };
static const double default_seconds = 1;

static const Option options[] = {
    {"side", OPT_ONE_OF("black", "white", "both", "red"),
     "your side, if not the one to move; both is for two people, and red is Black"},
    {"load", OPT_PATH, "go on from the end of the first game in this file"},
    BALLOT_OPTION("start from a balanced opening of this many plies, drawn by lot"),
    LEVEL_OPTION(4),
    NOTATION_OPTION,
    {0}};

static bool load_first(void *context, Tree *tree, const Origin *origin, Error *error) {
    (void)error;
    if (origin->number == 1) {
        *(Tree *)context = *tree;
        *tree = (Tree){0};
    }
    return true;
}

static bool load_game(Request *request, const char *path, Game *game, Notation *notation,
                      Error *error) {
    File *file = file_open(path, error);
    if (!file)
        return false;
    Source source = file_source(file);
    Tree tree = {0};
    request->input = &source;
    bool read = records_read(request, load_first, &tree, error) &&
                (tree.rules ||
                 error_set(error, ERROR_INPUT, "%s: its first game cannot be played on", path)) &&
                tree_game(&tree, tree_line_end(&tree, ROOT_NODE), game, error);
    game->king_moves_limit = request_int_or(request, "king-moves", game->king_moves_limit);
    request->input = NULL;
    *notation = tree.notation;
    tree_free(&tree);
    file_close(file);
    return read;
}

static bool draw_opening(TerminalGame *terminal, int plies, Game *game, Error *error) {
    const Request *request = terminal->request;
    const Rules *rules = request_rules(request, RULES_POOL);
    OpeningTable table;
    bool drawn = opening_table_open(&table, rules, error);
    if (drawn)
        opening_table_ballot(&table, plies, request_seed(request));
    drawn = drawn && opening_game(&table, table.openings.items, game, error);
    if (drawn) {
        Text moves = {0};
        line_format(&moves, rules, rules_start(rules), table.openings.items->moves, (size_t)plies,
                    request_notation(request, notation_of(rules)), 0);
        terminal_say(terminal, "message", "The opening drawn is %s.", text_string(&moves));
        text_free(&moves);
    }
    game->king_moves_limit = request_int_or(request, "king-moves", game->king_moves_limit);
    opening_table_free(&table);
    return drawn;
}

static bool set_board(TerminalGame *terminal, Error *error) {
    Request *request = terminal->request;
    const char *path = request_text(request, "load");
    int ballot = request_int(request, "ballot");
    bool fixed = request_text(request, "fen") || request_text(request, "moves");
    if ((path != NULL) + fixed + (ballot != 0) > 1)
        return error_set(error, ERROR_USAGE,
                         "give only one of --load, --ballot, and --fen with --moves");
    Game game = {0};
    bool set = (path     ? load_game(request, path, &game, &terminal->look.notation, error)
                : ballot ? draw_opening(terminal, ballot, &game, error)
                         : request_game(request, &game, error)) &&
               play_start(&terminal->play, &game, (PlayTerms){.games = 1}, 0, error);
    if (set && !path)
        terminal->look.notation = notation_of(game.rules);
    game_free(&game);
    return set;
}

static bool start_game(TerminalGame *terminal, Error *error) {
    Request *request = terminal->request;
    const Rules *rules = terminal->play.game.rules;
    int side = request_int_or(request, "side", (int)terminal->play.game.position.turn);
    side = side == RED ? BLACK : side;
    terminal->look.colour = request->style.colour;
    terminal->look.notation = request_notation(request, terminal->look.notation);
    terminal->limits = request_limits(request, default_seconds);
    if (!request_player(request, rules, &terminal->player, error))
        return false;
    terminal->person[BLACK] = side != WHITE;
    terminal->person[WHITE] = side != BLACK;
    terminal->look.flipped = side == BLACK;
    terminal->engine = request_engine(request, rules, error);
    if (!terminal->engine)
        return false;
    if (side == BOTH_SIDES)
        terminal_say(terminal, "message", "Two people, %s rules. Type a move, or help.",
                     rules->name);
    else
        terminal_say(terminal, "message",
                     "You are %s against level %d of %d, %s rules. Type a move, or help.",
                     side_name((Side)side), terminal->player.level, FULL_STRENGTH, rules->name);
    return true;
}

static bool engines_turn(const TerminalGame *terminal) {
    return !terminal->person[terminal->play.game.position.turn] && !play_result(&terminal->play);
}

static bool let_engine_move(TerminalGame *terminal, Error *error) {
    const Game *game = &terminal->play.game;
    Choice choice;
    player_choose(&terminal->player, terminal->engine, game, &terminal->limits, &choice);
    return terminal_play(terminal,
                         move_path(game->rules, game->position, choice.line.moves[0]).text, error);
}

static bool let_person_type(TerminalGame *terminal, Lines *lines, Error *error) {
    Request *request = terminal->request;
    if (request->style.terminal && console_input_is_terminal())
        text_format(&request->out, "%s> ",
                    play_result(&terminal->play) ? ""
                                                 : side_name(terminal->play.game.position.turn));
    bool found;
    if (!request_send(request, error) || !lines_next(lines, &found, error))
        return false;
    Error refusal;
    terminal->quitting = !found;
    if (found && !terminal_run_command(terminal, lines->line.data, &refusal))
        terminal_say(terminal, "error", "%s", refusal.message);
    return true;
}

static bool run_play(Request *request, Error *error) {
    TerminalGame terminal = {.request = request};
    Lines lines = lines_open(console_input(), "utf-8");
    bool going = set_board(&terminal, error) && start_game(&terminal, error);
    if (going && !engines_turn(&terminal))
        terminal_show_state(&terminal);
    while (going && !terminal.quitting)
        going = engines_turn(&terminal) ? let_engine_move(&terminal, error)
                                        : let_person_type(&terminal, &lines, error);
    lines_free(&lines);
    text_free(&terminal.saved_as);
    play_free(&terminal.play);
    return going;
}

const Verb command_play = {
    .name = "play",
    .summary = "Play a game in the terminal, against the engine or another person",
    .details = "Type moves in any notation, or: moves, undo, hint, resign, draw, save FILE, board, "
               "flip, fen, help, quit.",
    .example = "spearhit play --side white --level 3",
    .flags = VERB_LOCAL,
    .options = OPTIONS(options, player_options, game_options, search_options),
    .answer = "{side: Side, move: Move, fen: Fen} | {message: string} | {error: string} | {fen: "
              "Fen} | {hint: string} | "
              "{legal: string} | {result: string}",
    .run = run_play};
