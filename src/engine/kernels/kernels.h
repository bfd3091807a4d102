// The arithmetic of playing, as a table of functions for each instruction set.
//
// Time runs along the vector lanes: a signal is one row of samples per channel, and weights are broadcast, so every
// channel count fills the lanes. A kernel rounds `frames` up to whole vectors, and so reads and writes a little past
// the end of each row. Lanes never mix, and each sums in the same order wherever it falls, so that neither what lies
// past the end nor the size of a block can change a sample. few_frames.h and the LSTM use the lanes otherwise.
#ifndef TW_ENGINE_KERNELS_KERNELS_H
#define TW_ENGINE_KERNELS_KERNELS_H

#include "base/error.h"
#include "model/network.h"

enum {
    TW_BLOCK = 64,    ///< The most frames in one call of a kernel.
    TW_MAX_LANES = 16 ///< Sizes that are padded to this suit every set of kernels.
};

/// One lane is for microcontrollers, where memory is scarce. Its programs run blocks of at most this many frames, which
/// the width of every tile divides.
enum { TW_ONE_LANE_BLOCK = 24 };

/// Blocks, and the parts of a history, are multiples of this many frames.
static inline size_t tw_frame_multiple(size_t lanes)
{
    return lanes == 1 ? 8 : TW_MAX_LANES;
}

typedef struct tw_rows {
    float *data;
    size_t stride;
} tw_rows;

/// The input of a matrix product: `count` rows, at least 1. Each row has one weight for each output.
typedef struct tw_operand {
    const float *data;
    size_t stride, count;
} tw_operand;

/// Where a signal is being written. tw_signal explains laps and the lead.
typedef struct tw_cursor {
    float *now; ///< The current block's first frame, in the first row.
    size_t stride;
    size_t reach;    ///< How many frames before `now` are in one piece with it: this lap's and the lead's.
    size_t last_lap; ///< How many frames the lap before had.
} tw_cursor;

/// The block as it was `lag` frames ago, in the first row.
static inline const float *tw_cursor_past(const tw_cursor *at, size_t lag)
{
    return at->now + ((ptrdiff_t)(lag > at->reach ? at->last_lap : 0) - (ptrdiff_t)lag);
}

/// The activations that are common enough to be applied while the sums are still in registers. A leaky one has slopes
/// of at most 1.
typedef enum tw_curve { TW_CURVE_NONE, TW_CURVE_LEAKY, TW_CURVE_TANH } tw_curve;

typedef struct tw_dense_weights {
    const float *matrix; ///< `[row of every operand in turn][output]`
    const float *bias;
    const float *slopes; ///< For TW_CURVE_LEAKY, one per output.
    size_t outputs;
    tw_curve curve;
} tw_dense_weights;

/// out = curve(bias + addend + matrix * operands). Each tap of a convolution is an operand.
/// `addend` may have no data. It may be `out`; no operand may.
typedef struct tw_dense_job {
    const tw_dense_weights *weights;
    const tw_operand *operands;
    size_t operand_count;
    tw_rows addend, out;
} tw_dense_job;

/// A WaveNet layer with no options, which is what nearly every model is made of:
///
///     activated = curve(conv(source) + mixin(condition));  sum += activated;  out = base + 1x1(activated)
typedef struct tw_plain_layer {
    const float *mix; ///< `[bias, mixin, each input of each tap from the oldest, slope][channel]`
    /// `[bias, each input][channel]`, right after `mix`. NULL if nothing needs `out`.
    const float *residual;
    uint32_t inputs, lookback, dilation;
    uint32_t source, base, out; ///< Signals, as indexes of cursors.
} tw_plain_layer;

/// Plain layers in a chain: each one's `out` is the next one's `source` and `base`. A vector's worth of floats after
/// each layer's weights must be readable, and so must the whole of every cache line that a tap touches.
typedef struct tw_layer_stack {
    const tw_plain_layer *layers;
    uint32_t count, channels;
    tw_curve curve; ///< Any but TW_CURVE_NONE.
    /// Signals. `condition` has one row. `activated` has no past, and may be left unwritten.
    uint32_t condition, activated, sum;
    bool wide_is_cheap; ///< As in tw_kernels.
} tw_layer_stack;

typedef enum tw_pointwise {
    TW_POINTWISE_ACTIVATE,     ///< activation(a)
    TW_POINTWISE_ADD,          ///< a + b
    TW_POINTWISE_MULTIPLY,     ///< a * b
    TW_POINTWISE_MULTIPLY_ADD, ///< a * b + c
    TW_POINTWISE_BLEND         ///< a * b + (1 - a) * c
} tw_pointwise;

/// `out` may be any of the inputs. Those that the operation does not use must still be readable.
typedef struct tw_pointwise_job {
    tw_pointwise operation;
    const tw_activation *activation;
    size_t rows;
    tw_rows a, b, c, out;
} tw_pointwise_job;

enum { TW_LSTM_INPUT, TW_LSTM_FORGET, TW_LSTM_CANDIDATE, TW_LSTM_OUTPUT, TW_LSTM_GATES };

/// An LSTM has one sample to work on at a time, so its hidden units run along the lanes instead.
typedef struct tw_lstm_weights {
    size_t inputs, outputs, hidden, layer_count;
    size_t padded; ///< `hidden`, rounded up to whole vectors.
    /// For each layer, `[vector of units][bias, then each input, then each hidden unit][gate][lane]`.
    const float *const *layers;
    const float *head; ///< `[output][padded, then the bias]`
} tw_lstm_weights;

/// The rows of an LSTM layer's state, each `padded` long: the cell, the hidden vector that a block starts from, room
/// for the hidden vector after each frame, and two that the kernel leaves alone.
enum {
    TW_LSTM_CELL_ROW = 0,
    TW_LSTM_HIDDEN_ROW = 1,
    TW_LSTM_SPARE_ROWS = 2 + TW_BLOCK,
    TW_LSTM_STATE_ROWS = 4 + TW_BLOCK
};

typedef struct tw_kernels {
    const char *name;
    size_t lanes;
    /// NULL, or a set with fewer lanes that is faster for short blocks and small LSTMs. Its `dense`, `layers` and
    /// `pointwise` must give the same bits.
    const struct tw_kernels *narrower;
    /// Whether its vectors cost no more than the narrower ones. Elsewhere they slow the processor's clock, and loading
    /// one unaligned is slow. It changes which code runs, but no sample.
    bool wide_is_cheap;
    /// NULL, or the same set with `wide_is_cheap`, for the processors where that is true.
    const struct tw_kernels *where_cheap;
    void (*dense)(const tw_dense_job *job, size_t frames);
    void (*layers)(const tw_layer_stack *stack, const tw_cursor *cursors, size_t frames);
    void (*pointwise)(const tw_pointwise_job *job, size_t frames);
    /// Fills `frames` frames of `count` rows with those that lie `distance` further on. The two do not overlap.
    void (*copy_back)(tw_rows rows, size_t count, size_t frames, size_t distance);
    /// Unlike the others, it touches exactly `frames` frames. A set with a narrower one also plays two layers, with
    /// one input and output, that are packed for that one and fit one of its vectors.
    void (*lstm)(const tw_lstm_weights *weights, float *state, tw_rows in, tw_rows out, size_t frames);
    /// sum += a * b, where each is `bins` real parts and then `bins` imaginary ones, in whole vectors.
    void (*multiply_spectra)(const float *a, const float *b, float *sum, size_t bins);
} tw_kernels;

/// The kernels for a block. Wide vectors that are not cheap are worth it only beyond three narrower ones.
static inline const tw_kernels *tw_kernels_for_block(const tw_kernels *kernels, size_t frames)
{
    const tw_kernels *narrower = kernels->narrower;
    return narrower != NULL && frames <= (kernels->wide_is_cheap ? 1 : 3) * narrower->lanes ? narrower : kernels;
}

/// The kernels for whose lanes the weights of an LSTM of `hidden` units are packed.
static inline const tw_kernels *tw_kernels_for_lstm(const tw_kernels *kernels, size_t hidden)
{
    return kernels->narrower != NULL && hidden <= kernels->narrower->lanes ? kernels->narrower : kernels;
}

static inline void tw_run_lstm(const tw_kernels *kernels, const tw_lstm_weights *weights, float *state, tw_rows in,
                               tw_rows out, size_t frames)
{
    const bool two_mono_layers = weights->layer_count == 2 && weights->inputs == 1 && weights->outputs == 1;
    (two_mono_layers ? kernels : tw_kernels_for_lstm(kernels, weights->hidden))->lstm(weights, state, in, out, frames);
}

static inline void tw_run_dense(const tw_kernels *kernels, const tw_dense_job *job, size_t frames)
{
    // One output uses each sample once, so in a whole block it only waits for unaligned loads, which cost most when
    // they are widest.
    const bool only_loads =
        job->weights->outputs == 1 && frames == TW_BLOCK && kernels->narrower != NULL && !kernels->wide_is_cheap;
    (only_loads ? kernels->narrower : tw_kernels_for_block(kernels, frames))->dense(job, frames);
}

/// Finds kernels by name. NULL or "auto" gives the fastest that this processor runs.
tw_status tw_kernels_select(const char *name, const tw_kernels **kernels, tw_error *error);

#endif
