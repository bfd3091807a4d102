// The body of tw_kernels.lstm. Each sample waits for the one before, so this is about latency, not throughput.
#ifndef TW_ENGINE_KERNELS_LSTM_H
#define TW_ENGINE_KERNELS_LSTM_H

#include "base/numbers.h"
#include "engine/kernels/curves.h"
#include "engine/kernels/kernels.h"

#include <string.h>

// Units go two vectors at a time, because it takes eight sums to keep the multipliers busy. A lone vector sends
// alternate columns to the second four.
enum { MOST_VECTORS = 2, GATE_SUMS = MOST_VECTORS * TW_LSTM_GATES };
#define COLUMN_FLOATS (TW_LSTM_GATES * LANES)

TW_INLINE void gates_add_column(const float *weights, const float *value, vec *gates)
{
    const vec_factor factor = vec_weight(value);
    TW_UNROLL
    for (size_t gate = 0; gate < TW_LSTM_GATES; gate++) {
        gates[gate] = vec_add_weighted(gates[gate], vec_load(weights + gate * LANES), factor);
    }
}

/// `apart` is the distance from one vector's weights to the next one's.
TW_INLINE void gates_add(size_t vectors, const float *weights, size_t apart, tw_operand values, vec *gates)
{
    size_t column = 0;
    if (vectors == 2) {
        for (; column < values.count; column++) {
            const float *value = &values.data[column * values.stride];
            gates_add_column(weights + column * COLUMN_FLOATS, value, gates);
            gates_add_column(weights + column * COLUMN_FLOATS + apart, value, gates + TW_LSTM_GATES);
        }
        return;
    }
    for (; column + 1 < values.count; column += 2) {
        gates_add_column(weights + column * COLUMN_FLOATS, &values.data[column * values.stride], gates);
        gates_add_column(weights + (column + 1) * COLUMN_FLOATS, &values.data[(column + 1) * values.stride],
                         gates + TW_LSTM_GATES);
    }
    if (column < values.count) {
        gates_add_column(weights + column * COLUMN_FLOATS, &values.data[column * values.stride], gates);
    }
}

/// One layer at one frame, from some vector of units on.
typedef struct lstm_cell {
    const float *weights;
    tw_operand input, previous;
    float *memory, *hidden;
} lstm_cell;

/// Leaves four gates for each vector of units in `gates`.
TW_INLINE void lstm_gates(size_t vectors, const lstm_cell *cell, vec *gates)
{
    const float *weights = cell->weights;
    const size_t apart = (1 + cell->input.count + cell->previous.count) * COLUMN_FLOATS;
    vec sums[GATE_SUMS];
    TW_UNROLL
    for (size_t gate = 0; gate < TW_LSTM_GATES; gate++) {
        sums[gate] = vec_load(weights + gate * LANES);
        sums[TW_LSTM_GATES + gate] = vectors == 2 ? vec_load(weights + apart + gate * LANES) : vec_splat(0);
    }
    gates_add(vectors, weights + COLUMN_FLOATS, apart, cell->input, sums);
    gates_add(vectors, weights + (1 + cell->input.count) * COLUMN_FLOATS, apart, cell->previous, sums);
    TW_UNROLL
    for (size_t i = 0; i < vectors * TW_LSTM_GATES; i++) {
        gates[i] = vectors == 2 ? sums[i] : vec_add(sums[i], sums[TW_LSTM_GATES + i]);
    }
}

TW_INLINE vec lstm_memory(const vec *gates, vec before)
{
    vec forget = vec_sigmoid(gates[TW_LSTM_FORGET]);
    vec_pin(&forget); // It is ready to divide sooner, so it should have the divider first.
    const vec added = vec_tanh_over(gates[TW_LSTM_CANDIDATE], vec_sigmoid_divisor(gates[TW_LSTM_INPUT]), false);
    return vec_mul_add(forget, before, added);
}

TW_INLINE vec lstm_hidden(const vec *gates, vec memory)
{
    return vec_tanh_over(memory, vec_sigmoid_divisor(gates[TW_LSTM_OUTPUT]), true);
}

/// Takes each vector of units from its gates to its new memory and hidden values.
TW_INLINE void lstm_update(size_t vectors, const vec *gates, float *const *memories, float *const *hiddens)
{
    // The output gate comes last, so that it is computed while the memory's tanh waits for its operand.
    vec memory[MOST_VECTORS];
    TW_UNROLL
    for (size_t i = 0; i < vectors; i++) {
        memory[i] = lstm_memory(gates + i * TW_LSTM_GATES, vec_load(memories[i]));
        vec_store(memories[i], memory[i]);
    }
    TW_UNROLL
    for (size_t i = 0; i < vectors; i++) {
        vec_store(hiddens[i], lstm_hidden(gates + i * TW_LSTM_GATES, memory[i]));
    }
}

TW_INLINE void lstm_advance(lstm_cell cell, size_t padded)
{
    vec gates[GATE_SUMS];
    size_t left = padded;
    for (; left > LANES; left -= 2 * LANES) {
        lstm_gates(2, &cell, gates);
        lstm_update(2, gates, (float *[]){cell.memory, cell.memory + LANES},
                    (float *[]){cell.hidden, cell.hidden + LANES});
        cell.weights += 2 * (1 + cell.input.count + cell.previous.count) * COLUMN_FLOATS;
        cell.memory += 2 * LANES;
        cell.hidden += 2 * LANES;
    }
    if (left > 0) {
        lstm_gates(1, &cell, gates);
        lstm_update(1, gates, &cell.memory, &cell.hidden);
    }
}

/// Two layers of one vector each go together, so that one works while the other waits.
TW_INLINE void lstm_advance_pair(lstm_cell lower, lstm_cell upper)
{
    vec gates[GATE_SUMS];
    lstm_gates(1, &lower, gates);
    lstm_gates(1, &upper, gates + TW_LSTM_GATES);
    lstm_update(2, gates, (float *[]){lower.memory, upper.memory}, (float *[]){lower.hidden, upper.hidden});
}

TW_INLINE float *lstm_row(const tw_lstm_weights *lstm, float *state, size_t layer, size_t row)
{
    return state + (layer * TW_LSTM_STATE_ROWS + row) * lstm->padded;
}

TW_INLINE lstm_cell cell_at(const tw_lstm_weights *lstm, float *state, tw_rows in, size_t layer, size_t frame)
{
    float *previous = lstm_row(lstm, state, layer, TW_LSTM_HIDDEN_ROW + frame);
    const tw_operand input =
        layer == 0 ? (tw_operand){in.data + frame, in.stride, lstm->inputs}
                   : (tw_operand){lstm_row(lstm, state, layer - 1, TW_LSTM_HIDDEN_ROW + frame + 1), 1, lstm->hidden};
    return (lstm_cell){.weights = lstm->layers[layer],
                       .input = input,
                       .previous = {previous, 1, lstm->hidden},
                       .memory = lstm_row(lstm, state, layer, TW_LSTM_CELL_ROW),
                       .hidden = previous + lstm->padded};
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

/// The next block starts from the last hidden vectors of this one.
TW_INLINE void lstm_end_block(const tw_lstm_weights *weights, float *state, size_t frames)
{
    for (size_t layer = 0; layer < weights->layer_count; layer++) {
        memcpy(lstm_row(weights, state, layer, TW_LSTM_HIDDEN_ROW),
               lstm_row(weights, state, layer, TW_LSTM_HIDDEN_ROW + frames), weights->padded * sizeof(float));
    }
}

/// In each round a layer plays the frame that the one below played in the round before, so that none waits for another.
TW_INLINE void lstm_round(const tw_lstm_weights *weights, float *state, tw_rows in, size_t round, size_t first_layer,
                          size_t end_layer)
{
    for (size_t layer = first_layer; layer < end_layer; layer++) {
        const lstm_cell cell = cell_at(weights, state, in, layer, round - layer);
        if (TW_SPECIAL_CASES && weights->padded == LANES && layer + 1 < end_layer) {
            layer++;
            lstm_advance_pair(cell, cell_at(weights, state, in, layer, round - layer));
        } else {
            lstm_advance(cell, weights->padded);
        }
    }
}

TW_INLINE void lstm_run(const tw_lstm_weights *weights, float *state, tw_rows in, tw_rows out, size_t frames)
{
    const size_t depth = weights->layer_count;
    for (size_t round = 0; round < frames + depth - 1; round++) {
        const size_t first_layer = depth == 1 || round < frames ? 0 : round + 1 - frames;
        lstm_round(weights, state, in, round, first_layer, depth == 1 ? 1 : tw_min(depth, round + 1));
        // The head is a frame behind too, and fills the time that the cells spend waiting.
        if (round >= depth) {
            lstm_head(weights, state, out, round - depth);
        }
    }
    lstm_head(weights, state, out, frames - 1);
    lstm_end_block(weights, state, frames);
}

/// Defines lstm_run() for one input and output. With its counts as constants, the loops around each frame fall away.
#define MONO_LSTM_FUNCTION(name, layers, units)                                                       \
    TW_APART void name(tw_lstm_weights weights, float *state, tw_rows in, tw_rows out, size_t frames) \
    {                                                                                                 \
        weights.inputs = weights.outputs = 1;                                                         \
        weights.layer_count = layers;                                                                 \
        weights.padded = units;                                                                       \
        lstm_run(&weights, state, in, out, frames);                                                   \
    }

MONO_LSTM_FUNCTION(lstm_one_layer, 1, weights.padded)
MONO_LSTM_FUNCTION(lstm_one_vector, 1, LANES)
MONO_LSTM_FUNCTION(lstm_two_layers_of_one_vector, 2, LANES)

TW_MAY_BE_UNUSED static void lstm_in_vectors(const tw_lstm_weights *shared, float *state, tw_rows in, tw_rows out,
                                             size_t frames)
{
    const tw_lstm_weights weights = *shared; // A local copy is not read again after each store.
    const bool mono = TW_SPECIAL_CASES && weights.inputs == 1 && weights.outputs == 1;
    if (mono && weights.layer_count == 1 && weights.padded == LANES) {
        lstm_one_vector(weights, state, in, out, frames);
    } else if (mono && weights.layer_count == 1) {
        lstm_one_layer(weights, state, in, out, frames);
    } else if (mono && weights.layer_count == 2 && weights.padded == LANES) {
        lstm_two_layers_of_one_vector(weights, state, in, out, frames);
    } else {
        lstm_run(&weights, state, in, out, frames);
    }
}

#endif
