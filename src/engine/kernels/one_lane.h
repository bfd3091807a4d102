// The bodies of tw_kernels.dense, .layers and .lstm for one lane, where code must be small.
//
// The tiles are those of the other sets, but each takes an instruction for every sum. So one function has all of them,
// for every matrix product, and an activation is applied afterwards by a loop.
#ifndef TW_ENGINE_KERNELS_ONE_LANE_H
#define TW_ENGINE_KERNELS_ONE_LANE_H

#include "engine/kernels/layer.h"
#include "engine/kernels/lstm.h"

/// A block is rounded up to this, as if it were a vector, so that each height needs only two widths.
enum { NARROWEST = 4 };

/// Whether the next tile can be `widest` and leave a rest that whole tiles fill.
TW_INLINE bool takes_widest(size_t widest, size_t frames_left)
{
    return frames_left >= widest && (widest % NARROWEST == 0 || frames_left - widest != NARROWEST / 2);
}

/// Runs `statement` for each tile of a strip, with `frame` as its start and `width` as a constant.
#define FOR_EACH_FULL_TILE(height, frames, statement)             \
    for (size_t frame = 0; frame < (frames);) {                   \
        if (takes_widest(TILE_SUMS / (height), (frames)-frame)) { \
            const size_t width = TILE_SUMS / (height);            \
            statement;                                            \
            frame += width;                                       \
        } else {                                                  \
            const size_t width = NARROWEST;                       \
            statement;                                            \
            frame += width;                                       \
        }                                                         \
    }

/// A dense job without its curve, in which an operand can stand for a run of taps.
typedef struct products {
    const float *matrix, *bias;
    size_t outputs;
    const tw_operand *operands, *end;
    /// An operand's taps lie `dilation` apart. Their count is the next of `taps`, which moves on by `taps_step`.
    const size_t *taps;
    size_t taps_step, dilation;
    tw_rows addend, out;
} products;

static const size_t ONE_TAP = 1;

TW_INLINE void products_tile(const products *job, tile shape, size_t row, size_t frame)
{
    vec sums[TILE_SUMS];
    tile_start(shape, job->bias + row, sums);
    const float *matrix = job->matrix + row;
    const size_t *taps = job->taps;
    for (const tw_operand *next = job->operands; next != job->end; next++, taps += job->taps_step) {
        tw_operand tap = {next->data + frame, next->stride, next->count};
        size_t left = *taps;
        do {
            matrix = tile_multiply(shape, tap, matrix, job->outputs, sums);
            tap.data += job->dilation;
        } while (--left > 0);
    }
    if (job->addend.data != NULL) {
        tile_add(shape, rows_from(job->addend, row, frame), sums);
    }
    tile_finish(shape, TW_CURVE_NONE, NULL, sums, TILE_STORED, rows_from(job->out, row, frame), (tw_rows){0});
}

#define STRIP_FUNCTION(height)                                                                    \
    TW_APART void strip_of_##height(const products *job, size_t row, size_t frames)               \
    {                                                                                             \
        FOR_EACH_FULL_TILE(height, frames, products_tile(job, (tile){height, width}, row, frame)) \
    }

STRIP_FUNCTION(1)
STRIP_FUNCTION(2)
STRIP_FUNCTION(3)
STRIP_FUNCTION(4)

static void multiply(const products *job, size_t frames)
{
    static void (*const strips[])(const products *, size_t, size_t) = {strip_of_1, strip_of_2, strip_of_3, strip_of_4};
    for (size_t row = 0, height = 0; row < job->outputs; row += height) {
        height = strip_height(job->outputs - row);
        strips[height - 1](job, row, frames);
    }
}

/// Applies `curve` to a row in place. Two samples go together, so that one's work fills the other's waits.
TW_INLINE void apply_to_row(tw_curve curve, vec slope, float *row, size_t frames)
{
    TW_KEEP_LOOP
    for (const float *end = row + frames; row != end; row += 2) {
        vec pair[2];
        vec_load_several(row, 2, pair);
        TW_UNROLL
        for (size_t i = 0; i < 2; i++) {
            vec_store(row + i, curve == TW_CURVE_TANH ? vec_tanh(pair[i]) : vec_gentle_leaky(pair[i], slope));
        }
    }
}

TW_APART void apply_curve(tw_curve curve, const float *slopes, size_t count, tw_rows rows, size_t frames)
{
    for (size_t row = 0; row < count; row++, next_row(&rows)) {
        if (curve == TW_CURVE_TANH) {
            apply_to_row(TW_CURVE_TANH, 0, rows.data, frames);
        } else {
            apply_to_row(TW_CURVE_LEAKY, slopes[row], rows.data, frames);
        }
    }
}

static void add_rows(size_t count, tw_rows rows, tw_rows total, size_t frames)
{
    for (size_t row = 0; row < count; row++, next_row(&rows), next_row(&total)) {
        TW_KEEP_LOOP
        for (size_t frame = 0; frame < frames; frame += NARROWEST) {
            vec samples[NARROWEST];
            vec_load_several(rows.data + frame, NARROWEST, samples);
            tile_finish((tile){1, NARROWEST}, TW_CURVE_NONE, NULL, samples, TILE_ADDED, (tw_rows){0},
                        (tw_rows){total.data + frame, 0});
        }
    }
}

static void dense(const tw_dense_job *job, size_t frames)
{
    const tw_dense_weights *weights = job->weights;
    frames = tw_round_up(frames, NARROWEST);
    multiply(&(products){weights->matrix, weights->bias, weights->outputs, job->operands,
                         job->operands + job->operand_count, &ONE_TAP, 0, 0, job->addend, job->out},
             frames);
    if (weights->curve != TW_CURVE_NONE) {
        apply_curve(weights->curve, weights->slopes, weights->outputs, job->out, frames);
    }
}

TW_APART void any_layer(const tw_layer_stack *stack, size_t index, const tw_cursor *cursors, size_t frames)
{
    const tw_plain_layer *layer = &stack->layers[index];
    const tw_cursor *source = &cursors[layer->source];
    const tw_rows activated = cursor_rows(&cursors[stack->activated]);
    const size_t channels = stack->channels;

    // After the condition come the taps in what is left of the lap before, if any, and then those in this lap.
    const size_t all_taps = layer->lookback / layer->dilation + 1;
    const size_t new_taps = tw_min(all_taps, source->reach / layer->dilation + 1);
    const size_t taps[] = {1, new_taps < all_taps ? all_taps - new_taps : all_taps, new_taps};
    const tw_operand operands[] = {{cursors[stack->condition].now, 0, 1},
                                   {tw_cursor_past(source, layer->lookback), source->stride, layer->inputs},
                                   {source->now - (new_taps - 1) * layer->dilation, source->stride, layer->inputs}};
    multiply(&(products){layer->mix + channels,
                         layer->mix,
                         channels,
                         operands,
                         operands + 2 + (new_taps < all_taps),
                         taps,
                         1,
                         layer->dilation,
                         {NULL, 0},
                         activated},
             frames);
    apply_curve(stack->curve, layer->mix + (2 + all_taps * layer->inputs) * channels, channels, activated, frames);
    add_rows(channels, activated, cursor_rows(&cursors[stack->sum]), frames);

    if (layer->residual != NULL) {
        const tw_operand input = {activated.data, activated.stride, channels};
        multiply(&(products){layer->residual + channels, layer->residual, channels, &input, &input + 1, &ONE_TAP, 0, 0,
                             cursor_rows(&cursors[layer->base]), cursor_rows(&cursors[layer->out])},
                 frames);
    }
}

/// One output of the 1x1 convolution. With one lane, its weights fit in the registers beside the activations.
TW_INLINE void held_residual(tile shape, const float *column, const vec *activated, const float *base, float *out)
{
    const vec bias = vec_splat(column[0]);
    vec_factor weights[MAX_TILE_SIDE];
    TW_UNROLL
    for (size_t input = 0; input < shape.height; input++) {
        weights[input] = vec_weight(column + (1 + input) * shape.height);
    }
    TW_UNROLL
    for (size_t x = 0; x < shape.width; x += 2) {
        vec sums[2];
        vec_load_several(base + x, 2, sums);
        sums[0] = vec_add(sums[0], bias);
        sums[1] = vec_add(sums[1], bias);
        TW_UNROLL
        for (size_t i = 0; i < 2 * shape.height; i++) {
            add_product(&sums[i % 2], activated[i / 2 * shape.width + x + i % 2], weights[i / 2]);
        }
        vec_store(out + x, sums[0]);
        vec_store(out + x + 1, sums[1]);
    }
}

TW_INLINE void leaky_tile(const layer_block *layer, tile shape, size_t frame)
{
    vec activated[TILE_SUMS];
    const float *slopes = layer_mix(layer, shape, 0, frame, activated);
    tile_finish(shape, TW_CURVE_LEAKY, slopes, activated, TILE_ADDED, (tw_rows){0}, rows_from(layer->sum, 0, frame));
    if (layer->residual == NULL) {
        return;
    }
    tw_rows base = rows_from(layer->base, 0, frame);
    tw_rows out = rows_from(layer->out, 0, frame);
    TW_UNROLL
    for (size_t y = 0; y < shape.height; y++, next_row(&base), next_row(&out)) {
        held_residual(shape, slopes + shape.height + y, activated, base.data, out.data);
    }
}

/// Three leaky channels are what pedals play most, and are worth a body that keeps the activations in registers.
TW_APART void three_leaky_channels(const tw_layer_stack *stack, size_t index, const tw_cursor *cursors, size_t frames)
{
    layer_block layer = layer_now(stack, index, cursors, TW_CURVE_LEAKY);
    layer.channels = layer.inputs = 3;
    FOR_EACH_FULL_TILE(3, frames, leaky_tile(&layer, (tile){3, width}, frame))
}

static void layers(const tw_layer_stack *stack, const tw_cursor *cursors, size_t frames)
{
    const bool three_leaky = stack->channels == 3 && stack->curve == TW_CURVE_LEAKY;
    frames = tw_round_up(frames, NARROWEST);
    for (size_t index = 0; index < stack->count; index++) {
        if (three_leaky && stack->layers[index].inputs == 3) {
            three_leaky_channels(stack, index, cursors, frames);
        } else {
            any_layer(stack, index, cursors, frames);
        }
    }
}

/// Adds `values` to the gates of two units, and moves their `weights` on.
TW_INLINE void add_to_gates(tw_operand values, const float **weights, vec *gates)
{
    TW_KEEP_LOOP
    do {
        const vec_factor value = vec_weight(values.data);
        TW_UNROLL
        for (size_t unit = 0; unit < MOST_VECTORS; unit++) {
            vec column[TW_LSTM_GATES];
            vec_load_several(weights[unit], TW_LSTM_GATES, column);
            weights[unit] += TW_LSTM_GATES;
            TW_UNROLL
            for (size_t gate = 0; gate < TW_LSTM_GATES; gate++) {
                add_product(&gates[unit * TW_LSTM_GATES + gate], column[gate], value);
            }
        }
        values.data += values.stride;
    } while (--values.count > 0);
}

/// Units go in pairs. A last odd one is paired with itself, and the second result is dropped.
TW_APART void advance_units(const lstm_cell *cell, size_t units)
{
    const size_t apart = (1 + cell->input.count + units) * TW_LSTM_GATES;
    for (size_t unit = 0; unit < units; unit += MOST_VECTORS) {
        const bool odd = unit + 1 == units;
        const float *weights[] = {cell->weights + unit * apart, cell->weights + (odd ? unit : unit + 1) * apart};
        vec gates[GATE_SUMS];
        TW_UNROLL
        for (size_t i = 0; i < MOST_VECTORS; i++) {
            vec_load_several(weights[i], TW_LSTM_GATES, gates + i * TW_LSTM_GATES);
            weights[i] += TW_LSTM_GATES;
        }
        add_to_gates(cell->input, weights, gates);
        add_to_gates((tw_operand){cell->previous.data, 1, units}, weights, gates);
        float dropped = 0;
        lstm_update(MOST_VECTORS, gates, (float *[]){cell->memory + unit, odd ? &dropped : cell->memory + unit + 1},
                    (float *[]){cell->hidden + unit, odd ? &dropped : cell->hidden + unit + 1});
    }
}

static void lstm(const tw_lstm_weights *weights, float *state, tw_rows in, tw_rows out, size_t frames)
{
    for (size_t frame = 0; frame < frames; frame++) {
        for (size_t layer = 0; layer < weights->layer_count; layer++) {
            const lstm_cell cell = cell_at(weights, state, in, layer, frame);
            advance_units(&cell, weights->hidden);
        }
        lstm_head(weights, state, out, frame);
    }
    lstm_end_block(weights, state, frames);
}

#endif
