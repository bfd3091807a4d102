// The operations that kernels are written in. GCC and Clang map these vectors to whatever the target has.
// A set may also have a vec_limit(), a vec_shift() and operations on halves; see vector_avx512.h.
#ifndef TW_ENGINE_KERNELS_VECTOR_PORTABLE_H
#define TW_ENGINE_KERNELS_VECTOR_PORTABLE_H

#include "engine/kernels/inline.h"

#include <stddef.h>
#include <stdint.h>
#include <string.h>

// The tests change these, to check the widest bodies on any processor.
#ifndef LANES
#define LANES ((size_t)4)
/// How many sums fit in the registers, beside what they are fed from.
#define TILE_SUMS ((size_t)8)
#endif

typedef float vec __attribute__((vector_size(LANES * sizeof(float))));
typedef uint32_t vec_bits __attribute__((vector_size(LANES * sizeof(float))));
typedef vec vec_factor; ///< One weight, in the form that vec_add_weighted() takes fastest.

TW_INLINE vec vec_load(const float *from)
{
    vec x;
    memcpy(&x, from, sizeof x);
    return x;
}

TW_INLINE void vec_store(float *to, vec x)
{
    memcpy(to, &x, sizeof x);
}

TW_INLINE vec vec_splat(float value)
{
    return value - (vec){0}; // Adding 0 would turn -0 into 0.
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
    return a * b + c;
}

TW_INLINE vec vec_choose(vec_bits mask, vec if_set, vec otherwise)
{
    return (vec)((mask & (vec_bits)if_set) | (~mask & (vec_bits)otherwise));
}

/// Gives `b` if `a` is NaN, and so does vec_max().
TW_INLINE vec vec_min(vec a, vec b)
{
    return vec_choose((vec_bits)(a < b), a, b);
}

TW_INLINE vec vec_max(vec a, vec b)
{
    return vec_choose((vec_bits)(a > b), a, b);
}

TW_INLINE vec vec_abs(vec x)
{
    return (vec)((vec_bits)x & 0x7FFFFFFFU);
}

/// A test of -0 may go either way.
TW_INLINE vec vec_by_sign(vec test, vec if_negative, vec otherwise)
{
    return vec_choose((vec_bits)(test < 0), if_negative, otherwise);
}

/// The power of two whose exponent field is the lane's lowest bits.
TW_INLINE vec vec_low_bits_as_exponent(vec x)
{
    return (vec)((vec_bits)x << 23U);
}

/// Asks that `x` be in a register here. Without it, some compilers reorder a tile until it no longer fits in them.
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
    for (size_t lane = 4; lane < LANES; lane++) {
        x[lane % 4] += x[lane];
    }
    return (x[0] + x[2]) + (x[1] + x[3]);
}

#endif
