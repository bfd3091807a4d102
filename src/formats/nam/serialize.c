#include "formats/nam/serialize.h"

#include "base/numbers.h"

static const char *const NEWER_KEYS[] = {"kernel_sizes", "bottleneck",         "gating_mode", "secondary_activation",
                                         "groups_input", "groups_input_mixin", "layer1x1",    "head1x1",
                                         "head"};

static void put_size(bool *failed, json_object *object, const char *key, size_t size)
{
    tw_json_put(failed, object, key, tw_json_new_size(size));
}

static void put_size_unless(size_t usual, bool *failed, json_object *object, const char *key, size_t size)
{
    if (size != usual) {
        put_size(failed, object, key, size);
    }
}

static void put_bool(bool *failed, json_object *object, const char *key, bool flag)
{
    tw_json_put(failed, object, key, json_object_new_boolean(flag));
}

static void put_sizes(bool *failed, json_object *object, const char *key, const size_t *sizes, size_t count)
{
    json_object *list = tw_json_put(failed, object, key, json_object_new_array());
    for (size_t i = 0; i < count; i++) {
        tw_json_push(failed, list, tw_json_new_size(sizes[i]));
    }
}

static json_object *put_object(bool *failed, json_object *object, const char *key)
{
    return tw_json_put(failed, object, key, json_object_new_object());
}

bool tw_activation_is_default(const tw_activation *activation)
{
    if (activation->kind == TW_LEAKY_HARDTANH) {
        return activation->low == -1 && activation->high == 1 && activation->low_slope == TW_DEFAULT_SLOPE &&
               activation->high_slope == TW_DEFAULT_SLOPE;
    }
    return (activation->kind != TW_LEAKY_RELU && activation->kind != TW_PRELU) ||
           (activation->slopes == NULL && activation->low_slope == TW_DEFAULT_SLOPE);
}

static json_object *serialize_activation(bool *failed, const tw_activation *activation)
{
    json_object *name = json_object_new_string(tw_activation_names[activation->kind]);
    // NeuralAmpModeler-rs finds the slope of an A2 model only in the object form.
    if (tw_activation_is_default(activation) && activation->kind != TW_LEAKY_RELU) {
        return name;
    }
    json_object *object = json_object_new_object();
    tw_json_put(failed, object, "type", name);
    if (activation->kind == TW_LEAKY_HARDTANH) {
        tw_json_put(failed, object, "min_val", tw_json_new_float(activation->low));
        tw_json_put(failed, object, "max_val", tw_json_new_float(activation->high));
        tw_json_put(failed, object, "min_slope", tw_json_new_float(activation->low_slope));
        tw_json_put(failed, object, "max_slope", tw_json_new_float(activation->high_slope));
    } else if (activation->slopes != NULL) {
        tw_json_put(failed, object, "negative_slopes", tw_json_new_floats(activation->slopes, activation->slope_count));
    } else {
        tw_json_put(failed, object, "negative_slope", tw_json_new_float(activation->low_slope));
    }
    return object;
}

bool tw_array_is_legacy(const tw_layer_array *array)
{
    const tw_layer *first = &array->layers[0];
    bool legacy =
        first->gating != TW_BLENDED && tw_array_is_plain(array, first->gating) && array->head.kernel_size == 1;
    for (const tw_layer *layer = first; layer < first + array->layer_count; layer++) {
        legacy = legacy && layer->kernel_size == first->kernel_size &&
                 layer->activation.kind == first->activation.kind && tw_activation_is_default(&layer->activation) &&
                 layer->gate_activation.kind == TW_SIGMOID;
    }
    return legacy;
}

bool tw_array_has_newer_keys(const json_object *object)
{
    bool found = !json_object_is_type(tw_json_member(object, "activation"), json_type_string);
    for (size_t i = 0; i < TW_COUNT_OF(NEWER_KEYS); i++) {
        found = found || tw_json_member(object, NEWER_KEYS[i]) != NULL;
    }
    for (int site = 0; site < TW_FILM_SITES; site++) {
        found = found || tw_json_member(object, tw_film_site_name((tw_film_site)site)) != NULL;
    }
    return found;
}

static void serialize_legacy_keys(bool *failed, json_object *object, const tw_layer_array *array)
{
    const tw_layer *layer = &array->layers[0];
    put_size(failed, object, "kernel_size", layer->kernel_size);
    tw_json_put(failed, object, "activation", json_object_new_string(tw_activation_names[layer->activation.kind]));
    put_bool(failed, object, "gated", layer->gating == TW_GATED);
    put_size(failed, object, "head_size", array->head.outputs);
    put_bool(failed, object, "head_bias", array->head.bias);
}

static void serialize_layer_lists(bool *failed, json_object *object, const tw_layer_array *array)
{
    json_object *kernel_sizes = tw_json_put(failed, object, "kernel_sizes", json_object_new_array());
    json_object *activations = tw_json_put(failed, object, "activation", json_object_new_array());
    bool any_gate = false;
    for (size_t i = 0; i < array->layer_count; i++) {
        tw_json_push(failed, kernel_sizes, tw_json_new_size(array->layers[i].kernel_size));
        tw_json_push(failed, activations, serialize_activation(failed, &array->layers[i].activation));
        any_gate = any_gate || array->layers[i].gating != TW_UNGATED;
    }
    if (!any_gate) {
        return;
    }
    json_object *modes = tw_json_put(failed, object, "gating_mode", json_object_new_array());
    json_object *gates = tw_json_put(failed, object, "secondary_activation", json_object_new_array());
    for (size_t i = 0; i < array->layer_count; i++) {
        tw_json_push(failed, modes, json_object_new_string(tw_gating_names[array->layers[i].gating]));
        tw_json_push(failed, gates, serialize_activation(failed, &array->layers[i].gate_activation));
    }
}

static void serialize_newer_keys(bool *failed, json_object *object, const tw_layer_array *array)
{
    serialize_layer_lists(failed, object, array);
    put_size(failed, object, "bottleneck", array->bottleneck);
    put_size_unless(1, failed, object, "groups_input", array->conv_groups);
    put_size_unless(1, failed, object, "groups_input_mixin", array->mixin_groups);
    json_object *part = put_object(failed, object, "layer1x1");
    put_bool(failed, part, "active", array->layer1x1.active);
    put_size(failed, part, "groups", array->layer1x1.active ? array->layer1x1.groups : 1);
    if (array->head1x1.active) {
        part = put_object(failed, object, "head1x1");
        put_bool(failed, part, "active", true);
        put_size(failed, part, "out_channels", array->head1x1.outputs);
        put_size(failed, part, "groups", array->head1x1.groups);
    }
    part = put_object(failed, object, "head");
    put_size(failed, part, "out_channels", array->head.outputs);
    put_size(failed, part, "kernel_size", array->head.kernel_size);
    put_size_unless(1, failed, part, "head_dilation", array->head.kernel_size > 1 ? array->head.dilation : 1);
    put_bool(failed, part, "bias", array->head.bias);
    for (int site = 0; site < TW_FILM_SITES; site++) {
        if (array->films[site].active) {
            part = put_object(failed, object, tw_film_site_name((tw_film_site)site));
            put_bool(failed, part, "active", true);
            put_bool(failed, part, "shift", array->films[site].shift);
            put_size(failed, part, "groups", array->films[site].groups);
        }
    }
}

void tw_serialize_array(bool *failed, json_object *object, const tw_layer_array *array)
{
    static const char *const legacy_keys[] = {"kernel_size", "gated", "head_size", "head_bias", "slimmable"};
    if (object == NULL) {
        return;
    }
    for (size_t i = 0; i < TW_COUNT_OF(legacy_keys); i++) {
        json_object_object_del(object, legacy_keys[i]);
    }
    for (size_t i = 0; i < TW_COUNT_OF(NEWER_KEYS); i++) {
        json_object_object_del(object, NEWER_KEYS[i]);
    }
    for (int site = 0; site < TW_FILM_SITES; site++) {
        json_object_object_del(object, tw_film_site_name((tw_film_site)site));
    }

    put_size(failed, object, "input_size", array->inputs);
    put_size(failed, object, "condition_size", array->condition_size);
    put_size(failed, object, "channels", array->channels);
    json_object *dilations = tw_json_put(failed, object, "dilations", json_object_new_array());
    for (size_t i = 0; i < array->layer_count; i++) {
        tw_json_push(failed, dilations, tw_json_new_size(array->layers[i].dilation));
    }
    if (tw_array_is_legacy(array)) {
        serialize_legacy_keys(failed, object, array);
    } else {
        serialize_newer_keys(failed, object, array);
    }
    if (array->slim_count > 0) {
        json_object *slimmable = put_object(failed, object, "slimmable");
        tw_json_put(failed, slimmable, "method", json_object_new_string("slice_channels_uniform"));
        put_sizes(failed, put_object(failed, slimmable, "kwargs"), "allowed_channels", array->slim_channels,
                  array->slim_count);
    }
}

static void serialize_wavenet(bool *failed, json_object *config, const tw_network *network)
{
    const tw_wavenet *wavenet = &network->wavenet;
    json_object *arrays = tw_json_put(failed, config, "layers", json_object_new_array());
    for (size_t i = 0; i < wavenet->array_count; i++) {
        tw_serialize_array(failed, tw_json_push(failed, arrays, json_object_new_object()), &wavenet->arrays[i]);
    }
    const tw_post_head *head = &wavenet->post_head;
    if (head->stage_count > 0) {
        json_object *object = put_object(failed, config, "head");
        put_size(failed, object, "channels",
                 head->stage_count > 1 ? head->channels : 1); // One stage has no use for it.
        put_size(failed, object, "out_channels", head->outputs);
        put_sizes(failed, object, "kernel_sizes", head->kernel_sizes, head->stage_count);
        tw_json_put(failed, object, "activation", serialize_activation(failed, &head->activation));
    } else {
        tw_json_share(failed, config, "head", NULL); // Older players look for the key.
    }
    const float scale = network->weight_count > 0 ? network->weights[network->weight_count - 1] : 1;
    tw_json_put(failed, config, "head_scale", tw_json_new_float(scale));
    if (wavenet->condition != NULL) {
        tw_json_put(failed, config, "condition_dsp", tw_serialize_network(failed, wavenet->condition));
    }
}

static void serialize_container(bool *failed, json_object *config, const tw_container *container)
{
    json_object *entries = tw_json_put(failed, config, "submodels", json_object_new_array());
    for (size_t i = 0; i < container->count; i++) {
        json_object *entry = tw_json_push(failed, entries, json_object_new_object());
        tw_json_put(failed, entry, "max_value", tw_json_new_double(container->max_values[i]));
        tw_json_put(failed, entry, "model", tw_serialize_network(failed, &container->submodels[i]));
    }
}

static void serialize_sequential(bool *failed, json_object *config, const tw_sequential *chain)
{
    json_object *children = tw_json_put(failed, config, "models", json_object_new_array());
    for (size_t i = 0; i < chain->count; i++) {
        tw_json_push(failed, children, tw_serialize_network(failed, &chain->children[i]));
    }
}

static void serialize_config(bool *failed, json_object *config, const tw_network *network)
{
    switch (network->architecture) {
    case TW_CONTAINER:
        serialize_container(failed, config, &network->container);
        return;
    case TW_SEQUENTIAL:
        serialize_sequential(failed, config, &network->sequential);
        return;
    case TW_WAVENET:
        serialize_wavenet(failed, config, network);
        break;
    case TW_LSTM:
        put_size(failed, config, "input_size", network->inputs);
        put_size(failed, config, "hidden_size", network->lstm.hidden_size);
        put_size(failed, config, "num_layers", network->lstm.layer_count);
        break;
    case TW_CONVNET:
        put_size(failed, config, "channels", network->convnet.channels);
        put_sizes(failed, config, "dilations", network->convnet.dilations, network->convnet.block_count);
        put_bool(failed, config, "batchnorm", network->convnet.batchnorm);
        tw_json_put(failed, config, "activation", serialize_activation(failed, &network->convnet.activation));
        put_size_unless(1, failed, config, "groups", network->convnet.groups);
        break;
    case TW_LINEAR:
        put_size(failed, config, "receptive_field", network->linear.taps);
        put_bool(failed, config, "bias", network->linear.bias);
        break;
    }
    put_size_unless(1, failed, config, "in_channels", network->inputs);
    put_size_unless(1, failed, config, "out_channels", network->architecture == TW_WAVENET ? 1 : network->outputs);
}

json_object *tw_serialize_network(bool *failed, const tw_network *network)
{
    json_object *root = json_object_new_object();
    tw_json_put(failed, root, "architecture", json_object_new_string(tw_architecture_names[network->architecture]));
    serialize_config(failed, put_object(failed, root, "config"), network);
    if (network->sample_rate != 0) {
        tw_json_put(failed, root, "sample_rate", tw_json_new_double(network->sample_rate));
    }
    return root;
}
