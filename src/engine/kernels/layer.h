// The body of a tw_layer_stack, where nearly all of a WaveNet's time goes, with time along the lanes.
//
// A narrow layer, of up to 6 channels or of 8, fits in one tile, and its activations never leave the registers. A wide
// one goes in strips of channels: first through the activation, then through the 1x1 convolution.
#ifndef TW_ENGINE_KERNELS_LAYER_H
#define TW_ENGINE_KERNELS_LAYER_H

#include "base/numbers.h"
#include "engine/kernels/tile.h"

/// Whether a layer adds `base` before the products of its 1x1 convolution, or after them. Every way of playing a layer
/// keeps to this, or it would round differently.
TW_INLINE bool adds_base_first(size_t channels)
{
    return channels <= 6;
}

/// A layer's weights and rows for one block. As a local variable, it is not read again after each store.
typedef struct layer_block {
    tw_curve curve;
    bool may_shift; ///< See tile_multiply_tap().
    size_t channels, inputs, lookback, dilation;
    const float *mix, *residual;
    tw_cursor source;
    const float *condition;
    tw_rows base, activated, sum, out;
} layer_block;

/// Leaves a tile ready for its activation, and returns its slopes.
TW_INLINE const float *layer_mix(const layer_block *layer, tile shape, size_t row, size_t frame, vec *sums)
{
    const float *weights = layer->mix + row;
    const float *condition = layer->condition + frame;
    TW_HIDE(weights);
    TW_HIDE(condition);
    tile_start(shape, weights, sums);
    weights += layer->channels;
    TW_HIDE(weights);
    tile_multiply_row(shape, condition, weights, sums);
    weights += layer->channels;
    // The oldest taps may lie in what is left of the lap before. `last` ends those first, and then the rest.
    const tw_cursor *source = &layer->source;
    const float *newest = source->now + frame;
    tw_operand tap = {tw_cursor_past(source, layer->lookback) + frame, source->stride, layer->inputs};
    const float *last = layer->lookback > source->reach ? newest + source->last_lap - source->reach - 1 : newest;
    for (;;) {
        weights = tile_multiply_tap(shape, layer->may_shift, tap, weights, layer->channels, sums);
        tap.data += layer->dilation;
        if (tap.data > last) {
            if (last == newest) {
                return weights;
            }
            tap.data -= source->last_lap;
            last = newest;
        }
    }
}

/// One output of the 1x1 convolution, for `count` vectors of a tile.
TW_INLINE void narrow_residual(tile shape, size_t count, const float *weights, const vec *activated, tw_rows base,
                               float *out)
{
    vec sums[2];
    tile_start((tile){1, count}, weights, sums);
    if (adds_base_first(shape.height)) {
        tile_add((tile){1, count}, base, sums);
    }
    TW_UNROLL
    for (size_t input = 0; input < shape.height; input++) {
        const vec_factor weight = vec_weight(weights + (1 + input) * shape.height);
        TW_UNROLL
        for (size_t x = 0; x < count; x++) {
            add_product(&sums[x], activated[input * shape.width + x], weight);
        }
    }
    if (!adds_base_first(shape.height)) {
        tile_add((tile){1, count}, base, sums);
    }
    tile_finish((tile){1, count}, TW_CURVE_NONE, NULL, sums, TILE_STORED, (tw_rows){out, 0}, (tw_rows){0});
}

TW_INLINE void narrow_tile(const layer_block *layer, tile shape, size_t frame)
{
    vec activated[TILE_SUMS];
    const float *slopes = layer_mix(layer, shape, 0, frame, activated);
    tile_finish(shape, layer->curve, slopes, activated, TILE_ADDED, (tw_rows){0}, rows_from(layer->sum, 0, frame));
    if (layer->residual == NULL) {
        return;
    }
    tw_rows base = rows_from(layer->base, 0, frame);
    tw_rows out = rows_from(layer->out, 0, frame);
    TW_UNROLL
    for (size_t y = 0; y < shape.height; y++, next_row(&base), next_row(&out)) {
        // Two sums at a time is what fits beside the activations.
        TW_UNROLL
        for (size_t x = 0; x < shape.width; x += 2) {
            narrow_residual(shape, x + 1 < shape.width ? 2 : 1, slopes + shape.height + y, activated + x,
                            (tw_rows){base.data + x * LANES, 0}, out.data + x * LANES);
        }
    }
}

TW_INLINE void narrow_layer(layer_block layer, size_t channels, size_t frames)
{
    layer.channels = channels;
    // An even width divides the usual blocks, and leaves registers for the activation.
    const size_t widest = widest_tile(channels) == 3 && !BLOCK_IS_ONE_TILE ? 2 : widest_tile(channels);
    FOR_EACH_TILE(widest, frames, narrow_tile(&layer, (tile){channels, width}, frame))
}

TW_INLINE void wide_activate(const layer_block *layer, tile shape, size_t row, size_t frame)
{
    vec sums[TILE_SUMS];
    const float *slopes = layer_mix(layer, shape, row, frame, sums);
    tile_finish(shape, layer->curve, slopes, sums, TILE_STORED_AND_ADDED, rows_from(layer->activated, row, frame),
                rows_from(layer->sum, row, frame));
}

TW_INLINE void wide_residual(const layer_block *layer, tile shape, size_t row, size_t frame)
{
    vec sums[TILE_SUMS];
    const float *weights = layer->residual + row;
    TW_HIDE(weights);
    tile_start(shape, weights, sums);
    const tw_operand activated = {layer->activated.data + frame, layer->activated.stride, layer->channels};
    tile_multiply(shape, activated, weights + layer->channels, layer->channels, sums);
    tile_add(shape, rows_from(layer->base, row, frame), sums);
    tile_finish(shape, TW_CURVE_NONE, NULL, sums, TILE_STORED, rows_from(layer->out, row, frame), (tw_rows){0});
}

typedef enum wide_stage { WIDE_ACTIVATE, WIDE_RESIDUAL } wide_stage;

TW_INLINE void wide_tile(const layer_block *layer, wide_stage stage, tile shape, size_t row, size_t frame)
{
    if (stage == WIDE_ACTIVATE) {
        wide_activate(layer, shape, row, frame);
    } else {
        wide_residual(layer, shape, row, frame);
    }
}

TW_INLINE void wide_column(const layer_block *layer, wide_stage stage, size_t width, size_t frame)
{
    for (size_t row = 0; row < layer->channels;) {
        if (takes_tall_strip(MAX_TILE_SIDE, width, layer->channels - row)) {
            wide_tile(layer, stage, (tile){MAX_TILE_SIDE, width}, row, frame);
            row += MAX_TILE_SIDE;
        } else if (6 * width == TILE_SUMS && takes_tall_strip(6, width, layer->channels - row)) {
            wide_tile(layer, stage, (tile){6, width}, row, frame);
            row += 6;
        } else if (strip_height(layer->channels - row) == 4) {
            wide_tile(layer, stage, (tile){4, width}, row, frame);
            row += 4;
        } else {
            wide_tile(layer, stage, (tile){3, width}, row, frame);
            row += 3;
        }
    }
}

TW_INLINE void wide_stage_run(const layer_block *layer, wide_stage stage, size_t frames)
{
    FOR_EACH_TILE(widest_tile(4), frames, wide_column(layer, stage, width, frame))
}

TW_INLINE void wide_layer(layer_block layer, size_t frames)
{
    wide_stage_run(&layer, WIDE_ACTIVATE, frames);
    if (layer.residual != NULL) {
        wide_stage_run(&layer, WIDE_RESIDUAL, frames);
    }
}

TW_INLINE layer_block layer_now(const tw_layer_stack *stack, size_t index, const tw_cursor *cursors, tw_curve curve)
{
    const tw_plain_layer *layer = &stack->layers[index];
    return (layer_block){.curve = curve,
                         .may_shift = true,
                         .channels = stack->channels,
                         .inputs = layer->inputs,
                         .lookback = layer->lookback,
                         .dilation = layer->dilation,
                         .mix = layer->mix,
                         .residual = layer->residual,
                         .source = cursors[layer->source],
                         .condition = cursors[stack->condition].now,
                         .base = cursor_rows(&cursors[layer->base]),
                         .activated = {cursors[stack->activated].now, TW_BLOCK},
                         .sum = cursor_rows(&cursors[stack->sum]),
                         .out = cursor_rows(&cursors[layer->out])};
}

typedef void layers_fn(const tw_layer_stack *stack, const tw_cursor *cursors, size_t frames);

/// Defines a layers_fn that runs `statement` for each layer, as `block`.
#define LAYER_FUNCTION(name, curve, statement)                                               \
    TW_APART void name(const tw_layer_stack *stack, const tw_cursor *cursors, size_t frames) \
    {                                                                                        \
        for (size_t index = 0; index < stack->count; index++) {                              \
            const layer_block block = layer_now(stack, index, cursors, curve);               \
            statement;                                                                       \
        }                                                                                    \
    }
#define LAYER_FUNCTIONS(name, statement)                    \
    LAYER_FUNCTION(name##_leaky, TW_CURVE_LEAKY, statement) \
    LAYER_FUNCTION(name##_tanh, TW_CURVE_TANH, statement)

LAYER_FUNCTIONS(layer_of_1, narrow_layer(block, 1, frames))
LAYER_FUNCTIONS(layer_of_2, narrow_layer(block, 2, frames))
LAYER_FUNCTIONS(layer_of_3, narrow_layer(block, 3, frames))
LAYER_FUNCTIONS(layer_of_4, narrow_layer(block, 4, frames))
LAYER_FUNCTIONS(layer_of_5, narrow_layer(block, 5, frames))
LAYER_FUNCTIONS(layer_of_6, narrow_layer(block, 6, frames))
LAYER_FUNCTIONS(layer_of_8, narrow_layer(block, 8, frames))
LAYER_FUNCTIONS(layer_of_more, wide_layer(block, frames))

#ifdef HAS_VEC_SHIFT
/// Where unaligned loads are cheap, only this shape, A2 lite's, is measurably faster without shifts.
TW_APART void layer_of_3_leaky_unshifted(const tw_layer_stack *stack, const tw_cursor *cursors, size_t frames)
{
    for (size_t index = 0; index < stack->count; index++) {
        layer_block block = layer_now(stack, index, cursors, TW_CURVE_LEAKY);
        block.may_shift = false;
        if (frames > TW_BLOCK - LANES) {
            narrow_layer(block, 3, TW_BLOCK); // As a constant, it leaves no loop over tiles.
        } else {
            narrow_layer(block, 3, frames);
        }
    }
}
#endif

/// Whether 8 channels are faster in one tile than in strips.
TW_INLINE bool eight_is_narrow(const tw_layer_stack *stack, size_t frames)
{
    if (widest_tile(8) == 1) {
        return frames <= LANES;
    }
    // More than three taps mean many unaligned loads, which strips as wide as a whole block can shift instead.
    const tw_plain_layer *first = stack->layers;
    return stack->wide_is_cheap || !(first->lookback > 2 * first->dilation && BLOCK_IS_ONE_TILE && frames > 3 * LANES);
}

TW_MAY_BE_UNUSED static layers_fn *tiled_function(const tw_layer_stack *stack, size_t frames)
{
    static layers_fn *const functions[][2] = {
        {layer_of_1_leaky, layer_of_1_tanh},      {layer_of_2_leaky, layer_of_2_tanh},
        {layer_of_3_leaky, layer_of_3_tanh},      {layer_of_4_leaky, layer_of_4_tanh},
        {layer_of_5_leaky, layer_of_5_tanh},      {layer_of_6_leaky, layer_of_6_tanh},
        {layer_of_more_leaky, layer_of_more_tanh}};
#ifdef HAS_VEC_SHIFT
    if (stack->wide_is_cheap && stack->channels == 3 && stack->curve == TW_CURVE_LEAKY) {
        return layer_of_3_leaky_unshifted;
    }
#endif
    if (TW_SPECIAL_CASES && stack->channels == 8 && eight_is_narrow(stack, frames)) {
        return stack->curve == TW_CURVE_TANH ? layer_of_8_tanh : layer_of_8_leaky;
    }
    return functions[tw_min(stack->channels, TW_COUNT_OF(functions)) - 1][stack->curve == TW_CURVE_TANH];
}

#endif
