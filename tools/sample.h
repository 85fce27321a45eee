// A training position with its label. Files of them are plain arrays, for this machine's byte
// order.
#pragma once

#include "base/array.h"
#include "rules/rules.h"

#include <math.h>

// The score at which the odds of the game are e to 1.
#define SCORE_PER_LOGIT 50.0F

typedef struct {
    Squares own; // the side to move is always stored as Black
    Squares other;
    Squares kings;
    uint16_t expected; // the share of the game that the side to move should get, of UINT16_MAX
    uint16_t rules;    // an index into rules_all
} Sample;

typedef ARRAY(Sample) Samples;

static inline Sample sample_of(const Rules *rules, Position position, float expected) {
    if (position.turn == WHITE)
        position = position_reversed(position);
    return (Sample){position.pieces[BLACK], position.pieces[WHITE], position.kings,
                    (uint16_t)lrintf(expected * UINT16_MAX), (uint16_t)(rules - rules_all)};
}

static inline Position sample_position(Sample sample) {
    return (Position){{sample.own, sample.other}, sample.kings, BLACK};
}

static inline float expected_share(float score) {
    return 1 / (1 + expf(-score / SCORE_PER_LOGIT));
}
