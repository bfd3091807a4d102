// The body of tw_kernels.lstm. Each sample waits for the one before, so this is about latency, not throughput.
#ifndef TW_ENGINE_KERNELS_LSTM_H
#define TW_ENGINE_KERNELS_LSTM_H

#include "engine/kernels/curves.h"
#include "engine/kernels/kernels.h"

#include <string.h>

TW_INLINE void gates_add_column(const float *weights, float value, vec *gates)
{
    const vec factor = vec_splat(value);
    TW_UNROLL
    for (size_t gate = 0; gate < TW_LSTM_GATES; gate++) {
        gates[gate] = vec_mul_add(vec_load(weights + gate * LANES), factor, gates[gate]);
    }
}

/// Alternate columns go to separate sums, which halves the chain of additions. Returns the weights that follow.
TW_INLINE const float *gates_add(const float *weights, tw_operand values, vec *even, vec *odd)
{
    size_t column = 0;
    for (; column + 1 < values.count; column += 2, weights += 2 * LANES * TW_LSTM_GATES) {
        gates_add_column(weights, values.data[column * values.stride], even);
        gates_add_column(weights + TW_LSTM_GATES * LANES, values.data[(column + 1) * values.stride], odd);
    }
    if (column < values.count) {
        gates_add_column(weights, values.data[column * values.stride], even);
        weights += TW_LSTM_GATES * LANES;
    }
    return weights;
}

/// Advances one layer by one frame. The new hidden vector goes in the row after `hidden`.
TW_INLINE void lstm_cell(const tw_lstm_weights *lstm, const float *weights, tw_operand input, float *cell,
                         float *hidden)
{
    const size_t padded = lstm->padded;
    const tw_operand previous = {hidden, 1, lstm->hidden};
    for (size_t unit = 0; unit < padded; unit += LANES) {
        vec gates[TW_LSTM_GATES];
        vec odd[TW_LSTM_GATES];
        TW_UNROLL
        for (size_t gate = 0; gate < TW_LSTM_GATES; gate++) {
            gates[gate] = vec_load(weights + gate * LANES);
            odd[gate] = vec_splat(0);
        }
        weights = gates_add(weights + TW_LSTM_GATES * LANES, input, gates, odd);
        weights = gates_add(weights, previous, gates, odd);
        TW_UNROLL
        for (size_t gate = 0; gate < TW_LSTM_GATES; gate++) {
            gates[gate] = vec_add(gates[gate], odd[gate]);
        }
        const vec added = vec_mul(vec_sigmoid_of_twice(gates[TW_LSTM_INPUT]), vec_tanh(gates[TW_LSTM_CANDIDATE]));
        const vec memory = vec_mul_add(vec_sigmoid_of_twice(gates[TW_LSTM_FORGET]), vec_load(cell + unit), added);
        vec_store(cell + unit, memory);
        vec_store(hidden + padded + unit, vec_mul(vec_sigmoid_of_twice(gates[TW_LSTM_OUTPUT]), vec_tanh(memory)));
    }
}

TW_INLINE float *lstm_row(const tw_lstm_weights *lstm, float *state, size_t layer, size_t row)
{
    return state + (layer * TW_LSTM_STATE_ROWS + row) * lstm->padded;
}

TW_INLINE void lstm_head(const tw_lstm_weights *lstm, const float *trace, tw_rows out, size_t frames)
{
    for (size_t output = 0; output < lstm->outputs; output++) {
        const float *weights = lstm->head + output * (lstm->padded + 1);
        for (size_t frame = 0; frame < frames; frame++) {
            vec products = vec_splat(0);
            for (size_t unit = 0; unit < lstm->padded; unit += LANES) {
                products =
                    vec_mul_add(vec_load(weights + unit), vec_load(trace + frame * lstm->padded + unit), products);
            }
            out.data[output * out.stride + frame] = vec_total(products) + weights[lstm->padded];
        }
    }
}

static void lstm(const tw_lstm_weights *weights, float *state, tw_rows in, tw_rows out, size_t frames)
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
    }
    lstm_head(weights, lstm_row(weights, state, layers - 1, TW_LSTM_HIDDEN_ROW + 1), out, frames);
    for (size_t layer = 0; layer < layers; layer++) {
        memcpy(lstm_row(weights, state, layer, TW_LSTM_HIDDEN_ROW),
               lstm_row(weights, state, layer, TW_LSTM_HIDDEN_ROW + frames), weights->padded * sizeof(float));
    }
}

#endif
