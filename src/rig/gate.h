// The official plugin's noise gate, with a hold and a release. It listens to the guitar, and turns down the amp's
// output.
#ifndef TW_RIG_GATE_H
#define TW_RIG_GATE_H

#include "rig/format.h"
#include "rig/ramp.h"

typedef struct tw_gate {
    double rate;
    double decay; ///< Of the detector's power in one frame.
    double closing_frames, hold_frames;
    tw_ramp threshold; ///< In dB.
    tw_ramp mix;       ///< 0 is off, and 1 is on.
    size_t channels;
    struct tw_gate_state *states;
} tw_gate;

/// Returns false if memory ran out.
bool tw_gate_init(tw_gate *gate, tw_arena *arena, const tw_rig_format *format);

void tw_gate_set_controls(tw_gate *gate, const tw_controls *controls, size_t glide);

/// Closes it.
void tw_gate_reset(tw_gate *gate);

static inline bool tw_gate_is_off(const tw_gate *gate)
{
    return tw_ramp_rests_at(&gate->mix, 0);
}

void tw_gate_process(tw_gate *gate, tw_audio guitar, tw_audio amped, size_t frames);

#endif
