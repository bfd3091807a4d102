// Second-order filters for the built-in amp and cabinet: analogue prototypes under the bilinear transform.
#ifndef TW_BASE_FILTER_DESIGN_H
#define TW_BASE_FILTER_DESIGN_H

#include <math.h>

enum { FILTER_RATE = 48000 };

/// (b0 + b1 / z + b2 / z^2) / (1 + a1 / z + a2 / z^2)
typedef struct filter {
    double b0, b1, b2, a1, a2;
} filter;

static inline double warp(double hertz)
{
    return tan(M_PI * hertz / FILTER_RATE);
}

/// A coupling capacitor.
static inline filter high_pass(double hertz)
{
    const double k = warp(hertz);
    return (filter){1 / (1 + k), -1 / (1 + k), 0, (k - 1) / (k + 1), 0};
}

/// The sum of a low-pass, a band-pass and a high-pass filter with the gains `below`, `at` and `above`.
static inline filter resonance(double hertz, double q, double below, double at, double above)
{
    const double k = warp(hertz);
    const double a0 = 1 + k / q + k * k;
    return (filter){(below * k * k + at * k / q + above) / a0, 2 * (below * k * k - above) / a0,
                    (below * k * k - at * k / q + above) / a0, 2 * (k * k - 1) / a0, (1 - k / q + k * k) / a0};
}

static inline filter low_pass(double hertz, double q)
{
    return resonance(hertz, q, 1, 0, 0);
}

#endif
