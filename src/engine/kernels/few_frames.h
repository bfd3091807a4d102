// The body of a tw_layer_stack for a block of so few frames that they would leave most lanes empty.
//
// Here channels run along the lanes and samples are broadcast. The weights already lie channel by channel, so they need
// no second layout. Every sum is added up in the same order as in layer.h, so the bits are the same.
//
// A tile is `height` frames by `width` vectors, which hold all the channels. Lanes past the last channel work on
// whichever weights come next, and are dropped.
#ifndef TW_ENGINE_KERNELS_FEW_FRAMES_H
#define TW_ENGINE_KERNELS_FEW_FRAMES_H

#include "engine/kernels/layer.h"

enum { MOST_FEW_FRAMES = 4, MOST_CHANNEL_VECTORS = 4 };
#define FRAME_FLOATS (MOST_CHANNEL_VECTORS * LANES)

/// All but `channels` are constants. With `fixed`, so is that.
typedef struct few_shape {
    size_t height, width, channels;
    bool fixed;
} few_shape;

/// A tile in memory, with a row for each frame.
typedef struct few_tile {
    _Alignas(vec) float at[MOST_FEW_FRAMES * FRAME_FLOATS];
} few_tile;

/// What passes from one stage of a layer to another, and from layer to layer.
typedef struct few_state {
    few_tile begun;       ///< The convolution so far.
    const float *weights; ///< Those of its next tap.
    ptrdiff_t lag;        ///< That of its next tap, or negative if none is left.
    few_tile activated, sum;
    few_tile path; ///< A layer's `base`, and then its `out`.
} few_state;

/// With a `frame_step` of 0, every frame starts from the same values.
TW_INLINE void few_load(few_shape shape, const float *from, size_t frame_step, vec *sums)
{
    TW_UNROLL
    for (size_t i = 0; i < shape.height * shape.width; i++) {
        sums[i] = vec_load(from + i / shape.width * frame_step + i % shape.width * LANES);
    }
}

TW_INLINE void few_add(few_shape shape, const few_tile *addend, vec *sums)
{
    TW_UNROLL
    for (size_t i = 0; i < shape.height * shape.width; i++) {
        sums[i] = vec_add(sums[i], vec_load(addend->at + i / shape.width * FRAME_FLOATS + i % shape.width * LANES));
    }
}

TW_INLINE void few_store(few_shape shape, const vec *sums, few_tile *to)
{
    TW_UNROLL
    for (size_t i = 0; i < shape.height * shape.width; i++) {
        vec_store(to->at + i / shape.width * FRAME_FLOATS + i % shape.width * LANES, sums[i]);
    }
}

/// Copies from a signal, which has a row for each channel.
TW_INLINE void few_gather(few_shape shape, tw_rows from, few_tile *to)
{
    TW_UNROLL
    for (size_t y = 0; y < shape.height; y++) {
        vec_store(to->at + y * FRAME_FLOATS + (shape.width - 1) * LANES, vec_splat(0));
    }
    TW_KEEP_LOOP
    for (size_t channel = 0; channel < shape.channels; channel++, next_row(&from)) {
        TW_UNROLL
        for (size_t y = 0; y < shape.height; y++) {
            to->at[y * FRAME_FLOATS + channel] = from.data[y];
        }
    }
}

/// Copies to a signal.
TW_INLINE void few_scatter(few_shape shape, const few_tile *from, tw_rows to)
{
    TW_UNROLL
    for (size_t channel = 0; channel < shape.width * LANES; channel++) {
        // Only the last vector can be part empty, so the first test spares the others a branch.
        if (channel <= (shape.width - 1) * LANES || channel < shape.channels) {
            TW_UNROLL
            for (size_t y = 0; y < shape.height; y++) {
                to.data[y] = from->at[y * FRAME_FLOATS + channel];
            }
            next_row(&to);
        }
    }
}

/// Adds one input, whose samples lie `frame_step` apart.
TW_INLINE void few_multiply_row(few_shape shape, const float *samples, size_t frame_step, const float *weights,
                                vec *sums)
{
    vec held[MOST_CHANNEL_VECTORS];
    TW_UNROLL
    for (size_t x = 0; x < shape.width; x++) {
        held[x] = shape.height > 1 ? vec_samples(weights + x * LANES) : vec_load(weights + x * LANES);
    }
    TW_UNROLL
    for (size_t y = 0; y < shape.height; y++) {
        const vec_factor sample = vec_weight(samples + y * frame_step);
        TW_UNROLL
        for (size_t x = 0; x < shape.width; x++) {
            add_product(&sums[y * shape.width + x], held[x], sample);
        }
    }
}

/// Adds the next `count` rows of `input`, an even constant, and moves `input` and `weights` past them.
TW_INLINE void few_multiply_rows(few_shape shape, size_t count, tw_operand *input, size_t frame_step,
                                 const float **weights, vec *sums)
{
    TW_UNROLL
    for (size_t i = 0; i < count; i += 2) {
        few_multiply_row(shape, input->data, frame_step, *weights, sums);
        few_multiply_row(shape, input->data + input->stride, frame_step, *weights + shape.channels, sums);
        input->data += 2 * input->stride;
        *weights += 2 * shape.channels;
        TW_HIDE(input->data);
    }
    input->count -= count;
}

/// Adds all rows of `input`. Returns the weights that follow theirs.
TW_INLINE const float *few_multiply(few_shape shape, tw_operand input, size_t frame_step, const float *weights,
                                    vec *sums)
{
    // With so little work in a row, counting them one by one would take as many instructions as the work.
    if (shape.fixed && input.count == shape.channels) {
        few_multiply_rows(shape, shape.channels / 2 * 2, &input, frame_step, &weights, sums);
        if (shape.channels % 2 == 1) {
            few_multiply_row(shape, input.data, frame_step, weights, sums);
            weights += shape.channels;
        }
        return weights;
    }
    if (!shape.fixed) {
        TW_KEEP_LOOP
        while (input.count >= 4) {
            few_multiply_rows(shape, 4, &input, frame_step, &weights, sums);
        }
    }
    TW_KEEP_LOOP
    for (; input.count > 0; input.count--) {
        few_multiply_row(shape, input.data, frame_step, weights, sums);
        input.data += input.stride;
        weights += shape.channels;
    }
    return weights;
}

/// Adds the taps from `*lag` down to `least_lag`. Returns the weights that follow theirs.
TW_INLINE const float *few_add_taps(few_shape shape, const tw_plain_layer *layer, const tw_cursor *source,
                                    ptrdiff_t *lag, size_t least_lag, const float *weights, vec *sums)
{
    for (; *lag >= (ptrdiff_t)least_lag; *lag -= (ptrdiff_t)layer->dilation) {
        const tw_operand tap = {tw_cursor_past(source, (size_t)*lag), source->stride, layer->inputs};
        weights = few_multiply(shape, tap, 1, weights, sums);
    }
    return weights;
}

/// Begins the convolution with the taps that lie wholly before this block.
TW_INLINE void few_begin(few_shape shape, const tw_plain_layer *layer, const tw_cursor *cursors, const float *condition,
                         few_state *state)
{
    vec sums[TILE_SUMS];
    few_load(shape, layer->mix, 0, sums);
    few_multiply_row(shape, condition, 1, layer->mix + shape.channels, sums);
    ptrdiff_t lag = (ptrdiff_t)layer->lookback;
    state->weights =
        few_add_taps(shape, layer, &cursors[layer->source], &lag, shape.height, layer->mix + 2 * shape.channels, sums);
    state->lag = lag;
    few_store(shape, sums, &state->begun);
}

/// Ends the convolution, applies the curve and adds the result to the sum.
TW_INLINE void few_activate(few_shape shape, tw_curve curve, const tw_plain_layer *layer, const tw_cursor *cursors,
                            few_state *state)
{
    vec sums[TILE_SUMS];
    few_load(shape, state->begun.at, FRAME_FLOATS, sums);
    ptrdiff_t lag = state->lag;
    const float *slopes = few_add_taps(shape, layer, &cursors[layer->source], &lag, 0, state->weights, sums);
    if (curve == TW_CURVE_TANH) {
        TW_UNROLL
        for (size_t i = 0; i < shape.height * shape.width; i++) {
            sums[i] = vec_tanh(sums[i]);
            vec_pin(&sums[i]);
        }
    } else {
        TW_UNROLL
        for (size_t i = 0; i < shape.height * shape.width; i++) {
            sums[i] = vec_gentle_leaky(sums[i], vec_load(slopes + i % shape.width * LANES));
        }
    }
    few_store(shape, sums, &state->activated);
    few_add(shape, &state->sum, sums);
    few_store(shape, sums, &state->sum);
}

TW_INLINE void few_residual(few_shape shape, const tw_plain_layer *layer, const tw_cursor *cursors, few_state *state)
{
    const bool base_first = adds_base_first((shape.width - 1) * LANES + 1) && adds_base_first(shape.channels);
    vec sums[TILE_SUMS];
    few_load(shape, layer->residual, 0, sums);
    if (base_first) {
        few_add(shape, &state->path, sums);
    }
    const tw_operand activated = {state->activated.at, 1, shape.channels};
    few_multiply(shape, activated, FRAME_FLOATS, layer->residual + shape.channels, sums);
    if (!base_first) {
        few_add(shape, &state->path, sums);
    }
    few_store(shape, sums, &state->path);
    few_scatter(shape, &state->path, cursor_rows(&cursors[layer->out]));
}

TW_INLINE void few_frames_stack(few_shape shape, const tw_layer_stack *stack, const tw_cursor *cursors)
{
    few_state room;
    few_state *state = &room;
    TW_HIDE(state); // Or the compiler tries to keep all of it in registers.
    const tw_plain_layer *layers = stack->layers;
    const float *condition = cursors[stack->condition].now;
    few_gather(shape, cursor_rows(&cursors[layers[0].base]), &state->path);
    few_gather(shape, cursor_rows(&cursors[stack->sum]), &state->sum);

    // A layer is one long chain of operations that wait for each other. Beginning the next layer in the middle of it
    // gives the processor a second chain to work on meanwhile.
    for (size_t next = 0; next <= stack->count; next++) {
        if (next > 0) {
            few_activate(shape, stack->curve, &layers[next - 1], cursors, state);
        }
        if (next < stack->count) {
            few_begin(shape, &layers[next], cursors, condition, state);
        }
        if (next > 0 && layers[next - 1].residual != NULL) {
            few_residual(shape, &layers[next - 1], cursors, state);
        }
    }
    few_scatter(shape, &state->sum, cursor_rows(&cursors[stack->sum]));
}

/// Plays one frame of a dense job with no addend or curve, whose outputs fill whole vectors.
TW_APART void one_frame_dense(const tw_dense_job *job)
{
    const size_t outputs = job->weights->outputs;
    for (size_t first = 0; first < outputs; first += LANES) {
        const few_shape shape = {1, 1, outputs, false};
        const float *matrix = job->weights->matrix + first;
        vec sum = vec_load(job->weights->bias + first);
        for (size_t i = 0; i < job->operand_count; i++) {
            matrix = few_multiply(shape, job->operands[i], 1, matrix, &sum);
        }
        few_tile result;
        few_store(shape, &sum, &result);
        few_scatter((few_shape){1, 1, LANES, true}, &result, rows_from(job->out, first, 0));
    }
}

/// Whether such a tile fits in the registers, and time would leave at least half of the lanes empty. The widest
/// vectors leave such blocks to tw_kernels.narrower.
TW_INLINE bool few_frames_suit(size_t frames, size_t vectors)
{
    return TW_SPECIAL_CASES && frames * vectors + 3 <= TILE_SUMS && 2 * frames <= LANES && LANES < TW_MAX_LANES;
}

#define FEW_FRAMES_FUNCTION(name, frames, vectors, channels, fixed)                                 \
    TW_APART void name(const tw_layer_stack *stack, const tw_cursor *cursors, size_t already_known) \
    {                                                                                               \
        (void)already_known;                                                                        \
        if (few_frames_suit(frames, vectors)) {                                                     \
            few_frames_stack((few_shape){frames, vectors, channels, fixed}, stack, cursors);        \
        }                                                                                           \
    }
#define FEW_FRAMES_FUNCTIONS(vectors)                                                 \
    FEW_FRAMES_FUNCTION(few_1_by_##vectors##_full, 1, vectors, (vectors)*LANES, true) \
    FEW_FRAMES_FUNCTION(few_1_by_##vectors, 1, vectors, stack->channels, false)       \
    FEW_FRAMES_FUNCTION(few_2_by_##vectors, 2, vectors, stack->channels, false)       \
    FEW_FRAMES_FUNCTION(few_3_by_##vectors, 3, vectors, stack->channels, false)       \
    FEW_FRAMES_FUNCTION(few_4_by_##vectors, 4, vectors, stack->channels, false)

FEW_FRAMES_FUNCTIONS(1)
FEW_FRAMES_FUNCTIONS(2)
FEW_FRAMES_FUNCTIONS(3)
FEW_FRAMES_FUNCTIONS(4)
// The narrowest layers spend the most on counting their rows.
FEW_FRAMES_FUNCTION(few_1_of_3_channels, 1, (3 + LANES - 1) / LANES, 3, true)

/// Returns the function for exactly that many frames, or NULL if time should run along the lanes.
TW_INLINE layers_fn *few_frames_function(size_t channels, size_t frames)
{
    static layers_fn *const functions[MOST_FEW_FRAMES][MOST_CHANNEL_VECTORS] = {
        {few_1_by_1, few_1_by_2, few_1_by_3, few_1_by_4},
        {few_2_by_1, few_2_by_2, few_2_by_3, few_2_by_4},
        {few_3_by_1, few_3_by_2, few_3_by_3, few_3_by_4},
        {few_4_by_1, few_4_by_2, few_4_by_3, few_4_by_4}};
    static layers_fn *const full[] = {few_1_by_1_full, few_1_by_2_full, few_1_by_3_full, few_1_by_4_full};
    const size_t vectors = (channels + LANES - 1) / LANES;
    if (!TW_SPECIAL_CASES || frames > MOST_FEW_FRAMES || vectors > MOST_CHANNEL_VECTORS ||
        !few_frames_suit(frames, vectors)) {
        return NULL;
    }
    if (frames == 1 && channels == vectors * LANES) {
        return full[vectors - 1];
    }
    if (frames == 1 && channels == 3) {
        return few_1_of_3_channels;
    }
    // Copying samples one by one pays only if the channels fill far more lanes than the frames would.
    return channels >= 2 * frames && channels > 2 ? functions[frames - 1][vectors - 1] : NULL;
}

#endif
