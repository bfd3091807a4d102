#include "engine/compile.h"

#include "base/apart.h"
#include "base/numbers.h"
#include "model/slim.h"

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

TW_APART tw_channels compile_convnet(tw_builder *builder, const tw_network *network, tw_tensor_queue *queue,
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

/// Returns NULL after a failure. The response will serve `uses` channels.
static const tw_response *prepare_response(tw_builder *builder, const float *taps, size_t count, float bias,
                                           size_t uses)
{
    if (!tw_builder_charge(builder, (uint64_t)(uses + 1) * tw_response_floats(count))) {
        return NULL;
    }
    const tw_response *response = (builder->without_fft ? tw_response_create_direct : tw_response_create)(
        builder->arena, builder->program.kernels, taps, count, bias);
    tw_builder_require(builder, response);
    builder->program.work_per_frame += uses * tw_response_work(count);
    return response;
}

static void convolve(tw_builder *builder, const tw_response *response, tw_channels in, tw_channels out)
{
    tw_builder_append(builder, (tw_step){.kind = TW_STEP_CONVOLVE,
                                         .out = out,
                                         .convolve = {response, in, builder->program.convolver_count++}});
}

static void convolve_each_channel(tw_builder *builder, const tw_conv *filter, tw_channels in, tw_channels out)
{
    const size_t filtered = tw_min(in.count, out.count);
    const tw_response *response =
        prepare_response(builder, filter->weights, filter->taps, filter->bias != NULL ? *filter->bias : 0, filtered);
    for (size_t channel = 0; channel < filtered; channel++) {
        convolve(builder, response, tw_channels_part(in, channel, 1), tw_channels_part(out, channel, 1));
    }
    tw_builder_clear(builder, tw_channels_part(out, filtered, out.count - filtered));
}

/// Each output is the sum of all inputs, each through a response of its own.
static void convolve_and_mix(tw_builder *builder, const tw_conv *filter, tw_channels in, tw_channels out)
{
    const tw_channels term = tw_builder_signal(builder, 1);
    const float *taps = filter->weights;
    for (size_t output = 0; output < out.count; output++) {
        const tw_channels sum = tw_channels_part(out, output, 1);
        for (size_t input = 0; input < in.count; input++, taps += filter->taps) {
            const float bias = filter->bias != NULL && input == 0 ? filter->bias[output] : 0;
            const tw_response *response = prepare_response(builder, taps, filter->taps, bias, 1);
            convolve(builder, response, tw_channels_part(in, input, 1), input == 0 ? sum : term);
            if (input > 0) {
                tw_builder_combine(builder, TW_POINTWISE_ADD, sum, term, (tw_channels){0}, sum);
            }
        }
    }
}

TW_APART tw_channels compile_linear(tw_builder *builder, const tw_network *network, tw_tensor_queue *queue,
                                    tw_channels in)
{
    const tw_conv filter = tw_take_conv(queue, TW_ROLE_TAPS);
    const tw_channels out = tw_builder_signal(builder, network->outputs);
    if (tw_linear_shares_response(network)) {
        convolve_each_channel(builder, &filter, in, out);
    } else {
        convolve_and_mix(builder, &filter, in, out);
    }
    builder->program.frames_to_rest += tw_response_memory(filter.taps);
    return out;
}

static tw_channels compile_sequential(tw_builder *builder, const tw_network *network, tw_channels in)
{
    tw_program *program = &builder->program;
    // The reference engine's prewarm may end before the chain is steady, so only playing it gives the same state.
    program->settles_by_playing = true;
    for (size_t i = 0; i < network->sequential.count; i++) {
        const tw_network *child = tw_network_at_full_size(&network->sequential.children[i]);
        const size_t prewarm_before = program->prewarm_frames;
        in = tw_compile(builder, child, in);
        if (tw_is_slimmable_wavenet(child)) {
            program->prewarm_frames = prewarm_before; // That engine counts nothing for such a child.
        }
    }
    return in;
}

tw_channels tw_compile(tw_builder *builder, const tw_network *network, tw_channels in)
{
    size_t count = 0;
    const tw_tensor *tensors = tw_tensors_list(network, &builder->scratch, &count);
    if (!tw_builder_require(builder, tensors)) {
        return in;
    }
    builder->program.work_per_frame += network->architecture != TW_LINEAR ? network->weight_count : 0;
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
    case TW_SEQUENTIAL:
        return compile_sequential(builder, network, in);
    case TW_CONTAINER:
        break;
    }
    return in;
}
