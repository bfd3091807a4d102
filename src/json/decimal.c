#include "json/decimal.h"

#include "base/numbers.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// digits * 10^exponent. Written like that it has no decimal point, which is all that a locale changes.
typedef struct scaled {
    uint64_t digits;
    int exponent;
} scaled;

// Each of these returns the end of what it wrote.
static char *put_text(char *at, const char *text, int length)
{
    memcpy(at, text, (size_t)length);
    return at + length;
}

static char *put_digits(char *at, uint64_t number)
{
    char digits[20];
    int count = 0;
    do {
        digits[sizeof digits - (size_t)++count] = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    return put_text(at, digits + sizeof digits - count, count);
}

static char *put_exponent(char *at, int exponent)
{
    return put_digits(put_text(at, "e-", exponent < 0 ? 2 : 1), (uint64_t)abs(exponent));
}

/// These keep sums of exponents and digit counts inside an int. No JSON text may be this long.
enum { LONGEST_NUMBER = 1 << 28, LARGEST_EXPONENT = 1 << 29 };

enum { LARGEST_POWER = 66 }; ///< Scaled further either way, any 19 digits are 0 or infinite as a float.

/// Returns about value * 10^exponent, with two roundings.
static inline double scale(double value, int exponent)
{
    static const double powers[2 * LARGEST_POWER + 1] = {
        1e-66, 1e-65, 1e-64, 1e-63, 1e-62, 1e-61, 1e-60, 1e-59, 1e-58, 1e-57, 1e-56, 1e-55, 1e-54, 1e-53, 1e-52,
        1e-51, 1e-50, 1e-49, 1e-48, 1e-47, 1e-46, 1e-45, 1e-44, 1e-43, 1e-42, 1e-41, 1e-40, 1e-39, 1e-38, 1e-37,
        1e-36, 1e-35, 1e-34, 1e-33, 1e-32, 1e-31, 1e-30, 1e-29, 1e-28, 1e-27, 1e-26, 1e-25, 1e-24, 1e-23, 1e-22,
        1e-21, 1e-20, 1e-19, 1e-18, 1e-17, 1e-16, 1e-15, 1e-14, 1e-13, 1e-12, 1e-11, 1e-10, 1e-9,  1e-8,  1e-7,
        1e-6,  1e-5,  1e-4,  1e-3,  1e-2,  1e-1,  1e0,   1e1,   1e2,   1e3,   1e4,   1e5,   1e6,   1e7,   1e8,
        1e9,   1e10,  1e11,  1e12,  1e13,  1e14,  1e15,  1e16,  1e17,  1e18,  1e19,  1e20,  1e21,  1e22,  1e23,
        1e24,  1e25,  1e26,  1e27,  1e28,  1e29,  1e30,  1e31,  1e32,  1e33,  1e34,  1e35,  1e36,  1e37,  1e38,
        1e39,  1e40,  1e41,  1e42,  1e43,  1e44,  1e45,  1e46,  1e47,  1e48,  1e49,  1e50,  1e51,  1e52,  1e53,
        1e54,  1e55,  1e56,  1e57,  1e58,  1e59,  1e60,  1e61,  1e62,  1e63,  1e64,  1e65,  1e66};
    if (abs(exponent) > LARGEST_POWER) {
        exponent = exponent < 0 ? -LARGEST_POWER : LARGEST_POWER;
    }
    return value * powers[LARGEST_POWER + exponent];
}

/// A double has 29 more bits than a float, so an estimate that is off in its last few nearly always rounds to the right
/// float. Returns false if the number is too near the midpoint between two floats to tell.
static inline bool estimate_float(scaled number, float *value)
{
    const double estimate = scale((double)number.digits, number.exponent);
    *value = (float)(estimate * (1 - 1e-15));
    return *value == (float)(estimate * (1 + 1e-15));
}

static inline bool is_digit(const uint8_t *at, const uint8_t *end)
{
    return at < end && *at >= '0' && *at <= '9';
}

/// Appends digits to `number`, and returns where they end. Those after the 18th only raise its exponent.
static inline const uint8_t *read_digits(const uint8_t *at, const uint8_t *end, scaled *number)
{
    for (; is_digit(at, end); at++) {
        if (number->digits < 100000000000000000U) {
            number->digits = number->digits * 10 + (uint64_t)(*at - '0');
        } else {
            number->exponent++;
        }
    }
    return at;
}

/// Reads what follows an "e". Returns where it ends, or NULL if it has no digits.
static const uint8_t *read_exponent(const uint8_t *at, const uint8_t *end, int *exponent)
{
    const bool negative = at < end && *at == '-';
    at += at < end && (*at == '-' || *at == '+');
    if (!is_digit(at, end)) {
        return NULL;
    }
    int64_t size = 0;
    for (; is_digit(at, end); at++) {
        size = size * 10 + (*at - '0');
        size = size < LARGEST_EXPONENT ? size : LARGEST_EXPONENT;
    }
    *exponent = (int)(negative ? -size : size);
    return at;
}

/// Converts digits that may have a point among them with strtod(), which gets them without it.
static float convert_exactly(const uint8_t *at, const uint8_t *end, int exponent)
{
    // No midpoint between two doubles has more digits. Of any further ones, it only matters whether all are 0.
    enum { MOST_DIGITS = 768 };
    char text[MOST_DIGITS + 16];
    size_t length = 0;
    bool after_point = false;
    bool dropped_nonzero = false;
    for (; at < end; at++) {
        exponent -= after_point;
        if (*at == '.') {
            after_point = true;
        } else if (length == MOST_DIGITS) {
            dropped_nonzero = dropped_nonzero || *at != '0';
            exponent++;
        } else if (length > 0 || *at != '0') {
            text[length++] = (char)*at;
        }
    }
    text[length++] = dropped_nonzero ? '1' : '0';
    *put_exponent(text + length, exponent - 1) = '\0';
    return (float)strtod(text, NULL);
}

size_t tw_decimal_to_float(tw_bytes text, float *value)
{
    const uint8_t *end = text.data + tw_min(text.size, LONGEST_NUMBER);
    const bool negative = text.size > 0 && text.data[0] == '-';
    const uint8_t *start = text.data + negative;
    scaled number = {0};
    const uint8_t *whole_end = read_digits(start, end, &number);
    const bool has_fraction = whole_end < end && *whole_end == '.' && is_digit(whole_end + 1, end);
    const uint8_t *digits_end = has_fraction ? read_digits(whole_end + 1, end, &number) : whole_end;
    int exponent = 0;
    const bool has_exponent = digits_end < end && (*digits_end == 'e' || *digits_end == 'E');
    const uint8_t *after = has_exponent ? read_exponent(digits_end + 1, end, &exponent) : digits_end;
    const bool is_integer = after == whole_end;
    if (whole_end == start || after == NULL || (is_integer && whole_end - start > 18)) {
        return 0;
    }
    number.exponent += exponent - (int)(digits_end - whole_end - has_fraction);
    float magnitude = 0;
    if (!estimate_float(number, &magnitude)) {
        magnitude = convert_exactly(start, digits_end, exponent);
    }
    *value = negative && !(is_integer && number.digits == 0) ? -magnitude : magnitude;
    return (size_t)(after - text.data);
}

static bool reads_back(scaled number, double value, bool as_float)
{
    float estimate = 0;
    if (as_float && estimate_float(number, &estimate)) {
        return estimate == (float)value;
    }
    char text[40];
    *put_exponent(put_digits(text, number.digits), number.exponent) = '\0';
    const double parsed = strtod(text, NULL);
    return as_float ? (float)parsed == (float)value : parsed == value;
}

static scaled to_19_digits(double value)
{
    char text[48];
    snprintf(text, sizeof text, "%.18e", value);
    scaled number = {0};
    const char *at = text;
    for (; *at != 'e'; at++) {
        if (*at >= '0' && *at <= '9') {
            number.digits = number.digits * 10 + (uint64_t)(*at - '0');
        }
    }
    number.exponent = (int)strtol(at + 1, NULL, 10) - 18;
    return number;
}

/// Like to_19_digits(), but quick, and sure to be right only in how it rounds to 9 digits or fewer.
static scaled float_to_19_digits(double value)
{
    int exponent = (int)floor(ilogb(value) * 0.30103); // The factor is log10(2), so this may be one too low.
    exponent += scale(value, -exponent) >= 10;
    const uint64_t digits = (uint64_t)scale(value, 18 - exponent);
    // The estimate is off by a few thousand at most, which matters only near a point where the rounding changes.
    const uint64_t half_of_ninth_digit = 5000000000U;
    const uint64_t margin = 100000;
    return (digits + margin) % half_of_ninth_digit > 2 * margin ? (scaled){digits, exponent - 18} : to_19_digits(value);
}

/// Drops digits while one of the two neighbouring shorter numbers still reads back, and prefers the nearer.
static scaled shortest(double value, bool as_float)
{
    const scaled exact = as_float ? float_to_19_digits(value) : to_19_digits(value);
    scaled best = exact;
    int dropped = as_float ? 10 : 2; // 9 digits always suffice for a float, and 17 for a double.
    for (uint64_t unit = as_float ? 10000000000U : 100; dropped < 19; dropped++, unit *= 10) {
        const uint64_t nearer_is_above = exact.digits % unit >= unit / 2;
        const scaled nearer = {exact.digits / unit + nearer_is_above, exact.exponent + dropped};
        const scaled farther = {exact.digits / unit + 1 - nearer_is_above, exact.exponent + dropped};
        if (reads_back(nearer, value, as_float)) {
            best = nearer;
        } else if (reads_back(farther, value, as_float)) {
            best = farther;
        } else {
            break;
        }
    }
    for (; best.digits % 10 == 0; best.exponent++) {
        best.digits /= 10;
    }
    return best;
}

static tw_decimal format(double value, bool as_float)
{
    static const char zeros[] = "0000000000000000";
    const scaled number = value == 0 ? (scaled){0, 0} : shortest(fabs(value), as_float);
    char digits[24];
    const int length = (int)(put_digits(digits, number.digits) - digits);
    const int before_point = length + number.exponent;

    tw_decimal result = {"-"};
    char *at = result.text + (signbit(value) != 0);
    if (before_point < -3 || before_point > (as_float ? 7 : 15)) {
        at = put_text(put_text(at, digits, 1), ".", length > 1);
        put_exponent(put_text(at, digits + 1, length - 1), before_point - 1);
    } else if (before_point <= 0) {
        put_text(put_text(at, "0.000", 2 - before_point), digits, length);
    } else if (number.exponent < 0) {
        at = put_text(put_text(at, digits, before_point), ".", 1);
        put_text(at, digits + before_point, length - before_point);
    } else {
        at = put_text(put_text(at, digits, length), zeros, number.exponent);
        put_text(at, ".0", as_float && !(value == 0 && signbit(value)) ? 0 : 2);
    }
    return result;
}

tw_decimal tw_decimal_of_float(float value)
{
    return format((double)value, true);
}

tw_decimal tw_decimal_of_double(double value)
{
    return format(value, false);
}
