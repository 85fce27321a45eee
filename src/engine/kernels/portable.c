// The kernel in plain C.
#include "base/number.h"
#include "engine/kernels/kernel.h"

#define KERNEL ALWAYS_INLINE

typedef int16_t Sums;
typedef int32_t Units;
enum { SUM_LANES = 1, TILE = 8, UNIT_LANES = 1 };

KERNEL Sums sums_load(const int16_t *from) {
    return *from;
}

KERNEL void sums_store(int16_t *to, Sums sums) {
    *to = sums;
}

KERNEL Sums sums_add(Sums first, Sums second) {
    return (Sums)(first + second);
}

KERNEL Sums sums_subtract(Sums first, Sums second) {
    return (Sums)(first - second);
}

KERNEL void products_store(uint8_t *to, const int16_t *first, const int16_t *second) {
    for (int i = 0; i < 2; i++) {
        int product =
            clamp_int(first[i], 0, NETWORK_SUM_ONE) * clamp_int(second[i], 0, NETWORK_SUM_ONE);
        to[i] = (uint8_t)((product + 256) >> 9);
    }
}

KERNEL Units units_load(const int32_t *from) {
    return *from;
}

KERNEL void units_store(int32_t *to, Units units) {
    *to = units;
}

KERNEL Units units_add(Units first, Units second) {
    return first + second;
}

KERNEL Units units_add_products(Units units, const uint8_t *products, const int8_t *weights) {
    return units + products[0] * weights[0] + products[1] * weights[1] + products[2] * weights[2] +
           products[3] * weights[3];
}

#include "engine/kernels/forward.h"

static int evaluate(const Network *network, const Accumulator *from, Accumulator *to,
                    Position position) {
    return forward(network, from, to, position);
}

const Kernel *kernel_portable(void) {
    static const Kernel kernel = {"scalar", evaluate};
    return &kernel;
}
