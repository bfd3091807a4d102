// The body of tw_kernels.lstm. Each sample waits for the one before, so this is about latency, not throughput.
#ifndef TW_ENGINE_KERNELS_LSTM_H
#define TW_ENGINE_KERNELS_LSTM_H

#include "engine/kernels/curves.h"
#include "engine/kernels/kernels.h"

#include <string.h>

// Units go two vectors at a time, because it takes eight sums to keep the multipliers busy. A lone vector sends
// alternate columns to the second four.
enum { MOST_VECTORS = 2, GATE_SUMS = MOST_VECTORS * TW_LSTM_GATES };
#define COLUMN_FLOATS (TW_LSTM_GATES * LANES)

TW_INLINE void gates_add_column(const float *weights, float value, vec *gates)
{
    const vec factor = vec_splat(value);
    TW_UNROLL
    for (size_t gate = 0; gate < TW_LSTM_GATES; gate++) {
        gates[gate] = vec_mul_add(vec_load(weights + gate * LANES), factor, gates[gate]);
    }
}

/// `apart` is the distance from one vector's weights to the next one's.
TW_INLINE void gates_add(size_t vectors, const float *weights, size_t apart, tw_operand values, vec *gates)
{
    size_t column = 0;
    if (vectors == 2) {
        for (; column < values.count; column++) {
            const float value = values.data[column * values.stride];
            gates_add_column(weights + column * COLUMN_FLOATS, value, gates);
            gates_add_column(weights + column * COLUMN_FLOATS + apart, value, gates + TW_LSTM_GATES);
        }
        return;
    }
    for (; column + 1 < values.count; column += 2) {
        gates_add_column(weights + column * COLUMN_FLOATS, values.data[column * values.stride], gates);
        gates_add_column(weights + (column + 1) * COLUMN_FLOATS, values.data[(column + 1) * values.stride],
                         gates + TW_LSTM_GATES);
    }
    if (column < values.count) {
        gates_add_column(weights + column * COLUMN_FLOATS, values.data[column * values.stride], gates);
    }
}

TW_INLINE void lstm_units(size_t vectors, const float *weights, tw_operand input, tw_operand previous, float *cell,
                          float *hidden)
{
    const size_t apart = (1 + input.count + previous.count) * COLUMN_FLOATS;
    vec gates[GATE_SUMS];
    TW_UNROLL
    for (size_t gate = 0; gate < TW_LSTM_GATES; gate++) {
        gates[gate] = vec_load(weights + gate * LANES);
        gates[TW_LSTM_GATES + gate] = vectors == 2 ? vec_load(weights + apart + gate * LANES) : vec_splat(0);
    }
    gates_add(vectors, weights + COLUMN_FLOATS, apart, input, gates);
    gates_add(vectors, weights + (1 + input.count) * COLUMN_FLOATS, apart, previous, gates);
    if (vectors == 1) {
        TW_UNROLL
        for (size_t gate = 0; gate < TW_LSTM_GATES; gate++) {
            gates[gate] = vec_add(gates[gate], gates[TW_LSTM_GATES + gate]);
        }
    }

    // The output gate comes last, because the cell's tanh has a long wait to fill.
    vec memory[MOST_VECTORS];
    TW_UNROLL
    for (size_t i = 0; i < vectors; i++) {
        const vec *own = gates + i * TW_LSTM_GATES;
        const vec added = vec_tanh_over(own[TW_LSTM_CANDIDATE], vec_sigmoid_divisor(own[TW_LSTM_INPUT]));
        memory[i] = vec_mul_add(vec_sigmoid(own[TW_LSTM_FORGET]), vec_load(cell + i * LANES), added);
        vec_store(cell + i * LANES, memory[i]);
    }
    TW_UNROLL
    for (size_t i = 0; i < vectors; i++) {
        const vec divisor = vec_sigmoid_divisor(gates[i * TW_LSTM_GATES + TW_LSTM_OUTPUT]);
        vec_store(hidden + i * LANES, vec_tanh_over(memory[i], divisor));
    }
}

/// Advances one layer by one frame. The new hidden vector goes in the row after `hidden`.
TW_INLINE void lstm_cell(const tw_lstm_weights *lstm, const float *weights, tw_operand input, float *cell,
                         float *hidden)
{
    const size_t padded = lstm->padded;
    const tw_operand previous = {hidden, 1, lstm->hidden};
    const size_t unit_floats = (1 + input.count + previous.count) * TW_LSTM_GATES;
    size_t unit = 0;
    for (; unit + LANES < padded; unit += 2 * LANES) {
        lstm_units(2, weights + unit * unit_floats, input, previous, cell + unit, hidden + padded + unit);
    }
    if (unit < padded) {
        lstm_units(1, weights + unit * unit_floats, input, previous, cell + unit, hidden + padded + unit);
    }
}

TW_INLINE float *lstm_row(const tw_lstm_weights *lstm, float *state, size_t layer, size_t row)
{
    return state + (layer * TW_LSTM_STATE_ROWS + row) * lstm->padded;
}

TW_INLINE void lstm_head(const tw_lstm_weights *lstm, float *state, tw_rows out, size_t frame)
{
    const float *hidden = lstm_row(lstm, state, lstm->layer_count - 1, TW_LSTM_HIDDEN_ROW + 1 + frame);
    for (size_t output = 0; output < lstm->outputs; output++) {
        const float *weights = lstm->head + output * (lstm->padded + 1);
        vec products = vec_splat(0);
        TW_KEEP_LOOP
        for (size_t unit = 0; unit < lstm->padded; unit += LANES) {
            products = vec_mul_add(vec_load(weights + unit), vec_load(hidden + unit), products);
        }
        out.data[output * out.stride + frame] = vec_total(products) + weights[lstm->padded];
    }
}

TW_INLINE void lstm_run(const tw_lstm_weights *weights, float *state, tw_rows in, tw_rows out, size_t frames)
{
    // Each layer runs one frame behind the one below, so that the cells of a round do not wait for each other.
    const size_t layers = weights->layer_count;
    for (size_t round = 0; round + 1 < frames + layers; round++) {
        for (size_t layer = round < frames ? 0 : round + 1 - frames; layer < layers && layer <= round; layer++) {
            const size_t frame = round - layer;
            const tw_operand input =
                layer == 0 ? (tw_operand){in.data + frame, in.stride, weights->inputs}
                           : (tw_operand){lstm_row(weights, state, layer - 1, TW_LSTM_HIDDEN_ROW + frame + 1), 1,
                                          weights->hidden};
            lstm_cell(weights, weights->layers[layer], input, lstm_row(weights, state, layer, TW_LSTM_CELL_ROW),
                      lstm_row(weights, state, layer, TW_LSTM_HIDDEN_ROW + frame));
        }
        // The head is a frame behind too, and fills the time that the cells spend waiting.
        if (round >= layers) {
            lstm_head(weights, state, out, round - layers);
        }
    }
    lstm_head(weights, state, out, frames - 1);
    for (size_t layer = 0; layer < layers; layer++) {
        memcpy(lstm_row(weights, state, layer, TW_LSTM_HIDDEN_ROW),
               lstm_row(weights, state, layer, TW_LSTM_HIDDEN_ROW + frames), weights->padded * sizeof(float));
    }
}

/// Most LSTM amps have one layer. With these counts as constants, the loops around each frame fall away.
TW_APART void lstm_one_mono_layer(tw_lstm_weights weights, float *state, tw_rows in, tw_rows out, size_t frames)
{
    weights.layer_count = weights.inputs = weights.outputs = 1;
    lstm_run(&weights, state, in, out, frames);
}

static void lstm(const tw_lstm_weights *shared, float *state, tw_rows in, tw_rows out, size_t frames)
{
    const tw_lstm_weights weights = *shared; // A local copy is not read again after each store.
    if (weights.layer_count == 1 && weights.inputs == 1 && weights.outputs == 1) {
        lstm_one_mono_layer(weights, state, in, out, frames);
    } else {
        lstm_run(&weights, state, in, out, frames);
    }
}

#endif
