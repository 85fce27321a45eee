#include "coach/play_out.h"

#include "base/number.h"
#include "coach/terms/material.h"
#include "coach/win_chance.h"

#include <stdlib.h>

enum {
    TRUSTED = 3, // plies of a search's line
    LONGER_EFFORT = 6,
    MOST_DRIFT = 25
};

// An engine that sees a loss coming gives up a piece early. A person keeps it as long as he can,
// and that shows why it must go. Returns whether it replaced `move` by a new line, `next`.
static bool defend_stubbornly(Engine *engine, const Game *game, SearchRequest limits, int score,
                              Move move, SearchLine *next) {
    MoveList safe;
    if (score_standing(score) >= STANDS_LEVEL ||
        position_can_capture(game->position, game->position.turn))
        return false;
    material_safe_moves(game->rules, game->position, DEPTH_NEAR, &safe);
    if (!safe.count || moves_find(&safe, move) >= 0)
        return false;
    SearchLine stubborn = search_among(engine, game, limits, safe.moves, safe.count);
    if (score_standing(score) != STANDS_LOST &&
        score_edge(score) - score_edge(stubborn.score) > MOST_DRIFT)
        return false;
    *next = stubborn;
    return true;
}

static bool has_melted(int edge, int score) {
    return (edge < 0 ? score_edge(score) - edge : edge - score_edge(score)) >
           MOST_DRIFT + abs(edge) / 3;
}

void line_play_out(Engine *engine, Game *game, const SearchRequest *limits, SearchLine *line) {
    SearchLine next = *line; // what the last search expects, of which `used` moves are played
    int played = 0, used = 0, edge = score_edge(line->score);
    SearchRequest longer = *limits;
    longer.nodes *= LONGER_EFFORT;
    longer.seconds *= LONGER_EFFORT;
    while (played < MAX_SHOWN_PLIES && game_result(game) == RESULT_NONE) {
        if (used == min_int(next.length, TRUSTED)) {
            next = search_among(engine, game, *limits, NULL, 0);
            used = 0;
            // A short search may lose sight of the advantage. If a longer one does too, there is no
            // more to show.
            if (has_melted(edge, played % 2 ? -next.score : next.score))
                next = search_among(engine, game, longer, NULL, 0);
            if (has_melted(edge, played % 2 ? -next.score : next.score) &&
                position_is_quiet(game->position))
                break;
        }
        if (played && defend_stubbornly(engine, game, *limits, used % 2 ? -next.score : next.score,
                                        next.moves[used], &next))
            used = 0;
        if (!game_play(game, next.moves[used], NULL))
            break;
        line->moves[played++] = next.moves[used++];
    }
    line->length = max_int(played, 1);
    for (; played > 0; played--)
        game_undo(game);
}
