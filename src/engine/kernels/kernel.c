#include "engine/kernels/kernel.h"

#include <stdlib.h>

const Kernel *kernel_choose(void) {
    const char *wish = getenv("SPEARHIT_SIMD");
    const Kernel *vector = kernel_vector();
    return !vector || (wish && string_equal_folded(wish, "scalar")) ? kernel_portable() : vector;
}

#if !defined(__x86_64__) && !defined(__aarch64__) && !defined(__wasm_simd128__)
const Kernel *kernel_vector(void) {
    return NULL;
}
#endif

void accumulator_reset(Accumulator *accumulator, const Network *network, const Rules *rules) {
    int width = network->width;
    int inputs[3];
    int count = network_rules_inputs(rules, inputs);
    for (int i = 0; i < width; i++) {
        int sum = 0;
        for (int k = 0; k < count; k++)
            sum += network->inputs[inputs[k] * width + i];
        accumulator->sums[i] = accumulator->sums[width + i] = (int16_t)sum;
    }
    accumulator->position = (Position){.turn = BLACK};
}
