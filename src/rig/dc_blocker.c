#include "rig/dc_blocker.h"

#include <string.h>

static const double CORNER_HERTZ = 5;

bool tw_dc_blocker_init(tw_dc_blocker *blocker, tw_arena *arena, const tw_rig_format *format)
{
    *blocker = (tw_dc_blocker){.pole = 1 / (1 + 2 * M_PI * CORNER_HERTZ / (double)format->rate),
                               .channels = format->outputs,
                               .offsets = tw_arena_take(arena, format->outputs, sizeof(double))};
    return blocker->offsets != NULL;
}

void tw_dc_blocker_set_controls(tw_dc_blocker *blocker, const tw_controls *controls, size_t glide)
{
    if (tw_ramp_rests_at(&blocker->mix, 0)) {
        tw_dc_blocker_reset(blocker);
    }
    tw_ramp_aim(&blocker->mix, controls->dc_blocker ? 1 : 0, glide);
}

void tw_dc_blocker_reset(tw_dc_blocker *blocker)
{
    memset(blocker->offsets, 0, blocker->channels * sizeof(double));
}

void tw_dc_blocker_settle(tw_dc_blocker *blocker, tw_audio level)
{
    for (size_t channel = 0; channel < blocker->channels; channel++) {
        blocker->offsets[channel] = (double)*tw_audio_channel(level, channel);
    }
}

void tw_dc_blocker_process(tw_dc_blocker *blocker, tw_audio audio, size_t frames)
{
    if (tw_ramp_rests_at(&blocker->mix, 0)) {
        return;
    }
    const double pole = blocker->pole;
    for (size_t channel = 0; channel < audio.channels; channel++) {
        float *samples = tw_audio_channel(audio, channel);
        double offset = blocker->offsets[channel];
        tw_ramp mix = blocker->mix;
        for (size_t i = 0; i < frames; i++) {
            offset = (double)samples[i] + pole * (offset - (double)samples[i]);
            samples[i] = (float)((double)samples[i] - tw_ramp_next(&mix) * offset);
        }
        blocker->offsets[channel] = offset;
    }
    tw_ramp_skip(&blocker->mix, frames);
}
