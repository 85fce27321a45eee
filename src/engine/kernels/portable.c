// The kernel in plain C.
#include "engine/kernels/kernel.h"

#define KERNEL ALWAYS_INLINE
#define EVALUATE StaticEvaluation evaluate_portable
#define SKIPS_ZEROS

typedef int16_t Sums;
typedef int32_t Units;
enum { SUM_LANES = 1, TILE = 8, UNIT_LANES = 1 };

#define sums_load(from) (*(from))
#define sums_store(to, sums) (*(to) = (sums))
#define sums_add(first, second) ((Sums)((first) + (second)))
#define sums_subtract(first, second) ((Sums)((first) - (second)))
#define units_load sums_load
#define units_store sums_store

KERNEL void products_store(uint8_t *to, const int16_t *first, const int16_t *second) {
    for (int i = 0; i < 2; i++)
        to[i] = (uint8_t)network_product(first[i], second[i]);
}

KERNEL uint32_t products_in_use(const uint8_t *products) {
    return (products[0] | products[1] | products[2] | products[3]) != 0;
}

KERNEL Units units_add_products(Units units, const uint8_t *products, const int8_t *weights) {
    return units + products[0] * weights[0] + products[1] * weights[1] + products[2] * weights[2] +
           products[3] * weights[3];
}

#include "engine/kernels/forward.h"
