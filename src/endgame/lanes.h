// Sixteen outcomes at a time, in whatever vector registers the processor has.
#pragma once

#include "endgame/layout.h"
#include "endgame/outcome.h"

#include <string.h>

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

enum { LANE_COUNT = ROW_MULTIPLE };

typedef Outcome Lanes __attribute__((vector_size(LANE_COUNT)));

ALWAYS_INLINE Lanes lanes_load(const Outcome *outcomes) {
    Lanes lanes;
    memcpy(&lanes, outcomes, sizeof lanes);
    return lanes;
}

ALWAYS_INLINE void lanes_store(Outcome *outcomes, Lanes lanes) {
    memcpy(outcomes, &lanes, sizeof lanes);
}

ALWAYS_INLINE bool lanes_differ(Lanes first, Lanes second) {
    typedef uint64_t Halves __attribute__((vector_size(LANE_COUNT)));
    Halves difference = (Halves)(first ^ second);
    return difference[0] | difference[1];
}

ALWAYS_INLINE Lanes lanes_better(Lanes first, Lanes second) {
#if defined(__SSE2__)
    return (Lanes)_mm_max_epu8((__m128i)first, (__m128i)second);
#else
    Lanes greater = (Lanes)(first > second);
    return (first & greater) | (second & ~greater);
#endif
}

// `outcome_before` in each lane. A true comparison is minus one.
ALWAYS_INLINE Lanes lanes_before(Lanes outcomes) {
    return -outcomes - (Lanes)(outcomes > (Outcome)OUTCOME_DRAW);
}
