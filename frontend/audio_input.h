// Reading a recording, with the checks that libsndfile leaves to its caller. Each function that can fail tells why.
#ifndef TW_FRONTEND_AUDIO_INPUT_H
#define TW_FRONTEND_AUDIO_INPUT_H

#include "listener.h"

#include <sndfile.h>

typedef struct audio_input {
    listener to;
    SNDFILE *sound;
    SF_INFO format;
    size_t first_channel, channels; ///< Those that are read: at first, all.
    sf_count_t frames_read;
} audio_input;

/// A NULL `path` is standard input. On success, end it with audio_input_close().
bool audio_input_open(audio_input *opened, const char *path, listener to);

/// Reads only the channel `number` from now on, counting from 1.
bool audio_input_choose_channel(audio_input *opened, size_t number);

/// Fills a buffer for each channel. Returns the frames read, which are too few only at the end or after an error.
size_t audio_input_read(audio_input *opened, float *const *channels, size_t frames);

/// After the last read: fails if there was an error, and warns if part of the recording may be missing.
bool audio_input_check_end(const audio_input *opened);

void audio_input_close(audio_input *opened);

#endif
