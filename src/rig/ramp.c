#include "rig/ramp.h"

#include "base/numbers.h"

void tw_ramp_aim(tw_ramp *ramp, double target, size_t frames)
{
    if (frames == 0) {
        *ramp = (tw_ramp){.target = target};
    } else if (target != ramp->target) {
        *ramp = (tw_ramp){target, (target - tw_ramp_value(ramp)) / (double)frames, frames};
    }
}

void tw_ramp_scale(tw_ramp *ramp, tw_audio audio, size_t frames)
{
    if (tw_ramp_rests_at(ramp, 1)) {
        return;
    }
    const size_t gliding = tw_min(ramp->left, frames);
    const float target = (float)ramp->target;
    for (size_t channel = 0; channel < audio.channels; channel++) {
        float *samples = tw_audio_channel(audio, channel);
        tw_ramp own = *ramp;
        for (size_t i = 0; i < gliding; i++) {
            samples[i] *= (float)tw_ramp_next(&own);
        }
        for (size_t i = gliding; i < frames; i++) {
            samples[i] *= target;
        }
    }
    tw_ramp_skip(ramp, frames);
}
