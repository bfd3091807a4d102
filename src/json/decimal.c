#include "json/decimal.h"

#include <inttypes.h>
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

static bool reads_back(scaled number, double value, bool as_float)
{
    char text[40];
    snprintf(text, sizeof text, "%" PRIu64 "e%d", number.digits, number.exponent);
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

/// Drops digits while one of the two neighbouring shorter numbers still reads back, and prefers the nearer.
static scaled shortest(double value, bool as_float)
{
    const scaled exact = to_19_digits(value);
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
    const char *sign = signbit(value) ? "-" : "";
    const char *whole_ending = as_float && !(value == 0 && signbit(value)) ? "" : ".0";
    const scaled number = value == 0 ? (scaled){0, 0} : shortest(fabs(value), as_float);
    char digits[24];
    const int length = snprintf(digits, sizeof digits, "%" PRIu64, number.digits);
    const int before_point = length + number.exponent;

    tw_decimal result;
    char *text = result.text;
    const size_t size = sizeof result.text;
    if (before_point < -3 || before_point > (as_float ? 7 : 15)) {
        snprintf(text, size, "%s%c%s%se%d", sign, digits[0], length > 1 ? "." : "", digits + 1, before_point - 1);
    } else if (before_point <= 0) {
        snprintf(text, size, "%s0.%.*s%s", sign, -before_point, zeros, digits);
    } else if (number.exponent < 0) {
        snprintf(text, size, "%s%.*s.%.20s", sign, before_point, digits, digits + before_point);
    } else {
        snprintf(text, size, "%s%s%.*s%s", sign, digits, number.exponent, zeros, whole_ending);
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
