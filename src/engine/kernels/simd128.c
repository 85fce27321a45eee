// The kernel for WebAssembly with SIMD.
#include "engine/kernels/kernel.h"

#ifdef __wasm_simd128__
#include <wasm_simd128.h>

#define KERNEL ALWAYS_INLINE
#define EVALUATE StaticEvaluation evaluate_simd128
#define SKIPS_ZEROS

typedef v128_t Sums;
// There is no dot product of four bytes, so each unit is kept as two parts until it is stored.
typedef struct {
    v128_t first;
    v128_t second;
} Units;
enum { SUM_LANES = 8, TILE = 4, UNIT_LANES = 4 };

#define sums_load wasm_v128_load
#define sums_store wasm_v128_store
#define sums_add wasm_i16x8_add
#define sums_subtract wasm_i16x8_sub

// As on x86, a negative `second` gives a product that narrowing makes zero.
KERNEL Sums multiply(const int16_t *first, const int16_t *second) {
    Sums one = wasm_i16x8_splat(NETWORK_SUM_ONE);
    Sums clamped = wasm_i16x8_max(wasm_i16x8_min(sums_load(first), one), wasm_i16x8_splat(0));
    return wasm_i16x8_q15mulr_sat(wasm_i16x8_shl(clamped, 6),
                                  wasm_i16x8_min(sums_load(second), one));
}

KERNEL void products_store(uint8_t *to, const int16_t *first, const int16_t *second) {
    wasm_v128_store(to, wasm_u8x16_narrow_i16x8(multiply(first, second),
                                                multiply(first + SUM_LANES, second + SUM_LANES)));
}

KERNEL uint32_t products_in_use(const uint8_t *products) {
    return wasm_i32x4_bitmask(wasm_i32x4_neg(wasm_v128_load(products)));
}

KERNEL Units units_load(const int32_t *from) {
    return (Units){wasm_u64x2_load32x2(from), wasm_u64x2_load32x2(from + 2)};
}

KERNEL void units_store(int32_t *to, Units units) {
    wasm_v128_store(to, wasm_i32x4_add(wasm_i32x4_shuffle(units.first, units.second, 0, 2, 4, 6),
                                       wasm_i32x4_shuffle(units.first, units.second, 1, 3, 5, 7)));
}

KERNEL Units units_add_products(Units units, const uint8_t *products, const int8_t *weights) {
    v128_t twice = wasm_u16x8_extend_low_u8x16(wasm_v128_load32_splat(products));
    return (Units){
        wasm_i32x4_add(units.first, wasm_i32x4_dot_i16x8(twice, wasm_i16x8_load8x8(weights))),
        wasm_i32x4_add(units.second, wasm_i32x4_dot_i16x8(twice, wasm_i16x8_load8x8(weights + 8)))};
}

// Clang does not find these instructions from the plain loops.
#define HAS_OUTPUT_SUMS
KERNEL void output_sums(const NetworkPhase *phase, const int32_t *values, const uint8_t *patterns,
                        int32_t *sums) {
    v128_t parts[NETWORK_OUTPUTS] = {0};
#pragma GCC unroll 2
    for (int unit = 0; unit < NETWORK_UNITS; unit += SUM_LANES) {
        v128_t steps = wasm_i16x8_sub(wasm_u16x8_load8x8(patterns + unit),
                                      wasm_i16x8_splat(PATTERN_WINDOWS * PATTERN_WEIGHT_ZERO));
        v128_t step = wasm_i16x8_splat(NETWORK_PATTERN_STEP);
        v128_t low =
            wasm_i32x4_add(wasm_v128_load(values + unit), wasm_i32x4_extmul_low_i16x8(steps, step));
        v128_t high = wasm_i32x4_add(wasm_v128_load(values + unit + 4),
                                     wasm_i32x4_extmul_high_i16x8(steps, step));
        v128_t units = wasm_i16x8_max(wasm_i16x8_narrow_i32x4(low, high), wasm_i16x8_splat(0));
#pragma GCC unroll 4
        for (int i = 0; i < NETWORK_OUTPUTS; i++)
            parts[i] = wasm_i32x4_add(
                parts[i], wasm_i32x4_dot_i16x8(units, wasm_v128_load(phase->outputs[i] + unit)));
    }
    int32_t halves[2 * NETWORK_OUTPUTS];
    units_store(halves, (Units){parts[0], parts[1]});
    units_store(halves + 4, (Units){parts[2], parts[3]});
    units_store(sums, (Units){wasm_v128_load(halves), wasm_v128_load(halves + 4)});
}

#include "engine/kernels/forward.h"
#endif
