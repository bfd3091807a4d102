#include "rig/audio.h"

#include <math.h>
#include <stdint.h>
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

void tw_audio_fill(tw_audio audio, tw_audio level, size_t frames)
{
    tw_audio_clear(audio, frames);
    tw_audio_offset(audio, level, 1, frames);
}

void tw_audio_offset(tw_audio audio, tw_audio level, double factor, size_t frames)
{
    for (size_t channel = 0; channel < audio.channels; channel++) {
        const float offset = (float)(factor * (double)*tw_audio_channel(level, channel));
        float *samples = tw_audio_channel(audio, channel);
        for (size_t i = 0; offset != 0 && i < frames; i++) {
            samples[i] += offset;
        }
    }
}

void tw_audio_copy(tw_audio from, tw_audio to, size_t frames)
{
    for (size_t channel = 0; channel < to.channels; channel++) {
        memmove(tw_audio_channel(to, channel), tw_audio_channel(from, channel * from.channels / to.channels),
                frames * sizeof(float));
    }
}

void tw_audio_remix(tw_audio from, tw_audio to, size_t frames)
{
    if (from.channels == 2 && to.channels == 1) {
        const float *right = tw_audio_channel(from, 1);
        for (size_t i = 0; i < frames; i++) {
            to.samples[i] = from.samples[i] / 2 + right[i] / 2;
        }
    } else if (from.samples != to.samples || from.channels != to.channels) {
        tw_audio_copy(from, to, frames);
    }
}

void tw_audio_add(tw_audio from, float factor, tw_audio to, size_t frames)
{
    for (size_t channel = 0; channel < to.channels; channel++) {
        const float *added = tw_audio_channel(from, channel);
        float *samples = tw_audio_channel(to, channel);
        for (size_t i = 0; i < frames; i++) {
            samples[i] += factor * added[i];
        }
    }
}

/// It tests the bits, because compilers will not vectorise a comparison of floats that might trap.
static bool all_finite(const float *samples, size_t frames)
{
    enum { EXPONENT = 0x7F800000 };
    unsigned faults = 0;
    for (size_t i = 0; i < frames; i++) {
        uint32_t bits = 0;
        memcpy(&bits, samples + i, sizeof bits);
        faults |= (bits & EXPONENT) == EXPONENT;
    }
    return faults == 0;
}

bool tw_audio_keep_finite(tw_audio audio, size_t frames)
{
    bool finite = true;
    for (size_t channel = 0; channel < audio.channels; channel++) {
        float *samples = tw_audio_channel(audio, channel);
        if (!all_finite(samples, frames)) {
            finite = false;
            for (size_t i = 0; i < frames; i++) {
                samples[i] = isfinite(samples[i]) ? samples[i] : 0;
            }
        }
    }
    return finite;
}
