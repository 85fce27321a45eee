#include "rules/jumps.h"

ALWAYS_INLINE void finish(JumpWalk *walk, int square, Squares captured, bool flying) {
    bool crowned = flying && walk->passing == PASSING_CROWNS;
    // Two routes to one move need two jumps by a king, or a ring of four by a man.
    bool may_repeat = squares_count(captured) >= (flying ? 2 : 4);
    Move move = {captured, walk->from, (uint8_t)square,
                 walk->began_as_man && (crowned || squares_have(walk->crowning_row, square))};
    MoveList *list = walk->list;
    if (!list) {
        walk->route.length = squares_count(captured) + 1;
        walk->visit(walk->context, &walk->route, move);
    } else if (list->count < MAX_MOVES && !(may_repeat && moves_find(list, move) >= 0)) {
        list->moves[list->count++] = move;
    }
}

ALWAYS_INLINE void note_jump(JumpWalk *walk, Squares captured_before, Squares victim, int landing) {
    int jump = squares_count(captured_before);
    walk->route.victims[jump] = (uint8_t)squares_first(victim);
    walk->route.squares[jump + 1] = (uint8_t)landing;
}

// Those of the landing squares from which a king can go on capturing.
ALWAYS_INLINE Squares landings_that_go_on(const JumpWalk *walk, Squares landings,
                                          Squares captured) {
    Squares left = (walk->falling | walk->rising) & ~captured;
    Squares onward = 0;
    while (left && landings) {
        int square = squares_pop(&landings);
        if (king_victims(square, left, walk->empty))
            onward |= square_set(square);
    }
    return onward;
}

static void walk_king(JumpWalk *walk, int square, Squares captured) {
    Squares victims = king_victims(square, walk->enemies & ~captured, walk->empty);
    if (!victims) {
        finish(walk, square, captured, true);
        return;
    }
    Squares landings = 0;
    Squares going_on = 0;
#pragma GCC unroll 4
    for (Direction way = UP_LEFT; way <= DOWN_RIGHT; way++) {
        Squares victim = victims & board_rays[way][square];
        if (!victim)
            continue;
        Squares beyond = squares_slide(squares_first(victim), way, walk->empty);
        Squares onward = landings_that_go_on(walk, beyond, captured | victim);
        // A king that can go on from some of its landing squares must land on one of them.
        landings |= onward ? onward : beyond;
        going_on |= onward;
    }
    while (landings) {
        int landing = squares_pop(&landings);
        int way = 2 * (landing > square) + (square_column(landing) > square_column(square));
        Squares victim = victims & board_rays[way][square];
        note_jump(walk, captured, victim, landing);
        if (squares_have(going_on, landing))
            walk_king(walk, landing, captured | victim);
        else
            finish(walk, landing, captured | victim, true);
    }
}

static void walk_man(JumpWalk *walk, int square, Squares captured) {
    if (squares_have(walk->flying_row, square)) {
        walk_king(walk, square, captured);
        return;
    }
    Squares near = board_neighbours[square];
    Squares falling = near & (board_rays[UP_LEFT][square] | board_rays[DOWN_RIGHT][square]);
    Squares victims = ((falling & walk->falling) | (near & ~falling & walk->rising)) & ~captured;
    if (!victims)
        finish(walk, square, captured, false);
    while (victims) {
        int victim = squares_pop(&victims);
        int landing = 2 * victim - square - 1 + 2 * (square_row(square) & 1);
        note_jump(walk, captured, square_set(victim), landing);
        walk_man(walk, landing, captured | square_set(victim));
    }
}

void jumps_walk(JumpWalk *walk, const Rules *rules, Position position, int from) {
    walk->enemies = position_pieces(position, side_other(position.turn));
    walk->empty = ~position_occupied(position) | square_set(from);
    walk->crowning_row = crowning_row(position.turn);
    walk->falling =
        walk->enemies & squares_step(walk->empty, UP_LEFT) & squares_step(walk->empty, DOWN_RIGHT);
    walk->rising =
        walk->enemies & squares_step(walk->empty, UP_RIGHT) & squares_step(walk->empty, DOWN_LEFT);
    walk->flying_row = flying_row(rules, position.turn);
    walk->passing = rules->passing;
    walk->from = (uint8_t)from;
    walk->began_as_man = !squares_have(position.kings, from);
    walk->route.squares[0] = (uint8_t)from;
    if (walk->began_as_man)
        walk_man(walk, from, 0);
    else
        walk_king(walk, from, 0);
}
