// A few channels of samples, as the rig's stages pass them on.
#ifndef TW_RIG_AUDIO_H
#define TW_RIG_AUDIO_H

#include "base/arena.h"

#include <stdbool.h>

enum { TW_CHUNK = 512 }; ///< The most frames, at the rig's rate, that a stage is given at once.

typedef struct tw_audio {
    float *samples;
    size_t channels;
    size_t capacity; ///< Frames from the start of one channel to the start of the next.
} tw_audio;

static inline float *tw_audio_channel(tw_audio audio, size_t channel)
{
    return audio.samples + channel * audio.capacity;
}

/// The same channels from `frame` on.
static inline tw_audio tw_audio_from(tw_audio audio, size_t frame)
{
    return (tw_audio){audio.samples + frame, audio.channels, audio.capacity};
}

/// `count` of the channels, from `first` on.
static inline tw_audio tw_audio_channels(tw_audio audio, size_t first, size_t count)
{
    return (tw_audio){tw_audio_channel(audio, first), count, audio.capacity};
}

/// Makes silence. Returns false if memory ran out.
bool tw_audio_create(tw_audio *audio, tw_arena *arena, size_t channels, size_t capacity);

void tw_audio_clear(tw_audio audio, size_t frames);

/// Makes each channel constant, at the first frame of that channel of `level`.
void tw_audio_fill(tw_audio audio, tw_audio level, size_t frames);

/// Adds `factor` times each channel's `level` to it. A level of 0 leaves it untouched.
void tw_audio_offset(tw_audio audio, tw_audio level, double factor, size_t frames);

/// The two may overlap. If their channels differ in number, each of `to` takes the nearest of `from`.
void tw_audio_copy(tw_audio from, tw_audio to, size_t frames);

/// The same, but two channels into one give their mean.
void tw_audio_remix(tw_audio from, tw_audio to, size_t frames);

/// Adds `factor` times `from` to `to`, which has as many channels.
void tw_audio_add(tw_audio from, float factor, tw_audio to, size_t frames);

/// Puts silence in place of each NaN and infinity. Returns true if there was none.
bool tw_audio_keep_finite(tw_audio audio, size_t frames);

#endif
