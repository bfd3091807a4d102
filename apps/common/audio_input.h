// Reading a recording, with the checks that libsndfile leaves to its caller. Each function that can fail tells why.
#ifndef TW_COMMON_AUDIO_INPUT_H
#define TW_COMMON_AUDIO_INPUT_H

#include "common/file_view.h"
#include "common/listener.h"

#include <sndfile.h>

/// It must stay where it is while it is open.
typedef struct audio_input {
    listener to;
    SNDFILE *sndfile;
    SF_INFO format; ///< Its `frames` are the most that will be read, which is far too many if the length is unknown.
    size_t first_channel, channels; ///< The channels that are read: at first, all.
    sf_count_t frames_read;
    sf_count_t stated_frames; ///< By the header. SF_COUNT_MAX if it does not say.
    int descriptor;           ///< Owned by `sndfile`.
    sf_count_t file_size;
    SNDFILE *samples; ///< What is read: `sndfile`, or where that would stop too soon, `view`.
    file_view view;
} audio_input;

/// A NULL `path` is standard input. On success, end it with audio_input_close().
/// Where it can, it reads on past a header that states too little.
bool audio_input_open(audio_input *opened, const char *path, listener to);

/// The same, but it only warns of what lies past the header's length.
bool audio_input_open_as_stated(audio_input *opened, const char *path, listener to);

/// Reads only the channel `number` from now on, counting from 1.
bool audio_input_choose_channel(audio_input *opened, size_t number);

/// Fills a buffer for each channel. Returns the frames read, which are too few only at the end or after an error.
size_t audio_input_read(audio_input *opened, float *const *channels, size_t frames);

/// After the last read: fails if there was an error, and warns if part of the recording may be missing.
bool audio_input_check_end(const audio_input *opened);

void audio_input_close(audio_input *opened);

#endif
