#include "plugin/lv2/ports.h"

#include <math.h>

anchors anchors_all_at(double place)
{
    anchors all;
    for (size_t i = 0; i < PLAYER_MOST_PARAMETERS; i++) {
        all.at[i] = place;
    }
    return all;
}

void ports_init(ports *self, bool is_stereo)
{
    self->is_stereo = is_stereo;
    for (size_t i = 0; i < PLAYER_MOST_PARAMETERS; i++) {
        self->last[i] = self->anchors[i] = (double)NAN;
    }
    self->restored = true;
}

void ports_connect(ports *self, uint32_t index, void *buffer)
{
    const uint64_t place = (uint64_t)index + (!self->is_stereo && index > PORT_OUT ? PORT_MATCHED - PORT_IN_RIGHT : 0);
    if (place < PORT_COUNT) {
        self->buffers[place] = buffer;
    }
}

/// A host need not keep to the ports' ranges, and the rig's own are up to 40 dB louder.
static double within_plugin_range(const tw_parameter *parameter, const float *value)
{
    const tw_range *range = &parameter->plugin_range;
    return value == NULL || isnan(*value) ? range->default_value
                                          : fmax(range->minimum, fmin((double)*value, range->maximum));
}

static double value_of(const ports *self, const tw_parameter *parameter)
{
    const size_t index = parameter->index;
    const float *enabled = self->buffers[PORT_ENABLED];
    const float *matched = self->buffers[PORT_MATCHED];
    if (index == TW_PARAMETER_BYPASS) {
        return enabled != NULL && *enabled <= 0;
    }
    if (index == TW_PARAMETER_OUTPUT_MODE && matched != NULL && *matched > 0) {
        return TW_OUTPUT_MATCHED;
    }
    return within_plugin_range(parameter, self->buffers[port_of_parameter(index)]);
}

void ports_read(ports *self, player *target)
{
    const bool restored = atomic_exchange(&self->restored, false);
    for (size_t i = 0; tw_parameter_at(i) != NULL; i++) {
        const double value = value_of(self, tw_parameter_at(i));
        const double last = self->last[i];
        if (value == last && !restored) {
            continue;
        }
        const double anchor = self->anchors[i];
        const bool moved = value != last && !isnan(last) && value != anchor && !(restored && isinf(anchor));
        if (moved || isnan(anchor)) {
            self->anchors[i] = (double)NAN;
            player_set_parameter(target, i, value, PLAYER_FROM_HOST);
        }
        self->last[i] = value;
    }
}

anchors ports_get_anchors(const ports *self, const tw_rig_file *sound)
{
    anchors found = anchors_all_at((double)NAN);
    for (size_t i = 0; tw_parameter_at(i) != NULL; i++) {
        const tw_parameter *parameter = tw_parameter_at(i);
        const double last = self->last[i];
        if (self->restored) {
            found.at[i] = self->anchors[i];
        } else if (player_nearest_value(parameter, last) != tw_rig_file_get(sound, parameter)) {
            found.at[i] = last;
        }
    }
    return found;
}

void ports_set_anchors(ports *self, const anchors *restored)
{
    for (size_t i = 0; i < PLAYER_MOST_PARAMETERS; i++) {
        self->anchors[i] = i == TW_PARAMETER_BYPASS ? (double)NAN : restored->at[i];
    }
    self->restored = true;
}
