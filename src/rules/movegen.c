#include "rules/movegen.h"

#include "rules/jumps.h"

#include <stdlib.h>

// Two directions share a loop, because the end of each loop is hard to predict.
ALWAYS_INLINE Move *add_single_jumps(Move *out, Squares left, Squares right, int left_leap,
                                     Squares crowning) {
    for (uint64_t men = left | (uint64_t)right << 32; men; men &= men - 1) {
        int bit = __builtin_ctzll(men);
        int from = bit & 31;
        int to = from + left_leap + 2 * (bit >> 5);
        int victim = square_between(from, to);
        *out++ = (Move){square_set(victim), (uint8_t)from, (uint8_t)to, squares_have(crowning, to)};
    }
    return out;
}

static void keep_largest_captures(const Rules *rules, Position position, MoveList *list) {
    int best = 0;
    int kept = 0;
    for (int i = 0; i < list->count; i++) {
        int worth = capture_priority(rules, list->moves[i].captured, position.kings);
        if (worth > best) {
            best = worth;
            kept = 0;
        }
        if (worth == best)
            list->moves[kept++] = list->moves[i];
    }
    list->count = kept;
}

ALWAYS_INLINE void generate_captures(const Rules *rules, Position position, bool by_kings_too,
                                     MoveList *list) {
    Side side = position.turn;
    Squares enemies = position_pieces(position, side_other(side));
    Squares empty = ~position_occupied(position);
    JumpOrigins origins = origins_find(enemies, empty);
    // Most captures are one jump by a man that nothing can follow, and need no walk.
    Squares men = position_men(position, side);
    Squares longer =
        men & origins_reaching(origins, origins_any(origins) | flying_row(rules, side));
    men &= ~longer;
    Move *out = add_single_jumps(list->moves, men & origins.up_left, men & origins.up_right, -9,
                                 crowning_row(side));
    out = add_single_jumps(out, men & origins.down_left, men & origins.down_right, 7,
                           crowning_row(side));
    list->count = (int)(out - list->moves);

    for (Squares walkers = longer | (by_kings_too ? position_kings(position, side) : 0); walkers;) {
        int from = squares_pop(&walkers);
        if (squares_have(longer, from) || king_victims(from, enemies, empty)) {
            JumpWalk walk;
            walk.list = list;
            jumps_walk(&walk, rules, position, from);
        }
    }
    if (rules->choice != CHOICE_FREE && list->count > 1)
        keep_largest_captures(rules, position, list);
}

void moves_generate_captures(const Rules *rules, Position position, MoveList *list) {
    generate_captures(rules, position, true, list);
}

void moves_generate_men_captures(const Rules *rules, Position position, MoveList *list) {
    generate_captures(rules, position, false, list);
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

bool moves_remove(MoveList *list, Move move) {
    int place = moves_find(list, move);
    if (place >= 0)
        list->moves[place] = list->moves[--list->count];
    return place >= 0;
}

static uint64_t move_key(const Move *move) {
    return (uint64_t)move->from << 40 | (uint64_t)move->to << 34 | (uint64_t)move->captured << 1 |
           move->crowns;
}

static int compare_moves(const void *first, const void *second) {
    return (move_key(first) > move_key(second)) - (move_key(first) < move_key(second));
}

void moves_sort(MoveList *list) {
    qsort(list->moves, (size_t)list->count, sizeof(Move), compare_moves);
}
