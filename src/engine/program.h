// A network as the engine runs it: a flat list of steps that read and write signals, once for each block.
// Every architecture and option, and a condition model too, becomes the same five kinds of step.
#ifndef TW_ENGINE_PROGRAM_H
#define TW_ENGINE_PROGRAM_H

#include "engine/convolver.h"
#include "engine/kernels/kernels.h"

/// One row of samples for each channel, with as much of its past as some step reads.
///
/// Blocks are written one after another along the rows. Once `lap` frames are written, writing starts over at the
/// front, and the last few frames are copied into the `lead` before it. A tap then finds its whole block in one piece:
/// either in this lap and its lead, or in what is left of the lap before. So the copy stays small however long the past
/// is.
typedef struct tw_signal {
    size_t channels;
    size_t lookback; ///< 0 for a signal without a past, which is always written at the front.
    size_t lead, lap, stride;
    size_t offset; ///< Of the first row's front, in the stream's floats.
} tw_signal;

/// Some neighbouring channels of a signal. With a count of 0 it stands for "none".
typedef struct tw_channels {
    uint32_t signal, first, count;
} tw_channels;

typedef struct tw_tap {
    tw_channels source;
    uint32_t lag; ///< How many frames ago.
} tw_tap;

typedef enum tw_step_kind {
    TW_STEP_LAYERS,
    TW_STEP_DENSE,
    TW_STEP_POINTWISE,
    TW_STEP_LSTM,
    TW_STEP_CONVOLVE
} tw_step_kind;

/// The lowest and the highest values that a layer's cell and hidden vector have lately had in silence.
enum { TW_LSTM_BOUND_ROWS = 4 };

typedef struct tw_step {
    tw_step_kind kind;
    tw_channels out;
    union {
        tw_layer_stack stack;
        struct {
            tw_dense_weights weights;
            const tw_tap *taps;
            size_t tap_count;
            tw_channels addend;
        } dense;
        struct {
            tw_pointwise operation;
            const tw_activation *activation;
            tw_channels a, b, c;
        } pointwise;
        struct {
            tw_lstm_weights weights;
            tw_channels in;
            const float *initial; ///< For each layer, its cell row and its hidden row.
            size_t state;         ///< An offset in the stream's floats.
            size_t bounds;        ///< Likewise, of TW_LSTM_BOUND_ROWS rows for each layer.
        } lstm;
        struct {
            const tw_response *response;
            tw_channels in;
            size_t convolver; ///< An index into the stream's convolvers.
        } convolve;
    };
} tw_step;

typedef struct tw_program {
    const tw_kernels *kernels;
    tw_step *steps;
    size_t step_count;
    tw_signal *signals;
    size_t signal_count;
    tw_channels input, output;

    // What a stream needs to run it.
    size_t block; ///< The most frames in one run: a tw_frame_multiple(), up to TW_BLOCK.
    size_t float_count, convolver_count, most_taps;

    bool recurrent; ///< An LSTM makes it remember for ever.
    /// Whether its settled state is found by playing the prewarm. If not, one frame of silence is enough.
    bool settles_by_playing;
    /// How much silence the reference engine plays before the first sample, before rounding up to whole blocks.
    size_t prewarm_frames;
    size_t work_per_frame; ///< About how many multiply-adds.
    /// After this much silence, with every LSTM at rest, more silence changes nothing.
    size_t frames_to_rest;
} tw_program;

static inline tw_channels tw_channels_part(tw_channels part, size_t first, size_t count)
{
    return part.count == 0 ? part : (tw_channels){part.signal, part.first + (uint32_t)first, (uint32_t)count};
}

#endif
