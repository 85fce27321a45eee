// The 32 dark squares. Square n of the notation is index n - 1, and bit n - 1 of a set.
//
//     .  1  .  2  .  3  .  4      Black starts here and moves down
//     5  .  6  .  7  .  8  .
//            . . .
//    29  . 30  . 31  . 32  .      White starts here and moves up
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))

typedef uint32_t Squares;

enum { SQUARE_COUNT = 32, NO_SQUARE = -1 };

typedef enum { BLACK, WHITE } Side;

typedef enum { UP_LEFT, UP_RIGHT, DOWN_LEFT, DOWN_RIGHT } Direction;
enum { DIRECTION_COUNT = 4 };

// The set that holds the square with this number in the notation.
#define NUMBERED(number) ((Squares)1 << ((number)-1))

#define TOP_ROW 0x0000000FU
#define BOTTOM_ROW 0xF0000000U
#define EVEN_ROWS 0x0F0F0F0FU // 1-4, 9-12, 17-20, 25-28
#define ODD_ROWS 0xF0F0F0F0U
#define LEFT_EDGE 0x10101010U
#define RIGHT_EDGE 0x08080808U
#define INNER_SQUARES (~(TOP_ROW | BOTTOM_ROW | LEFT_EDGE | RIGHT_EDGE))
#define LONG_DIAGONAL 0x11224488U // 4-8-11-15-18-22-25-29

// The squares from one to the edge, itself left out.
extern const Squares board_rays[DIRECTION_COUNT][SQUARE_COUNT];
// The squares one step from each.
extern const Squares board_neighbours[SQUARE_COUNT];

static inline Side side_other(Side side) {
    return (Side)(side ^ 1);
}

static inline const char *side_name(Side side) {
    return side == BLACK ? "Black" : "White";
}

// The side as JSON and options spell it.
static inline const char *side_key(Side side) {
    return side == BLACK ? "black" : "white";
}

// Where this side's men are crowned.
static inline Squares crowning_row(Side side) {
    return side == BLACK ? BOTTOM_ROW : TOP_ROW;
}

static inline Direction direction_opposite(Direction direction) {
    return (Direction)(direction ^ 3);
}

static inline Direction forward_left(Side side) {
    return side == BLACK ? DOWN_LEFT : UP_LEFT;
}

static inline Direction forward_right(Side side) {
    return side == BLACK ? DOWN_RIGHT : UP_RIGHT;
}

static inline Squares square_set(int square) {
    return (Squares)1 << square;
}

// Rows count from the top and columns from the left, each from 0 to 7.
static inline int square_row(int square) {
    return square >> 2;
}

static inline int square_column(int square) {
    return 2 * (square & 3) + 1 - (square_row(square) & 1);
}

// NO_SQUARE for a light square or one off the board.
static inline int square_at(int row, int column) {
    bool on_board = row >= 0 && row < 8 && column >= 0 && column < 8;
    return on_board && ((row + column) & 1) ? 4 * row + column / 2 : NO_SQUARE;
}

// The square that a man's jump passes over.
static inline int square_between(int from, int to) {
    return (from + to + 1 - (square_row(from) & 1)) >> 1;
}

static inline bool squares_have(Squares squares, int square) {
    return (squares >> square) & 1;
}

static inline int squares_count(Squares squares) {
    return __builtin_popcount(squares);
}

// The next three need a set that is not empty.
static inline int squares_first(Squares squares) {
    return __builtin_ctz(squares);
}

static inline int squares_last(Squares squares) {
    return 31 - __builtin_clz(squares);
}

static inline int squares_pop(Squares *squares) {
    int square = squares_first(*squares);
    *squares &= *squares - 1;
    return square;
}

// The set as the other side sees it: square n becomes 33 - n.
static inline Squares squares_turned(Squares squares) {
    squares = __builtin_bswap32(squares);
    squares = (squares & 0x0F0F0F0FU) << 4 | (squares >> 4 & 0x0F0F0F0FU);
    squares = (squares & 0x33333333U) << 2 | (squares >> 2 & 0x33333333U);
    return (squares & 0x55555555U) << 1 | (squares >> 1 & 0x55555555U);
}

// Each square moved one step; those that would leave the board are dropped.
ALWAYS_INLINE Squares squares_step(Squares squares, Direction direction) {
    switch (direction) {
    case UP_LEFT:
        return (squares & EVEN_ROWS) >> 4 | (squares & ODD_ROWS & ~LEFT_EDGE) >> 5;
    case UP_RIGHT:
        return (squares & EVEN_ROWS & ~RIGHT_EDGE) >> 3 | (squares & ODD_ROWS) >> 4;
    case DOWN_LEFT:
        return (squares & EVEN_ROWS) << 4 | (squares & ODD_ROWS & ~LEFT_EDGE) << 3;
    default:
        return (squares & EVEN_ROWS & ~RIGHT_EDGE) << 5 | (squares & ODD_ROWS) << 4;
    }
}

// Each square moved two steps, as in a man's jump.
ALWAYS_INLINE Squares squares_leap(Squares squares, Direction direction) {
    switch (direction) {
    case UP_LEFT:
        return (squares & 0xEEEEEEEEU) >> 9;
    case UP_RIGHT:
        return (squares & 0x77777777U) >> 7;
    case DOWN_LEFT:
        return (squares & 0xEEEEEEEEU) << 7;
    default:
        return (squares & 0x77777777U) << 9;
    }
}

// The empty squares that a king on `square` can slide to in one direction.
ALWAYS_INLINE Squares squares_slide(int square, Direction direction, Squares empty) {
    Squares ray = board_rays[direction][square];
    Squares blockers = ray & ~empty;
    if (direction >= DOWN_LEFT)
        return ray & ~blockers & (blockers - 1);
    return ray & empty & (~(Squares)0 << squares_last(blockers | 1));
}

ALWAYS_INLINE Squares squares_king_reach(int square, Squares empty) {
    return squares_slide(square, UP_LEFT, empty) | squares_slide(square, UP_RIGHT, empty) |
           squares_slide(square, DOWN_LEFT, empty) | squares_slide(square, DOWN_RIGHT, empty);
}
