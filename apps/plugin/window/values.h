// A number parameter as a knob has it: its position, its steps, and its text. Nothing here depends on the locale.
#ifndef TW_PLUGIN_WINDOW_VALUES_H
#define TW_PLUGIN_WINDOW_VALUES_H

#include <tonewright/parameters.h>

typedef struct value_text {
    char text[32];
} value_text;

/// Positions run from 0 to 1 over the `plugin_range`. Times and frequencies have more room at their low end.
double position_of_value(const tw_parameter *parameter, double value);
double value_at_position(const tw_parameter *parameter, double position);

/// The value after turning a mouse wheel by `notches`. A fine notch is the smallest step that is shown.
double value_after_scroll(const tw_parameter *parameter, double value, double notches, bool fine);

/// Such as "+3.0 dB", "1.20 kHz", "L 30" or "Off".
value_text text_of_value(const tw_parameter *parameter, double value);

/// Reads that back, with or without its unit, and with a point or a comma. It gives the nearest value in range.
bool value_from_text(const tw_parameter *parameter, const char *text, double *value);

#endif
