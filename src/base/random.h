// Seeded random numbers that are the same on every machine (SplitMix64).
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state; // the seed, at first
} Random;

// Scatters the bits of `value`; no two values give one result.
static inline uint64_t mix64(uint64_t value) {
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9U;
    value = (value ^ (value >> 27)) * 0x94D049BB133111EBU;
    return value ^ (value >> 31);
}

static inline uint64_t random_next(Random *random) {
    return mix64(random->state += 0x9E3779B97F4A7C15U);
}

// From 0 to bound - 1.
static inline int random_below(Random *random, int bound) {
    return (int)(((random_next(random) >> 32) * (uint64_t)bound) >> 32);
}

// From 0 up to, but not including, 1.
static inline double random_fraction(Random *random) {
    return (double)(random_next(random) >> 11) * 0x1p-53;
}
