// The network's arithmetic, once for each kind of processor. All give exactly the same numbers.
#pragma once

#include "base/number.h"
#include "engine/network.h"
#include "engine/score.h"

// The first layer's sums for one position.
typedef struct {
    alignas(64) int16_t sums[2 * NETWORK_MAX_WIDTH]; // `width` as Black sees it, then as White does
    Position position;
} Accumulator;

typedef struct {
    const char *name;
    // Makes `to` hold `position`, by changing in `from` only the pieces that differ, and returns
    // the network's output for it. `to` may be `from`.
    int (*evaluate)(const Network *network, const Accumulator *from, Accumulator *to,
                    Position position);
} Kernel;

// The fastest that this processor has, unless SPEARHIT_SIMD=scalar.
const Kernel *kernel_choose(void);
const Kernel *kernel_portable(void);
// NULL if this processor has none.
const Kernel *kernel_vector(void);

// The evaluation: the network's output and the material, for the side to move.
static inline int kernel_score(const Kernel *kernel, const Network *network,
                               const Accumulator *from, Accumulator *to, Position position) {
    int score = kernel->evaluate(network, from, to, position) + network_material(position);
    return clamp_int(score, -SCORE_MAX_OPINION, SCORE_MAX_OPINION);
}

// Makes the sums for an empty board.
void accumulator_reset(Accumulator *accumulator, const Network *network, const Rules *rules);
