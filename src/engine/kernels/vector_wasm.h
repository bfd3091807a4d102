// The vector operations of vector_portable.h, for WebAssembly's SIMD. With RELAXED_SIMD they use the instructions that
// a browser may map straight to the processor's own: a fused multiply-add above all.
#ifndef TW_ENGINE_KERNELS_VECTOR_WASM_H
#define TW_ENGINE_KERNELS_VECTOR_WASM_H

#include "engine/kernels/inline.h"

#include <stddef.h>
#include <wasm_simd128.h>

typedef v128_t vec;
typedef vec vec_factor;
#define LANES ((size_t)4)
#define TILE_SUMS ((size_t)8) // On x86 a browser keeps some of the 16 registers for itself, and 12 sums spill.

TW_INLINE vec vec_load(const float *from)
{
    return wasm_v128_load(from);
}

TW_INLINE void vec_store(float *to, vec x)
{
    wasm_v128_store(to, x);
}

TW_INLINE vec vec_splat(float value)
{
    return wasm_f32x4_splat(value);
}

TW_INLINE vec vec_add(vec a, vec b)
{
    return wasm_f32x4_add(a, b);
}

TW_INLINE vec vec_sub(vec a, vec b)
{
    return wasm_f32x4_sub(a, b);
}

TW_INLINE vec vec_mul(vec a, vec b)
{
    return wasm_f32x4_mul(a, b);
}

TW_INLINE vec vec_div(vec a, vec b)
{
    return wasm_f32x4_div(a, b);
}

#if RELAXED_SIMD
TW_INLINE vec vec_mul_add(vec a, vec b, vec c)
{
    return wasm_f32x4_relaxed_madd(a, b, c);
}

TW_INLINE vec vec_min(vec a, vec b)
{
    return wasm_f32x4_relaxed_min(a, b);
}

TW_INLINE vec vec_max(vec a, vec b)
{
    return wasm_f32x4_relaxed_max(a, b);
}
#else
TW_INLINE vec vec_mul_add(vec a, vec b, vec c)
{
    return vec_add(vec_mul(a, b), c);
}

// These are one instruction on x86, where the plain minimum and maximum take eight. As there, a NaN gives `b`.

TW_INLINE vec vec_min(vec a, vec b)
{
    return wasm_f32x4_pmin(b, a);
}

TW_INLINE vec vec_max(vec a, vec b)
{
    return wasm_f32x4_pmax(b, a);
}
#endif

TW_INLINE vec vec_abs(vec x)
{
    return wasm_f32x4_abs(x);
}

TW_INLINE vec vec_by_sign(vec test, vec if_negative, vec otherwise)
{
    return wasm_v128_bitselect(if_negative, otherwise, wasm_f32x4_lt(test, vec_splat(0)));
}

TW_INLINE vec vec_low_bits_as_exponent(vec x)
{
    return wasm_i32x4_shl(x, 23);
}

/// The browser gives out the registers.
TW_INLINE void vec_pin(const vec *x)
{
    (void)x;
}

TW_INLINE vec_factor vec_weight(const float *from)
{
    return wasm_v128_load32_splat(from);
}

TW_INLINE vec vec_add_weighted(vec sum, vec samples, vec_factor weight)
{
    return vec_mul_add(samples, weight, sum);
}

TW_INLINE float vec_total(vec x)
{
    const vec two = vec_add(x, wasm_i32x4_shuffle(x, x, 2, 3, 2, 3));
    return wasm_f32x4_extract_lane(two, 0) + wasm_f32x4_extract_lane(two, 1);
}

#endif
