// Random WaveNet models. Each part writes its keys as it is chosen, and the weights follow once an array's shape is
// known.
#include "support/random_parts.h"

enum { MAX_ARRAYS = 3, MAX_LAYERS = 6, FILM_SITES = 8, LAYER1X1_FILM = 6, HEAD1X1_FILM = 7 };

/// The choices that hold for a whole network.
typedef struct network {
    const random_draft *draft;
    rng *random;
    bool plain;
    bool slimmable;  ///< Slimming rules out groups, head kernels and the post-stack head.
    double richness; ///< The chance of each option. Engines have fast paths that only models with few options reach.
    size_t unit;     ///< Widths are multiples of this, or there would seldom be a common divisor for groups.
    size_t conditions;
} network;

typedef struct film {
    bool active;
    bool shift;
    size_t groups;
} film;

typedef struct layer_array {
    json_object *config;
    bool first;
    bool slimmable;
    size_t inputs;
    size_t channels;
    size_t bottleneck;
    size_t skip_width;
    size_t outputs;
    size_t layers;
    size_t taps[MAX_LAYERS];
    bool has_gate[MAX_LAYERS];
    size_t narrowest_z; ///< What divides this width divides every layer's.
    size_t conv_groups;
    size_t mixin_groups;
    size_t layer1x1_groups; ///< 0 if it is inactive.
    size_t head1x1_groups;  ///< 0 if it is inactive.
    film films[FILM_SITES];
    size_t head_taps;
    bool head_bias;
} layer_array;

static bool takes_option(const network *net)
{
    return rng_chance(net->random, net->richness);
}

static size_t choose_width(const network *net)
{
    size_t most = net->plain || rng_chance(net->random, 0.5) ? RANDOM_MAX_WIDTH : 8;
    return net->unit * rng_between(net->random, 1, most / net->unit);
}

static size_t choose_groups(const network *net, size_t inputs, size_t outputs)
{
    return !net->slimmable && takes_option(net) ? random_common_divisor(net->random, inputs, outputs) : 1;
}

static void choose_widths(const network *net, layer_array *array)
{
    // After the first array the skip path arrives as wide as the residual path. When slimming, it narrows with it,
    // which the output of a head1x1 does not.
    bool has_layer1x1 = !takes_option(net) || rng_chance(net->random, 0.5);
    bool has_head1x1 = (array->first || !array->slimmable) && takes_option(net);
    bool has_bottleneck = has_layer1x1 && (array->first || has_head1x1) && takes_option(net);
    array->bottleneck = has_bottleneck ? choose_width(net) : array->channels;
    array->skip_width = array->first ? array->bottleneck : array->channels;
    if (array->first && has_head1x1) {
        array->skip_width = choose_width(net);
    }
    array->layer1x1_groups = has_layer1x1 ? choose_groups(net, array->bottleneck, array->channels) : 0;
    array->head1x1_groups = has_head1x1 ? choose_groups(net, array->bottleneck, array->skip_width) : 0;

    random_put_size(array->config, "input_size", array->inputs);
    random_put_size(array->config, "condition_size", net->conditions);
    random_put_size(array->config, "channels", array->channels);
}

static void put_projections(const network *net, const layer_array *array)
{
    random_put_optional_size(net->random, array->config, "bottleneck", array->bottleneck, array->channels);
    if (array->layer1x1_groups != 1 || rng_chance(net->random, 0.5)) {
        json_object *layer1x1 = random_put_object(array->config, "layer1x1");
        random_put_flag(layer1x1, "active", array->layer1x1_groups > 0);
        random_put_size(layer1x1, "groups", array->layer1x1_groups > 0 ? array->layer1x1_groups : 1);
    }
    if (array->head1x1_groups > 0 || rng_chance(net->random, 0.5)) {
        json_object *head1x1 = random_put_object(array->config, "head1x1");
        random_put_flag(head1x1, "active", array->head1x1_groups > 0);
        random_put_size(head1x1, "out_channels", array->head1x1_groups > 0 ? array->skip_width : 1);
        random_put_size(head1x1, "groups", array->head1x1_groups > 0 ? array->head1x1_groups : 1);
    }
}

static size_t choose_taps(const network *net)
{
    if (rng_chance(net->random, net->plain ? 0.7 : 0.2)) {
        return 3;
    }
    return rng_chance(net->random, 0.9) ? rng_between(net->random, 1, 6) : rng_between(net->random, 7, 15);
}

static void choose_kernels(const network *net, layer_array *array)
{
    array->layers = rng_between(net->random, 1, net->plain ? MAX_LAYERS : 4);
    json_object *dilations = random_put_list(array->config, "dilations");
    json_object *sizes = NULL;
    size_t shared = choose_taps(net);
    if (net->plain || rng_chance(net->random, 0.5)) {
        random_put_size(array->config, "kernel_size", shared);
    } else {
        sizes = random_put_list(array->config, "kernel_sizes");
    }
    for (size_t layer = 0; layer < array->layers; layer++) {
        array->taps[layer] = sizes != NULL ? choose_taps(net) : shared;
        // Long kernels get short dilations, to keep the test signals short.
        random_append_size(dilations,
                           array->taps[layer] > 6 ? rng_between(net->random, 1, 13) : random_dilation(net->random));
        if (sizes != NULL) {
            random_append_size(sizes, array->taps[layer]);
        }
    }
}

static void choose_activation(const network *net, const layer_array *array)
{
    if (net->plain) {
        json_object_object_add(array->config, "activation",
                               rng_chance(net->random, 0.5) ? json_object_new_string("Tanh")
                                                            : random_activation_name(net->random));
    } else if (rng_chance(net->random, 0.5)) {
        json_object_object_add(array->config, "activation", random_activation(net->random, array->bottleneck));
    } else {
        json_object *list = random_put_list(array->config, "activation");
        for (size_t layer = 0; layer < array->layers; layer++) {
            json_object_array_add(list, random_activation(net->random, array->bottleneck));
        }
    }
}

static json_object *new_mode(const network *net, bool has_gate)
{
    if (!has_gate) {
        return json_object_new_string("none");
    }
    return json_object_new_string(rng_chance(net->random, 0.5) ? "gated" : "blended");
}

static void choose_gating_by_layer(const network *net, layer_array *array)
{
    json_object *modes = random_put_list(array->config, "gating_mode");
    json_object *gates = rng_chance(net->random, 0.6) ? random_put_list(array->config, "secondary_activation") : NULL;
    for (size_t layer = 0; layer < array->layers; layer++) {
        array->has_gate[layer] = takes_option(net);
        json_object_array_add(modes, new_mode(net, array->has_gate[layer]));
        if (gates != NULL && array->has_gate[layer]) {
            json_object_array_add(gates, random_activation(net->random, array->bottleneck));
        } else if (gates != NULL) {
            json_object_array_add(gates, rng_chance(net->random, 0.5) ? json_object_new_string("") : NULL);
        }
    }
}

static void choose_shared_gating(const network *net, layer_array *array)
{
    bool has_gate = net->plain ? rng_chance(net->random, 0.2) : takes_option(net);
    for (size_t layer = 0; layer < array->layers; layer++) {
        array->has_gate[layer] = has_gate;
    }
    if (net->plain) {
        random_put_flag(array->config, "gated", has_gate);
    } else if (rng_chance(net->random, 0.3)) {
        random_put_optional_flag(net->random, array->config, "gated", has_gate, false);
    } else {
        json_object_object_add(array->config, "gating_mode", new_mode(net, has_gate));
    }
}

static void choose_gating(const network *net, layer_array *array)
{
    if (!net->plain && rng_chance(net->random, 0.4)) {
        choose_gating_by_layer(net, array);
    } else {
        choose_shared_gating(net, array);
    }
    // Both keys are also written where they must be ignored.
    if (!net->plain && json_object_object_get(array->config, "secondary_activation") == NULL &&
        rng_chance(net->random, 0.6)) {
        json_object_object_add(array->config, "secondary_activation",
                               random_activation(net->random, array->bottleneck));
    }
    if (json_object_object_get(array->config, "gating_mode") != NULL && rng_chance(net->random, 0.2)) {
        random_put_flag(array->config, "gated", !array->has_gate[0]);
    }
    array->narrowest_z = 2 * array->bottleneck;
    for (size_t layer = 0; layer < array->layers; layer++) {
        if (!array->has_gate[layer]) {
            array->narrowest_z = array->bottleneck;
        }
    }
}

static size_t film_width(const network *net, const layer_array *array, size_t site, size_t z_width)
{
    const size_t widths[FILM_SITES] = {array->channels, z_width,           net->conditions, z_width,
                                       z_width,         array->bottleneck, array->channels, array->skip_width};
    return widths[site];
}

static void choose_film(const network *net, layer_array *array, size_t site)
{
    static const char *const keys[FILM_SITES] = {"conv_pre_film",         "conv_post_film",      "input_mixin_pre_film",
                                                 "input_mixin_post_film", "activation_pre_film", "activation_post_film",
                                                 "layer1x1_post_film",    "head1x1_post_film"};
    bool possible =
        (site != LAYER1X1_FILM || array->layer1x1_groups > 0) && (site != HEAD1X1_FILM || array->head1x1_groups > 0);
    film *chosen = &array->films[site];
    chosen->active = possible && takes_option(net) && (site >= LAYER1X1_FILM || rng_chance(net->random, 0.6));
    chosen->shift = rng_chance(net->random, 0.6);
    size_t rows = (chosen->shift ? 2 : 1) * film_width(net, array, site, array->narrowest_z);
    chosen->groups = choose_groups(net, net->conditions, rows);

    if (chosen->active || rng_chance(net->random, 0.3)) {
        json_object *config = random_put_object(array->config, keys[site]);
        random_put_optional_flag(net->random, config, "active", chosen->active, true);
        random_put_optional_flag(net->random, config, "shift", chosen->shift, true);
        random_put_optional_size(net->random, config, "groups", chosen->groups, 1);
    } else if (rng_chance(net->random, 0.3)) {
        random_put_flag(array->config, keys[site], false);
    }
}

static void choose_head(const network *net, layer_array *array)
{
    array->head_taps = 1;
    array->head_bias = rng_chance(net->random, 0.5);
    if (net->plain || rng_chance(net->random, 0.3)) {
        random_put_size(array->config, "head_size", array->outputs);
        random_put_flag(array->config, "head_bias", array->head_bias);
        if (!net->plain) {
            random_put_nothing(net->random, array->config, "head");
        }
        return;
    }
    size_t dilation = 1;
    if (!net->slimmable && rng_chance(net->random, 0.6)) {
        array->head_taps = rng_chance(net->random, 0.2) ? 16 : rng_between(net->random, 2, 5);
        dilation = array->head_taps < 16 && rng_chance(net->random, 0.5) ? random_dilation(net->random) : 1;
    }
    json_object *head = random_put_object(array->config, "head");
    random_put_size(head, "out_channels", array->outputs);
    random_put_size(head, "kernel_size", array->head_taps);
    random_put_flag(head, "bias", array->head_bias);
    random_put_optional_size(net->random, head, "head_dilation", dilation, 1);
    if (rng_chance(net->random, 0.2)) {
        // The object must win over these.
        random_put_size(array->config, "head_size", array->outputs + 1);
        random_put_flag(array->config, "head_bias", !array->head_bias);
    }
}

static void choose_slimming(const network *net, const layer_array *array)
{
    if (!array->slimmable) {
        random_put_nothing(net->random, array->config, "slimmable");
        return;
    }
    json_object *slimmable = random_put_object(array->config, "slimmable");
    random_put_text(slimmable, "method", "slice_channels_uniform");
    json_object *arguments = random_put_object(slimmable, "kwargs");
    if (rng_chance(net->random, 0.7)) {
        json_object *allowed = random_put_list(arguments, "allowed_channels");
        for (size_t width = 1; width <= array->channels; width++) {
            if (width == array->channels || rng_chance(net->random, 0.35)) {
                random_append_size(allowed, width);
            }
        }
    }
}

static void choose_array(const network *net, layer_array *array)
{
    choose_widths(net, array);
    choose_kernels(net, array);
    choose_activation(net, array);
    choose_gating(net, array);
    choose_head(net, array);
    array->conv_groups = choose_groups(net, array->channels, array->narrowest_z);
    array->mixin_groups = choose_groups(net, net->conditions, array->narrowest_z);
    if (net->plain) {
        return;
    }
    random_put_optional_size(net->random, array->config, "groups_input", array->conv_groups, 1);
    random_put_optional_size(net->random, array->config, "groups_input_mixin", array->mixin_groups, 1);
    put_projections(net, array);
    for (size_t site = 0; site < FILM_SITES; site++) {
        choose_film(net, array, site);
    }
    choose_slimming(net, array);
}

static void append_conv(const network *net, size_t outputs, size_t fan_in, double gain, bool bias)
{
    random_matrix(net->draft, outputs, fan_in, gain);
    random_weights(net->draft, bias ? outputs : 0, -0.2, 0.2);
}

static void append_layer_weights(const network *net, const layer_array *array, size_t layer)
{
    size_t z_width = (array->has_gate[layer] ? 2 : 1) * array->bottleneck;
    append_conv(net, z_width, array->channels / array->conv_groups * array->taps[layer], 1, true);
    append_conv(net, z_width, net->conditions / array->mixin_groups, 0.8, false);
    if (array->layer1x1_groups > 0) {
        append_conv(net, array->channels, array->bottleneck / array->layer1x1_groups, 0.6, true);
    }
    if (array->head1x1_groups > 0) {
        append_conv(net, array->skip_width, array->bottleneck / array->head1x1_groups, 1, true);
    }
    for (size_t site = 0; site < FILM_SITES; site++) {
        const film *modulation = &array->films[site];
        if (modulation->active) {
            size_t width = film_width(net, array, site, z_width);
            size_t shifts = modulation->shift ? width : 0;
            random_matrix(net->draft, width + shifts, net->conditions / modulation->groups, 0.3);
            // Factors near 1 let the signal through.
            random_weights(net->draft, width, 0.6, 1.2);
            random_weights(net->draft, shifts, -0.2, 0.2);
        }
    }
}

static void append_array_weights(const network *net, const layer_array *array)
{
    append_conv(net, array->channels, array->inputs, array->first ? 1.4 : 0.8, false);
    for (size_t layer = 0; layer < array->layers; layer++) {
        append_layer_weights(net, array, layer);
    }
    append_conv(net, array->outputs, array->skip_width * array->head_taps, 0.7, array->head_bias);
}

static void add_post_stack_head(const network *net, size_t inputs)
{
    json_object *head = random_put_object(net->draft->config, "head");
    size_t stages = rng_between(net->random, 1, 3);
    // One activation serves every stage, and a list of PReLU slopes fits only if their widths agree.
    size_t channels = rng_chance(net->random, 0.3) ? inputs : choose_width(net);
    json_object_object_add(head, "activation",
                           random_activation(net->random, stages == 1 || channels == inputs ? inputs : 1));
    random_put_size(head, "channels", channels);
    random_put_size(head, "out_channels", net->draft->slot.outputs);
    if (rng_chance(net->random, 0.4)) {
        random_put_size(head, "in_channels", inputs);
    } else {
        random_put_nothing(net->random, head, "in_channels");
    }
    json_object *sizes = random_put_list(head, "kernel_sizes");
    for (size_t stage = 0; stage < stages; stage++) {
        size_t taps = rng_between(net->random, 1, 4);
        random_append_size(sizes, taps);
        append_conv(net, stage + 1 < stages ? channels : net->draft->slot.outputs,
                    (stage == 0 ? inputs : channels) * taps, 1.2, true);
    }
}

static void choose_condition(network *net)
{
    const random_slot *slot = &net->draft->slot;
    net->conditions = slot->inputs;
    if (net->plain) {
        return;
    }
    // At an audio rate an LSTM inside would make the whole network's prewarm too long to evaluate.
    if (slot->depth >= RANDOM_MAX_DEPTH || slot->sample_rate > 8000 || rng_chance(net->random, 0.55)) {
        random_put_nothing(net->random, net->draft->config, "condition_dsp");
        return;
    }
    net->conditions = rng_chance(net->random, 0.35) ? 1 : net->unit * rng_between(net->random, 1, 3);
    random_slot inner = {slot->inputs, net->conditions, slot->sample_rate, slot->depth + 1};
    json_object_object_add(net->draft->config, "condition_dsp", random_nested_model(net->random, inner));
}

void random_wavenet(const random_draft *draft, random_kind kind)
{
    static const double richnesses[] = {0.05, 0.3, 0.6, 0.8};
    rng *random = draft->random;
    network net = {draft, random, kind == RANDOM_PLAIN_WAVENET, kind == RANDOM_SLIMMABLE_WAVENET, 0, 1, 1};
    if (!net.plain) {
        net.richness = richnesses[rng_between(random, 0, sizeof richnesses / sizeof richnesses[0] - 1)];
        net.unit = !net.slimmable && takes_option(&net) ? rng_between(random, 2, 4) : 1;
        random_put_optional_size(random, draft->config, "in_channels", draft->slot.inputs, 1);
    }
    choose_condition(&net);

    bool has_post_stack_head = !net.slimmable && takes_option(&net) && rng_chance(random, 0.7);
    size_t arrays = net.plain && rng_chance(random, 0.7) ? 2 : rng_between(random, 1, MAX_ARRAYS);
    size_t surely_slimmable = rng_between(random, 0, arrays - 1);
    json_object *list = random_put_list(draft->config, "layers");
    size_t inputs = draft->slot.inputs;
    size_t channels = choose_width(&net);
    for (size_t index = 0; index < arrays; index++) {
        layer_array array = {.config = json_object_new_object(), .first = index == 0, .inputs = inputs};
        array.channels = channels;
        array.slimmable = net.slimmable && (index == surely_slimmable || rng_chance(random, 0.6));
        array.outputs = index + 1 < arrays || has_post_stack_head ? choose_width(&net) : draft->slot.outputs;
        json_object_array_add(list, array.config);
        choose_array(&net, &array);
        append_array_weights(&net, &array);
        inputs = array.channels;
        channels = array.outputs;
    }
    if (has_post_stack_head) {
        add_post_stack_head(&net, channels);
    } else {
        random_put_nothing(random, draft->config, "head");
    }
    // The two differ, since only the last weight may count.
    random_put_number(draft->config, "head_scale", 0.02);
    random_weights(draft, 1, 0.3, 0.9);
}
