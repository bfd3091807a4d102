// The vector operations of vector_portable.h, for AVX2 with FMA.
#ifndef TW_ENGINE_KERNELS_VECTOR_AVX2_H
#define TW_ENGINE_KERNELS_VECTOR_AVX2_H

#include "engine/kernels/inline.h"

#include <immintrin.h>

TW_TARGET_BEGIN("avx2,fma")

typedef __m256 vec;
typedef vec vec_factor;
#define LANES ((size_t)8)
#define TILE_SUMS ((size_t)12)

TW_INLINE vec vec_load(const float *from)
{
    return _mm256_loadu_ps(from);
}

TW_INLINE void vec_store(float *to, vec x)
{
    _mm256_storeu_ps(to, x);
}

TW_INLINE vec vec_splat(float value)
{
    return _mm256_set1_ps(value);
}

TW_INLINE vec vec_add(vec a, vec b)
{
    return _mm256_add_ps(a, b);
}

TW_INLINE vec vec_sub(vec a, vec b)
{
    return _mm256_sub_ps(a, b);
}

TW_INLINE vec vec_mul(vec a, vec b)
{
    return _mm256_mul_ps(a, b);
}

TW_INLINE vec vec_div(vec a, vec b)
{
    return _mm256_div_ps(a, b);
}

TW_INLINE vec vec_mul_add(vec a, vec b, vec c)
{
    return _mm256_fmadd_ps(a, b, c);
}

TW_INLINE vec vec_min(vec a, vec b)
{
    return _mm256_min_ps(a, b);
}

TW_INLINE vec vec_max(vec a, vec b)
{
    return _mm256_max_ps(a, b);
}

TW_INLINE vec vec_abs(vec x)
{
    return _mm256_andnot_ps(_mm256_set1_ps(-0.0F), x);
}

TW_INLINE vec vec_by_sign(vec test, vec if_negative, vec otherwise)
{
    return _mm256_blendv_ps(otherwise, if_negative, test);
}

TW_INLINE vec vec_low_bits_as_exponent(vec x)
{
    return _mm256_castsi256_ps(_mm256_slli_epi32(_mm256_castps_si256(x), 23));
}

TW_INLINE void vec_pin(vec *x)
{
    __asm__ volatile("" : "+x"(*x));
}

TW_INLINE vec_factor vec_weight(const float *from)
{
    vec weight = vec_splat(*from);
    vec_pin(&weight);
    return weight;
}

TW_INLINE vec vec_add_weighted(vec sum, vec samples, vec_factor weight)
{
    return vec_mul_add(samples, weight, sum);
}

TW_INLINE float vec_total(vec x)
{
    const __m128 four = _mm_add_ps(_mm256_castps256_ps128(x), _mm256_extractf128_ps(x, 1));
    const __m128 two = _mm_add_ps(four, _mm_movehl_ps(four, four));
    return _mm_cvtss_f32(_mm_add_ss(two, _mm_movehdup_ps(two)));
}

#endif
