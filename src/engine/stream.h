// The state of one run of a program, and the loop that advances it. Only tw_stream_create() allocates.
// The caller selects the floating-point mode.
#ifndef TW_ENGINE_STREAM_H
#define TW_ENGINE_STREAM_H

#include "engine/program.h"

typedef struct tw_stream {
    const tw_program *program;
    float *floats;
    tw_cursor *cursors;
    tw_operand *operands; ///< Room for those of any dense step.
    tw_convolver **convolvers;
    size_t still_frames; ///< How long the input has been silent and every LSTM at rest.

    // For a program with an LSTM. Unlike `still_frames`, these do not depend on how the stream is cut into blocks.
    uint64_t silent_frames;  ///< Since the last sample that was not silent.
    uint64_t bounded_frames; ///< How long every LSTM has kept within its bounds, as of the last checkpoint.
    bool left_bounds;        ///< Since the last checkpoint.
    bool paused;             ///< The LSTMs only flickered, so nothing runs until a sample is not silent.
} tw_stream;

/// The room in an arena that tw_stream_create() takes.
size_t tw_stream_footprint(const tw_program *program);

/// Returns a stream that must be settled or copied into before it plays, or NULL if memory ran out.
tw_stream *tw_stream_create(tw_arena *arena, const tw_program *program);

/// Where the current block of `part` lies. It has no data if `part` is none.
static inline tw_rows tw_stream_rows(const tw_stream *stream, tw_channels part)
{
    const tw_cursor *at = &stream->cursors[part.signal];
    return (tw_rows){part.count > 0 ? at->now + part.first * at->stride : NULL, at->stride};
}

/// A block is 1 to the program's `block` frames: fill the input's rows, run, read the output's rows, and advance.
void tw_stream_run(tw_stream *stream, size_t frames);
void tw_stream_advance(tw_stream *stream, size_t frames);

void tw_stream_run_step(tw_stream *stream, const tw_step *step, size_t frames);

#endif
