#include "rig/audio.h"

#include <float.h>
#include <math.h>
#include <string.h>

bool tw_audio_create(tw_audio *audio, tw_arena *arena, size_t channels, size_t capacity)
{
    *audio = (tw_audio){tw_arena_take(arena, channels, capacity * sizeof(float)), channels, capacity};
    if (audio->samples == NULL) {
        return false;
    }
    tw_audio_clear(*audio, capacity); // Touching the pages now spares the audio thread their faults.
    return true;
}

void tw_audio_clear(tw_audio audio, size_t frames)
{
    for (size_t channel = 0; channel < audio.channels; channel++) {
        memset(tw_audio_channel(audio, channel), 0, frames * sizeof(float));
    }
}

void tw_audio_copy(tw_audio from, tw_audio to, size_t frames)
{
    for (size_t channel = 0; channel < to.channels; channel++) {
        memmove(tw_audio_channel(to, channel), tw_audio_channel(from, channel * from.channels / to.channels),
                frames * sizeof(float));
    }
}

bool tw_audio_keep_finite(tw_audio audio, size_t frames)
{
    int faults = 0;
    for (size_t channel = 0; channel < audio.channels; channel++) {
        float *samples = tw_audio_channel(audio, channel);
        for (size_t i = 0; i < frames; i++) {
            const bool finite = fabsf(samples[i]) <= FLT_MAX;
            faults |= !finite;
            samples[i] = finite ? samples[i] : 0;
        }
    }
    return faults == 0;
}
