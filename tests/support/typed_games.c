#include "support/typed_games.h"

#include "notation/fen.h"
#include "notation/move_text.h"
#include "support/testing.h"

Game typed_game(const char *rules, const char *fen, const char *moves) {
    Error error;
    const Rules *found = rules_find(rules, &error);
    Position position = rules_start(found);
    if (fen && !fen_parse(fen, &position, &error))
        fail_msg("%s", error.message);
    Game game = game_start(found, position);
    if (!line_play(&game, moves, NOTATION_NUMERIC, &error))
        fail_msg("%s", error.message);
    return game;
}
