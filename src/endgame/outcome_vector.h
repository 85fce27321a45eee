// Sixteen of the endgame tables' outcomes at a time, in whatever vector registers the processor
// has.
#pragma once

#include "endgame/outcome.h"

#include <string.h>

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

enum { LANE_COUNT = 16 };

typedef Outcome OutcomeVector __attribute__((vector_size(LANE_COUNT)));

ALWAYS_INLINE OutcomeVector vector_load(const Outcome *outcomes) {
    OutcomeVector vector;
    memcpy(&vector, outcomes, sizeof vector);
    return vector;
}

// Lanes past `count` are OUTCOME_NONE.
ALWAYS_INLINE OutcomeVector vector_load_some(const Outcome *outcomes, size_t count) {
    if (count >= LANE_COUNT)
        return vector_load(outcomes);
    Outcome some[LANE_COUNT] = {0};
    memcpy(some, outcomes, count);
    return vector_load(some);
}

ALWAYS_INLINE void vector_store(Outcome *outcomes, OutcomeVector vector) {
    memcpy(outcomes, &vector, sizeof vector);
}

ALWAYS_INLINE bool vectors_differ(OutcomeVector first, OutcomeVector second) {
    typedef uint64_t Halves __attribute__((vector_size(LANE_COUNT)));
    Halves difference = (Halves)(first ^ second);
    return difference[0] | difference[1];
}

ALWAYS_INLINE OutcomeVector vector_better(OutcomeVector first, OutcomeVector second) {
#if defined(__SSE2__)
    return (OutcomeVector)_mm_max_epu8((__m128i)first, (__m128i)second);
#else
    OutcomeVector greater = (OutcomeVector)(first > second);
    return (first & greater) | (second & ~greater);
#endif
}

// `outcome_before` in each lane. A true comparison is minus one.
ALWAYS_INLINE OutcomeVector vector_before(OutcomeVector outcomes) {
    typedef int8_t Signed __attribute__((vector_size(LANE_COUNT)));
    return (OutcomeVector)((Signed)outcomes > 0) -
           (OutcomeVector)(outcomes > (Outcome)OUTCOME_DRAW) - outcomes;
}

// `outcome_distance` in each lane.
ALWAYS_INLINE OutcomeVector vector_distance(OutcomeVector outcomes) {
    OutcomeVector won = (OutcomeVector)(outcomes > (Outcome)OUTCOME_DRAW);
    return (~outcomes & won) | ((outcomes - OUTCOME_LOST) & ~won);
}

// A bit for each of sixteen sets that has none of these squares.
ALWAYS_INLINE unsigned lanes_avoiding(const Squares *sets, Squares taken) {
#if defined(__SSE2__)
    __m128i clear[4];
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++)
        clear[i] =
            _mm_cmpeq_epi32(_mm_loadu_si128((const __m128i *)sets + i) & _mm_set1_epi32((int)taken),
                            _mm_setzero_si128());
    return (unsigned)_mm_movemask_epi8(
        _mm_packs_epi16(_mm_packs_epi32(clear[0], clear[1]), _mm_packs_epi32(clear[2], clear[3])));
#else
    unsigned lanes = 0;
    for (int lane = 0; lane < LANE_COUNT; lane++)
        lanes |= (unsigned)!(sets[lane] & taken) << lane;
    return lanes;
#endif
}

// Turns sixteen rows of sixteen into columns. The strides are the distances between rows.
ALWAYS_INLINE void vectors_transpose(const Outcome *from, size_t from_stride, Outcome *to,
                                     size_t to_stride) {
#if defined(__SSE2__)
    __m128i rows[2][LANE_COUNT];
#pragma GCC unroll 16
    for (size_t i = 0; i < LANE_COUNT; i++)
        rows[0][i] = (__m128i)vector_load(from + i * from_stride);
#pragma GCC unroll 32
    for (size_t step = 0; step < 32; step++) {
        size_t i = step % 8;
        const __m128i *old = rows[step / 8 % 2];
        rows[!(step / 8 % 2)][2 * i] = _mm_unpacklo_epi8(old[i], old[i + 8]);
        rows[!(step / 8 % 2)][2 * i + 1] = _mm_unpackhi_epi8(old[i], old[i + 8]);
    }
#pragma GCC unroll 16
    for (size_t i = 0; i < LANE_COUNT; i++)
        vector_store(to + i * to_stride, (OutcomeVector)rows[0][i]);
#else
    for (size_t row = 0; row < LANE_COUNT; row++)
        for (size_t column = 0; column < LANE_COUNT; column++)
            to[column * to_stride + row] = from[row * from_stride + column];
#endif
}
