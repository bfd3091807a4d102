// Seeded random numbers that are the same on every platform.
#ifndef TESTS_SUPPORT_RNG_H
#define TESTS_SUPPORT_RNG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Start it as `(rng){seed}`.
typedef struct rng {
    uint64_t state;
} rng;

/// SplitMix64.
static inline uint64_t rng_next(rng *random)
{
    random->state += 0x9E3779B97F4A7C15U;
    uint64_t bits = random->state;
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31U);
}

/// From `low` to `high`, both included.
static inline size_t rng_between(rng *random, size_t low, size_t high)
{
    return low + (size_t)(rng_next(random) % (high - low + 1));
}

static inline double rng_uniform(rng *random, double low, double high)
{
    return low + (high - low) * (double)(rng_next(random) >> 11U) * 0x1p-53;
}

static inline bool rng_chance(rng *random, double probability)
{
    return rng_uniform(random, 0, 1) < probability;
}

static inline void rng_fill(rng *random, float *values, size_t count, double peak)
{
    for (size_t i = 0; i < count; i++) {
        values[i] = (float)rng_uniform(random, -peak, peak);
    }
}

#endif
