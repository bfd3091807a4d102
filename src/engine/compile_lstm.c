#include "base/numbers.h"
#include "engine/compile.h"

#include <string.h>

/// Packs one layer as tw_lstm_weights.layers describes.
static const float *pack_gates(tw_builder *builder, const tw_conv *gates, size_t hidden, size_t padded)
{
    const size_t lanes = builder->program.kernels->lanes;
    const size_t columns = 1 + gates->inputs;
    float *packed = tw_builder_take(builder, padded * columns * TW_LSTM_GATES, sizeof(float));
    for (size_t row = 0; packed != NULL && row < gates->outputs; row++) {
        const size_t gate = row / hidden;
        const size_t unit = row % hidden;
        for (size_t column = 0; column < columns; column++) {
            const float weight = column == 0 ? gates->bias[row] : gates->weights[row * gates->inputs + column - 1];
            packed[((unit / lanes * columns + column) * TW_LSTM_GATES + gate) * lanes + unit % lanes] = weight;
        }
    }
    return packed;
}

static const float *pack_head(tw_builder *builder, const tw_conv *head, size_t padded)
{
    float *packed = tw_builder_take(builder, head->outputs * (padded + 1), sizeof(float));
    for (size_t output = 0; packed != NULL && output < head->outputs; output++) {
        memcpy(packed + output * (padded + 1), head->weights + output * head->inputs, head->inputs * sizeof(float));
        packed[output * (padded + 1) + padded] = head->bias[output];
    }
    return packed;
}

/// With no layers, the reference engine copies the input and ignores the head.
static void pass_through(tw_builder *builder, tw_channels in, tw_channels out)
{
    const size_t copied = tw_min(in.count, out.count);
    const tw_channels leading = tw_channels_part(out, 0, copied);
    tw_builder_clear(builder, out);
    tw_builder_combine(builder, TW_POINTWISE_ADD, leading, tw_channels_part(in, 0, copied), (tw_channels){0}, leading);
}

tw_channels tw_compile_lstm(tw_builder *builder, const tw_network *network, tw_tensor_queue *queue, tw_channels in)
{
    tw_program *program = &builder->program;
    const size_t hidden = network->lstm.hidden_size;
    const size_t layer_count = network->lstm.layer_count;
    const size_t padded = tw_round_up(hidden, program->kernels->lanes);
    const tw_channels out = tw_builder_signal(builder, network->outputs);
    program->prewarm_frames += tw_max(1, (size_t)(network->sample_rate / 2));
    if (layer_count == 0) {
        pass_through(builder, in, out);
        return out;
    }

    const size_t state_floats = layer_count * TW_LSTM_STATE_ROWS * padded;
    const size_t bound_floats = layer_count * TW_LSTM_BOUND_ROWS * padded;
    const float **layers = tw_builder_take(builder, layer_count, sizeof *layers);
    float *initial = tw_builder_take(builder, layer_count * 2 * padded, sizeof(float));
    if (layers == NULL || initial == NULL || !tw_builder_charge(builder, state_floats + bound_floats)) {
        return out;
    }
    for (size_t layer = 0; layer < layer_count; layer++) {
        const tw_conv gates = tw_take_conv(queue, TW_ROLE_GATES);
        layers[layer] = pack_gates(builder, &gates, hidden, padded);
        memcpy(initial + (2 * layer + TW_LSTM_HIDDEN_ROW) * padded, tw_take_values(queue), hidden * sizeof(float));
        memcpy(initial + (2 * layer + TW_LSTM_CELL_ROW) * padded, tw_take_values(queue), hidden * sizeof(float));
    }
    const tw_conv head = tw_take_conv(queue, TW_ROLE_HEAD);
    const tw_lstm_weights weights = {.inputs = network->inputs,
                                     .outputs = network->outputs,
                                     .hidden = hidden,
                                     .layer_count = layer_count,
                                     .padded = padded,
                                     .layers = layers,
                                     .head = pack_head(builder, &head, padded)};
    tw_builder_append(
        builder, (tw_step){.kind = TW_STEP_LSTM,
                           .out = out,
                           .lstm = {weights, in, initial, program->float_count, program->float_count + state_floats}});
    program->float_count += state_floats + bound_floats;
    program->recurrent = true;
    program->settles_by_playing = true;
    return out;
}
