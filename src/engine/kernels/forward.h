// The network's forward pass, written once. A kernel includes it after defining:
//
//   KERNEL             the attributes of its functions
//   Sums, SUM_LANES    a vector of 16-bit sums, with sums_load, sums_store, sums_add, sums_subtract
//   TILE               how many of them to keep in registers, for each side
//   products_store     clamps 2 * SUM_LANES pairs of sums to 0..255 and stores (a * b + 256) >> 9
//   Units, UNIT_LANES  a vector of 32-bit units, with units_load and units_store
//   units_add_products adds to each unit four products times its four weights
#pragma once

#include "base/number.h"
#include "engine/kernels/kernel.h"

// Where the rows of the pieces that came or went start, as Black and as White see them.
typedef struct {
    int count;
    const int16_t *rows[SQUARE_COUNT][2];
} Changes;

KERNEL void changes_list(Changes *changes, const Network *network, int width, Position position,
                         Squares squares) {
    int count = 0;
    for (; squares; count++) {
        int input = network_input(position, squares_pop(&squares));
        int turned = input ^ (INPUT_OTHER_MEN + SQUARE_COUNT - 1);
        changes->rows[count][BLACK] = network->inputs + input * width;
        changes->rows[count][WHITE] = network->inputs + turned * width;
    }
    changes->count = count;
}

KERNEL void update_tile(const int16_t *from, int16_t *to, int width, int start, const Changes *came,
                        const Changes *went) {
    Sums tile[2][TILE];
#define EACH_VECTOR _Pragma("GCC unroll 16") for (int v = 0; v < 2 * TILE; v++)
#define SIDE (v / TILE)
#define OFFSET (start + v % TILE * SUM_LANES)
#define VECTOR tile[SIDE][v % TILE]
    EACH_VECTOR VECTOR = sums_load(from + SIDE * width + OFFSET);
    for (int i = 0; i < came->count; i++)
        EACH_VECTOR VECTOR = sums_add(VECTOR, sums_load(came->rows[i][SIDE] + OFFSET));
    for (int i = 0; i < went->count; i++)
        EACH_VECTOR VECTOR = sums_subtract(VECTOR, sums_load(went->rows[i][SIDE] + OFFSET));
    EACH_VECTOR sums_store(to + SIDE * width + OFFSET, VECTOR);
}

KERNEL void update(const Network *network, int width, const Accumulator *from, Accumulator *to,
                   Position position) {
    Position old = from->position;
    Squares changed = (old.pieces[BLACK] ^ position.pieces[BLACK]) |
                      (old.pieces[WHITE] ^ position.pieces[WHITE]) | (old.kings ^ position.kings);
    Changes came;
    Changes went;
    changes_list(&came, network, width, position, changed & position_occupied(position));
    changes_list(&went, network, width, old, changed & position_occupied(old));
    for (int start = 0; start < width; start += TILE * SUM_LANES)
        update_tile(from->sums, to->sums, width, start, &came, &went);
    to->position = position;
}

KERNEL int output(const NetworkPhase *phase, int width, const uint8_t *products) {
    enum { VECTORS = NETWORK_UNITS / UNIT_LANES };
    Units units[VECTORS];
#pragma GCC unroll 16
    for (int v = 0; v < VECTORS; v++)
        units[v] = units_load(phase->biases + v * UNIT_LANES);
#pragma GCC unroll 4
    for (int i = 0; i < width; i += 4) {
#pragma GCC unroll 16
        for (int v = 0; v < VECTORS; v++)
            units[v] = units_add_products(units[v], products + i,
                                          phase->weights + i * NETWORK_UNITS + 4 * v * UNIT_LANES);
    }
    alignas(64) int32_t values[NETWORK_UNITS];
#pragma GCC unroll 16
    for (int v = 0; v < VECTORS; v++)
        units_store(values + v * UNIT_LANES, units[v]);
    int32_t sum = 0;
    for (int unit = 0; unit < NETWORK_UNITS; unit++)
        sum += clamp_int(values[unit], 0, NETWORK_UNIT_MAX) * phase->outputs[unit];
    return (int)(((int64_t)sum + phase->output_bias) / (1 << NETWORK_OUTPUT_SHIFT));
}

KERNEL int forward_at_width(const Network *network, int width, const Accumulator *from,
                            Accumulator *to, Position position) {
    update(network, width, from, to, position);
    // Each side's sums are multiplied in pairs, which lets one value say "this and that".
    alignas(64) uint8_t products[NETWORK_MAX_WIDTH];
    int half = width / 2;
    const int16_t *own = to->sums + (position.turn == BLACK ? 0 : width);
    const int16_t *other = to->sums + (position.turn == BLACK ? width : 0);
    for (int i = 0; i < half; i += 2 * SUM_LANES) {
        products_store(products + i, own + i, own + half + i);
        products_store(products + half + i, other + i, other + half + i);
    }
    return output(&network->phases[network_phase(position)], width, products);
}

KERNEL int forward(const Network *network, const Accumulator *from, Accumulator *to,
                   Position position) {
    // The built-in network's width, given as a constant, gets code of its own.
    enum { USUAL_WIDTH = 128 };
    if (network->width == USUAL_WIDTH)
        return forward_at_width(network, USUAL_WIDTH, from, to, position);
    return forward_at_width(network, network->width, from, to, position);
}
