// The kernel for x86-64 processors with AVX2.
#ifdef __x86_64__
#include <immintrin.h>

#define TARGET __attribute__((target("avx2,bmi,bmi2")))
#define EVALUATE TARGET StaticEvaluation evaluate_avx2
#define VECTOR(name) _mm256_##name
#define in_order(packed) _mm256_permute4x64_epi64(packed, _MM_SHUFFLE(3, 1, 2, 0))
typedef __m256i Sums;

#include "engine/kernels/x86.h"
#endif
