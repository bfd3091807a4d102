// The vector operations of vector_portable.h, for SSE2, which every x86-64 has.
#ifndef TW_ENGINE_KERNELS_VECTOR_SSE2_H
#define TW_ENGINE_KERNELS_VECTOR_SSE2_H

#include "engine/kernels/inline.h"

#include <emmintrin.h>

typedef __m128 vec;
typedef vec vec_factor;
#define LANES ((size_t)4)
#define TILE_SUMS ((size_t)10) // Each product needs a register of its own.

TW_INLINE vec vec_load(const float *from)
{
    return _mm_loadu_ps(from);
}

TW_INLINE void vec_store(float *to, vec x)
{
    _mm_storeu_ps(to, x);
}

TW_INLINE vec vec_splat(float value)
{
    return _mm_set1_ps(value);
}

TW_INLINE vec vec_add(vec a, vec b)
{
    return _mm_add_ps(a, b);
}

TW_INLINE vec vec_sub(vec a, vec b)
{
    return _mm_sub_ps(a, b);
}

TW_INLINE vec vec_mul(vec a, vec b)
{
    return _mm_mul_ps(a, b);
}

TW_INLINE vec vec_div(vec a, vec b)
{
    return _mm_div_ps(a, b);
}

TW_INLINE vec vec_mul_add(vec a, vec b, vec c)
{
    return _mm_add_ps(_mm_mul_ps(a, b), c);
}

TW_INLINE vec vec_min(vec a, vec b)
{
    return _mm_min_ps(a, b);
}

TW_INLINE vec vec_max(vec a, vec b)
{
    return _mm_max_ps(a, b);
}

TW_INLINE vec vec_abs(vec x)
{
    return _mm_andnot_ps(_mm_set1_ps(-0.0F), x);
}

TW_INLINE vec vec_by_sign(vec test, vec if_negative, vec otherwise)
{
    const vec negative = _mm_cmplt_ps(test, _mm_setzero_ps());
    return _mm_or_ps(_mm_and_ps(negative, if_negative), _mm_andnot_ps(negative, otherwise));
}

TW_INLINE vec vec_low_bits_as_exponent(vec x)
{
    return _mm_castsi128_ps(_mm_slli_epi32(_mm_castps_si128(x), 23));
}

/// These instructions overwrite an operand, so a pin would cost a copy.
TW_INLINE void vec_pin(const vec *x)
{
    (void)x;
}

TW_INLINE vec_factor vec_weight(const float *from)
{
    return vec_splat(*from);
}

TW_INLINE vec vec_add_weighted(vec sum, vec samples, vec_factor weight)
{
    return vec_mul_add(samples, weight, sum);
}

TW_INLINE float vec_total(vec x)
{
    const vec two = _mm_add_ps(x, _mm_movehl_ps(x, x));
    return _mm_cvtss_f32(_mm_add_ss(two, _mm_shuffle_ps(two, two, 1)));
}

#endif
