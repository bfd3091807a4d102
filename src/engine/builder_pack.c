// The builder's convolutions and layers: it packs their weights in the order that the kernels read them.
#include "base/numbers.h"
#include "engine/builder.h"

static tw_curve curve_of(const tw_activation *activation, size_t channels)
{
    if (activation == NULL) {
        return TW_CURVE_NONE;
    }
    bool leaky = activation->kind == TW_RELU || activation->kind == TW_LEAKY_RELU || activation->kind == TW_PRELU;
    for (size_t channel = 0; leaky && channel < channels; channel++) {
        leaky = tw_activation_slope(activation, channel) <= 1;
    }
    if (leaky) {
        return TW_CURVE_LEAKY;
    }
    return activation->kind == TW_TANH ? TW_CURVE_TANH : TW_CURVE_NONE;
}

bool tw_builder_can_fuse(const tw_activation *activation, size_t channels)
{
    return curve_of(activation, channels) != TW_CURVE_NONE;
}

static void need_past(tw_builder *builder, tw_channels part, size_t frames)
{
    tw_signal *signal = &builder->program.signals[part.signal];
    signal->lookback = tw_max(signal->lookback, frames);
}

/// Writes one output's weights into its column of a `[tap][input][output]` matrix, for `inputs` from `first_input`.
static void pack_column(const tw_conv *conv, size_t output, size_t first_input, size_t inputs, float *column,
                        size_t outputs)
{
    const size_t group_inputs = conv->inputs / conv->groups;
    const size_t skipped = output / (conv->outputs / conv->groups) * group_inputs - first_input;
    const float *weights = conv->weights + output * group_inputs * conv->taps;
    for (size_t input = 0; input < group_inputs; input++) {
        for (size_t tap = 0; tap < conv->taps; tap++) {
            column[(tap * inputs + skipped + input) * outputs] = weights[input * conv->taps + tap];
        }
    }
}

/// Adds the dense step for one group of the convolution. The mixin's groups need not line up with it, so the mixin is
/// widened with zeros.
static void add_group(tw_builder *builder, const tw_conv_step *step, tw_curve curve, size_t group)
{
    const tw_conv *conv = &step->conv;
    const size_t inputs = conv->inputs / conv->groups;
    const size_t outputs = conv->outputs / conv->groups;
    const size_t first = group * outputs;
    const size_t mixin_inputs = step->mixin.weights != NULL ? step->mixin.inputs : 0;
    const size_t tap_count = conv->taps + (mixin_inputs > 0);

    tw_tap *taps = tw_builder_take(builder, tap_count, sizeof(tw_tap));
    float *bias = tw_builder_take(builder, (2 + conv->taps * inputs + mixin_inputs) * outputs, sizeof(float));
    if (taps == NULL || bias == NULL) {
        return;
    }
    float *slopes = bias + outputs;
    float *matrix = slopes + outputs;
    for (size_t tap = 0; tap < conv->taps; tap++) {
        taps[tap] = (tw_tap){tw_channels_part(step->in, group * inputs, inputs),
                             (uint32_t)((conv->taps - 1 - tap) * conv->dilation)};
    }
    for (size_t i = 0; i < outputs; i++) {
        bias[i] = conv->bias != NULL ? conv->bias[first + i] : 0;
        slopes[i] = curve == TW_CURVE_LEAKY ? tw_activation_slope(step->activation, first + i) : 0;
        pack_column(conv, first + i, group * inputs, inputs, matrix + i, outputs);
        if (mixin_inputs > 0) {
            taps[conv->taps] = (tw_tap){step->condition, 0};
            pack_column(&step->mixin, first + i, 0, mixin_inputs, matrix + conv->taps * inputs * outputs + i, outputs);
        }
    }

    need_past(builder, step->in, taps[0].lag);
    builder->program.most_taps = tw_max(builder->program.most_taps, tap_count);
    tw_builder_append(builder, (tw_step){.kind = TW_STEP_DENSE,
                                         .out = tw_channels_part(step->out, first, outputs),
                                         .dense = {.weights = {matrix, bias, slopes, outputs, curve},
                                                   .taps = taps,
                                                   .tap_count = tap_count,
                                                   .addend = tw_channels_part(step->addend, first, outputs)}});
}

void tw_builder_conv(tw_builder *builder, tw_conv_step step)
{
    const tw_curve curve = curve_of(step.activation, step.conv.outputs);
    for (size_t group = 0; group < step.conv.groups && builder->status == TW_OK; group++) {
        add_group(builder, &step, curve, group);
    }
    if (step.activation != NULL && curve == TW_CURVE_NONE) {
        tw_builder_activate(builder, step.activation, step.out, step.out);
    }
}

/// Whether the layer of `next` can join `stack`. Neighbouring places belong to one array, and so share all else.
static bool continues(const tw_layer_stack *stack, const tw_layer_stack *next)
{
    const tw_plain_layer *last = &stack->layers[stack->count - 1];
    return last + 1 == next->layers && last->residual != NULL && stack->curve == next->curve;
}

static void append_layer(tw_builder *builder, tw_layer_stack layer)
{
    const tw_program *program = &builder->program;
    tw_step *last = program->step_count > 0 ? &program->steps[program->step_count - 1] : NULL;
    if (last != NULL && last->kind == TW_STEP_LAYERS && continues(&last->stack, &layer)) {
        last->stack.count++;
        return;
    }
    tw_builder_append(builder, (tw_step){.kind = TW_STEP_LAYERS, .stack = layer});
}

void tw_builder_layer(tw_builder *builder, const tw_layer_step *step, tw_plain_layer *place)
{
    const tw_conv *conv = &step->mix.conv;
    const size_t channels = conv->outputs;
    const tw_kernels *kernels = builder->program.kernels;
    const size_t mix_rows = 3 + conv->taps * conv->inputs;
    float *mix = tw_builder_take(builder, (mix_rows + 1 + channels) * channels + kernels->lanes, sizeof(float));
    if (mix == NULL) {
        return;
    }
    const tw_curve curve = curve_of(step->mix.activation, channels);
    float *residual = step->residual.weights != NULL ? mix + mix_rows * channels : NULL;
    for (size_t i = 0; i < channels; i++) {
        mix[i] = conv->bias[i];
        mix[channels + i] = step->mix.mixin.weights[i];
        pack_column(conv, i, 0, conv->inputs, mix + 2 * channels + i, channels);
        mix[(mix_rows - 1) * channels + i] = curve == TW_CURVE_LEAKY ? tw_activation_slope(step->mix.activation, i) : 0;
        if (residual != NULL) {
            residual[i] = step->residual.bias[i];
            pack_column(&step->residual, i, 0, channels, residual + channels + i, channels);
        }
    }
    *place = (tw_plain_layer){.mix = mix,
                              .residual = residual,
                              .inputs = (uint32_t)conv->inputs,
                              .lookback = (uint32_t)((conv->taps - 1) * conv->dilation),
                              .dilation = conv->taps > 1 ? (uint32_t)conv->dilation : 1,
                              .source = step->mix.in.signal,
                              .base = step->base.signal,
                              .out = step->out.signal};
    need_past(builder, step->mix.in, place->lookback);
    append_layer(builder, (tw_layer_stack){.layers = place,
                                           .count = 1,
                                           .channels = (uint32_t)channels,
                                           .curve = curve,
                                           .condition = step->mix.condition.signal,
                                           .activated = step->mix.out.signal,
                                           .sum = step->sum.signal,
                                           .wide_is_cheap = kernels->wide_is_cheap});
}
