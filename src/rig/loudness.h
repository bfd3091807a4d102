// A loudness meter, after ITU-R BS.1770. It has no gate, so it suits only sound without pauses.
#ifndef TW_RIG_LOUDNESS_H
#define TW_RIG_LOUDNESS_H

#include "rig/audio.h"

enum { TW_WEIGHTING_FILTERS = 2 };

typedef struct tw_biquad {
    double b0, b1, b2, a1, a2;
} tw_biquad;

typedef struct tw_loudness {
    tw_biquad filters[TW_WEIGHTING_FILTERS]; ///< The K-weighting: a high shelf and a high-pass.
    size_t channels;
    struct tw_loudness_state *states;
    double energy;
} tw_loudness;

/// Returns false if memory ran out.
bool tw_loudness_init(tw_loudness *meter, tw_arena *arena, size_t rate, size_t channels);

void tw_loudness_add(tw_loudness *meter, tw_audio audio, size_t frames);

/// The loudness of all that it heard, had that lasted `frames`. The standard adds the channels up; this takes their
/// mean, so that a sound measures the same when it is spread from one channel to two.
double tw_loudness_lufs(const tw_loudness *meter, size_t frames);

#endif
