// Writing audio to an output. Each function that can fail prints why.
#ifndef TW_CLI_FILES_AUDIO_OUTPUT_H
#define TW_CLI_FILES_AUDIO_OUTPUT_H

#include "cli/files/output.h"
#include "cli/files/own_work.h"

#include <sndfile.h>

/// The usual depth is float, or 24 bits for FLAC.
typedef enum bit_depth { DEPTH_USUAL = -1, DEPTH_16, DEPTH_24, DEPTH_32, DEPTH_FLOAT } bit_depth;

/// By bit_depth, as the command line spells them. It ends with NULL.
extern const char *const depth_names[];

typedef struct audio_format {
    int rate, channels;
    sf_count_t frames; ///< At most. It may be a guess.
    bit_depth depth;
    bool amped; ///< Gives a WAV or FLAC the AMPED_TAG.
} audio_format;

typedef struct audio_output {
    output file;
    SNDFILE *sound;
    size_t channels;
    int bits; ///< 0 for float.
    float peak;
    size_t clipped;
    size_t unsaved; ///< Samples since output_start_saving().
    bool has_blank_tag;
} audio_output;

/// Fails if the extension of `name` promises a format that is not written, or one that cannot have that depth.
bool audio_output_accepts(const char *called, const char *name, bit_depth depth);

/// Writes FLAC if the name ends in .flac, and otherwise WAV, or RF64 if that would be too long. A pipe gets AU, which
/// needs no going back to the header. On success, end it with audio_output_close().
bool audio_output_open(audio_output *opened, destination to, audio_format format);

/// Takes a buffer for each channel.
bool audio_output_write(audio_output *opened, const float *const *channels, size_t frames);

/// Like output_close(). It warns if any sample was clipped.
bool audio_output_close(audio_output *opened, bool complete);

#endif
