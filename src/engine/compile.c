#include "engine/compile.h"

#include "base/numbers.h"

#include <math.h>

const float *tw_take_values(tw_tensor_queue *queue)
{
    return queue->weights + queue->next++->offset;
}

tw_conv tw_take_conv(tw_tensor_queue *queue, tw_role role)
{
    const tw_tensor *tensor = queue->next;
    if (tensor == queue->end || tensor->role != role) {
        return (tw_conv){.groups = 1};
    }
    tw_conv conv = {.weights = tw_take_values(queue),
                    .inputs = tensor->columns * tensor->groups,
                    .outputs = tensor->rows,
                    .taps = tensor->taps,
                    .dilation = tensor->dilation,
                    .groups = tensor->groups};
    if (queue->next != queue->end && queue->next->is_bias) {
        conv.bias = tw_take_values(queue);
    }
    return conv;
}

tw_conv tw_scale_conv(tw_builder *builder, tw_conv conv, const float *factors, size_t factor_stride)
{
    const size_t row_size = conv.inputs / conv.groups * conv.taps;
    float *weights = tw_builder_take_scratch(builder, conv.outputs * (row_size + 1), sizeof(float));
    if (weights == NULL) {
        return conv;
    }
    float *bias = weights + conv.outputs * row_size;
    for (size_t row = 0; row < conv.outputs; row++) {
        const float factor = factors[row * factor_stride];
        for (size_t i = row * row_size; i < (row + 1) * row_size; i++) {
            weights[i] = conv.weights[i] * factor;
        }
        bias[row] = conv.bias != NULL ? conv.bias[row] * factor : 0;
    }
    conv.weights = weights;
    conv.bias = bias;
    return conv;
}

tw_conv tw_fold_spread(tw_builder *builder, tw_conv conv, const float *spread)
{
    float *weights = tw_builder_take_scratch(builder, conv.outputs * conv.taps, sizeof(float));
    if (weights == NULL) {
        return conv;
    }
    for (size_t output = 0; output < conv.outputs; output++) {
        for (size_t tap = 0; tap < conv.taps; tap++) {
            double sum = 0;
            for (size_t input = 0; input < conv.inputs; input++) {
                sum += (double)conv.weights[(output * conv.inputs + input) * conv.taps + tap] * (double)spread[input];
            }
            weights[output * conv.taps + tap] = (float)sum;
        }
    }
    conv.weights = weights;
    conv.inputs = 1;
    return conv;
}

/// Folds the batch norm that is next in the queue into the convolution before it.
static tw_conv fold_batchnorm(tw_builder *builder, tw_conv conv, tw_tensor_queue *queue)
{
    const float *mean = tw_take_values(queue);
    const float *variance = tw_take_values(queue);
    const float *gain = tw_take_values(queue);
    const float *shift = tw_take_values(queue);
    const float epsilon = *tw_take_values(queue);
    float *factors = tw_builder_take_scratch(builder, 2 * conv.outputs, sizeof(float));
    if (factors == NULL) {
        return conv;
    }
    float *bias = factors + conv.outputs;
    for (size_t i = 0; i < conv.outputs; i++) {
        factors[i] = gain[i] / sqrtf(variance[i] + epsilon);
        bias[i] = shift[i] - factors[i] * mean[i];
    }
    conv = tw_scale_conv(builder, conv, factors, 1);
    conv.bias = bias;
    return conv;
}

static tw_channels compile_convnet(tw_builder *builder, const tw_network *network, tw_tensor_queue *queue,
                                   tw_channels in)
{
    const tw_convnet *convnet = &network->convnet;
    builder->program.prewarm_frames += 1;
    for (size_t block = 0; block < convnet->block_count; block++) {
        tw_conv conv = tw_take_conv(queue, TW_ROLE_CONV);
        if (convnet->batchnorm) {
            conv = fold_batchnorm(builder, conv, queue);
        }
        const tw_channels out = tw_builder_signal(builder, convnet->channels);
        tw_builder_conv(builder,
                        (tw_conv_step){.conv = conv, .in = in, .activation = &convnet->activation, .out = out});
        builder->program.prewarm_frames += conv.dilation;
        in = out;
    }
    const tw_channels out = tw_builder_signal(builder, network->outputs);
    tw_builder_conv(builder, (tw_conv_step){.conv = tw_take_conv(queue, TW_ROLE_HEAD), .in = in, .out = out});
    return out;
}

static tw_channels compile_linear(tw_builder *builder, const tw_network *network, tw_tensor_queue *queue,
                                  tw_channels in)
{
    const tw_conv filter = tw_take_conv(queue, TW_ROLE_TAPS);
    const size_t filtered = tw_min(network->inputs, network->outputs);
    const tw_channels out = tw_builder_signal(builder, network->outputs);
    if (!tw_builder_charge(builder, (uint64_t)(filtered + 1) * tw_response_floats(filter.taps))) {
        return out;
    }
    const tw_response *response = tw_response_create(builder->arena, builder->program.kernels, filter.weights,
                                                     filter.taps, filter.bias != NULL ? *filter.bias : 0);
    tw_builder_require(builder, response);
    builder->program.convolver_floats += filtered * tw_response_floats(filter.taps);
    builder->program.frames_to_rest += tw_response_memory(filter.taps);
    for (size_t channel = 0; channel < filtered; channel++) {
        tw_builder_append(builder, (tw_step){.kind = TW_STEP_CONVOLVE,
                                             .out = tw_channels_part(out, channel, 1),
                                             .convolve = {response, tw_channels_part(in, channel, 1),
                                                          builder->program.convolver_count++}});
    }
    tw_builder_clear(builder, tw_channels_part(out, filtered, network->outputs - filtered));
    return out;
}

tw_channels tw_compile(tw_builder *builder, const tw_network *network, tw_channels in)
{
    size_t count = 0;
    const tw_tensor *tensors = tw_tensors_list(network, &builder->scratch, &count);
    if (!tw_builder_require(builder, tensors)) {
        return in;
    }
    builder->program.weight_count += network->weight_count;
    tw_tensor_queue queue = {tensors, tensors + count, network->weights};
    switch (network->architecture) {
    case TW_WAVENET:
        return tw_compile_wavenet(builder, network, &queue, in);
    case TW_LSTM:
        return tw_compile_lstm(builder, network, &queue, in);
    case TW_CONVNET:
        return compile_convnet(builder, network, &queue, in);
    case TW_LINEAR:
        return compile_linear(builder, network, &queue, in);
    case TW_CONTAINER:
        break;
    }
    return in;
}
