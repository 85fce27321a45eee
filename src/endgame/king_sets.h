// Every placing of some kings, in the order in which the table builder walks them.
#pragma once

#include "base/bytes.h"
#include "endgame/index.h"
#include "endgame/outcome_vector.h"

enum { MAX_KING_STEPS = 13 };

// The sets of squares, by size and then by rank among all 32.
typedef struct {
    Squares *sets[MAX_SET + 1];   // padding holds every square
    Squares *turned[MAX_SET + 1]; // the same as the other side sees them
    // By size, then SQUARE_COUNT * rank + square: the rank of the set with that square added.
    uint32_t *joined[MAX_SET + 1];
    // By square: where a king can step on an empty board, each ray outward. Then its own square.
    uint8_t steps[SQUARE_COUNT][MAX_KING_STEPS];
    // By four lanes' bits, then a byte of verdicts: what it is worth to move into each verdict in
    // turn, spread over the lanes whose bits are set.
    Outcome (*spread)[256][4];
} KingSets;

// For up to `most` kings a side. To be freed even on failure.
bool king_sets_make(KingSets *sets, int most, Error *error);
void king_sets_free(KingSets *sets);

// Those of one or more kings are padded to whole vectors.
static inline size_t king_placings(int kings) {
    return kings ? (binomials[SQUARE_COUNT][kings] + LANE_COUNT - 1) / LANE_COUNT * LANE_COUNT : 1;
}

enum { VERDICTS_PADDING = 8 }; // the bytes that `verdicts_offered` may read past its last

// What it is worth to move into the verdicts from `place` on, spread over the lanes whose bits are
// set. The other lanes are OUTCOME_NONE.
ALWAYS_INLINE OutcomeVector verdicts_offered(const KingSets *sets, const uint8_t *verdicts,
                                             uint64_t place, unsigned lanes) {
    uint64_t next = bytes_load(verdicts + place / 4, VERDICTS_PADDING) >> 2 * (place % 4);
    uint32_t quarters __attribute__((vector_size(LANE_COUNT))) = {0};
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++, lanes >>= 4) {
        uint32_t quarter;
        memcpy(&quarter, sets->spread[lanes & 15][next & 255], sizeof quarter);
        quarters[i] = quarter;
        next >>= 2 * squares_count(lanes & 15);
    }
    return (OutcomeVector)quarters;
}
