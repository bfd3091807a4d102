// An LSTM of two layers whose units fill half a vector each. Its weights are packed for vectors of that size, so a
// whole one holds two gates. The layers then share each vector through the activations.
#ifndef TW_ENGINE_KERNELS_LSTM_HALVES_H
#define TW_ENGINE_KERNELS_LSTM_HALVES_H

#include "engine/kernels/lstm.h"

#ifdef HAS_VEC_HALVES
#define HALF_LANES (LANES / 2)

/// A layer's four gates, in order.
typedef struct gate_pairs {
    vec first, second;
} gate_pairs;

/// Columns take turns in this many sums, so that few wait for each other.
enum { PAIR_SUMS = 4 };

TW_INLINE gate_pairs pairs_add(gate_pairs a, gate_pairs b)
{
    return (gate_pairs){vec_add(a.first, b.first), vec_add(a.second, b.second)};
}

/// Returns the weights that follow those of `values`.
TW_INLINE const float *pairs_add_columns(const float *weights, tw_operand values, gate_pairs *sums)
{
    TW_UNROLL
    for (size_t column = 0; column < HALF_LANES; column++) {
        if (column < values.count) {
            const vec_factor factor = vec_weight(&values.data[column * values.stride]);
            gate_pairs *sum = &sums[column % PAIR_SUMS];
            sum->first = vec_add_weighted(sum->first, vec_load(weights + 2 * column * LANES), factor);
            sum->second = vec_add_weighted(sum->second, vec_load(weights + (2 * column + 1) * LANES), factor);
        }
    }
    return weights + 2 * values.count * LANES;
}

TW_INLINE gate_pairs pairs_of(const lstm_cell *cell)
{
    gate_pairs sums[PAIR_SUMS] = {{vec_load(cell->weights), vec_load(cell->weights + LANES)}};
    const float *recurrent = pairs_add_columns(cell->weights + 2 * LANES, cell->input, sums);
    pairs_add_columns(recurrent, cell->previous, sums);
    return pairs_add(pairs_add(sums[0], sums[1]), pairs_add(sums[2], sums[3]));
}

TW_INLINE void halves_update(const lstm_cell *low, gate_pairs a, const lstm_cell *high, gate_pairs b)
{
    const vec gates[] = {vec_low_halves(a.first, b.first), vec_high_halves(a.first, b.first),
                         vec_low_halves(a.second, b.second), vec_high_halves(a.second, b.second)};
    const vec memory = lstm_memory(gates, vec_low_halves(vec_load_half(low->memory), vec_load_half(high->memory)));
    vec_store_halves(low->memory, high->memory, memory);
    vec_store_halves(low->hidden, high->hidden, lstm_hidden(gates, memory));
}

TW_INLINE void halves_advance_alone(lstm_cell cell)
{
    const gate_pairs gates = pairs_of(&cell);
    halves_update(&cell, gates, &cell, gates);
}

TW_INLINE float halves_head(const float *head, const float *hidden)
{
    return vec_total(vec_mul(vec_load_half(head), vec_load_half(hidden))) + head[HALF_LANES];
}

TW_APART void lstm_in_halves(tw_lstm_weights weights, float *state, tw_rows in, tw_rows out, size_t frames)
{
    weights.inputs = 1;
    weights.layer_count = 2;
    weights.padded = HALF_LANES;
    // As in lstm_round(), the upper layer is a frame behind.
    halves_advance_alone(cell_at(&weights, state, in, 0, 0));
    for (size_t frame = 1; frame < frames; frame++) {
        const lstm_cell lower = cell_at(&weights, state, in, 0, frame);
        const lstm_cell upper = cell_at(&weights, state, in, 1, frame - 1);
        const gate_pairs upper_gates = pairs_of(&upper);
        halves_update(&lower, pairs_of(&lower), &upper, upper_gates);
        out.data[frame - 1] = halves_head(weights.head, upper.hidden);
    }
    const lstm_cell last = cell_at(&weights, state, in, 1, frames - 1);
    halves_advance_alone(last);
    out.data[frames - 1] = halves_head(weights.head, last.hidden);
    lstm_end_block(&weights, state, frames);
}
#endif

#endif
