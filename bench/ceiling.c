// Built for the processor that builds it.
#include "ceiling.h"

#if defined(__AVX2__) && defined(__FMA__)
#include "engine/kernels/vector_avx2.h"
#elif defined(__x86_64__)
#include "engine/kernels/vector_sse2.h"
#elif defined(__aarch64__)
#include "engine/kernels/vector_neon.h"
#else
#include "engine/kernels/vector_portable.h"
#endif

static volatile float half = 0.5F;

double run_at_ceiling(void)
{
    enum { ROUNDS = 100000 };
    vec factor = vec_splat(half);
    vec sums[TILE_SUMS];
    TW_UNROLL
    for (size_t i = 0; i < TILE_SUMS; i++) {
        sums[i] = vec_splat(half);
    }
    for (size_t round = 0; round < ROUNDS; round++) {
        TW_UNROLL
        for (size_t i = 0; i < TILE_SUMS; i++) {
            vec_pin(&factor); // Or a separate multiplication would be done only once.
            sums[i] = vec_mul_add(factor, factor, sums[i]);
            vec_pin(&sums[i]);
        }
    }
    TW_UNROLL
    for (size_t i = 1; i < TILE_SUMS; i++) {
        sums[0] = vec_add(sums[0], sums[i]);
    }
    return vec_total(sums[0]) > 0 ? (double)(ROUNDS * TILE_SUMS * LANES) : 0;
}
