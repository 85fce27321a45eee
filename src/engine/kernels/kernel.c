#include "engine/kernels/kernel.h"

#include <stdlib.h>

int kernels_available(const Kernel **kernels) {
    int count = 0;
#if defined(__x86_64__)
    if (kernel_avx512())
        kernels[count++] = kernel_avx512();
    if (kernel_avx2())
        kernels[count++] = kernel_avx2();
#elif defined(__aarch64__)
    kernels[count++] = kernel_neon();
#elif defined(__wasm_simd128__)
    kernels[count++] = kernel_simd128();
#endif
    kernels[count++] = kernel_portable();
    return count;
}

const Kernel *kernel_choose(void) {
    const Kernel *kernels[MAX_KERNELS];
    int count = kernels_available(kernels);
    const char *wish = getenv("SPEARHIT_SIMD");
    for (int i = 0; wish && i < count; i++)
        if (string_equal_folded(wish, kernels[i]->name))
            return kernels[i];
    return kernels[0];
}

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
    accumulator->rules = rules;
}
