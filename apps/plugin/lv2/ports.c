#include "plugin/lv2/ports.h"

#include <math.h>

typedef struct range {
    float least, most, usual;
} range;

static const range RANGES[PORT_COUNT] = {
    [PORT_ENABLED] = {0, 1, 1},
    [PORT_INPUT_GAIN] = {-20, 20, 0},
    [PORT_CALIBRATE_INPUT] = {0, 1, 0},
    [PORT_INTERFACE_LEVEL] = {-60, 60, 12},
    [PORT_GATE_ON] = {0, 1, 1},
    [PORT_GATE_THRESHOLD] = {-100, 0, -80},
    [PORT_PEDAL_ON] = {0, 1, 1},
    [PORT_PEDAL_GAIN] = {-40, 40, 0},
    [PORT_BASS] = {0, 10, 5},
    [PORT_MIDDLE] = {0, 10, 5},
    [PORT_TREBLE] = {0, 10, 5},
    [PORT_QUALITY] = {0, 1, 1},
    [PORT_OVERSAMPLING] = {1, 4, 1},
    [PORT_CABINET_ON] = {0, 1, 1},
    [PORT_CABINET_GAIN] = {-40, 20, -18},
    [PORT_OUTPUT_MODE] = {0, 2, 1},
    [PORT_OUTPUT_GAIN] = {-40, 40, 0},
};

const amp_settings DEFAULT_AMP_SETTINGS = {.quality = 1, .oversampling = 1, .pedal_on = true};

amp_settings amp_settings_from(float quality, float oversampling, bool pedal_on)
{
    amp_settings settings = {.quality = fmaxf(0, fminf(quality, 1)), .oversampling = 1, .pedal_on = pedal_on};
    if (oversampling >= 1.5F) {
        settings.oversampling = oversampling >= 3 ? 4 : 2;
    }
    return settings;
}

bool amp_settings_equal(amp_settings a, amp_settings b)
{
    return a.quality == b.quality && a.oversampling == b.oversampling && a.pedal_on == b.pedal_on;
}

/// A host need not keep to the ranges, and the rig's own are up to 40 dB louder.
static float value_of(const ports *connected, port index)
{
    const range allowed = RANGES[index];
    const float *value = connected->buffers[index];
    return value == NULL || isnan(*value) ? allowed.usual : fmaxf(allowed.least, fminf(*value, allowed.most));
}

static bool is_on(const ports *connected, port index)
{
    return value_of(connected, index) > 0;
}

static tw_output_mode output_mode_of(float value)
{
    if (value < 0.5F) {
        return TW_OUTPUT_RAW;
    }
    return value >= 1.5F ? TW_OUTPUT_CALIBRATED : TW_OUTPUT_NORMALIZED;
}

amp_settings ports_amp_settings(const ports *connected)
{
    return amp_settings_from(value_of(connected, PORT_QUALITY), value_of(connected, PORT_OVERSAMPLING),
                             is_on(connected, PORT_PEDAL_ON));
}

tw_controls ports_controls(const ports *connected)
{
    tw_controls controls = TW_CONTROLS_INIT;
    controls.bypass = !is_on(connected, PORT_ENABLED);
    controls.input_db = (double)value_of(connected, PORT_INPUT_GAIN);
    controls.calibrate_input = is_on(connected, PORT_CALIBRATE_INPUT);
    controls.interface_dbu = (double)value_of(connected, PORT_INTERFACE_LEVEL);
    controls.gate = is_on(connected, PORT_GATE_ON);
    controls.gate_threshold_db = (double)value_of(connected, PORT_GATE_THRESHOLD);
    controls.pedal_db = (double)value_of(connected, PORT_PEDAL_GAIN);
    controls.bass = (double)value_of(connected, PORT_BASS);
    controls.middle = (double)value_of(connected, PORT_MIDDLE);
    controls.treble = (double)value_of(connected, PORT_TREBLE);
    controls.cabinet = is_on(connected, PORT_CABINET_ON);
    controls.cabinet_db = (double)value_of(connected, PORT_CABINET_GAIN);
    controls.output_mode = output_mode_of(value_of(connected, PORT_OUTPUT_MODE));
    controls.output_db = (double)value_of(connected, PORT_OUTPUT_GAIN);
    controls.dc_blocker = true;
    return controls;
}
