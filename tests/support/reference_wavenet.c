// WaveNet, slimmable or not, one whole layer at a time.
#include "support/reference.h"
#include "support/reference_parts.h"

#include <stdlib.h>

/// What the layers of one array share. Widths are those in the file unless their name says otherwise.
typedef struct layer_array {
    json_object *config;
    reference_weights *weights;
    reference_signal condition;
    size_t channels;
    size_t bottleneck;
    size_t skip_width;
    size_t slim_channels;
    size_t slim_bottleneck;
    size_t slim_skip_width;
    bool has_layer1x1;
    bool has_head1x1;
} layer_array;

static size_t kernel_size(json_object *array, size_t layer)
{
    json_object *sizes = reference_get(array, "kernel_sizes");
    return sizes != NULL ? reference_size_at(sizes, layer) : reference_size(array, "kernel_size", 0);
}

static bool has_mode(json_object *array, size_t layer, const char *mode)
{
    return reference_is(reference_entry(reference_get(array, "gating_mode"), layer), mode);
}

static bool has_gate(json_object *array, size_t layer)
{
    return reference_get(array, "gating_mode") != NULL ? !has_mode(array, layer, "none")
                                                       : reference_flag(array, "gated", false);
}

static json_object *gate_activation(json_object *array, size_t layer)
{
    // The legacy `gated` flag always means Sigmoid.
    return reference_get(array, "gating_mode") != NULL
               ? reference_entry(reference_get(array, "secondary_activation"), layer)
               : NULL;
}

static reference_conv head_conv(json_object *array, size_t inputs)
{
    json_object *head = reference_get(array, "head");
    return (reference_conv){
        .inputs = inputs,
        .outputs = reference_size(head, "out_channels", reference_size(array, "head_size", 0)),
        .taps = reference_size(head, "kernel_size", 1),
        .dilation = reference_size(head, "head_dilation", 1),
        .groups = 1,
        .bias = reference_flag(head, "bias", reference_flag(array, "head_bias", false)),
    };
}

static size_t slim_channels(json_object *array, double quality)
{
    size_t channels = reference_size(array, "channels", 0);
    json_object *slimmable = reference_get(array, "slimmable");
    // Core plays an array whose `slimmable` object names no method at its full width.
    if (!reference_is(reference_get(slimmable, "method"), "slice_channels_uniform")) {
        return channels;
    }
    json_object *allowed = reference_get(reference_get(slimmable, "kwargs"), "allowed_channels");
    double count = (double)(allowed != NULL ? json_object_array_length(allowed) : channels);
    size_t index = (size_t)fmin(floor(quality * count), count - 1);
    return allowed != NULL ? reference_size_at(allowed, index) : index + 1;
}

static layer_array describe_array(json_object *config, double quality)
{
    json_object *head1x1 = reference_get(config, "head1x1");
    layer_array array = {.config = config};
    array.has_layer1x1 = reference_flag(reference_get(config, "layer1x1"), "active", true);
    array.has_head1x1 = reference_flag(head1x1, "active", false);
    array.channels = reference_size(config, "channels", 1);
    array.bottleneck = reference_size(config, "bottleneck", array.channels);
    array.skip_width = array.has_head1x1 ? reference_size(head1x1, "out_channels", 0) : array.bottleneck;
    array.slim_channels = slim_channels(config, quality);
    size_t scaled = array.bottleneck * array.slim_channels / array.channels;
    array.slim_bottleneck = scaled > 0 ? scaled : 1;
    array.slim_skip_width = array.has_head1x1 ? array.skip_width : array.slim_bottleneck;
    return array;
}

/// Applies the FiLM at `site`, if it is active, to a signal whose width in the file is `width`.
static void modulate(const layer_array *array, const char *site, size_t width, reference_signal signal)
{
    json_object *film = reference_get(array->config, site);
    if (!json_object_is_type(film, json_type_object) || !reference_flag(film, "active", true)) {
        return;
    }
    bool shift = reference_flag(film, "shift", true);
    size_t parts = shift ? 2 : 1;
    reference_conv conv = {array->condition.channels, parts * width, 1, 1, reference_size(film, "groups", 1), true};
    reference_signal m = reference_convolve(array->weights, conv, array->condition, parts * signal.channels);
    size_t count = signal.channels * signal.frames;
    for (size_t i = 0; i < count; i++) {
        signal.samples[i] = signal.samples[i] * m.samples[i] + (shift ? m.samples[count + i] : 0);
    }
    free(m.samples);
}

/// A convolution whose weights are set aside, because the file stores it before FiLMs that act earlier.
typedef struct stored_conv {
    reference_conv conv;
    reference_weights weights;
} stored_conv;

static stored_conv set_aside(const layer_array *array, bool active, reference_conv conv)
{
    size_t count = active ? conv.outputs * (conv.inputs / conv.groups * conv.taps + (conv.bias ? 1 : 0)) : 0;
    return (stored_conv){conv, {reference_take(array->weights, count), count}};
}

static reference_signal convolve(stored_conv stored, reference_signal in, size_t outputs)
{
    return reference_convolve(&stored.weights, stored.conv, in, outputs);
}

static reference_signal activate(const layer_array *array, size_t layer, reference_signal z)
{
    reference_signal p = {array->slim_bottleneck, z.frames, z.samples};
    reference_signal a = reference_copy(p);
    reference_activate(reference_entry(reference_get(array->config, "activation"), layer), a);
    if (has_gate(array->config, layer)) {
        bool blended = has_mode(array->config, layer, "blended");
        reference_signal g = {p.channels, z.frames, reference_channel(z, p.channels)};
        reference_activate(gate_activation(array->config, layer), g);
        for (size_t i = 0; i < a.channels * a.frames; i++) {
            a.samples[i] = g.samples[i] * a.samples[i] + (blended ? (1 - g.samples[i]) * p.samples[i] : 0);
        }
    }
    return a;
}

static void run_layer(const layer_array *array, size_t layer, reference_signal x, reference_signal skip)
{
    json_object *config = array->config;
    size_t halves = has_gate(config, layer) ? 2 : 1;
    size_t z_width = halves * array->bottleneck;
    size_t conditions = array->condition.channels;
    size_t dilation = reference_size_at(reference_get(config, "dilations"), layer);
    size_t conv_groups = reference_size(config, "groups_input", 1);
    size_t mixin_groups = reference_size(config, "groups_input_mixin", 1);
    size_t layer1x1_groups = reference_size(reference_get(config, "layer1x1"), "groups", 1);
    size_t head1x1_groups = reference_size(reference_get(config, "head1x1"), "groups", 1);

    stored_conv conv =
        set_aside(array, true,
                  (reference_conv){array->channels, z_width, kernel_size(config, layer), dilation, conv_groups, true});
    stored_conv mixin = set_aside(array, true, (reference_conv){conditions, z_width, 1, 1, mixin_groups, false});
    stored_conv layer1x1 = set_aside(array, array->has_layer1x1,
                                     (reference_conv){array->bottleneck, array->channels, 1, 1, layer1x1_groups, true});
    stored_conv head1x1 = set_aside(array, array->has_head1x1,
                                    (reference_conv){array->bottleneck, array->skip_width, 1, 1, head1x1_groups, true});

    reference_signal z = reference_copy(x);
    modulate(array, "conv_pre_film", array->channels, z);
    reference_replace(&z, convolve(conv, z, halves * array->slim_bottleneck));
    modulate(array, "conv_post_film", z_width, z);

    reference_signal mixed = reference_copy(array->condition);
    modulate(array, "input_mixin_pre_film", conditions, mixed);
    reference_replace(&mixed, convolve(mixin, mixed, z.channels));
    modulate(array, "input_mixin_post_film", z_width, mixed);
    reference_add(z, mixed);
    free(mixed.samples);

    modulate(array, "activation_pre_film", z_width, z);
    reference_signal a = activate(array, layer, z);
    free(z.samples);
    modulate(array, "activation_post_film", array->bottleneck, a);

    if (array->has_layer1x1) {
        reference_signal residual = convolve(layer1x1, a, x.channels);
        modulate(array, "layer1x1_post_film", array->channels, residual);
        reference_add(x, residual);
        free(residual.samples);
    }
    if (array->has_head1x1) {
        reference_replace(&a, convolve(head1x1, a, skip.channels));
        modulate(array, "head1x1_post_film", array->skip_width, a);
    }
    reference_add(skip, a);
    free(a.samples);
}

static void run_post_stack_head(json_object *head, reference_weights *weights, reference_signal *signal)
{
    json_object *kernel_sizes = reference_get(head, "kernel_sizes");
    size_t stages = json_object_array_length(kernel_sizes);
    for (size_t stage = 0; stage < stages; stage++) {
        size_t outputs = reference_size(head, stage + 1 < stages ? "channels" : "out_channels", 0);
        reference_conv conv = {signal->channels, outputs, reference_size_at(kernel_sizes, stage), 1, 1, true};
        reference_activate(reference_get(head, "activation"), *signal);
        reference_replace(signal, reference_convolve(weights, conv, *signal, outputs));
    }
}

reference_signal reference_wavenet(json_object *config, reference_weights *weights, double quality, reference_signal in)
{
    json_object *arrays = reference_get(config, "layers");
    json_object *conditioner = reference_get(config, "condition_dsp");
    reference_signal condition =
        conditioner != NULL ? reference_run(conditioner, REFERENCE_LARGEST, in) : reference_copy(in);
    reference_signal x = reference_copy(in);
    reference_signal skip =
        reference_silence(describe_array(reference_entry(arrays, 0), quality).slim_skip_width, in.frames);

    for (size_t index = 0; index < json_object_array_length(arrays); index++) {
        layer_array array = describe_array(reference_entry(arrays, index), quality);
        array.weights = weights;
        array.condition = condition;
        reference_conv rechannel = {reference_size(array.config, "input_size", 0), array.channels, 1, 1, 1, false};
        reference_replace(&x, reference_convolve(weights, rechannel, x, array.slim_channels));
        for (size_t layer = 0; layer < json_object_array_length(reference_get(array.config, "dilations")); layer++) {
            run_layer(&array, layer, x, skip);
        }
        reference_conv head = head_conv(array.config, array.skip_width);
        json_object *next = reference_entry(arrays, index + 1);
        size_t outputs = next != NULL ? slim_channels(next, quality) : head.outputs;
        reference_replace(&skip, reference_convolve(weights, head, skip, outputs));
    }
    free(x.samples);
    free(condition.samples);

    // The scale is the last weight, although it acts before the post-stack head. `head_scale` is not used.
    if (weights->left == 0) {
        reference_fail("too few weights");
    }
    weights->left--;
    double scale = weights->next[weights->left];
    for (size_t i = 0; i < skip.channels * skip.frames; i++) {
        skip.samples[i] *= scale;
    }
    if (reference_get(config, "head") != NULL) {
        run_post_stack_head(reference_get(config, "head"), weights, &skip);
    }
    return skip;
}

size_t reference_wavenet_outputs(json_object *config)
{
    json_object *arrays = reference_get(config, "layers");
    json_object *last = reference_entry(arrays, json_object_array_length(arrays) - 1);
    return reference_size(reference_get(config, "head"), "out_channels", head_conv(last, 0).outputs);
}

size_t reference_wavenet_prewarm(json_object *config)
{
    json_object *conditioner = reference_get(config, "condition_dsp");
    size_t frames = conditioner != NULL ? reference_prewarm(conditioner, REFERENCE_LARGEST) : 1;
    json_object *arrays = reference_get(config, "layers");
    for (size_t index = 0; index < json_object_array_length(arrays); index++) {
        json_object *array = reference_entry(arrays, index);
        json_object *dilations = reference_get(array, "dilations");
        for (size_t layer = 0; layer < json_object_array_length(dilations); layer++) {
            frames += (kernel_size(array, layer) - 1) * reference_size_at(dilations, layer);
        }
        reference_conv head = head_conv(array, 0);
        frames += (head.taps - 1) * head.dilation;
    }
    json_object *stages = reference_get(reference_get(config, "head"), "kernel_sizes");
    for (size_t stage = 0; stages != NULL && stage < json_object_array_length(stages); stage++) {
        frames += reference_size_at(stages, stage) - 1;
    }
    return frames;
}

bool reference_wavenet_is_slimmable(json_object *config)
{
    json_object *arrays = reference_get(config, "layers");
    bool slimmable = false;
    for (size_t index = 0; index < json_object_array_length(arrays); index++) {
        json_object *method = reference_get(reference_get(reference_entry(arrays, index), "slimmable"), "method");
        slimmable = slimmable || reference_is(method, "slice_channels_uniform");
    }
    return slimmable;
}
