// The input, held back to line up with the amp's output: for the bypass, and for the gate to listen to.
#ifndef TW_RIG_DELAY_H
#define TW_RIG_DELAY_H

#include "rig/crossfade.h"
#include "rig/gear.h"

typedef struct tw_delay {
    tw_audio ring;
    size_t position; ///< Where the next frame goes.
    size_t length, old_length;
    tw_crossfade fade; ///< From the old length to the new.
    tw_audio old_output;
} tw_delay;

/// Returns false if memory ran out.
bool tw_delay_init(tw_delay *delay, tw_arena *arena, const tw_rig_format *format, size_t longest);

void tw_delay_reset(tw_delay *delay);

/// Changes the length with no crossfade.
void tw_delay_jump(tw_delay *delay, size_t length);

/// Crossfades to `length` if that is new.
void tw_delay_process(tw_delay *delay, size_t length, tw_audio in, tw_audio out, size_t frames);

#endif
