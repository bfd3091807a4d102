// What silence does to a stream: the settled state that it starts in, and the rest that it comes to.
#ifndef TW_ENGINE_SILENCE_H
#define TW_ENGINE_SILENCE_H

#include "engine/stream.h"

/// Reaches the state that the reference engine's prewarm leaves. If the program `settles_by_playing`, this
/// really plays that much silence, and the stream must be new; otherwise it takes about as long as one block.
void tw_stream_settle(tw_stream *stream);

/// Takes over the state of a stream of the same program that has heard only silence.
void tw_stream_copy_settled(tw_stream *stream, const tw_stream *settled);

/// How many frames to play as one block, of the `frames` that are in the input's rows. It is fewer where an LSTM is due
/// to be checked, or where a pause ends. Sets `silent` to whether those are all silence.
size_t tw_stream_cut_block(const tw_stream *stream, size_t frames, bool *silent);

/// To be called after each block that was run, before advancing.
void tw_stream_note_block(tw_stream *stream, bool silent, size_t frames);

/// Whether more silence would change nothing but the last bits of an LSTM.
static inline bool tw_stream_is_at_rest(const tw_stream *stream)
{
    // One block more, and the whole of the output's row has its resting value.
    return stream->paused || stream->still_frames > stream->program->frames_to_rest + TW_BLOCK;
}

/// Takes the place of running and advancing, for a silent block of a stream at rest.
void tw_stream_rest(tw_stream *stream, size_t frames);

#endif
