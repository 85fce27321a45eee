// The kernel for WebAssembly with SIMD.
#include "engine/kernels/kernel.h"

#ifdef __wasm_simd128__
#include <wasm_simd128.h>

#define KERNEL ALWAYS_INLINE
#define EVALUATE StaticEvaluation evaluate_simd128

typedef v128_t Sums;
typedef v128_t Units;
enum { SUM_LANES = 8, TILE = 4, UNIT_LANES = 4 };

#define sums_load wasm_v128_load
#define sums_store wasm_v128_store
#define sums_add wasm_i16x8_add
#define sums_subtract wasm_i16x8_sub
#define units_load wasm_v128_load
#define units_add wasm_i32x4_add
#define units_store wasm_v128_store

KERNEL Sums clamped(const int16_t *from) {
    return wasm_i16x8_max(wasm_i16x8_min(sums_load(from), wasm_i16x8_splat(NETWORK_SUM_ONE)),
                          wasm_i16x8_splat(0));
}

KERNEL Sums multiply(const int16_t *first, const int16_t *second) {
    Sums product = wasm_i16x8_mul(clamped(first), clamped(second));
    return wasm_u16x8_shr(wasm_i16x8_add(product, wasm_i16x8_splat(256)), 9);
}

KERNEL void products_store(uint8_t *to, const int16_t *first, const int16_t *second) {
    wasm_v128_store(to, wasm_u8x16_narrow_i16x8(multiply(first, second),
                                                multiply(first + SUM_LANES, second + SUM_LANES)));
}

// There is no dot product of bytes, so the even and the odd ones are widened in place.
KERNEL Units units_add_products(Units units, const uint8_t *products, const int8_t *weights) {
    v128_t repeated = wasm_v128_load32_splat(products);
    v128_t factors = wasm_v128_load(weights);
    v128_t even = wasm_i32x4_dot_i16x8(wasm_v128_and(repeated, wasm_i16x8_splat(0xFF)),
                                       wasm_i16x8_shr(wasm_i16x8_shl(factors, 8), 8));
    v128_t odd = wasm_i32x4_dot_i16x8(wasm_u16x8_shr(repeated, 8), wasm_i16x8_shr(factors, 8));
    return wasm_i32x4_add(units, wasm_i32x4_add(even, odd));
}

#include "engine/kernels/forward.h"
#endif
