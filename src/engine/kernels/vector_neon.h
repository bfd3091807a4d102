// The vector operations of vector_portable.h, for NEON, which every aarch64 has.
#ifndef TW_ENGINE_KERNELS_VECTOR_NEON_H
#define TW_ENGINE_KERNELS_VECTOR_NEON_H

#include "engine/kernels/inline.h"

#include <arm_neon.h>
#include <stddef.h>

typedef float32x4_t vec;
typedef float vec_factor;
#define LANES ((size_t)4)
#define TILE_SUMS ((size_t)20)

TW_INLINE vec vec_load(const float *from)
{
    return vld1q_f32(from);
}

TW_INLINE void vec_store(float *to, vec x)
{
    vst1q_f32(to, x);
}

TW_INLINE vec vec_splat(float value)
{
    return vdupq_n_f32(value);
}

TW_INLINE vec vec_add(vec a, vec b)
{
    return vaddq_f32(a, b);
}

TW_INLINE vec vec_sub(vec a, vec b)
{
    return vsubq_f32(a, b);
}

TW_INLINE vec vec_mul(vec a, vec b)
{
    return vmulq_f32(a, b);
}

TW_INLINE vec vec_div(vec a, vec b)
{
    return vdivq_f32(a, b);
}

TW_INLINE vec vec_mul_add(vec a, vec b, vec c)
{
    return vfmaq_f32(c, a, b);
}

TW_INLINE vec vec_min(vec a, vec b)
{
    return vminnmq_f32(a, b);
}

TW_INLINE vec vec_max(vec a, vec b)
{
    return vmaxnmq_f32(a, b);
}

TW_INLINE vec vec_abs(vec x)
{
    return vabsq_f32(x);
}

TW_INLINE vec vec_by_sign(vec test, vec if_negative, vec otherwise)
{
    return vbslq_f32(vcltzq_f32(test), if_negative, otherwise);
}

TW_INLINE vec vec_low_bits_as_exponent(vec x)
{
    return vreinterpretq_f32_u32(vshlq_n_u32(vreinterpretq_u32_f32(x), 23));
}

TW_INLINE void vec_pin(vec *x)
{
    __asm__ volatile("" : "+w"(*x));
}

TW_INLINE vec_factor vec_weight(const float *from)
{
    return *from;
}

TW_INLINE vec vec_add_weighted(vec sum, vec samples, vec_factor weight)
{
    // Given vfmaq_n_f32(), GCC 12 first copies the weight to every lane, which takes a multiplier's turn.
    __asm__("fmla %0.4s, %1.4s, %2.s[0]" : "+w"(sum) : "w"(samples), "w"(weight));
    return sum;
}

TW_INLINE float vec_total(vec x)
{
    return vaddvq_f32(x);
}

#endif
