// The evaluation network (NNUE): its weights and its file. docs/engine.md describes the shape.
#pragma once

#include "base/number.h"
#include "base/text.h"
#include "engine/patterns.h"
#include "rules/rules.h"

#include <stdalign.h>
#include <stdlib.h>

enum {
    // One input for each kind of piece on each square, as one side sees them, and two for the
    // rules.
    INPUT_OWN_MEN = 0,
    INPUT_OWN_KINGS = 32,
    INPUT_OTHER_MEN = 64,
    INPUT_OTHER_KINGS = 96,
    INPUT_MUST_TAKE_MOST = 128,
    INPUT_PASSING_MEN_FLY,
    INPUT_ALWAYS,
    NETWORK_INPUTS,

    NETWORK_WIDTH_STEP = 128,
    NETWORK_MAX_WIDTH = 512,
    NETWORK_MAX_PATTERN_BITS = 22,
    NETWORK_UNITS = 16, // in the second layer
    NETWORK_PHASES = 6, // each with its own second layer

    // What 1.0 is at each step.
    NETWORK_SUM_ONE = 255,
    NETWORK_PRODUCT_ONE = 127,
    NETWORK_WEIGHT_ONE = 64,
    NETWORK_PATTERN_STEP = 1344, // what a pattern's weight of 1 adds to a unit: about a sixth
    NETWORK_UNIT_MAX = 32767,
    NETWORK_OUTPUT_MAX = 4095, // so that the units' weighted sum fits in 32 bits
    NETWORK_OUTPUT_SHIFT = 16,

    NETWORK_RAMP = 140,   // the distance either side of 0 over which `network_ramp` bends
    NETWORK_DOUBLING = 32 // what doubles a risk or a hope
};

typedef enum {
    // The score is the first less the second, each through `network_ramp`. Where both are low the
    // game is drawn, whichever is the higher.
    OUTPUT_WINNING,
    OUTPUT_LOSING,
    // The logarithms of StaticEvaluation's fields.
    OUTPUT_RISK,
    OUTPUT_HOPE,
    NETWORK_OUTPUTS
} NetworkOutput;

typedef struct {
    int16_t score; // for the side to move
    uint8_t risk;  // one search in ten ends further than this below the score
    uint8_t hope;  // and one in ten further than this above it
} StaticEvaluation;

typedef struct {
    // By group of four products, then unit, then product: the order that vectors multiply in.
    alignas(64) int8_t weights[NETWORK_MAX_WIDTH * NETWORK_UNITS];
    int32_t biases[NETWORK_UNITS];
    int16_t outputs[NETWORK_OUTPUTS][NETWORK_UNITS];
    int32_t output_biases[NETWORK_OUTPUTS];
} NetworkPhase;

typedef struct Network {
    // A row of `width` for each input, and then one of zeros.
    alignas(64) int16_t inputs[(NETWORK_INPUTS + 1) * NETWORK_MAX_WIDTH];
    NetworkPhase phases[NETWORK_PHASES];
    int width;        // sums for each side
    int pattern_bits; // there are two to this power of rows
    PatternRow patterns[];
} Network;

// With every weight zero, it counts material and nothing else.
Network *network_create(int width, int pattern_bits, Error *error);
Network *network_built_in(Error *error);
Network *network_load(const char *path, Error *error);
Network *network_parse(const unsigned char *bytes, size_t size, Error *error);
void network_format(const Network *network, Text *out);
void network_destroy(Network *network);

static inline int network_product(int first, int second) {
    int product = clamp_int(first, 0, NETWORK_SUM_ONE) * clamp_int(second, 0, NETWORK_SUM_ONE);
    return (product + 256) >> 9;
}

static inline int network_weight_index(int product, int unit) {
    return (product / 4 * NETWORK_UNITS + unit) * 4 + product % 4;
}

// The input for the piece on `square`, as Black sees it.
static inline int network_input(Position position, int square) {
    return square + INPUT_OWN_KINGS * squares_have(position.kings, square) +
           INPUT_OTHER_MEN * squares_have(position.pieces[WHITE], square);
}

// Lists the inputs, at most three, that are on in every position, and returns how many.
static inline int network_rules_inputs(const Rules *rules, int *inputs) {
    int count = 0;
    inputs[count++] = INPUT_ALWAYS;
    if (rules->choice != CHOICE_FREE)
        inputs[count++] = INPUT_MUST_TAKE_MOST;
    if (rules->passing != PASSING_STAYS_MAN)
        inputs[count++] = INPUT_PASSING_MEN_FLY;
    return count;
}

static inline int network_phase(Position position) {
    int pieces = position_piece_count(position);
    if (position.kings)
        return 4 + (pieces <= 8);
    return (pieces <= 17) + (pieces <= 13) + (pieces <= 9);
}

// The network learns what to add to this, so that more material is always better once it is won.
static inline int network_material(Position position) {
    Squares own = position_pieces(position, position.turn);
    Squares other = position_pieces(position, side_other(position.turn));
    return 60 * (squares_count(own) - squares_count(other)) +
           60 * (squares_count(own & position.kings) - squares_count(other & position.kings));
}

// A smooth max(0, value). The ramp of a value less the ramp of its opposite is the value itself.
static inline int network_ramp(int value) {
    int bend = max_int(NETWORK_RAMP - abs(value), 0);
    return max_int(value, 0) + bend * bend / (4 * NETWORK_RAMP);
}

// A risk or hope from its output, in eight steps to each doubling.
static inline uint8_t network_spread(int output) {
    int eighths = clamp_int(output / (NETWORK_DOUBLING / 8), 0, 63);
    return (uint8_t)((8 + eighths % 8) << eighths / 8 >> 3);
}
