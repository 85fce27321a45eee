#include "library/failure.h"
#include "notation/fen.h"
#include "notation/move_text.h"

#include <spearhit/game.h>
#include <stdlib.h>

struct SpearGame {
    Game game;
    MoveList moves;
    Fen fen;
    MoveText texts[MAX_MOVES];
};

static bool start(SpearGame *game, const char *rules_name, const char *fen, Error *error) {
    const Rules *rules = rules_name ? rules_find(rules_name, error) : RULES_POOL;
    if (!rules)
        return false;
    Position position = rules_start(rules);
    if (fen && !fen_parse(fen, &position, error))
        return false;
    game->game = game_start(rules, position);
    game_moves(&game->game, &game->moves);
    return true;
}

SpearGame *spear_game_create(const char *rules, const char *fen, SpearError *error) {
    Error cause = {0};
    SpearGame *game = malloc(sizeof *game);
    if (failure_report(game ? start(game, rules, fen, &cause) : error_out_of_memory(&cause), &cause,
                       error))
        return game;
    free(game);
    return NULL;
}

void spear_game_destroy(SpearGame *game) {
    if (game)
        game_free(&game->game);
    free(game);
}

bool spear_game_play(SpearGame *game, const char *moves, SpearError *error) {
    Error cause = {0};
    bool played = line_play(&game->game, moves, NOTATION_NUMERIC, &cause);
    game_moves(&game->game, &game->moves);
    return failure_report(played, &cause, error);
}

bool spear_game_undo(SpearGame *game) {
    if (game->game.history.count == 0)
        return false;
    game_undo(&game->game);
    game_moves(&game->game, &game->moves);
    return true;
}

SpearResult spear_game_result(const SpearGame *game) {
    static const SpearResult results[] = {[RESULT_NONE] = SPEAR_UNFINISHED,
                                          [RESULT_BLACK] = SPEAR_BLACK_WON,
                                          [RESULT_WHITE] = SPEAR_WHITE_WON,
                                          [RESULT_DRAW] = SPEAR_DRAWN};
    return results[game_result(&game->game)];
}

size_t spear_game_move_count(const SpearGame *game) {
    return (size_t)game->moves.count;
}

const char *spear_game_fen(SpearGame *game) {
    game->fen = fen_of(game->game.position);
    return game->fen.text;
}

const char *spear_game_move(SpearGame *game, size_t index) {
    if (index >= spear_game_move_count(game))
        return NULL;
    game->texts[index] = move_path(game->game.rules, game->game.position, game->moves.moves[index]);
    return game->texts[index].text;
}
