// Legal moves. The parts that every rule set shares are inline, for the search and the tables.
#pragma once

#include "rules/rules.h"

// Far above what any position reaches; tests/rules searches for the most.
enum { MAX_MOVES = 256 };

typedef struct {
    int count;
    Move moves[MAX_MOVES];
} MoveList;

// Every legal move, each once, in an order that depends only on the position and the rules.
void moves_generate(const Rules *rules, Position position, MoveList *list);
// The legal captures; none if the side to move has none.
void moves_generate_captures(const Rules *rules, Position position, MoveList *list);
// Those that would be legal if the kings could not capture.
void moves_generate_men_captures(const Rules *rules, Position position, MoveList *list);
// The move's place in the list, or -1.
int moves_find(const MoveList *list, Move move);
// Puts the last move in its place. False if it is not in the list.
bool moves_remove(MoveList *list, Move move);
// Sorts by start, end, captured set and crowning. Stored formats count in this order, since the
// generator's may change from one release to the next.
void moves_sort(MoveList *list);
// The number of move sequences `depth` plies long, with draws ignored.
uint64_t moves_perft(const Rules *rules, Position position, int depth);

// Only the captures with the highest priority are legal. It is at least 1.
ALWAYS_INLINE int capture_priority(const Rules *rules, Squares captured, Squares kings) {
    if (rules->choice == CHOICE_FREE)
        return 1;
    return SQUARE_COUNT * squares_count(captured) +
           (rules->choice == CHOICE_MOST_THEN_KINGS ? squares_count(captured & kings) : 0);
}

// The squares from which a man could jump one of `enemies` in this direction. Only an inner square
// can be jumped, and from there no shift can wrap round the board, so no more masks are needed.
ALWAYS_INLINE Squares jump_origins(Squares enemies, Squares empty, Direction direction) {
    Squares odd = enemies & INNER_SQUARES & ODD_ROWS;
    Squares even = enemies & INNER_SQUARES & EVEN_ROWS;
    switch (direction) {
    case UP_LEFT:
        return (odd << 4 | even << 5) & empty << 9;
    case UP_RIGHT:
        return (odd << 3 | even << 4) & empty << 7;
    case DOWN_LEFT:
        return (odd >> 4 | even >> 3) & empty >> 7;
    default:
        return (odd >> 5 | even >> 4) & empty >> 9;
    }
}

ALWAYS_INLINE Squares any_jump_origins(Squares enemies, Squares empty) {
    return jump_origins(enemies, empty, UP_LEFT) | jump_origins(enemies, empty, UP_RIGHT) |
           jump_origins(enemies, empty, DOWN_LEFT) | jump_origins(enemies, empty, DOWN_RIGHT);
}

// The piece that a king on `square` could capture in this direction, as a set.
ALWAYS_INLINE Squares king_victim(int square, Direction direction, Squares enemies, Squares empty) {
    Squares blockers = board_rays[direction][square] & ~empty;
    Squares nearest = direction >= DOWN_LEFT ? blockers & -blockers
                                             : blockers & square_set(squares_last(blockers | 1));
    return nearest & enemies & squares_step(empty, direction_opposite(direction));
}

ALWAYS_INLINE Squares king_victims(int square, Squares enemies, Squares empty) {
    return king_victim(square, UP_LEFT, enemies, empty) |
           king_victim(square, UP_RIGHT, enemies, empty) |
           king_victim(square, DOWN_LEFT, enemies, empty) |
           king_victim(square, DOWN_RIGHT, enemies, empty);
}

// Whether `side` would have to capture if it were its turn. The same in every rule set.
ALWAYS_INLINE bool position_can_capture(Position position, Side side) {
    Squares enemies = position_pieces(position, side_other(side));
    Squares empty = ~position_occupied(position);
    if (position_pieces(position, side) & any_jump_origins(enemies, empty))
        return true;
    for (Squares kings = position_kings(position, side); kings;)
        if (king_victims(squares_pop(&kings), enemies, empty))
            return true;
    return false;
}

// Whether neither side has a capture.
static inline bool position_is_quiet(Position position) {
    return !position_can_capture(position, BLACK) && !position_can_capture(position, WHITE);
}

// Whether the side to move has a move that captures nothing, were it free to make one.
ALWAYS_INLINE bool position_can_step(Position position) {
    Squares empty = ~position_occupied(position);
    Squares go_down = squares_step(empty, UP_LEFT) | squares_step(empty, UP_RIGHT);
    Squares go_up = squares_step(empty, DOWN_LEFT) | squares_step(empty, DOWN_RIGHT);
    Squares own = position_pieces(position, position.turn);
    return (own & (position.turn == BLACK ? go_down : go_up)) ||
           (own & position.kings & (go_down | go_up));
}

ALWAYS_INLINE bool position_can_move(Position position) {
    return position_can_step(position) || position_can_capture(position, position.turn);
}

// The men that can step left, and above them in one word those that can step right.
ALWAYS_INLINE uint64_t stepping_men(Position position, Side side) {
    Squares empty = ~position_occupied(position);
    Squares men = position_men(position, side);
    Squares left = men & squares_step(empty, direction_opposite(forward_left(side)));
    Squares right = men & squares_step(empty, direction_opposite(forward_right(side)));
    return left | (uint64_t)right << 32;
}

ALWAYS_INLINE Move *add_man_steps(Move *out, Position position, Side side) {
    for (uint64_t men = stepping_men(position, side); men; men &= men - 1) {
        int bit = __builtin_ctzll(men);
        int from = bit & 31;
        int to = from + (side == BLACK ? 4 : -4) + (bit >> 5) - (square_row(from) & 1);
        *out++ = (Move){0, (uint8_t)from, (uint8_t)to, side == BLACK ? to >= 28 : to < 4};
    }
    return out;
}

// The moves that capture nothing: the legal ones if the side to move has no capture.
ALWAYS_INLINE void moves_generate_steps(Position position, MoveList *list) {
    Squares empty = ~position_occupied(position);
    Move *out = position.turn == BLACK ? add_man_steps(list->moves, position, BLACK)
                                       : add_man_steps(list->moves, position, WHITE);
    for (Squares kings = position_kings(position, position.turn); kings;) {
        int from = squares_pop(&kings);
        for (Squares reach = squares_king_reach(from, empty); reach;)
            *out++ = (Move){0, (uint8_t)from, (uint8_t)squares_pop(&reach), false};
    }
    list->count = (int)(out - list->moves);
}
