// Reading a cabinet's impulse response.
#ifndef TW_COMMON_IMPULSE_H
#define TW_COMMON_IMPULSE_H

#include "common/listener.h"

#include <tonewright/rig.h>

/// Zero is none.
typedef struct impulse {
    float *samples;
    size_t frames;
    int32_t sample_rate;
} impulse;

/// Reads one channel, counting from 1, of `path`, or of standard input if that is NULL. The caller frees the samples,
/// even after a failure.
bool impulse_read(impulse *response, const char *path, size_t channel, listener to);

float impulse_peak(const float *samples, size_t frames);

/// The rig only mutes what overflows, and cannot tell whose fault that is. impulse_read() gives this warning itself.
void impulse_warn_if_too_loud(float peak, listener to);

/// The result borrows the samples.
tw_cabinet_options impulse_as_cabinet(const impulse *response);

#endif
