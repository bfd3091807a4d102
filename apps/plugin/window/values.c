#include "plugin/window/values.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define MINUS "\xE2\x88\x92" // U+2212, which is as wide as a plus.

static bool has_unit(const tw_parameter *parameter, const char *unit)
{
    return strcmp(parameter->unit, unit) == 0;
}

static bool is_curved(const tw_parameter *parameter)
{
    return has_unit(parameter, "Hz") || has_unit(parameter, "ms");
}

/// A number without a unit is a fraction, and is shown in hundredths.
static bool is_fraction(const tw_parameter *parameter)
{
    return has_unit(parameter, "");
}

static bool is_pan(const tw_parameter *parameter)
{
    return parameter->index == TW_PARAMETER_A_PAN || parameter->index == TW_PARAMETER_B_PAN;
}

/// A cut is off at its default.
static bool is_cut(const tw_parameter *parameter)
{
    return has_unit(parameter, "Hz");
}

/// How many decimals are worth setting near `value`. -1 is tens.
static int decimals_at(const tw_parameter *parameter, double value)
{
    if (is_cut(parameter)) {
        return value >= 1000 ? -1 : 0;
    }
    if (has_unit(parameter, "ms")) {
        return parameter->plugin_range.maximum > 100 ? 0 : 2;
    }
    return is_fraction(parameter) ? 2 : 1;
}

static double in_range(const tw_parameter *parameter, double value)
{
    return fmax(parameter->plugin_range.minimum, fmin(value, parameter->plugin_range.maximum));
}

static double rounded(const tw_parameter *parameter, double value)
{
    const int decimals = decimals_at(parameter, value);
    const double steps = round(value * pow(10, decimals));
    return in_range(parameter, decimals < 0 ? steps * 10 : steps / pow(10, decimals));
}

double position_of_value(const tw_parameter *parameter, double value)
{
    const tw_range *range = &parameter->plugin_range;
    const double part = (in_range(parameter, value) - range->minimum) / (range->maximum - range->minimum);
    return is_curved(parameter) ? sqrt(part) : part;
}

double value_at_position(const tw_parameter *parameter, double position)
{
    const tw_range *range = &parameter->plugin_range;
    position = fmax(0, fmin(position, 1));
    const double part = is_curved(parameter) ? position * position : position;
    return rounded(parameter, range->minimum + part * (range->maximum - range->minimum));
}

double value_after_scroll(const tw_parameter *parameter, double value, double notches, bool fine)
{
    const double step = pow(10, -decimals_at(parameter, value));
    double change = fabs(notches) * (fine ? step : 5 * step);
    if (is_curved(parameter) && !fine) {
        change = fabs(value_at_position(parameter, position_of_value(parameter, value) + notches / 50) - value);
    }
    return rounded(parameter, value + copysign(fmax(change, step), notches));
}

static value_text write_number(const char *plus, double value, int decimals, const char *unit)
{
    const long scale = lround(pow(10, decimals));
    const long steps = lround(fabs(value) * (double)scale);
    const char *sign = value < 0 ? MINUS : plus;
    value_text result;
    // With a precision of 0, a 0 prints as nothing.
    snprintf(result.text, sizeof result.text, "%s%d%s%.*d%s%s", steps == 0 ? "" : sign, (int)(steps / scale),
             decimals > 0 ? "." : "", decimals, (int)(steps % scale), *unit == '\0' || *unit == '%' ? "" : " ", unit);
    return result;
}

value_text text_of_value(const tw_parameter *parameter, double value)
{
    if (is_pan(parameter)) {
        return fabs(value) < 0.005 ? (value_text){"Centre"}
                                   : write_number(value < 0 ? "L " : "R ", 100 * fabs(value), 0, "");
    }
    if (is_fraction(parameter)) {
        return write_number("", 100 * value, 0, "%");
    }
    if (is_cut(parameter) && value == parameter->plugin_range.default_value) {
        return (value_text){"Off"};
    }
    if (is_cut(parameter) && value >= 1000) {
        return write_number("", value / 1000, 2, "kHz");
    }
    return write_number(parameter->plugin_range.minimum < 0 ? "+" : "", value, decimals_at(parameter, value),
                        has_unit(parameter, "/10") ? "" : parameter->unit);
}

/// Passes over spaces, and then over `word` if that is next, in either case.
static bool take(const char **text, const char *word)
{
    *text += strspn(*text, " ");
    const size_t length = strlen(word);
    for (size_t i = 0; i < length; i++) {
        if ((*text)[i] == '\0' || ((*text)[i] | ' ') != (word[i] | ' ')) {
            return false;
        }
    }
    *text += length;
    return true;
}

static bool take_digits(const char **text, double *number)
{
    double digits = 0;
    double divisor = 0; // Until the point.
    bool any = false;
    for (*text += strspn(*text, " ");; ++*text) {
        if (**text >= '0' && **text <= '9') {
            digits = digits * 10 + (**text - '0');
            divisor *= 10;
            any = true;
        } else if ((**text == '.' || **text == ',') && divisor == 0) {
            divisor = 1;
        } else {
            *number = digits / fmax(divisor, 1);
            return any;
        }
    }
}

bool value_from_text(const tw_parameter *parameter, const char *text, double *value)
{
    const char *word = text;
    if ((is_cut(parameter) && take(&word, "off")) || (is_pan(parameter) && take(&word, "c"))) {
        *value = parameter->plugin_range.default_value;
        return true;
    }
    const bool negative = take(&text, "-") || take(&text, MINUS) || (is_pan(parameter) && take(&text, "l"));
    if (!negative && !take(&text, "+") && is_pan(parameter)) {
        take(&text, "r");
    }
    double number = 0;
    if (!take_digits(&text, &number)) {
        return false;
    }
    number *= is_cut(parameter) && take(&text, "k") ? 1000 : 1;
    number /= is_fraction(parameter) ? 100 : 1;
    take(&text, is_fraction(parameter) ? "%" : parameter->unit);
    *value = in_range(parameter, negative ? -number : number);
    return text[strspn(text, " ")] == '\0';
}
