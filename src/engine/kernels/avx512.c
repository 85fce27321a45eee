// The kernel for x86-64 processors with AVX-512 and its byte dot product (VNNI).
#ifdef __x86_64__
#include <immintrin.h>

#define TARGET __attribute__((target("avx512f,avx512bw,avx512vl,avx512vnni,bmi,bmi2")))
#define EVALUATE TARGET StaticEvaluation evaluate_avx512
#define VECTOR(name) _mm512_##name
#define in_order(packed) _mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7), packed)
#define HAS_VNNI
typedef __m512i Sums;

#include "engine/kernels/x86.h"
#endif
