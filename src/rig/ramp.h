// A control's value, which glides in a straight line to each new setting.
#ifndef TW_RIG_RAMP_H
#define TW_RIG_RAMP_H

#include "rig/audio.h"

#include <math.h>

/// Zero is a ramp that rests at 0.
typedef struct tw_ramp {
    double target, step;
    size_t left; ///< Frames until it reaches the target.
} tw_ramp;

static inline double tw_gain_of(double decibels)
{
    return pow(10, decibels / 20);
}

static inline double tw_ramp_value(const tw_ramp *ramp)
{
    return ramp->target - ramp->step * (double)ramp->left;
}

/// Moves on by one frame, and returns the value there.
static inline double tw_ramp_next(tw_ramp *ramp)
{
    ramp->left -= ramp->left > 0;
    return tw_ramp_value(ramp);
}

static inline void tw_ramp_skip(tw_ramp *ramp, size_t frames)
{
    ramp->left -= frames < ramp->left ? frames : ramp->left;
}

static inline bool tw_ramp_rests_at(const tw_ramp *ramp, double value)
{
    return ramp->left == 0 && ramp->target == value;
}

/// Reaches `target` in `frames` frames, or at once if that is 0. A glide to that target that is under way goes on.
void tw_ramp_aim(tw_ramp *ramp, double target, size_t frames);

/// Multiplies the audio by the ramp, and moves on.
void tw_ramp_scale(tw_ramp *ramp, tw_audio audio, size_t frames);

#endif
