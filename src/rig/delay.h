// A delay line, whose length can change without a click and need not be a whole number of frames.
#ifndef TW_RIG_DELAY_H
#define TW_RIG_DELAY_H

#include "rig/crossfade.h"
#include "rig/format.h"

typedef struct tw_delay {
    tw_audio ring;
    size_t position; ///< Where the next frame goes.
    double length, old_length;
    tw_crossfade fade; ///< From the old length to the new.
    tw_audio old_output;
} tw_delay;

/// A time as a length.
double tw_delay_frames(double milliseconds, size_t rate);

/// The age of the oldest frame that a delay of this length reads.
size_t tw_delay_reach(double length);

/// It takes `channels`, and gives the rig's outputs. Returns false if memory ran out.
bool tw_delay_init(tw_delay *delay, tw_arena *arena, const tw_rig_format *format, size_t channels, double longest_ms);

void tw_delay_reset(tw_delay *delay);

/// Starts as if it had always heard `level`, which is one frame.
void tw_delay_settle(tw_delay *delay, tw_audio level);

/// Changes the length with no crossfade.
void tw_delay_jump(tw_delay *delay, double length);

/// Crossfades to `length` if that is new. `out` may be `in`.
void tw_delay_process(tw_delay *delay, double length, tw_audio in, tw_audio out, size_t frames);

/// Gives the frames that it has just processed again, at another length.
void tw_delay_read(const tw_delay *delay, double length, tw_audio out, size_t frames);

#endif
