// Reading a float from JSON text, with a short cut for the way that nearly all weights are written.
#ifndef TW_JSON_READ_FLOAT_H
#define TW_JSON_READ_FLOAT_H

#include "json/decimal.h"

#define TW_EACH_BYTE UINT64_C(0x0101010101010101)

/// Eight characters as the bytes of one integer, the first lowest, with each digit turned into its value.
static inline uint64_t tw_load_digits(const uint8_t *at)
{
    const uint64_t bytes = (uint64_t)at[0] | (uint64_t)at[1] << 8U | (uint64_t)at[2] << 16U | (uint64_t)at[3] << 24U |
                           (uint64_t)at[4] << 32U | (uint64_t)at[5] << 40U | (uint64_t)at[6] << 48U |
                           (uint64_t)at[7] << 56U;
    return bytes ^ '0' * TW_EACH_BYTE;
}

/// A mask of the bytes before the first that is no digit. Adding 0x76 sets the top bit of a byte that is above 9.
static inline uint64_t tw_leading_digits(uint64_t digits)
{
    const uint64_t others = (digits | (digits + 0x76 * TW_EACH_BYTE)) >> 7U & TW_EACH_BYTE;
    return (others - 1) & ~others;
}

/// The number of bytes in such a mask. The product sums them in its top byte.
static inline size_t tw_mask_length(uint64_t mask)
{
    return (size_t)((mask & TW_EACH_BYTE) * TW_EACH_BYTE >> 56U);
}

/// The number that eight digits make: each step joins neighbours, into pairs, fours and then all eight.
static inline uint64_t tw_join_digits(uint64_t digits)
{
    const uint64_t pairs = digits * (1 + (10U << 8U)) >> 8U & 0x00FF00FF00FF00FFU;
    const uint64_t fours = pairs * (1 + (100U << 16U)) >> 16U & 0x0000FFFF0000FFFFU;
    return fours * (1 + (UINT64_C(10000) << 32U)) >> 32U;
}

/// Gives what tw_decimal_to_float() does, but is quicker for one digit, a point and up to 23 more digits.
static inline size_t tw_read_float(tw_bytes text, float *value)
{
    enum { MOST_BYTES_READ = 3 + 3 * 8 };
    if (text.size < MOST_BYTES_READ) {
        return tw_decimal_to_float(text, value);
    }
    const bool negative = text.data[0] == '-';
    const uint8_t *at = text.data + negative;
    const uint64_t first = tw_load_digits(at + 2);
    uint64_t mask = tw_leading_digits(first);
    const uint64_t whole = at[0] ^ (uint64_t)'0';
    if (whole > 9 || at[1] != '.' || mask == 0) {
        return tw_decimal_to_float(text, value);
    }
    // The number in units of 1e-16. Any further digits are skipped.
    uint64_t units = (whole * 100000000 + tw_join_digits(first & mask)) * 100000000;
    at += 2;
    if (mask == UINT64_MAX) {
        at += 8;
        mask = tw_leading_digits(tw_load_digits(at));
        units += tw_join_digits(tw_load_digits(at) & mask);
    }
    if (mask == UINT64_MAX) {
        at += 8;
        mask = tw_leading_digits(tw_load_digits(at));
    }
    at += tw_mask_length(mask);

    // The true value lies between two bounds. If both round to the same float, so does it. The sign comes from a table
    // because a branch on it would be mispredicted half of the time.
    static const double below[] = {0.999999999999999e-16, -0.999999999999999e-16};
    static const double above[] = {1.000000000000001e-16, -1.000000000000001e-16};
    *value = (float)((double)(int64_t)units * below[negative]);
    if (mask == UINT64_MAX || *at == 'e' || *at == 'E' ||
        *value != (float)((double)(int64_t)(units + 1) * above[negative])) {
        return tw_decimal_to_float(text, value);
    }
    return (size_t)(at - text.data);
}

#endif
