// The evaluation network's arithmetic (NNUE), once for each kind of processor. All give exactly the
// same numbers.
#pragma once

#include "engine/network.h"
#include "engine/score.h"

// The first layer's sums for one position.
typedef struct {
    alignas(64) int16_t sums[2 * NETWORK_MAX_WIDTH]; // `width` as Black sees it, then as White does
    Position position;
    const Rules *rules; // whose inputs the sums include; NULL until the first reset
} Accumulator;

// Makes `to` hold `position`, by changing in `from` only the pieces that differ, and returns its
// evaluation. `to` may be `from`.
typedef StaticEvaluation KernelFunction(const Network *network, const Accumulator *from,
                                        Accumulator *to, Position position);
// Each exists only in a build for its kind of processor.
KernelFunction evaluate_avx512, evaluate_avx2, evaluate_neon, evaluate_simd128, evaluate_portable;

typedef struct {
    const char *name;
    KernelFunction *evaluate;
} Kernel;

enum { MAX_KERNELS = 3 };

// Lists the kernels that this processor can run, the fastest first and the portable one last, and
// returns how many there are.
int kernels_available(const Kernel **kernels);
// The one that SPEARHIT_SIMD names, if it is available, or else the fastest.
const Kernel *kernel_choose(void);

// Makes the sums for an empty board.
void accumulator_reset(Accumulator *accumulator, const Network *network, const Rules *rules);
