// A WaveNet's signal flow. A plain layer is one step. Any other is made of dense and pointwise ones, as its options
// need.
#include "base/apart.h"
#include "base/numbers.h"
#include "engine/compile.h"
#include "model/slim.h"

static const tw_channels NONE = {0};

/// What the layers of one array share.
typedef struct array_flow {
    tw_builder *builder;
    const tw_layer_array *array;
    tw_channels condition;
    tw_channels sum;
    tw_plain_layer *places; ///< One for each layer, which it uses if it is plain.
    // Working signals, which every layer reuses so that they stay in the cache. Each is made when first needed.
    tw_channels mixed, side, activated, modulation, modulated_condition;
} array_flow;

typedef struct layer_convs {
    tw_conv conv, mixin, layer1x1, head1x1;
    tw_conv films[TW_FILM_SITES];
} layer_convs;

static bool present(const tw_conv *conv)
{
    return conv->weights != NULL;
}

static tw_channels working(array_flow *flow, tw_channels *signal, size_t channels)
{
    if (signal->count < channels) {
        *signal = tw_builder_signal(flow->builder, channels);
    }
    return tw_channels_part(*signal, 0, channels);
}

static void add_to(array_flow *flow, tw_channels a, tw_channels b, tw_channels out)
{
    tw_builder_combine(flow->builder, TW_POINTWISE_ADD, a, b, NONE, out);
}

/// Does nothing if the FiLM is inactive, so `out` must then be `in`.
static void modulate(array_flow *flow, const tw_conv *film, tw_channels in, tw_channels out)
{
    if (!present(film)) {
        return;
    }
    const tw_channels modulation = working(flow, &flow->modulation, film->outputs);
    tw_builder_conv(flow->builder, (tw_conv_step){.conv = *film, .in = flow->condition, .out = modulation});
    const tw_channels factors = tw_channels_part(modulation, 0, in.count);
    const tw_channels shifts = tw_channels_part(modulation, in.count, film->outputs - in.count);
    tw_builder_combine(flow->builder, shifts.count > 0 ? TW_POINTWISE_MULTIPLY_ADD : TW_POINTWISE_MULTIPLY, in, factors,
                       shifts, out);
}

/// The step that gives the activation its input, with the FiLMs that come before the convolution and the mixin.
static tw_conv_step prepare_mix(array_flow *flow, const layer_convs *convs, tw_channels x)
{
    tw_conv_step mix = {.conv = convs->conv, .in = x, .mixin = convs->mixin, .condition = flow->condition};
    if (present(&convs->films[TW_FILM_BEFORE_CONV])) {
        mix.in = tw_builder_signal(flow->builder, x.count); // Its own, because the convolution reads its past.
        modulate(flow, &convs->films[TW_FILM_BEFORE_CONV], x, mix.in);
    }
    if (present(&convs->films[TW_FILM_BEFORE_MIXIN])) {
        mix.condition = working(flow, &flow->modulated_condition, flow->condition.count);
        modulate(flow, &convs->films[TW_FILM_BEFORE_MIXIN], flow->condition, mix.condition);
    }
    return mix;
}

/// Runs `mix` into its `out`, with the FiLMs between it and the activation.
static void mix_with_films(array_flow *flow, const layer_convs *convs, tw_conv_step mix)
{
    const tw_conv *films = convs->films;
    if (present(&films[TW_FILM_AFTER_CONV]) || present(&films[TW_FILM_AFTER_MIXIN])) {
        const tw_channels side = working(flow, &flow->side, mix.out.count);
        tw_builder_conv(flow->builder, (tw_conv_step){.conv = mix.conv, .in = mix.in, .out = mix.out});
        modulate(flow, &films[TW_FILM_AFTER_CONV], mix.out, mix.out);
        tw_builder_conv(flow->builder, (tw_conv_step){.conv = mix.mixin, .in = mix.condition, .out = side});
        modulate(flow, &films[TW_FILM_AFTER_MIXIN], side, side);
        add_to(flow, mix.out, side, mix.out);
    } else {
        tw_builder_conv(flow->builder, mix);
    }
    modulate(flow, &films[TW_FILM_BEFORE_ACTIVATION], mix.out, mix.out);
}

static void activate_and_gate(array_flow *flow, const tw_layer *layer, tw_channels mixed, tw_channels activated)
{
    const tw_channels plain = tw_channels_part(mixed, 0, activated.count);
    tw_builder_activate(flow->builder, &layer->activation, plain, activated);
    if (layer->gating != TW_UNGATED) {
        const tw_channels gate = tw_channels_part(mixed, activated.count, activated.count);
        tw_builder_activate(flow->builder, &layer->gate_activation, gate, gate);
        tw_builder_combine(flow->builder, layer->gating == TW_GATED ? TW_POINTWISE_MULTIPLY : TW_POINTWISE_BLEND, gate,
                           activated, plain, activated);
    }
}

/// out = base + film(conv(in))
static void add_branch(array_flow *flow, const tw_conv *conv, const tw_conv *film, tw_channels in, tw_channels base,
                       tw_channels out)
{
    if (!present(film)) {
        tw_builder_conv(flow->builder, (tw_conv_step){.conv = *conv, .in = in, .addend = base, .out = out});
        return;
    }
    const tw_channels side = working(flow, &flow->side, out.count);
    tw_builder_conv(flow->builder, (tw_conv_step){.conv = *conv, .in = in, .out = side});
    modulate(flow, film, side, side);
    add_to(flow, base, side, out);
}

/// Returns the layer's activation, having added its share to the sum.
TW_APART tw_channels compile_activation(array_flow *flow, const tw_layer *layer, const layer_convs *convs,
                                        tw_channels x)
{
    const tw_conv *films = convs->films;
    const tw_channels activated = working(flow, &flow->activated, flow->array->bottleneck);
    tw_conv_step mix = prepare_mix(flow, convs, x);
    const bool fused = layer->gating == TW_UNGATED && !present(&films[TW_FILM_AFTER_CONV]) &&
                       !present(&films[TW_FILM_AFTER_MIXIN]) && !present(&films[TW_FILM_BEFORE_ACTIVATION]) &&
                       !present(&films[TW_FILM_AFTER_ACTIVATION]);
    if (fused) {
        mix.activation = &layer->activation;
        mix.out = activated;
        tw_builder_conv(flow->builder, mix);
    } else {
        mix.out = working(flow, &flow->mixed, convs->conv.outputs);
        mix_with_films(flow, convs, mix);
        activate_and_gate(flow, layer, mix.out, activated);
        modulate(flow, &films[TW_FILM_AFTER_ACTIVATION], activated, activated);
    }
    if (present(&convs->head1x1)) {
        add_branch(flow, &convs->head1x1, &films[TW_FILM_AFTER_HEAD1X1], activated, flow->sum, flow->sum);
    } else {
        add_to(flow, flow->sum, activated, flow->sum);
    }
    return activated;
}

TW_APART void take_layer(tw_tensor_queue *queue, layer_convs *convs)
{
    convs->conv = tw_take_conv(queue, TW_ROLE_CONV);
    convs->mixin = tw_take_conv(queue, TW_ROLE_MIXIN);
    convs->layer1x1 = tw_take_conv(queue, TW_ROLE_LAYER1X1);
    convs->head1x1 = tw_take_conv(queue, TW_ROLE_HEAD1X1);
    for (int site = 0; site < TW_FILM_SITES; site++) {
        convs->films[site] = tw_take_conv(queue, (tw_role)(TW_ROLE_FILM + site));
    }
}

static bool is_plain(const array_flow *flow, const tw_layer *layer, const layer_convs *convs)
{
    const tw_layer_array *array = flow->array;
    bool plain = layer->gating == TW_UNGATED && tw_builder_can_fuse(&layer->activation, array->bottleneck) &&
                 array->bottleneck == array->channels && flow->condition.count == 1 && !present(&convs->head1x1) &&
                 !tw_array_has_groups(array);
    for (int site = 0; site < TW_FILM_SITES; site++) {
        plain = plain && !present(&convs->films[site]);
    }
    return plain;
}

TW_APART void compile_plain_layer(array_flow *flow, const tw_layer *layer, const layer_convs *convs, tw_channels source,
                                  tw_channels x, tw_channels next)
{
    const tw_layer_step step = {.mix = {.conv = convs->conv,
                                        .in = source,
                                        .mixin = convs->mixin,
                                        .condition = flow->condition,
                                        .activation = &layer->activation,
                                        .out = working(flow, &flow->activated, x.count)},
                                .residual = next.count > 0 ? convs->layer1x1 : (tw_conv){0},
                                .sum = flow->sum,
                                .base = x,
                                .out = next};
    tw_builder_layer(flow->builder, &step, flow->places + (layer - flow->array->layers));
}

/// Leaves x + layer1x1(activation) in `next`, unless that is none. A plain layer's convolution reads `source`.
static void compile_layer(array_flow *flow, const tw_layer *layer, const layer_convs *convs, tw_channels source,
                          tw_channels x, tw_channels next)
{
    if (is_plain(flow, layer, convs)) {
        compile_plain_layer(flow, layer, convs, source, x, next);
        return;
    }
    const tw_channels activated = compile_activation(flow, layer, convs, x);
    if (next.count > 0) {
        add_branch(flow, &convs->layer1x1, &convs->films[TW_FILM_AFTER_LAYER1X1], activated, x, next);
    }
}

/// Returns a new signal that holds conv(in).
TW_APART tw_channels compile_conv(tw_builder *builder, const tw_conv *conv, tw_channels in)
{
    const tw_channels out = tw_builder_signal(builder, conv->outputs);
    tw_builder_conv(builder, (tw_conv_step){.conv = *conv, .in = in, .out = out});
    return out;
}

/// Returns the residual path after the array's layers, unless `last` says that nothing will read it.
TW_APART tw_channels compile_layers(array_flow *flow, tw_tensor_queue *queue, tw_channels in, bool last)
{
    const tw_layer_array *array = flow->array;
    const tw_conv rechannel = tw_take_conv(queue, TW_ROLE_RECHANNEL);
    tw_channels x = compile_conv(flow->builder, &rechannel, in);
    flow->places = tw_builder_take(flow->builder, array->layer_count, sizeof(tw_plain_layer));
    for (size_t i = 0; flow->places != NULL && i < array->layer_count; i++) {
        const tw_layer *layer = &array->layers[i];
        layer_convs convs;
        take_layer(queue, &convs);
        tw_channels source = x;
        if (i == 0 && in.count == 1 && is_plain(flow, layer, &convs)) {
            // Every channel is still a multiple of the one input, so the convolution can read that instead.
            convs.conv = tw_fold_spread(flow->builder, convs.conv, rechannel.weights);
            source = in;
        }
        const bool changes_x = present(&convs.layer1x1) && !(last && i + 1 == array->layer_count);
        const tw_channels next = changes_x ? tw_builder_signal(flow->builder, array->channels) : NONE;
        compile_layer(flow, layer, &convs, source, x, next);
        flow->builder->program.prewarm_frames += (layer->kernel_size - 1) * layer->dilation;
        x = changes_x ? next : x;
    }
    return x;
}

static tw_channels compile_head(tw_builder *builder, tw_conv head, tw_channels in)
{
    builder->program.prewarm_frames += (head.taps - 1) * head.dilation;
    return compile_conv(builder, &head, in);
}

tw_channels tw_compile_wavenet(tw_builder *builder, const tw_network *network, tw_tensor_queue *queue, tw_channels in)
{
    const tw_wavenet *wavenet = &network->wavenet;
    tw_channels condition = in;
    if (wavenet->condition != NULL) {
        condition = tw_compile(builder, tw_network_at_full_size(wavenet->condition), in);
    } else {
        builder->program.prewarm_frames += 1;
    }

    tw_channels x = in;
    tw_channels sum = tw_builder_signal(builder, tw_array_sum_width(&wavenet->arrays[0]));
    tw_builder_clear(builder, sum);
    for (size_t i = 0; i < wavenet->array_count; i++) {
        const bool last = i + 1 == wavenet->array_count;
        array_flow flow = {.builder = builder, .array = &wavenet->arrays[i], .condition = condition, .sum = sum};
        x = compile_layers(&flow, queue, x, last);
        const tw_conv head = tw_take_conv(queue, TW_ROLE_HEAD);
        const float *scale = queue->weights + (queue->end - 1)->offset;
        sum = compile_head(builder, last ? tw_scale_conv(builder, head, scale, 0) : head, sum);
    }
    for (size_t stage = 0; stage < wavenet->post_head.stage_count; stage++) {
        tw_builder_activate(builder, &wavenet->post_head.activation, sum, sum);
        sum = compile_head(builder, tw_take_conv(queue, TW_ROLE_POST_HEAD), sum);
    }
    return sum;
}
