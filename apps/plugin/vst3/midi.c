// MIDI controllers. VST3 passes none of their messages: the host asks which parameter each one sets, and sets it
// itself. Ardour asks from its audio thread, so nothing here may wait.
#include "plugin/vst3/plugin.h"

/// The host would take a parameter through its whole range, so a rig's narrower sweep could become far too loud.
static bool sweeps_whole_range(tw_midi_mapping mapping)
{
    const tw_range range = host_range(mapping.parameter);
    return mapping.from == from_host_value(mapping.parameter, range.minimum) &&
           mapping.to == from_host_value(mapping.parameter, range.maximum);
}

static v3_result V3_API get_assignment(void *self, int32_t bus, int16_t channel, int16_t controller, v3_param_id *id)
{
    (void)channel;
    const vst3_instance *plugin = object_of(self);
    tw_midi_mapping mapping;
    if (bus != 0 || !player_find_mapping(plugin->player, (size_t)controller, &mapping) || mapping.parameter == NULL ||
        !sweeps_whole_range(mapping)) {
        return V3_FALSE;
    }
    *id = (v3_param_id)mapping.parameter->index;
    return V3_TRUE;
}

static v3_result V3_API hear_controller(void *self, int32_t bus, int16_t channel, int16_t controller)
{
    (void)channel;
    const vst3_instance *plugin = object_of(self);
    return bus == 0 && player_offer_controller(plugin->player, (size_t)controller) ? V3_TRUE : V3_FALSE;
}

const struct v3_midi_mapping MIDI_MAPPING = {OBJECT_FUNCTIONS, .get_midi_controller_assignment = get_assignment};
const struct v3_midi_learn MIDI_LEARNING = {OBJECT_FUNCTIONS, .on_live_midi_controller_input = hear_controller};
