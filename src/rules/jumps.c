#include "rules/jumps.h"

static void finish(JumpWalk *walk, int square, Squares captured, bool crowned) {
    Move move = {captured, walk->from, (uint8_t)square,
                 walk->began_as_man && (crowned || squares_have(walk->crowning_row, square))};
    MoveList *list = walk->list;
    if (!list) {
        walk->route.length = squares_count(captured) + 1;
        walk->visit(walk->context, &walk->route, move);
    } else if (moves_find(list, move) < 0 && list->count < MAX_MOVES) {
        list->moves[list->count++] = move;
    }
}

static void note_jump(JumpWalk *walk, Squares captured_before, Squares victim, int landing) {
    int jump = squares_count(captured_before);
    walk->route.victims[jump] = (uint8_t)squares_first(victim);
    walk->route.squares[jump + 1] = (uint8_t)landing;
}

// Where a king may land beyond `victim`: only where it can go on, if it can anywhere.
ALWAYS_INLINE Squares king_landings(const JumpWalk *walk, Squares victim, Direction direction,
                                    Squares captured) {
    if (!victim)
        return 0;
    Squares landings = squares_slide(squares_first(victim), direction, walk->empty);
    Squares left = walk->enemies & ~captured & ~victim;
    Squares onward = 0;
    for (Squares rest = landings; rest;) {
        int square = squares_pop(&rest);
        if (king_victims(square, left, walk->empty))
            onward |= square_set(square);
    }
    return onward ? onward : landings;
}

static void walk_king(JumpWalk *walk, int square, Squares captured) {
    Squares left = walk->enemies & ~captured;
    Squares victims = king_victims(square, left, walk->empty);
    if (!victims) {
        finish(walk, square, captured, walk->passing == PASSING_CROWNS);
        return;
    }
    Squares landings = 0;
#pragma GCC unroll 4
    for (Direction way = UP_LEFT; way <= DOWN_RIGHT; way++)
        landings |= king_landings(walk, victims & board_rays[way][square], way, captured);
    while (landings) {
        int landing = squares_pop(&landings);
        int way = 2 * (landing > square) + (square_column(landing) > square_column(square));
        Squares victim = victims & board_rays[way][square];
        note_jump(walk, captured, victim, landing);
        walk_king(walk, landing, captured | victim);
    }
}

static void walk_man(JumpWalk *walk, int square, Squares captured) {
    Squares here = square_set(square);
    if (walk->passing != PASSING_STAYS_MAN && (here & walk->crowning_row)) {
        walk_king(walk, square, captured);
        return;
    }
    Squares left = walk->enemies & ~captured;
    Squares landings = 0;
#pragma GCC unroll 4
    for (Direction way = UP_LEFT; way <= DOWN_RIGHT; way++)
        landings |= squares_leap(here & jump_origins(left, walk->empty, way), way);
    if (!landings)
        finish(walk, square, captured, false);
    while (landings) {
        int landing = squares_pop(&landings);
        Squares victim = square_set((square + landing + 1 - (square_row(square) & 1)) / 2);
        note_jump(walk, captured, victim, landing);
        walk_man(walk, landing, captured | victim);
    }
}

void jumps_walk(JumpWalk *walk, const Rules *rules, Position position, int from) {
    walk->enemies = position_pieces(position, side_other(position.turn));
    walk->empty = ~position_occupied(position) | square_set(from);
    walk->crowning_row = crowning_row(position.turn);
    walk->passing = rules->passing;
    walk->from = (uint8_t)from;
    walk->began_as_man = !squares_have(position.kings, from);
    walk->route.squares[0] = (uint8_t)from;
    if (walk->began_as_man)
        walk_man(walk, from, 0);
    else
        walk_king(walk, from, 0);
}
