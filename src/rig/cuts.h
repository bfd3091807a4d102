// The low cut and the high cut: second-order Butterworth filters, built like the tone stack's so that they can glide.
#ifndef TW_RIG_CUTS_H
#define TW_RIG_CUTS_H

#include "rig/format.h"
#include "rig/ramp.h"

typedef struct tw_cut {
    tw_ramp warped_frequency;
    tw_ramp mix;                 ///< 0 is off, and 1 is on.
    struct tw_cut_state *states; ///< One for each channel.
} tw_cut;

typedef struct tw_cuts {
    double rate;
    size_t channels;
    tw_cut low, high;
} tw_cuts;

/// Returns false if memory ran out.
bool tw_cuts_init(tw_cuts *cuts, tw_arena *arena, const tw_rig_format *format);

void tw_cuts_set_controls(tw_cuts *cuts, const tw_controls *controls, size_t glide);

void tw_cuts_reset(tw_cuts *cuts);

/// Starts as if it had always heard `level`, which is one frame, and becomes its output.
void tw_cuts_settle(tw_cuts *cuts, tw_audio level);

void tw_cuts_process(tw_cuts *cuts, tw_audio audio, size_t frames);

#endif
