// The state of one run of a program, and the loop that advances it. Only tw_stream_create() allocates.
// The caller selects the floating-point mode.
#ifndef TW_ENGINE_STREAM_H
#define TW_ENGINE_STREAM_H

#include "engine/program.h"

typedef struct tw_stream tw_stream;

/// Returns a stream that must be settled or copied into before it plays, or NULL if memory ran out.
tw_stream *tw_stream_create(tw_arena *arena, const tw_program *program);

/// Reaches the state that the reference engine's prewarm leaves. For a recurrent program this really plays that much
/// silence, and the stream must be new; otherwise it takes about as long as one block.
void tw_stream_settle(tw_stream *stream);

/// Takes over the state of a stream of the same program that has heard only silence.
void tw_stream_copy_settled(tw_stream *stream, const tw_stream *settled);

/// Plays 1 to TW_BLOCK interleaved frames. All of `in` is read before `out` is written.
void tw_stream_play(tw_stream *stream, const float *in, float *out, size_t frames);

#endif
