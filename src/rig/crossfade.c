#include "rig/crossfade.h"

#include "base/numbers.h"

enum { LEAD_IN_MS = 10, LENGTH_MS = 40 };

tw_crossfade tw_crossfade_at_rate(size_t rate)
{
    const size_t length = rate * LENGTH_MS / 1000;
    return (tw_crossfade){rate * LEAD_IN_MS / 1000, length, length, true};
}

static size_t position_after(const tw_crossfade *fade, size_t frames)
{
    return fade->wanted ? tw_min(fade->position + frames, fade->length)
                        : fade->position - tw_min(frames, fade->position);
}

void tw_crossfade_skip(tw_crossfade *fade, size_t frames)
{
    fade->position = position_after(fade, frames);
}

/// Rises from 0 at `start` to 1 at `end`, and is level at both.
static float s_curve(size_t position, size_t start, size_t end)
{
    const float x = (float)(tw_min(tw_max(position, start), end) - start) / (float)(end - start);
    return x * x * (3 - 2 * x);
}

void tw_crossfade_feed(const tw_crossfade *fade, tw_audio input, size_t frames)
{
    for (size_t channel = 0; channel < input.channels && !tw_crossfade_is_in(fade); channel++) {
        float *samples = tw_audio_channel(input, channel);
        for (size_t i = 0; i < frames; i++) {
            samples[i] *= s_curve(position_after(fade, i + 1), 0, fade->lead_in);
        }
    }
}

void tw_crossfade_mix(tw_crossfade *fade, tw_audio other, tw_audio output, size_t frames)
{
    for (size_t channel = 0; channel < output.channels && !tw_crossfade_is_in(fade); channel++) {
        const float *others = tw_audio_channel(other, channel);
        float *samples = tw_audio_channel(output, channel);
        for (size_t i = 0; i < frames; i++) {
            const float share = s_curve(position_after(fade, i + 1), fade->lead_in, fade->length);
            samples[i] = share * samples[i] + (1 - share) * others[i];
        }
    }
    tw_crossfade_skip(fade, frames);
}
