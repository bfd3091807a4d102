// The ports, as bundle/plugin.ttl.in describes them, and what their values mean to the rig. They are frozen.
#ifndef TW_PLUGIN_LV2_PORTS_H
#define TW_PLUGIN_LV2_PORTS_H

#include <tonewright/rig.h>

typedef enum port {
    PORT_CONTROL,
    PORT_NOTIFY,
    PORT_ENABLED,
    PORT_LATENCY,
    PORT_INPUT_GAIN,
    PORT_CALIBRATE_INPUT,
    PORT_INTERFACE_LEVEL,
    PORT_GATE_ON,
    PORT_GATE_THRESHOLD,
    PORT_PEDAL_ON,
    PORT_PEDAL_GAIN,
    PORT_BASS,
    PORT_MIDDLE,
    PORT_TREBLE,
    PORT_QUALITY,
    PORT_OVERSAMPLING,
    PORT_CABINET_ON,
    PORT_CABINET_GAIN,
    PORT_OUTPUT_MODE,
    PORT_OUTPUT_GAIN,
    PORT_IN,
    PORT_OUT,
    PORT_IN_RIGHT, ///< Only the stereo plugin has this and the next.
    PORT_OUT_RIGHT,
    PORT_COUNT
} port;

typedef struct ports {
    void *buffers[PORT_COUNT];
} ports;

/// The controls that need a new amp, and so the worker.
typedef struct amp_settings {
    float quality;
    int32_t oversampling;
    bool pedal_on;
} amp_settings;

extern const amp_settings DEFAULT_AMP_SETTINGS;

/// Takes each value as the nearest that is allowed.
amp_settings amp_settings_from(float quality, float oversampling, bool pedal_on);

bool amp_settings_equal(amp_settings a, amp_settings b);

amp_settings ports_amp_settings(const ports *connected);
tw_controls ports_controls(const ports *connected);

#endif
