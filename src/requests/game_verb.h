// The frame of a verb that answers for one game.
#pragma once

#include "requests/game_options.h"

typedef bool GameAnswer(Request *request, const Game *game, Error *error);

// Reads the game from the request's options, answers for it, and frees it.
static inline bool request_answer_game(Request *request, GameAnswer *answer, Error *error) {
    Game game;
    if (!request_game(request, &game, error))
        return false;
    bool done = answer(request, &game, error);
    game_free(&game);
    return done;
}
