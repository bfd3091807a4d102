// The official plugin's high-pass filter at 5 Hz, which removes the constant that most models add.
#ifndef TW_RIG_DC_BLOCKER_H
#define TW_RIG_DC_BLOCKER_H

#include "rig/format.h"
#include "rig/ramp.h"

typedef struct tw_dc_blocker {
    double pole;
    tw_ramp mix; ///< 0 is off, and 1 is on.
    size_t channels;
    double *offsets; ///< What it is taking away from each channel.
} tw_dc_blocker;

/// Returns false if memory ran out.
bool tw_dc_blocker_init(tw_dc_blocker *blocker, tw_arena *arena, const tw_rig_format *format);

void tw_dc_blocker_set_controls(tw_dc_blocker *blocker, const tw_controls *controls, size_t glide);

void tw_dc_blocker_reset(tw_dc_blocker *blocker);

/// Starts as if it had always heard `level`, which is one frame.
void tw_dc_blocker_settle(tw_dc_blocker *blocker, tw_audio level);

void tw_dc_blocker_process(tw_dc_blocker *blocker, tw_audio audio, size_t frames);

#endif
