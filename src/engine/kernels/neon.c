// The kernel for 64-bit Arm processors, all of which have NEON.
#include "engine/kernels/kernel.h"

#ifdef __aarch64__
#include <arm_neon.h>
#include <string.h>

#define KERNEL ALWAYS_INLINE
#define EVALUATE StaticEvaluation evaluate_neon
#define SKIPS_ZEROS

typedef int16x8_t Sums;
typedef int32x4_t Units;
enum { SUM_LANES = 8, TILE = 8, UNIT_LANES = 4 };

#define sums_load vld1q_s16
#define sums_store vst1q_s16
#define sums_add vaddq_s16
#define sums_subtract vsubq_s16
#define units_load vld1q_s32
#define units_store vst1q_s32

KERNEL void products_store(uint8_t *to, const int16_t *first, const int16_t *second) {
    for (int i = 0; i < 2 * SUM_LANES; i += SUM_LANES) {
        uint16x8_t product =
            vmull_u8(vqmovun_s16(sums_load(first + i)), vqmovun_s16(sums_load(second + i)));
        vst1_u8(to + i, vmovn_u16(vrshrq_n_u16(product, 9)));
    }
}

KERNEL uint32_t products_in_use(const uint8_t *products) {
    uint32x4_t groups = vreinterpretq_u32_u8(vld1q_u8(products));
    return vaddvq_u32(vandq_u32(vtstq_u32(groups, groups), (uint32x4_t){1, 2, 4, 8}));
}

// Products are at most 127, so they are the same as signed bytes, and pairs fit in 16 bits.
KERNEL Units units_add_products(Units units, const uint8_t *products, const int8_t *weights) {
    int32_t four;
    memcpy(&four, products, sizeof four);
    int8x16_t repeated = vreinterpretq_s8_s32(vdupq_n_s32(four));
    int8x16_t factors = vld1q_s8(weights);
    int16x8_t pairs = vpaddq_s16(vmull_s8(vget_low_s8(repeated), vget_low_s8(factors)),
                                 vmull_high_s8(repeated, factors));
    return vpadalq_s16(units, pairs);
}

#include "engine/kernels/forward.h"
#endif
