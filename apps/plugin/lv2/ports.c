#include "plugin/lv2/ports.h"

#include <math.h>

/// A host need not keep to the ports' ranges, and the rig's own are up to 40 dB louder.
static double within_plugin_range(const tw_parameter *parameter, const float *value)
{
    const tw_range *range = &parameter->plugin_range;
    return value == NULL || isnan(*value) ? range->default_value
                                          : fmax(range->minimum, fmin((double)*value, range->maximum));
}

/// Either `controls` or `amp` may be NULL.
static void read_parameters(const ports *connected, tw_controls *controls, tw_amp_options *amp)
{
    for (size_t i = PORT_FIRST_PARAMETER; i < PORT_IN; i++) {
        const tw_parameter *parameter = tw_parameter_at(TW_PARAMETER_INPUT_GAIN + i - PORT_FIRST_PARAMETER);
        if (parameter->reloads_amp ? amp != NULL : controls != NULL) {
            tw_parameter_set(parameter, controls, amp, within_plugin_range(parameter, connected->buffers[i]));
        }
    }
}

static amp_settings settings_of(const tw_amp_options *amp)
{
    return (amp_settings){(float)amp->quality, (int32_t)amp->oversampling, !amp->pedal_off};
}

amp_settings amp_settings_default(void)
{
    return ports_amp_settings(&(const ports){{NULL}});
}

amp_settings amp_settings_from(float quality, float oversampling, bool pedal_on)
{
    tw_amp_options amp = TW_AMP_OPTIONS_INIT;
    tw_parameter_set(tw_parameter_at(TW_PARAMETER_QUALITY), NULL, &amp, (double)quality);
    tw_parameter_set(tw_parameter_at(TW_PARAMETER_OVERSAMPLING), NULL, &amp, (double)oversampling);
    amp.pedal_off = !pedal_on;
    return settings_of(&amp);
}

bool amp_settings_equal(amp_settings a, amp_settings b)
{
    return a.quality == b.quality && a.oversampling == b.oversampling && a.pedal_on == b.pedal_on;
}

amp_settings ports_amp_settings(const ports *connected)
{
    tw_amp_options amp = TW_AMP_OPTIONS_INIT;
    read_parameters(connected, NULL, &amp);
    return settings_of(&amp);
}

tw_controls ports_controls(const ports *connected)
{
    tw_controls controls = TW_CONTROLS_INIT;
    read_parameters(connected, &controls, NULL);
    const float *enabled = connected->buffers[PORT_ENABLED];
    controls.bypass = enabled != NULL && *enabled <= 0;
    controls.dc_blocker = true;
    return controls;
}
