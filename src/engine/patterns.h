// The network's pattern inputs. What stands in each of sixteen overlapping windows of 5x5 squares
// is hashed to a row of weights, which are added to the second layer's units. A look-up knows a
// formation, and the shots in it, outright; the dense layers could only approximate that.
// Rows are shared with no check, since training gives each to its commonest patterns.
#pragma once

#include "rules/position.h"

enum {
    PATTERN_WINDOWS = 16,
    PATTERN_WEIGHT_ZERO = 1 // a row has sixteen weights of two bits, each stored one too high
};

typedef uint32_t PatternRow;

#define PATTERN_ROW_OF_ZEROS 0x55555555U
#define LOW_NIBBLES 0x0F0F0F0F0F0F0F0FU

// Where a unit's weight is in a row. It is the order in which `sum_patterns` unpacks them.
static inline int pattern_weight_shift(int unit) {
    return unit % 4 * 8 + unit / 8 * 4 + unit / 4 % 2 * 2;
}

// The men of the side to move and, above them, the other's, as the side to move sees the board. A
// king is in both sets.
ALWAYS_INLINE uint64_t pattern_board(Position position) {
    uint64_t board = (position.pieces[BLACK] | position.kings) |
                     (uint64_t)(position.pieces[WHITE] | position.kings) << 32;
    uint64_t turned = __builtin_bswap64(board);
    turned = (turned & LOW_NIBBLES) << 4 | (turned >> 4 & LOW_NIBBLES);
    turned = (turned & 0x3333333333333333U) << 2 | (turned >> 2 & 0x3333333333333333U);
    turned = (turned & 0x5555555555555555U) << 1 | (turned >> 1 & 0x5555555555555555U);
    return board ^ ((board ^ turned) & -(uint64_t)position.turn);
}

// The row for one window, in a table of 2^bits.
ALWAYS_INLINE size_t pattern_row(uint64_t board, int window, int bits) {
    static const Squares columns[] = {0x73737373U, 0x67676767U, 0xE6E6E6E6U, 0xCECECECEU};
    Squares squares = columns[window % 4] & 0xFFFFFU << window / 4 * 4;
    uint64_t outside = ~(squares | (uint64_t)squares << 32);
    return (size_t)((board | outside) * 0x9E3779B97F4A7C15U >> (64 - bits));
}
