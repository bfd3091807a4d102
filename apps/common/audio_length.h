// How long a recording really is. A header may state too much, after a copy was cut off, or too little, after a
// recorder crashed, and libsndfile reports neither.
#ifndef TW_COMMON_AUDIO_LENGTH_H
#define TW_COMMON_AUDIO_LENGTH_H

#include "common/audio_input.h"

/// For a recording that has just been opened at byte `start` of its file, which is negative for a pipe. Sets
/// `stated_frames`, and corrects a length that libsndfile only guessed.
void audio_length_find(audio_input *opened, sf_count_t start);

/// Then, if uncompressed samples go on past the header's length, has them read too.
void audio_length_extend(audio_input *opened, sf_count_t start);

/// After the last read.
bool audio_length_leaves_audio(const audio_input *opened);

#endif
