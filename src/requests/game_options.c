#include "requests/game_options.h"

#include "notation/fen.h"
#include "notation/move_text.h"
#include "tree/carried_counts.h"

#define RULES_OPTION                                                                               \
    { "rules", OPT_RULES, "the rule set" }

const Option rules_options[] = {RULES_OPTION, {0}};

const Option game_options[] = {
    RULES_OPTION,
    {"fen", OPT_TEXT("FEN"), "the position (default: the start); - reads one a line"},
    {"moves", OPT_TEXT("\"11-15 ...\""), "moves played from that position first"},
    KING_MOVES_OPTION,
    {0}};

const char *const side_keys[] = {[BLACK] = "black", [WHITE] = "white", NULL};

const Rules *request_rules(const Request *request, const Rules *fallback) {
    const char *name = request_text(request, "rules");
    return name ? rules_find(name, NULL) : fallback;
}

Notation request_notation(const Request *request, Notation fallback) {
    return (Notation)request_int_or(request, "notation", (int)fallback);
}

bool request_game(const Request *request, Game *game, Error *error) {
    const Rules *rules = request_rules(request, RULES_POOL);
    Notation notation = request_notation(request, notation_of(rules));
    Position position = rules_start(rules);
    const char *fen = request_text(request, "fen");
    if (fen && !fen_parse_as(fen, notation, &position, error))
        return false;

    *game = game_start(rules, position);
    game->counts = carried_counts_parse(rules, position, fen ? fen_counts(fen) : NULL);
    game->king_moves_limit = request_int_or(request, "king-moves", game->king_moves_limit);
    const char *moves = request_text(request, "moves");
    if (moves && !line_play(game, moves, notation, error)) {
        game_free(game);
        return false;
    }
    return true;
}
