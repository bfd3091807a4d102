// The operations of vector_portable.h with one lane, for a microcontroller's 32 float registers.
#ifndef TW_ENGINE_KERNELS_VECTOR_SCALAR_H
#define TW_ENGINE_KERNELS_VECTOR_SCALAR_H

#include "engine/kernels/inline.h"

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define LANES ((size_t)1)
#define TILE_SUMS ((size_t)24)

// On a desktop too, so that its tests run the code that a microcontroller does.
#undef TW_SPECIAL_CASES
#define TW_SPECIAL_CASES 0

typedef float vec;
typedef float vec_factor;

TW_INLINE vec vec_load(const float *from)
{
    return *from;
}

TW_INLINE void vec_store(float *to, vec x)
{
    *to = x;
}

TW_INLINE vec vec_splat(float value)
{
    return value;
}

TW_INLINE vec vec_add(vec a, vec b)
{
    return a + b;
}

TW_INLINE vec vec_sub(vec a, vec b)
{
    return a - b;
}

TW_INLINE vec vec_mul(vec a, vec b)
{
    return a * b;
}

TW_INLINE vec vec_div(vec a, vec b)
{
    return a / b;
}

TW_INLINE vec vec_mul_add(vec a, vec b, vec c)
{
#if defined(__ARM_FEATURE_FMA) || defined(__FP_FAST_FMAF)
    return __builtin_fmaf(a, b, c);
#else
    return a * b + c;
#endif
}

// A Cortex-M7 or M33 has an instruction for each of these two, and an M4F must compare.
TW_INLINE vec vec_min(vec a, vec b)
{
#if defined(__ARM_FEATURE_NUMERIC_MAXMIN)
    return __builtin_fminf(a, b);
#else
    return a < b ? a : b;
#endif
}

TW_INLINE vec vec_max(vec a, vec b)
{
#if defined(__ARM_FEATURE_NUMERIC_MAXMIN)
    return __builtin_fmaxf(a, b);
#else
    return a > b ? a : b;
#endif
}

TW_INLINE vec vec_abs(vec x)
{
    return __builtin_fabsf(x);
}

TW_INLINE vec vec_by_sign(vec test, vec if_negative, vec otherwise)
{
    return test < 0 ? if_negative : otherwise;
}

TW_INLINE vec vec_low_bits_as_exponent(vec x)
{
    uint32_t bits = 0;
    memcpy(&bits, &x, sizeof bits);
    bits <<= 23U;
    memcpy(&x, &bits, sizeof x);
    return x;
}

TW_INLINE void vec_pin(const vec *x)
{
#if defined(__arm__) && defined(__ARM_FP)
    __asm__ volatile("" : : "t"(*x));
#else
    (void)x;
#endif
}

TW_INLINE vec_factor vec_weight(const float *from)
{
    return *from;
}

TW_INLINE vec vec_add_weighted(vec sum, vec samples, vec_factor weight)
{
    return vec_mul_add(samples, weight, sum);
}

TW_INLINE float vec_total(vec x)
{
    return x;
}

#endif
