// Writing 32-bit float audio to an output. Each function that can fail prints why.
#ifndef TW_CLI_AUDIO_OUTPUT_H
#define TW_CLI_AUDIO_OUTPUT_H

#include "output.h"

#include <sndfile.h>

typedef struct audio_output {
    output file;
    SNDFILE *sound;
} audio_output;

/// Fails if the extension of `name` promises a format other than WAV.
bool audio_output_accepts(const char *called, const char *name);

/// Writes WAV, or RF64 if `frames` would not fit in that. A pipe gets AU, which needs no going back to the header.
/// On success, end it with audio_output_close().
bool audio_output_open(audio_output *opened, const char *name, int rate, int channels, sf_count_t frames);

bool audio_output_write(audio_output *opened, const float *samples, size_t frames);

/// Like output_close().
bool audio_output_close(audio_output *opened, bool complete);

#endif
