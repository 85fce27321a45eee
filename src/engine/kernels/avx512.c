// The kernel for x86-64 processors with AVX-512 and its byte dot product.
#include "engine/kernels/kernel.h"

#ifdef __x86_64__
#include <immintrin.h>
#include <string.h>

#define TARGET __attribute__((target("avx512f,avx512bw,avx512vl,avx512vnni,bmi,bmi2")))
#define KERNEL ALWAYS_INLINE TARGET

typedef __m512i Sums;
typedef __m512i Units;
enum { SUM_LANES = 32, TILE = 4, UNIT_LANES = 16 };

#define sums_load _mm512_load_si512
#define sums_store _mm512_store_si512
#define sums_add _mm512_add_epi16
#define sums_subtract _mm512_sub_epi16
#define units_load _mm512_load_si512
#define units_store _mm512_store_si512
#define units_add _mm512_add_epi32

// A negative `second` gives a product of at most zero, which packing then makes zero.
KERNEL Sums multiply(const int16_t *first, const int16_t *second) {
    Sums one = _mm512_set1_epi16(NETWORK_SUM_ONE);
    Sums clamped =
        _mm512_max_epi16(_mm512_min_epi16(sums_load(first), one), _mm512_setzero_si512());
    return _mm512_mulhrs_epi16(_mm512_slli_epi16(clamped, 6),
                               _mm512_min_epi16(sums_load(second), one));
}

KERNEL void products_store(uint8_t *to, const int16_t *first, const int16_t *second) {
    __m512i packed = _mm512_packus_epi16(multiply(first, second),
                                         multiply(first + SUM_LANES, second + SUM_LANES));
    _mm512_store_si512(to,
                       _mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7), packed));
}

KERNEL Units units_add_products(Units units, const uint8_t *products, const int8_t *weights) {
    int32_t four;
    memcpy(&four, products, sizeof four);
    return _mm512_dpbusd_epi32(units, _mm512_set1_epi32(four), _mm512_load_si512(weights));
}

#include "engine/kernels/forward.h"

TARGET static int evaluate(const Network *network, const Accumulator *from, Accumulator *to,
                           Position position) {
    return forward(network, from, to, position);
}

const Kernel *kernel_avx512(void) {
    static const Kernel kernel = {"avx512", evaluate};
    return __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
                   __builtin_cpu_supports("avx512vnni")
               ? &kernel
               : NULL;
}
#endif
