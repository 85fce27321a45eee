// The evaluation network's forward pass, written once. A kernel includes it after defining:
//
//   KERNEL             the attributes of its functions
//   EVALUATE           the attributes, type and name of the one that it exports
//   Sums, SUM_LANES    a vector of 16-bit sums, with sums_load, sums_store, sums_add, sums_subtract
//   TILE               how many of them to keep in registers for each side
//   products_store     clamps 2 * SUM_LANES pairs of sums to 0..255 and stores (a * b + 256) >> 9
//   Units, UNIT_LANES  a vector of 32-bit units, with units_load, units_store and units_add
//   units_add_products adds to each unit four products times its four weights
//
// It may also define:
//
//   SKIPS_ZEROS        with products_in_use: a bit for each of UNIT_LANES groups of four products,
//                      set unless all are zero. It then needs no units_add
//   HAS_OUTPUT_SUMS    with its own output_sums
#pragma once

#include "engine/kernels/kernel.h"

#include <string.h>

typedef struct {
    const int16_t *by_side[2];
} InputRows;

// The rows for the first of `squares`, or the row of zeros if there is none.
KERNEL InputRows first_rows(const int16_t *inputs, int width, Position position, Squares squares) {
    int input = network_input(position, squares_first(squares | square_set(SQUARE_COUNT - 1)));
    int turned = input ^ (INPUT_OTHER_MEN + SQUARE_COUNT - 1);
    // Masks, because a compiler would make a choice into a branch.
    int none = -(squares == 0);
    return (InputRows){{inputs + ((input & ~none) | (NETWORK_INPUTS & none)) * width,
                        inputs + ((turned & ~none) | (NETWORK_INPUTS & none)) * width}};
}

// Pieces that came and pieces that went share one loop, because its end is hard to predict.
KERNEL void update_tile(const Network *network, int width, const Accumulator *from, Accumulator *to,
                        Position position, int start) {
    Position old = from->position;
    Squares changed = position_changed_squares(old, position);
    Squares came = changed & position_occupied(position);
    Squares went = changed & position_occupied(old);
    Sums tile[2 * TILE];
#pragma GCC unroll 16
    for (int v = 0; v < 2 * TILE; v++)
        tile[v] = sums_load(from->sums + v / TILE * width + start + v % TILE * SUM_LANES);
    do {
        InputRows added = first_rows(network->inputs + start, width, position, came);
        InputRows removed = first_rows(network->inputs + start, width, old, went);
#pragma GCC unroll 16
        for (int v = 0; v < 2 * TILE; v++) {
            int lane = v % TILE * SUM_LANES;
            tile[v] = sums_subtract(sums_add(tile[v], sums_load(added.by_side[v / TILE] + lane)),
                                    sums_load(removed.by_side[v / TILE] + lane));
        }
        came &= came - 1;
        went &= went - 1;
    } while (came | went);
#pragma GCC unroll 16
    for (int v = 0; v < 2 * TILE; v++)
        sums_store(to->sums + v / TILE * width + start + v % TILE * SUM_LANES, tile[v]);
}

// Sums each unit's weights from the windows' rows, side by side in a word: four weights fit in a
// nibble, and all sixteen in a byte.
KERNEL void sum_patterns(const PatternRow *const *rows, uint8_t *sums) {
    uint64_t bytes[2] = {0};
#pragma GCC unroll 4
    for (int first = 0; first < PATTERN_WINDOWS; first += 4) {
        uint64_t nibbles = 0;
#pragma GCC unroll 4
        for (int window = first; window < first + 4; window++) {
            uint64_t row = *rows[window];
            nibbles += (row | row << 30) & 0x3333333333333333U;
        }
        bytes[0] += nibbles & LOW_NIBBLES;
        bytes[1] += nibbles >> 4 & LOW_NIBBLES;
    }
#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
    bytes[0] = __builtin_bswap64(bytes[0]);
    bytes[1] = __builtin_bswap64(bytes[1]);
#endif
    memcpy(sums, bytes, sizeof bytes);
}

#ifdef SKIPS_ZEROS
// Most products are zero, and the trainer puts those that usually are side by side.
KERNEL void second_layer(const NetworkPhase *phase, int width, const uint8_t *products,
                         int32_t *values) {
    enum { VECTORS = NETWORK_UNITS / UNIT_LANES };
    Units units[VECTORS];
#pragma GCC unroll 16
    for (int v = 0; v < VECTORS; v++)
        units[v] = units_load(phase->biases + v * UNIT_LANES);
    for (int start = 0; start < width; start += NETWORK_WIDTH_STEP) {
        uint32_t groups = 0;
#pragma GCC unroll 32
        for (int group = 0; group < NETWORK_WIDTH_STEP / 4; group += UNIT_LANES)
            groups |= products_in_use(products + start + 4 * group) << group;
        for (; groups; groups &= groups - 1) {
            int i = start + 4 * __builtin_ctz(groups);
#pragma GCC unroll 16
            for (int v = 0; v < VECTORS; v++)
                units[v] =
                    units_add_products(units[v], products + i,
                                       phase->weights + i * NETWORK_UNITS + 4 * v * UNIT_LANES);
        }
    }
#pragma GCC unroll 16
    for (int v = 0; v < VECTORS; v++)
        units_store(values + v * UNIT_LANES, units[v]);
}
#else
KERNEL void second_layer(const NetworkPhase *phase, int width, const uint8_t *products,
                         int32_t *values) {
    // At least four sums run side by side, so that none waits for its last addition.
    enum { VECTORS = NETWORK_UNITS / UNIT_LANES, PARTS = VECTORS < 4 ? 4 / VECTORS : 1 };
    alignas(64) static const int32_t zeros[UNIT_LANES];
    Units units[PARTS * VECTORS];
#pragma GCC unroll 16
    for (int v = 0; v < PARTS * VECTORS; v++)
        units[v] = units_load(v < VECTORS ? phase->biases + v * UNIT_LANES : zeros);
#pragma GCC unroll 8
    for (int i = 0; i < width; i += 4 * PARTS) {
#pragma GCC unroll 16
        for (int v = 0; v < PARTS * VECTORS; v++)
            units[v] = units_add_products(units[v], products + i + 4 * (v / VECTORS),
                                          phase->weights + i * NETWORK_UNITS + 4 * v * UNIT_LANES);
    }
#pragma GCC unroll 16
    for (int v = VECTORS; v < PARTS * VECTORS; v++)
        units[v % VECTORS] = units_add(units[v % VECTORS], units[v]);
#pragma GCC unroll 16
    for (int v = 0; v < VECTORS; v++)
        units_store(values + v * UNIT_LANES, units[v]);
}
#endif

#ifndef HAS_OUTPUT_SUMS
KERNEL void output_sums(const NetworkPhase *phase, const int32_t *values, const uint8_t *patterns,
                        int32_t *sums) {
    alignas(32) int16_t units[NETWORK_UNITS];
    for (int unit = 0; unit < NETWORK_UNITS; unit++) {
        int pattern = patterns[unit] - PATTERN_WINDOWS * PATTERN_WEIGHT_ZERO;
        units[unit] =
            (int16_t)clamp_int(values[unit] + NETWORK_PATTERN_STEP * pattern, 0, NETWORK_UNIT_MAX);
    }
#pragma GCC unroll 4
    for (int i = 0; i < NETWORK_OUTPUTS; i++) {
        int32_t sum = 0;
        for (int unit = 0; unit < NETWORK_UNITS; unit++)
            sum += units[unit] * phase->outputs[i][unit];
        sums[i] = sum;
    }
}
#endif

KERNEL StaticEvaluation last_layer(const NetworkPhase *phase, const int32_t *values,
                                   const uint8_t *patterns, int material) {
    int32_t outputs[NETWORK_OUTPUTS];
    output_sums(phase, values, patterns, outputs);
#pragma GCC unroll 4
    for (int i = 0; i < NETWORK_OUTPUTS; i++)
        outputs[i] = (int32_t)(((int64_t)outputs[i] + phase->output_biases[i]) /
                               (1 << NETWORK_OUTPUT_SHIFT));
    int score = network_ramp(outputs[OUTPUT_WINNING] + material) -
                network_ramp(outputs[OUTPUT_LOSING] - material);
    return (StaticEvaluation){(int16_t)clamp_int(score, -SCORE_MAX_OPINION, SCORE_MAX_OPINION),
                              network_spread(outputs[OUTPUT_RISK]),
                              network_spread(outputs[OUTPUT_HOPE])};
}

KERNEL StaticEvaluation forward_at_width(const Network *network, int width, const Accumulator *from,
                                         Accumulator *to, Position position) {
    // The patterns' rows are often out of the cache, so they are asked for first and read last.
    const PatternRow *rows[PATTERN_WINDOWS];
    uint64_t board = pattern_board(position);
#pragma GCC unroll 16
    for (int window = 0; window < PATTERN_WINDOWS; window++) {
        rows[window] = &network->patterns[pattern_row(board, window, network->pattern_bits)];
        __builtin_prefetch(rows[window]);
    }
    for (int start = 0; start < width; start += TILE * SUM_LANES)
        update_tile(network, width, from, to, position, start);
    to->position = position;
    to->rules = from->rules;
    // Each side's sums are multiplied in pairs, which lets one value say "this and that".
    alignas(64) uint8_t products[NETWORK_MAX_WIDTH];
    int half = width / 2;
    const int16_t *own = to->sums + (position.turn == BLACK ? 0 : width);
    const int16_t *other = to->sums + (position.turn == BLACK ? width : 0);
    for (int i = 0; i < half; i += 2 * SUM_LANES) {
        products_store(products + i, own + i, own + half + i);
        products_store(products + half + i, other + i, other + half + i);
    }
    // Broadcasting from memory is quicker than the shuffles that a compiler would use instead.
    __asm__("" : : "r"(products) : "memory");
    const NetworkPhase *phase = &network->phases[network_phase(position)];
    alignas(64) int32_t values[NETWORK_UNITS];
    second_layer(phase, width, products, values);
    uint8_t patterns[NETWORK_UNITS];
    sum_patterns(rows, patterns);
    return last_layer(phase, values, patterns, network_material(position));
}

EVALUATE(const Network *network, const Accumulator *from, Accumulator *to, Position position) {
    // The built-in network's width, given as a constant, gets code of its own.
    enum { USUAL_WIDTH = 128 };
    if (network->width == USUAL_WIDTH)
        return forward_at_width(network, USUAL_WIDTH, from, to, position);
    return forward_at_width(network, network->width, from, to, position);
}
