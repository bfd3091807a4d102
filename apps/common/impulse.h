// Reading a cabinet's impulse response.
#ifndef TW_COMMON_IMPULSE_H
#define TW_COMMON_IMPULSE_H

#include "common/listener.h"

#include <tonewright/rig_file.h>

/// Zero is none.
typedef struct impulse {
    float *samples;
    float *right; ///< NULL, or the second channel, in the same allocation as `samples`.
    size_t frames;
    int32_t sample_rate;
} impulse;

/// Reads one channel, counting from 1, or TW_BOTH_CHANNELS, of `path`, or of standard input if that is NULL. The caller
/// frees the samples, even after a failure.
bool impulse_read(impulse *response, const char *path, size_t channel, listener to);

float impulse_peak(const float *samples, size_t frames);

/// The rig only mutes what overflows, and cannot tell whose fault that is. impulse_read() gives this warning itself.
void impulse_warn_if_too_loud(float peak, listener to);

/// The result borrows the samples.
tw_cabinet_options impulse_as_cabinet(const impulse *response);

/// Does the work of a tw_read_cabinet_fn. A `path` of "-" is standard input. Only warnings go to `warnings`.
tw_status impulse_read_into_slot(tw_rig_file *file, tw_file_slot slot, const char *path, size_t channel,
                                 listener warnings, tw_error *error);

#endif
