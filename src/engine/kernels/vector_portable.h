// The operations that kernels are written in, as plain C. Compilers map four lanes to whatever vectors the target has.
#ifndef TW_ENGINE_KERNELS_VECTOR_PORTABLE_H
#define TW_ENGINE_KERNELS_VECTOR_PORTABLE_H

#include "engine/kernels/inline.h"

#include <math.h>
#include <stddef.h>
#include <stdint.h>

#define LANES ((size_t)4)
/// How many sums fit in the registers, beside what they are fed from.
#define TILE_SUMS ((size_t)8)

typedef struct vec {
    float lane[LANES];
} vec;

// GCC makes one instruction of a loop over the lanes, but only if it has not unrolled it first.
#if defined(__GNUC__) && !defined(__clang__)
#define EACH_LANE(i) TW_PRAGMA(GCC unroll 1) for (size_t i = 0; (i) < LANES; (i)++)
#else
#define EACH_LANE(i) for (size_t i = 0; (i) < LANES; (i)++)
#endif

/// Defines a function whose result has `expression` in each lane `i`.
#define LANEWISE(signature, expression)    \
    TW_INLINE vec signature                \
    {                                      \
        vec result;                        \
        EACH_LANE (i) {                    \
            result.lane[i] = (expression); \
        }                                  \
        return result;                     \
    }

LANEWISE(vec_load(const float *from), from[i])
LANEWISE(vec_splat(float value), value)
LANEWISE(vec_weight(const float *from), *from) // A splat that several multiply-adds will use.
LANEWISE(vec_add(vec a, vec b), a.lane[i] + b.lane[i])
LANEWISE(vec_sub(vec a, vec b), a.lane[i] - b.lane[i])
LANEWISE(vec_mul(vec a, vec b), a.lane[i] * b.lane[i])
LANEWISE(vec_div(vec a, vec b), a.lane[i] / b.lane[i])
LANEWISE(vec_mul_add(vec a, vec b, vec c), a.lane[i] * b.lane[i] + c.lane[i])
LANEWISE(vec_abs(vec x), fabsf(x.lane[i]))

// Both give `b` if `a` is NaN.
LANEWISE(vec_min(vec a, vec b), a.lane[i] < b.lane[i] ? a.lane[i] : b.lane[i])
LANEWISE(vec_max(vec a, vec b), a.lane[i] > b.lane[i] ? a.lane[i] : b.lane[i])

// A test of -0 may go either way.
LANEWISE(vec_by_sign(vec test, vec if_negative, vec otherwise),
         test.lane[i] < 0 ? if_negative.lane[i] : otherwise.lane[i])

TW_INLINE float low_bits_as_exponent(float value)
{
    union {
        float number;
        uint32_t bits;
    } both = {value};
    both.bits <<= 23U;
    return both.number;
}

// The power of two whose exponent field is the lane's lowest bits.
LANEWISE(vec_low_bits_as_exponent(vec x), low_bits_as_exponent(x.lane[i]))

TW_INLINE void vec_store(float *to, vec x)
{
    EACH_LANE (i) {
        to[i] = x.lane[i];
    }
}

/// Asks that `x` be in a register here. Without it, some compilers reorder a tile until it no longer fits in them.
TW_INLINE void vec_pin(const vec *x)
{
    (void)x;
}

TW_INLINE float vec_total(vec x)
{
    return (x.lane[0] + x.lane[2]) + (x.lane[1] + x.lane[3]);
}

#endif
