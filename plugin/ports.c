#include "ports.h"

#include <math.h>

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

static float value_of(const ports *connected, port index)
{
    return *(const float *)connected->buffers[index];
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
