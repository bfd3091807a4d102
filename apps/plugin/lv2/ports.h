// The ports, as bundle/plugin.ttl.in describes them, and what their values mean to the rig. They are frozen.
#ifndef TW_PLUGIN_LV2_PORTS_H
#define TW_PLUGIN_LV2_PORTS_H

#include <tonewright/parameters.h>

typedef enum port {
    PORT_CONTROL,
    PORT_NOTIFY,
    PORT_ENABLED,
    PORT_LATENCY,
    PORT_FIRST_PARAMETER, ///< The rig's parameters from the input gain to the output gain, in their order.
    PORT_IN = PORT_FIRST_PARAMETER + TW_PARAMETER_OUTPUT_GAIN - TW_PARAMETER_INPUT_GAIN + 1,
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

amp_settings amp_settings_default(void);

/// Takes each value as the nearest that is allowed.
amp_settings amp_settings_from(float quality, float oversampling, bool pedal_on);

bool amp_settings_equal(amp_settings a, amp_settings b);

amp_settings ports_amp_settings(const ports *connected);
tw_controls ports_controls(const ports *connected);

#endif
