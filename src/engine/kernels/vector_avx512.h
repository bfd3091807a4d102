// The vector operations of vector_portable.h, for AVX-512.
#ifndef TW_ENGINE_KERNELS_VECTOR_AVX512_H
#define TW_ENGINE_KERNELS_VECTOR_AVX512_H

#include "engine/kernels/inline.h"

#include <immintrin.h>

TW_TARGET_BEGIN("avx512f,avx512dq,avx512vl,fma")

typedef __m512 vec;
typedef vec vec_factor;
#define LANES ((size_t)16)
#define TILE_SUMS ((size_t)24)

TW_INLINE vec vec_load(const float *from)
{
    return _mm512_loadu_ps(from);
}

TW_INLINE void vec_store(float *to, vec x)
{
    _mm512_storeu_ps(to, x);
}

/// The vector that starts `offset` lanes into `first` and goes on in `second`.
#define HAS_VEC_SHIFT
TW_INLINE vec vec_shift(vec first, vec second, size_t offset)
{
    const __m512i lanes = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    return _mm512_permutex2var_ps(first, _mm512_add_epi32(lanes, _mm512_set1_epi32((int)offset)), second);
}

#define HAS_VEC_HALVES
/// Loads the low half, and clears the high one.
TW_INLINE vec vec_load_half(const float *from)
{
    return _mm512_zextps256_ps512(_mm256_loadu_ps(from));
}

TW_INLINE void vec_store_halves(float *low, float *high, vec x)
{
    _mm256_storeu_ps(low, _mm512_castps512_ps256(x));
    _mm256_storeu_ps(high, _mm512_extractf32x8_ps(x, 1));
}

TW_INLINE vec vec_low_halves(vec first, vec second)
{
    return _mm512_insertf32x8(first, _mm512_castps512_ps256(second), 1);
}

TW_INLINE vec vec_high_halves(vec first, vec second)
{
    return _mm512_shuffle_f32x4(first, second, _MM_SHUFFLE(3, 2, 3, 2));
}

TW_INLINE vec vec_splat(float value)
{
    return _mm512_set1_ps(value);
}

TW_INLINE vec vec_add(vec a, vec b)
{
    return _mm512_add_ps(a, b);
}

TW_INLINE vec vec_sub(vec a, vec b)
{
    return _mm512_sub_ps(a, b);
}

TW_INLINE vec vec_mul(vec a, vec b)
{
    return _mm512_mul_ps(a, b);
}

TW_INLINE vec vec_div(vec a, vec b)
{
    return _mm512_div_ps(a, b);
}

TW_INLINE vec vec_mul_add(vec a, vec b, vec c)
{
    return _mm512_fmadd_ps(a, b, c);
}

TW_INLINE vec vec_min(vec a, vec b)
{
    return _mm512_min_ps(a, b);
}

TW_INLINE vec vec_max(vec a, vec b)
{
    return _mm512_max_ps(a, b);
}

#define HAS_VEC_LIMIT
TW_INLINE vec vec_limit(vec x, float limit)
{
    enum { SMALLER_MAGNITUDE_WITH_FIRST_SIGN = 2 };
    return _mm512_range_ps(x, vec_splat(limit), SMALLER_MAGNITUDE_WITH_FIRST_SIGN);
}

TW_INLINE vec vec_abs(vec x)
{
    return _mm512_andnot_ps(_mm512_set1_ps(-0.0F), x);
}

TW_INLINE vec vec_by_sign(vec test, vec if_negative, vec otherwise)
{
    return _mm512_mask_blend_ps(_mm512_movepi32_mask(_mm512_castps_si512(test)), otherwise, if_negative);
}

TW_INLINE vec vec_low_bits_as_exponent(vec x)
{
    return _mm512_castsi512_ps(_mm512_slli_epi32(_mm512_castps_si512(x), 23));
}

TW_INLINE void vec_pin(vec *x)
{
    vec value = *x; // Given *x itself, GCC keeps a whole tile in memory as well.
    __asm__ volatile("" : "+v"(value));
    *x = value;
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
    const __m256 eight = _mm256_add_ps(_mm512_castps512_ps256(x), _mm512_extractf32x8_ps(x, 1));
    const __m128 four = _mm_add_ps(_mm256_castps256_ps128(eight), _mm256_extractf128_ps(eight, 1));
    const __m128 two = _mm_add_ps(four, _mm_movehl_ps(four, four));
    return _mm_cvtss_f32(_mm_add_ss(two, _mm_movehdup_ps(two)));
}

#endif
