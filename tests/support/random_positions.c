#include "support/random_positions.h"

Position random_position(Random *random, int black, int white, int king_percent) {
    Position position = {.turn = (Side)random_below(random, 2)};
    for (int placed = 0; placed < black + white;) {
        Squares square = square_set(random_below(random, SQUARE_COUNT));
        if (square & position_occupied(position))
            continue;
        Side side = placed++ < black ? BLACK : WHITE;
        position.pieces[side] |= square;
        if (random_below(random, 100) < king_percent || (square & crowning_row(side)))
            position.kings |= square;
    }
    return position;
}

Game random_game(Random *random, const Rules *rules, int plies) {
    Game game = game_start(rules, rules_start(rules));
    for (int ply = 0; ply < plies; ply++) {
        MoveList list;
        game_moves(&game, &list);
        if (list.count == 0 ||
            !game_play(&game, list.moves[random_below(random, list.count)], NULL))
            break;
    }
    return game;
}
