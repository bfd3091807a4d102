#include "rig/parameters.h"

#include "base/numbers.h"

#include <math.h>
#include <string.h>

/// `pedal_off` is the opposite of its parameter, so that a struct which leaves it as zero still plays its pedal.
typedef enum member_type { DOUBLE, BOOL, OPPOSITE_BOOL, SIZE, OUTPUT_MODE } member_type;

/// A parameter, and the member of tw_controls or tw_amp_options that holds its value.
typedef struct row {
    tw_parameter parameter;
    member_type type;
    size_t offset;
} row;

// clang-format off
#define PARAMETER(index, kind, id, name, unit, holder, member, minimum, maximum, default_value, \
                  plugin_minimum, plugin_maximum, plugin_default, description, ...) \
    [TW_PARAMETER_##index] = { \
        {TW_PARAMETER_##index, TW_KIND_##kind, id, name, unit, description, {minimum, maximum, default_value}, \
         {plugin_minimum, plugin_maximum, plugin_default}, (const tw_choice[]){__VA_ARGS__ {0, NULL, NULL}}, \
         _Generic((holder *)NULL, tw_amp_options *: true, tw_controls *: false)}, \
        TW_PARAMETER_##index == TW_PARAMETER_PEDAL_ON ? OPPOSITE_BOOL : \
        _Generic(((holder *)NULL)->member, double: DOUBLE, bool: BOOL, size_t: SIZE, default: OUTPUT_MODE), \
        offsetof(holder, member)},
// clang-format on

static const row ROWS[] = {
#include "rig/parameters.def"
};

static double load(const row *from, const void *holder)
{
    const void *member = (const char *)holder + from->offset;
    switch (from->type) {
    case DOUBLE:
        return *(const double *)member;
    case BOOL:
        return *(const bool *)member;
    case OPPOSITE_BOOL:
        return !*(const bool *)member;
    case SIZE:
        return (double)*(const size_t *)member;
    default:
        return *(const tw_output_mode *)member;
    }
}

static void store(const row *to, void *holder, double value)
{
    void *member = (char *)holder + to->offset;
    switch (to->type) {
    case DOUBLE:
        *(double *)member = value;
        break;
    case BOOL:
        *(bool *)member = value > 0;
        break;
    case OPPOSITE_BOOL:
        *(bool *)member = value <= 0;
        break;
    case SIZE:
        *(size_t *)member = (size_t)value;
        break;
    default:
        *(tw_output_mode *)member = (tw_output_mode)value;
        break;
    }
}

static double clamp(const tw_range *range, double value)
{
    if (isnan(value)) {
        return range->default_value;
    }
    if (value < range->minimum) {
        return range->minimum;
    }
    return value > range->maximum ? range->maximum : value;
}

/// Halfway between two, it takes the higher.
static double nearest_choice(const tw_choice *choice, double value)
{
    while (choice[1].id != NULL && value >= (choice[0].value + choice[1].value) / 2) {
        choice++;
    }
    return choice->value;
}

/// Both structs begin with their size, which is smaller in a program built with older headers.
static bool has_member(const void *holder, const row *wanted)
{
    return holder != NULL && wanted->offset < *(const size_t *)holder;
}

const tw_parameter *tw_parameter_at(size_t index)
{
    return index < TW_COUNT_OF(ROWS) ? &ROWS[index].parameter : NULL;
}

static const tw_parameter *find(const char *prefix, const char *rest)
{
    const size_t length = strlen(prefix);
    for (size_t i = 0; i < TW_COUNT_OF(ROWS); i++) {
        const char *id = ROWS[i].parameter.id;
        if (strncmp(id, prefix, length) == 0 && strcmp(id + length, rest) == 0) {
            return &ROWS[i].parameter;
        }
    }
    return NULL;
}

const tw_parameter *tw_parameter_find(const char *id)
{
    if (id == NULL) {
        return NULL;
    }
    const tw_parameter *found = find("", id);
    return found == NULL && strncmp(id, "a.", 2) == 0 && find("b.", id + 2) != NULL ? find("", id + 2) : found;
}

double tw_parameter_get(const tw_parameter *parameter, const tw_controls *controls, const tw_amp_options *amp)
{
    const row *from = &ROWS[parameter->index];
    const void *holder = parameter->reloads_amp ? (const void *)amp : controls;
    return has_member(holder, from) ? load(from, holder) : parameter->range.default_value;
}

bool tw_parameter_set(const tw_parameter *parameter, tw_controls *controls, tw_amp_options *amp, double value)
{
    const row *to = &ROWS[parameter->index];
    void *holder = parameter->reloads_amp ? (void *)amp : controls;
    if (!has_member(holder, to)) {
        return false;
    }
    value = clamp(&parameter->range, value);
    store(to, holder, parameter->kind == TW_KIND_CHOICE ? nearest_choice(parameter->choices, value) : value);
    return true;
}

tw_controls tw_controls_read(const tw_controls *given)
{
    tw_controls controls = TW_CONTROLS_INIT;
    if (given != NULL) {
        memcpy(&controls, given, tw_min(given->size, sizeof controls));
    }
    for (const row *each = ROWS; each != ROWS + TW_COUNT_OF(ROWS); each++) {
        if (!each->parameter.reloads_amp && each->type == DOUBLE) {
            store(each, &controls, clamp(&each->parameter.range, load(each, &controls)));
        }
    }
    return controls;
}

bool tw_controls_equal(const tw_controls *a, const tw_controls *b)
{
    for (const row *each = ROWS; each != ROWS + TW_COUNT_OF(ROWS); each++) {
        if (!each->parameter.reloads_amp && load(each, a) != load(each, b)) {
            return false;
        }
    }
    return true;
}
