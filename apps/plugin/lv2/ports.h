// The ports, as bundle/plugin.ttl.in describes them, and how their values reach the player. Their order is frozen.
//
// A plugin cannot move its own input ports, so a port only sets its parameter when it moves. That lets the values of
// a rig file or a MIDI controller hold until then. The place where a port stood meanwhile is its **anchor**. It is
// saved with the state, so that a host that puts the port back there is not taken to have moved it.
#ifndef TW_PLUGIN_LV2_PORTS_H
#define TW_PLUGIN_LV2_PORTS_H

#include "player/player.h"

#include <stdatomic.h>

/// After the last audio port of each plugin come "matched", the MIDI input, and then the parameters from the DC blocker
/// on.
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
    PORT_MATCHED, ///< From here on, these are the stereo plugin's indices.
    PORT_MIDI,
    PORT_FIRST_ADDED,
    PORT_COUNT = PORT_FIRST_ADDED + PLAYER_MOST_PARAMETERS
} port;

/// The bypass is the opposite of its port, and PORT_MATCHED overrides the output mode's.
static inline port port_of_parameter(size_t parameter)
{
    if (parameter == TW_PARAMETER_BYPASS) {
        return PORT_ENABLED;
    }
    return (port)(parameter < TW_PARAMETER_DC_BLOCKER ? PORT_FIRST_PARAMETER + parameter - TW_PARAMETER_INPUT_GAIN
                                                      : PORT_FIRST_ADDED + parameter - TW_PARAMETER_DC_BLOCKER);
}

/// The number that the host knows a control port by.
static inline uint32_t port_index(port which, bool is_stereo)
{
    return (uint32_t)which - (!is_stereo && which >= PORT_MATCHED ? PORT_MATCHED - PORT_IN_RIGHT : 0);
}

/// By parameter. NaN means that the port sets it. Infinity means that the rig does, wherever the port stands.
typedef struct anchors {
    double at[PLAYER_MOST_PARAMETERS];
} anchors;

typedef struct ports {
    bool is_stereo;
    void *buffers[PORT_COUNT];
    _Atomic double last[PLAYER_MOST_PARAMETERS], anchors[PLAYER_MOST_PARAMETERS];
    atomic_bool restored; ///< The next run is the first since the anchors were set.
} ports;

void ports_init(ports *self, bool is_stereo);
void ports_connect(ports *self, uint32_t index, void *buffer);

/// Sets the parameters whose ports have moved.
/// [audio thread]
void ports_read(ports *self, player *target);

anchors anchors_all_at(double place);

/// For saving and restoring, which may run while it plays.
anchors ports_get_anchors(const ports *self, const tw_rig_file *sound);
void ports_set_anchors(ports *self, const anchors *restored);

#endif
