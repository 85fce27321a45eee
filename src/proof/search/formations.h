// A formation is a position without the defender's kings. One that has won against some places of
// those kings is likely to against the rest, and keeping to few formations keeps a proof small,
// since its lines transpose.
#pragma once

#include "proof/search/proof_numbers.h"

#include <stdatomic.h>
#include <stddef.h>

enum { FORMATION_SLOTS = 1 << 20 };

// Only a hint, so formations may share a slot, and threads may lose each other's counts.
typedef struct {
    _Atomic uint8_t successes[FORMATION_SLOTS];
} Formations;

static inline _Atomic uint8_t *formation_slot(Formations *formations, Position position,
                                              Side attacker) {
    Side defender = side_other(attacker);
    Squares roaming = position_kings(position, defender);
    position.pieces[defender] &= ~roaming;
    position.kings &= ~roaming;
    uint64_t key = position_hash(position) + (uint64_t)(2 * squares_count(roaming)) + attacker;
    return &formations->successes[key % FORMATION_SLOTS];
}

static inline void formations_add(Formations *formations, Position position, Side attacker) {
    _Atomic uint8_t *slot = formation_slot(formations, position, attacker);
    uint8_t successes = atomic_load_explicit(slot, memory_order_relaxed);
    if (successes < UINT8_MAX)
        atomic_store_explicit(slot, (uint8_t)(successes + 1), memory_order_relaxed);
}

// One more than the successes so far.
static inline ProofNumber formations_record(Formations *formations, Position position,
                                            Side attacker) {
    return 1U + atomic_load_explicit(formation_slot(formations, position, attacker),
                                     memory_order_relaxed);
}
