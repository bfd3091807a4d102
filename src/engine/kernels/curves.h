// The activation functions, on one vector. Like every kernel body, this follows one of the vector_*.h headers.
#ifndef TW_ENGINE_KERNELS_CURVES_H
#define TW_ENGINE_KERNELS_CURVES_H

#include "engine/kernels/inline.h"

#include <stdbool.h>

TW_INLINE vec vec_clamp(vec x, float low, float high)
{
    return vec_min(vec_max(x, vec_splat(low)), vec_splat(high));
}

#ifndef HAS_VEC_LIMIT
/// Clamps to plus or minus `limit`, for the sets that have no instruction for it.
TW_INLINE vec vec_limit(vec x, float limit)
{
    return vec_clamp(x, -limit, limit);
}
#endif

/// 1 + c[0] s + c[1] s^2 + c[2] s^3 + c[3] s^4
TW_INLINE vec vec_quartic(vec s, const float *c)
{
    vec sum = vec_mul_add(s, vec_splat(c[3]), vec_splat(c[2]));
    sum = vec_mul_add(s, sum, vec_splat(c[1]));
    sum = vec_mul_add(s, sum, vec_splat(c[0]));
    return vec_mul_add(s, sum, vec_splat(1));
}

/// factor * vec_quartic(), for where latency matters more than throughput. If `s` is what is waited for, taking the
/// terms in pairs (Estrin's scheme) shortens the chain from five operations to three. That takes more operations in
/// all, which only the widest vectors have time for.
TW_INLINE vec vec_scaled_quartic(vec factor, vec s, bool waits_for_s, const float *c)
{
    if (LANES < 16 || !waits_for_s) {
        return vec_mul(factor, vec_quartic(s, c));
    }
    const vec square = vec_mul(s, s);
    const vec low = vec_mul_add(s, vec_splat(c[0]), vec_splat(1));
    const vec high = vec_mul_add(square, vec_splat(c[3]), vec_mul_add(s, vec_splat(c[2]), vec_splat(c[1])));
    return vec_mul_add(vec_mul(factor, square), high, vec_mul(factor, low));
}

// tanh(x) = x * quartic(x^2) / quartic(x^2): the rational function of degree 9/8 with the least relative error on
// [-9, 9], which is 2e-8. Beyond 9, tanh rounds to 1. With float rounding the quotient is within 4e-7 of tanh.
enum { TANH_LIMIT = 9 };
static const float tanh_above[] = {0.133839801F, 0.00349899614F, 2.06612658e-05F, 1.34198261e-08F};
static const float tanh_below[] = {0.46717301F, 0.0258902069F, 0.000329103874F, 7.80473101e-07F};

typedef struct vec_fraction {
    vec above, below;
} vec_fraction;

TW_INLINE vec_fraction vec_tanh_fraction(vec x)
{
    x = vec_limit(x, TANH_LIMIT);
    const vec square = vec_mul(x, x);
    const vec above = vec_quartic(square, tanh_above);
    const vec below = vec_quartic(square, tanh_below);
    return (vec_fraction){vec_mul(x, above), below};
}

TW_INLINE vec vec_tanh(vec x)
{
    const vec_fraction tanh = vec_tanh_fraction(x);
    return vec_div(tanh.above, tanh.below);
}

/// tanh(x) / divisor, for the price of one division.
TW_INLINE vec vec_tanh_over(vec x, vec divisor, bool waits_for_x)
{
    // Limiting the square apart from x gives the same value one step sooner.
    const vec square = vec_min(vec_mul(x, x), vec_splat(TANH_LIMIT * TANH_LIMIT));
    return vec_div(vec_scaled_quartic(vec_limit(x, TANH_LIMIT), square, waits_for_x, tanh_above),
                   vec_scaled_quartic(divisor, square, waits_for_x, tanh_below));
}

/// 1 + e^-x, kept below 1e35. A sigmoid could be had from tanh, but an LSTM's gates sit just under 1 for thousands of
/// samples, and there this form rounds as the reference engine does, which brings the two several times closer.
TW_INLINE vec vec_sigmoid_divisor(vec x)
{
    // e^-x = 2^n e^-r. Adding a large number rounds n, and leaves it in the low bits with a float's exponent bias.
    const vec rounder = vec_splat(0x1.8p23F + 127);
    x = vec_limit(x, 80);
    const vec biased = vec_mul_add(x, vec_splat(-1.44269504F), rounder);
    const vec r = vec_mul_add(vec_sub(biased, rounder), vec_splat(0.693147181F), x);

    // The quintic with the least relative error for |r| up to ln(2) / 2, in pairs of terms for a low latency.
    const vec square = vec_mul(r, r);
    const vec low = vec_mul_add(r, vec_splat(-0.999999702F), vec_splat(1));
    const vec middle = vec_mul_add(r, vec_splat(-0.166676372F), vec_splat(0.499991477F));
    const vec high = vec_mul_add(r, vec_splat(-0.00829028338F), vec_splat(0.0418980978F));
    const vec power = vec_mul_add(square, vec_mul_add(square, high, middle), low);
    return vec_mul_add(power, vec_low_bits_as_exponent(biased), vec_splat(1));
}

/// Within 2e-7.
TW_INLINE vec vec_sigmoid(vec x)
{
    return vec_div(vec_splat(1), vec_sigmoid_divisor(x));
}

TW_INLINE vec vec_leaky(vec x, vec slope)
{
    return vec_by_sign(x, vec_mul(x, slope), x);
}

/// A shorter way for slopes of at most 1.
TW_INLINE vec vec_gentle_leaky(vec x, vec slope)
{
    return vec_max(vec_mul(x, slope), x);
}

/// The format's own "Fasttanh", which a model may be trained with: it is a definition, not our approximation.
TW_INLINE vec vec_fasttanh(vec x)
{
    const vec a = vec_splat(2.45550750702956F);
    const vec e = vec_splat(2.44506634652299F);
    const vec size = vec_abs(x);
    const vec square = vec_mul(x, x);
    const vec cubic = vec_mul_add(vec_splat(0.821226666969744F), size, vec_splat(0.893229853513558F));
    const vec above = vec_mul(x, vec_mul_add(cubic, square, vec_mul_add(a, size, a)));
    const vec bent = vec_mul_add(vec_splat(0.814642734961073F), square, size);
    return vec_div(above, vec_mul_add(vec_add(e, square), bent, e));
}

TW_INLINE vec vec_hardswish(vec x)
{
    return vec_mul(vec_mul(x, vec_clamp(vec_add(x, vec_splat(3)), 0, 6)), vec_splat(1.0F / 6));
}

TW_INLINE vec vec_leaky_hardtanh(vec x, float low, float high, float low_slope, float high_slope)
{
    const vec below = vec_sub(x, vec_splat(low));
    const vec above = vec_sub(x, vec_splat(high));
    const vec unless_below = vec_by_sign(above, x, vec_mul_add(above, vec_splat(high_slope), vec_splat(high)));
    return vec_by_sign(below, vec_mul_add(below, vec_splat(low_slope), vec_splat(low)), unless_below);
}

TW_INLINE vec vec_softsign(vec x)
{
    return vec_div(x, vec_add(vec_splat(1), vec_abs(x)));
}

#endif
