// What each path does after its amp: gate, tone stack, cabinet, delay, level and pan.
#ifndef TW_RIG_PATH_H
#define TW_RIG_PATH_H

#include "rig/cabinet.h"
#include "rig/delay.h"
#include "rig/gate.h"
#include "rig/tone.h"

typedef struct tw_path {
    size_t rate;
    tw_cabinet *cabinet;
    tw_cabinet *old_cabinet; ///< The same, unless one is fading into the other.
    tw_ramp detector_gain;
    tw_gate gate;
    tw_tone tone;
    tw_crossfade cabinet_on;
    tw_delay delay;
    double delay_length;
    tw_ramp gains[2]; ///< Left and right. Unless there are two channels, the first is for all.
    tw_audio without_cabinet, old_output;
} tw_path;

/// `path` must be zeroed. Returns false if memory ran out.
bool tw_path_init(tw_path *path, tw_arena *arena, const tw_rig_format *format);

/// `controls` has this path's values in the members of path a. `lead` is how many frames its amp is ahead of the other
/// path's. The cabinets' gains are left to the caller.
void tw_path_set_controls(tw_path *path, const tw_controls *controls, size_t lead, size_t glide);

/// For when it cannot be heard: ends its crossfades, and closes the gate. `input_gain` is that of its amp.
void tw_path_jump(tw_path *path, double input_gain);

/// Silences its filters, cabinets and delay.
void tw_path_reset(tw_path *path);

/// After a reset and a jump: starts as if it had always heard `level`, which is one frame, and becomes its output.
void tw_path_settle(tw_path *path, tw_audio level);

/// Changes the amp's output, `audio`, in place. `guitar` is the input in step with it: it is used up, and is not read
/// if the gate is off. `swap` is the crossfade from the old cabinet.
void tw_path_process(tw_path *path, tw_audio guitar, tw_crossfade swap, tw_audio audio, size_t frames);

#endif
