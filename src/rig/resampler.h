// A change of sample rate, by speexdsp.
//
// Frame 0 of the output falls exactly on frame 0 of the input. The filter's delay shows only as output that comes late,
// so a chain of these can be given a latency of a whole number of frames.
#ifndef TW_RIG_RESAMPLER_H
#define TW_RIG_RESAMPLER_H

#include "base/error.h"
#include "rig/audio.h"

enum { TW_TOP_RESAMPLING = 10 };

/// Zero can be destroyed.
typedef struct tw_resampler {
    size_t from, to;                      ///< In hertz.
    size_t channels;                      ///< 0 if the rates match, and it only copies.
    struct SpeexResamplerState_ **states; ///< One for each channel.
    tw_audio level;                       ///< One frame: the constant that it seems to have heard before the start.
} tw_resampler;

/// Rounds a rate to whole hertz, or fails if the rig does not support it. `whose` starts the message.
tw_status tw_rate_check(double rate, const char *whose, size_t *rounded, tw_error *error);

/// `quality` is speexdsp's. Destroy it whether or not it fails.
tw_status tw_resampler_init(tw_resampler *resampler, tw_arena *arena, size_t channels, size_t from, size_t to,
                            int quality, tw_error *error);

void tw_resampler_destroy(tw_resampler *resampler);

/// How many frames of input the output lags by, which is also how far back it looks.
size_t tw_resampler_lag(const tw_resampler *resampler);

/// The most frames that `frames` frames of input can give.
size_t tw_resampler_most_output(const tw_resampler *resampler, size_t frames);

void tw_resampler_reset(tw_resampler *resampler);

/// For one that has heard nothing yet: it starts as if it had always heard `level`, which is one frame.
void tw_resampler_settle(tw_resampler *resampler, tw_audio level);

/// Uses all the input, and returns the frames of output. `out` must have room for tw_resampler_most_output().
/// It changes `in` if it was settled on anything but silence.
size_t tw_resampler_process(tw_resampler *resampler, tw_audio in, tw_audio out, size_t frames);

#endif
