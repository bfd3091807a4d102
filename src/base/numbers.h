// Small arithmetic on sizes.
#ifndef TW_BASE_NUMBERS_H
#define TW_BASE_NUMBERS_H

#include <stddef.h>

#define TW_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// For 64-bit offsets and counts, which a size_t may not hold. They evaluate an argument twice.
#define TW_MIN(a, b) ((a) < (b) ? (a) : (b))
#define TW_MAX(a, b) ((a) > (b) ? (a) : (b))

static inline size_t tw_min(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t tw_max(size_t a, size_t b)
{
    return a > b ? a : b;
}

static inline size_t tw_round_up(size_t value, size_t multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}

static inline size_t tw_greatest_common_divisor(size_t a, size_t b)
{
    return b == 0 ? a : tw_greatest_common_divisor(b, a % b);
}

#endif
