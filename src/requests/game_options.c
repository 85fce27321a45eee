#include "requests/game_options.h"

#include "notation/fen.h"
#include "notation/move_text.h"
#include "requests/notation_options.h"

#define RULES_OPTION                                                                               \
    {                                                                                              \
        "rules", OPTION_VALUE, "NAME",                                                             \
            "pool, pool-most, pool-valuable, pool-flying, pool-flying-uncrowned, pool-unified, "   \
            "russian or brazilian"                                                                 \
    }

enum { MOST_KING_MOVES = 10000 };

const Option rules_options[] = {RULES_OPTION, {0}};

const Option game_options[] = {
    RULES_OPTION,
    {"fen", OPTION_VALUE, "FEN", "the position (default: the start); - reads one a line"},
    {"moves", OPTION_VALUE, "\"11-15 ...\"", "moves played from that position first"},
    {"king-moves", OPTION_VALUE, "N",
     "moves a side with no capture and no man moved that draw; 0 for no limit"},
    {0}};

bool request_rules(const Request *request, const Rules **rules, Error *error) {
    const char *name = request_text(request, "rules");
    const Rules *named = name ? rules_find(name, error) : *rules;
    if (name && !named)
        return false;
    *rules = named;
    return true;
}

bool request_side(const Request *request, const char *name, int *side, Error *error) {
    static const char *const sides[] = {[BLACK] = "black", [WHITE] = "white", NULL};
    return request_choice(request, name, sides, side, error);
}

bool request_king_moves(const Request *request, Game *game, Error *error) {
    return request_int(request, "king-moves", 0, MOST_KING_MOVES, &game->king_moves_limit, error);
}

bool request_game(const Request *request, Game *game, Error *error) {
    const Rules *rules = RULES_POOL;
    if (!request_rules(request, &rules, error))
        return false;
    Notation notation = notation_of(rules);
    if (!request_notation(request, &notation, error))
        return false;
    Position position = rules_start(rules);
    const char *fen = request_text(request, "fen");
    if (fen && !fen_parse_as(fen, notation, &position, error))
        return false;

    *game = game_start(rules, position);
    const char *moves = request_text(request, "moves");
    if (!request_king_moves(request, game, error) ||
        (moves && !line_play(game, moves, notation, error))) {
        game_free(game);
        return false;
    }
    return true;
}
