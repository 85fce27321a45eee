#include "rules/movegen.h"

#include "rules/jumps.h"

ALWAYS_INLINE Move *add_single_jumps(Move *out, const ManJumps *jumps, Direction direction,
                                     Squares crowning) {
    for (Squares men = jumps->single[direction]; men; men &= men - 1) {
        Squares man = men & -men;
        Squares landing = squares_leap(man, direction);
        *out++ = (Move){squares_step(man, direction), (uint8_t)squares_first(man),
                        (uint8_t)squares_first(landing), (landing & crowning) != 0};
    }
    return out;
}

static int capture_worth(const Rules *rules, Position position, Move move) {
    int kings = squares_count(move.captured & position.kings);
    return SQUARE_COUNT * squares_count(move.captured) +
           (rules->choice == CHOICE_MOST_THEN_KINGS ? kings : 0);
}

static void keep_largest_captures(const Rules *rules, Position position, MoveList *list) {
    int best = 0;
    int kept = 0;
    for (int i = 0; i < list->count; i++) {
        int worth = capture_worth(rules, position, list->moves[i]);
        if (worth > best) {
            best = worth;
            kept = 0;
        }
        if (worth == best)
            list->moves[kept++] = list->moves[i];
    }
    list->count = kept;
}

void moves_generate_captures(const Rules *rules, Position position, MoveList *list) {
    ManJumps jumps = jumps_of_men(rules, position, position.turn);
    Squares crowning = crowning_row(position.turn);
    Move *out = add_single_jumps(list->moves, &jumps, UP_LEFT, crowning);
    out = add_single_jumps(out, &jumps, UP_RIGHT, crowning);
    out = add_single_jumps(out, &jumps, DOWN_LEFT, crowning);
    out = add_single_jumps(out, &jumps, DOWN_RIGHT, crowning);
    list->count = (int)(out - list->moves);

    Squares enemies = position_pieces(position, side_other(position.turn));
    for (Squares walkers = jumps.longer | position_kings(position, position.turn); walkers;) {
        int from = squares_pop(&walkers);
        if (squares_have(jumps.longer, from) ||
            king_victims(from, enemies, ~position_occupied(position))) {
            JumpWalk walk;
            walk.list = list;
            jumps_walk(&walk, rules, position, from);
        }
    }
    if (rules->choice != CHOICE_FREE && list->count > 1)
        keep_largest_captures(rules, position, list);
}

void moves_generate(const Rules *rules, Position position, MoveList *list) {
    if (position_can_capture(position, position.turn))
        moves_generate_captures(rules, position, list);
    else
        moves_generate_steps(position, list);
}

int moves_find(const MoveList *list, Move move) {
    for (int i = 0; i < list->count; i++)
        if (move_equal(list->moves[i], move))
            return i;
    return -1;
}
