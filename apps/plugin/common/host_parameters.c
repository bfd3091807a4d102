#include "plugin/common/host_parameters.h"

#include "base/text.h"
#include "plugin/window/values.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/// As a share of the range: a few times a float's rounding error.
static const double SAME_VALUE = 2e-7;

static const char MINUS_SIGN[] = "\xE2\x88\x92";

static const tw_choice SWITCH_POSITIONS[] = {{0, "off", "Off"}, {1, "on", "On"}, {0, NULL, NULL}};

/// The list is empty for a number.
static const tw_choice *choices_of(const tw_parameter *parameter)
{
    return parameter->kind == TW_KIND_SWITCH ? SWITCH_POSITIONS : parameter->choices;
}

/// How many of the choices lie below `value`.
static size_t position_of(const tw_choice *choices, double value)
{
    size_t position = 0;
    while (choices[position + 1].id != NULL && choices[position].value < value) {
        position++;
    }
    return position;
}

size_t host_parameter_count(void)
{
    size_t count = 0;
    while (count < PLAYER_MOST_PARAMETERS && tw_parameter_at(count) != NULL) {
        count++;
    }
    return count;
}

tw_range host_range(const tw_parameter *parameter)
{
    if (parameter->kind == TW_KIND_NUMBER) {
        return parameter->plugin_range;
    }
    // The table's plugin_range has the LV2's output mode, which must keep its sound.
    const double initial =
        parameter->index == TW_PARAMETER_OUTPUT_MODE ? TW_OUTPUT_MATCHED : parameter->plugin_range.default_value;
    const tw_choice *choices = choices_of(parameter);
    return (tw_range){0, (double)position_of(choices, HUGE_VAL), (double)position_of(choices, initial)};
}

static double nearest_host_value(const tw_parameter *parameter, double host_value)
{
    const tw_range range = host_range(parameter);
    const double within =
        isnan(host_value) ? range.default_value : fmax(range.minimum, fmin(host_value, range.maximum));
    return parameter->kind == TW_KIND_NUMBER ? within : round(within);
}

double to_host_value(const tw_parameter *parameter, double value)
{
    return parameter->kind == TW_KIND_NUMBER ? nearest_host_value(parameter, value)
                                             : (double)position_of(choices_of(parameter), value);
}

double from_host_value(const tw_parameter *parameter, double host_value)
{
    const double nearest = nearest_host_value(parameter, host_value);
    return parameter->kind == TW_KIND_NUMBER ? nearest : choices_of(parameter)[(size_t)nearest].value;
}

double get_host_value(const player *self, const tw_parameter *parameter)
{
    return to_host_value(parameter, player_parameter(self, parameter->index));
}

void set_host_value(player *self, const tw_parameter *parameter, double host_value)
{
    const tw_range range = host_range(parameter);
    const double change = nearest_host_value(parameter, host_value) - get_host_value(self, parameter);
    if (fabs(change) > SAME_VALUE * (range.maximum - range.minimum)) {
        player_set_parameter(self, parameter->index, from_host_value(parameter, host_value), PLAYER_FROM_HOST);
    }
}

void host_value_to_text(const tw_parameter *parameter, double host_value, char *text, size_t capacity)
{
    const double value = nearest_host_value(parameter, host_value);
    if (parameter->kind != TW_KIND_NUMBER) {
        snprintf(text, capacity, "%s", choices_of(parameter)[(size_t)value].name);
        return;
    }
    // The window's minus sign is not in every host's font.
    const value_text shown = text_of_value(parameter, value);
    const bool has_minus = strncmp(shown.text, MINUS_SIGN, strlen(MINUS_SIGN)) == 0;
    snprintf(text, capacity, "%s%s", has_minus ? "-" : "", shown.text + (has_minus ? strlen(MINUS_SIGN) : 0));
}

bool host_value_from_text(const tw_parameter *parameter, const char *text, double *host_value)
{
    const tw_choice *choices = choices_of(parameter);
    for (size_t i = 0; choices[i].id != NULL; i++) {
        if (strcmp(text, choices[i].name) == 0 || tw_ascii_equal_ignoring_case(text, choices[i].id) ||
            (parameter->kind == TW_KIND_SWITCH && strcmp(text, i == 0 ? "0" : "1") == 0)) {
            *host_value = (double)i;
            return true;
        }
    }
    return parameter->kind == TW_KIND_NUMBER && value_from_text(parameter, text, host_value);
}
