// Conversions between numbers and decimal text, in any locale. Finite numbers print as the fewest digits that read
// back.
#ifndef TW_JSON_DECIMAL_H
#define TW_JSON_DECIMAL_H

#include "base/bytes.h"

/// Reads the JSON number that starts `text` as a correctly rounded double, and rounds that to a float, which may be
/// infinite. Returns the number's length, or 0 if there is none. Integers are as json-c has them: "-0" is 0, and one of
/// more than 18 digits, which json-c may cut to 64 bits, is not read.
size_t tw_decimal_to_float(tw_bytes text, float *value);

typedef struct tw_decimal {
    char text[48];
} tw_decimal;

/// Reads back when parsed as a double and then rounded, as JSON readers do. A whole number has no point, but -0 is
/// "-0.0", because json-c reads "-0" as the integer 0.
tw_decimal tw_decimal_of_float(float value);

/// Always has a point or an exponent, so it stays a floating-point number for readers that tell the two apart.
tw_decimal tw_decimal_of_double(double value);

#endif
