// The kernel for x86-64 processors with AVX2.
#include "engine/kernels/kernel.h"

#ifdef __x86_64__
#include <immintrin.h>
#include <string.h>

#define TARGET __attribute__((target("avx2,bmi,bmi2")))
#define KERNEL ALWAYS_INLINE TARGET

typedef __m256i Sums;
typedef __m256i Units;
enum { SUM_LANES = 16, TILE = 4, UNIT_LANES = 8 };

KERNEL Sums sums_load(const int16_t *from) {
    return _mm256_load_si256((const void *)from);
}

KERNEL void sums_store(int16_t *to, Sums sums) {
    _mm256_store_si256((void *)to, sums);
}

KERNEL Sums sums_add(Sums first, Sums second) {
    return _mm256_add_epi16(first, second);
}

KERNEL Sums sums_subtract(Sums first, Sums second) {
    return _mm256_sub_epi16(first, second);
}

// A negative `second` gives a product of at most zero, which packing then makes zero.
KERNEL Sums multiply(const int16_t *first, const int16_t *second) {
    Sums one = _mm256_set1_epi16(NETWORK_SUM_ONE);
    Sums clamped =
        _mm256_max_epi16(_mm256_min_epi16(sums_load(first), one), _mm256_setzero_si256());
    return _mm256_mulhrs_epi16(_mm256_slli_epi16(clamped, 6),
                               _mm256_min_epi16(sums_load(second), one));
}

KERNEL void products_store(uint8_t *to, const int16_t *first, const int16_t *second) {
    __m256i packed = _mm256_packus_epi16(multiply(first, second),
                                         multiply(first + SUM_LANES, second + SUM_LANES));
    _mm256_store_si256((void *)to, _mm256_permute4x64_epi64(packed, _MM_SHUFFLE(3, 1, 2, 0)));
}

KERNEL Units units_load(const int32_t *from) {
    return _mm256_load_si256((const void *)from);
}

KERNEL void units_store(int32_t *to, Units units) {
    _mm256_store_si256((void *)to, units);
}

#define units_add _mm256_add_epi32

// Products are at most 127, so a pair of them times their weights cannot saturate.
KERNEL Units units_add_products(Units units, const uint8_t *products, const int8_t *weights) {
    int32_t four;
    memcpy(&four, products, sizeof four);
    __m256i pairs =
        _mm256_maddubs_epi16(_mm256_set1_epi32(four), _mm256_load_si256((const void *)weights));
    return _mm256_add_epi32(units, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
}

#include "engine/kernels/forward.h"

TARGET static int evaluate(const Network *network, const Accumulator *from, Accumulator *to,
                           Position position) {
    return forward(network, from, to, position);
}

const Kernel *kernel_avx2(void) {
    static const Kernel kernel = {"avx2", evaluate};
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") ? &kernel : NULL;
}
#endif
