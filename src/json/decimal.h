// Finite numbers as the fewest decimal digits that read back exactly, in any locale.
#ifndef TW_JSON_DECIMAL_H
#define TW_JSON_DECIMAL_H

typedef struct tw_decimal {
    char text[48];
} tw_decimal;

/// Reads back when parsed as a double and then rounded, as JSON readers do. A whole number has no point, but -0 is
/// "-0.0", because json-c reads "-0" as the integer 0.
tw_decimal tw_decimal_of_float(float value);

/// Always has a point or an exponent, so it stays a floating-point number for readers that tell the two apart.
tw_decimal tw_decimal_of_double(double value);

#endif
