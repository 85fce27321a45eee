// The ABDADA table of a parallel search: which moves other threads are searching now, and which
// they have refuted. A thread leaves a busy move until last, when it is likely to be refuted, so
// that threads share a node's work and do not repeat it. The hash table alone would not do, since
// each thread reduces a move by its own history.
#pragma once

#include "engine/score.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum { ABDADA_SLOTS = 1 << 14 };

// A slot has a tag of 40 bits and, for a refuted move, 8 of the node's depth and 16 of the score.
typedef struct {
    _Atomic uint64_t slots[ABDADA_SLOTS];
} AbdadaTable;

// Names a position's move, by its place among the legal ones. It is never 0.
static inline uint64_t abdada_tag(uint64_t key, int index) {
    return ((key + (uint64_t)index * 0x9E3779B97F4A7C15U) | 1ULL << 32) >> 24 << 24;
}

static inline _Atomic uint64_t *abdada_slot(AbdadaTable *abdada, uint64_t tag) {
    return &abdada->slots[tag / (UINT64_MAX / ABDADA_SLOTS + 1)];
}

static inline bool abdada_is_busy(AbdadaTable *abdada, uint64_t tag) {
    return atomic_load_explicit(abdada_slot(abdada, tag), memory_order_relaxed) == tag;
}

static inline void abdada_enter(AbdadaTable *abdada, uint64_t tag) {
    atomic_store_explicit(abdada_slot(abdada, tag), tag, memory_order_relaxed);
}

// An exact score is not kept, as it counts plies from the root.
static inline void abdada_leave(AbdadaTable *abdada, uint64_t tag, bool refuted, int depth,
                                int score) {
    uint64_t entry = tag | (uint64_t)depth << 16 | (uint16_t)score;
    atomic_store_explicit(abdada_slot(abdada, tag), refuted && !score_is_exact(score) ? entry : 0,
                          memory_order_relaxed);
}

// The most that the move scores at this depth, or SCORE_INFINITE.
static inline int abdada_bound(AbdadaTable *abdada, uint64_t tag, int depth) {
    uint64_t rest = atomic_load_explicit(abdada_slot(abdada, tag), memory_order_relaxed) ^ tag;
    return rest >> 24 == 0 && (int)(rest >> 16) >= depth ? (int16_t)rest : SCORE_INFINITE;
}
