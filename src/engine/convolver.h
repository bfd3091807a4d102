// Convolution with an impulse response of any length, with no delay.
//
// The first partition of the response is applied directly. Every later one needs only input that is already a whole
// partition old, so it is applied by FFT (uniform overlap-save), and that work is spread over the frames in between.
// The two transforms cannot be spread, so they are kept in different calls.
#ifndef TW_ENGINE_CONVOLVER_H
#define TW_ENGINE_CONVOLVER_H

#include "base/arena.h"
#include "engine/kernels/kernels.h"

/// A prepared response. It never changes, and serves any number of convolvers.
typedef struct tw_response tw_response;

/// The state of one stream.
typedef struct tw_convolver tw_convolver;

/// `taps[0]` meets the newest sample, and `bias` is added to the output. Returns NULL if memory ran out.
const tw_response *tw_response_create(tw_arena *arena, const tw_kernels *kernels, const float *taps, size_t count,
                                      float bias);

/// The same, but it is never applied by FFT, as in the core library.
const tw_response *tw_response_create_direct(tw_arena *arena, const tw_kernels *kernels, const float *taps,
                                             size_t count, float bias);

/// About how many floats a response of `count` taps takes, and each of its convolvers too.
size_t tw_response_floats(size_t count);

/// A convolver whose response has `count` taps keeps no trace of input that is older than this many frames.
size_t tw_response_memory(size_t count);

/// The room in an arena that tw_convolver_create() takes.
size_t tw_convolver_footprint(const tw_response *response);

/// Starts with silence behind it. Returns NULL if memory ran out.
tw_convolver *tw_convolver_create(tw_arena *arena, const tw_response *response);

/// None of the rest allocates, and a reset is quick however long the response.
void tw_convolver_reset(tw_convolver *convolver);

/// Takes over the state of a convolver of the same response. The cost grows with what that one has heard.
void tw_convolver_copy(tw_convolver *convolver, const tw_convolver *source);

/// Takes any number of frames, and touches no more than that. `out` may be `in`.
void tw_convolver_process(tw_convolver *convolver, const float *in, float *out, size_t frames);

/// Lets time pass, with next to no work, for a convolver whose input has been constant for tw_response_memory() frames
/// and stays so. Its output is then exactly constant too, since a transform of a constant has no rounding error.
void tw_convolver_idle(tw_convolver *convolver, size_t frames);

#endif
