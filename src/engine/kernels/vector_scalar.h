// The operations of vector_portable.h with one lane, for a microcontroller's 32 float registers.
#ifndef TW_ENGINE_KERNELS_VECTOR_SCALAR_H
#define TW_ENGINE_KERNELS_VECTOR_SCALAR_H

#include "engine/kernels/inline.h"

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define HAS_ONE_LANE
#define LANES ((size_t)1)
#define TILE_SUMS ((size_t)24)

// On a desktop too, so that its tests run the code that a microcontroller does.
#undef TW_SPECIAL_CASES
#define TW_SPECIAL_CASES 0

#if defined(__ARM_FP) && __ARM_ARCH_PROFILE == 'M'
#define IS_CORTEX_M
#endif

typedef float vec;
typedef float vec_factor;
/// Two floats in neighbouring registers. Nothing computes with it, so it needs no double-precision unit.
typedef double float_pair __attribute__((may_alias, aligned(sizeof(float))));

TW_INLINE vec vec_load(const float *from)
{
    return *from;
}

/// Loads `count` neighbours, a constant. ARM loads two in one instruction, which GCC never does by itself.
TW_INLINE void vec_load_several(const float *from, size_t count, vec *to)
{
    size_t i = 0;
#ifdef IS_CORTEX_M
    TW_UNROLL
    for (; i + 1 < count; i += 2) {
        union {
            double both;
            float each[2];
        } pair;
        __asm__("vldr %P0, %1" : "=w"(pair.both) : "Uv"(*(const float_pair *)(from + i)));
        to[i] = pair.each[0];
        to[i + 1] = pair.each[1];
    }
#endif
    TW_UNROLL
    for (; i < count; i++) {
        to[i] = from[i];
    }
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

// A Cortex-M7 or M33 has an instruction for each of the next two, and an M4F must compare. GCC has no macro for them,
// but an M4F has neither version 8 nor double precision.
#if defined(IS_CORTEX_M) && (__ARM_ARCH >= 8 || (__ARM_FP & 8) != 0)
#define HAS_MIN_MAX
#endif

TW_INLINE vec vec_min(vec a, vec b)
{
#ifdef HAS_MIN_MAX
    return __builtin_fminf(a, b);
#else
    return a < b ? a : b;
#endif
}

TW_INLINE vec vec_max(vec a, vec b)
{
#ifdef HAS_MIN_MAX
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
    (void)x;
}

TW_INLINE vec_factor vec_weight(const float *from)
{
    return *from;
}

TW_INLINE vec vec_add_weighted(vec sum, vec samples, vec_factor weight)
{
#ifdef IS_CORTEX_M
    // Written out and in order, a tile stays in its registers. Left to GCC, sums are moved about in the inner loop.
    __asm__ volatile("vfma.f32 %0, %1, %2" : "+t"(sum) : "t"(samples), "t"(weight));
    return sum;
#else
    return vec_mul_add(samples, weight, sum);
#endif
}

TW_INLINE float vec_total(vec x)
{
    return x;
}

#endif
