#include "base/numbers.h"
#include "formats/nam/read_config.h"
#include "model/limits.h"

/// Finds one layer's value of a key that holds either one value for all layers or a list of one each.
static tw_status value_for_layer(const json_object *object, const char *key, size_t layer, size_t layer_count,
                                 json_object **value, tw_error *error)
{
    *value = tw_json_member(object, key);
    if (json_object_is_type(*value, json_type_array)) {
        const size_t count = json_object_array_length(*value);
        if (count != layer_count) {
            return TW_FAIL_KEY(error, TW_ERR_INVALID, key, "has %zu items, but there are %zu dilations", count,
                               layer_count);
        }
        *value = json_object_array_get_idx(*value, layer);
    }
    return TW_OK;
}

static tw_status read_gate(const tw_reader *reader, const json_object *object, size_t index, size_t count,
                           tw_layer *layer)
{
    tw_error *error = reader->error;
    layer->gate_activation.kind = TW_SIGMOID;
    if (tw_json_member(object, "gating_mode") == NULL) {
        bool gated = false;
        TW_TRY(tw_json_bool(object, "gated", TW_OPTIONAL, &gated, error));
        layer->gating = gated ? TW_GATED : TW_UNGATED;
        return TW_OK;
    }
    json_object *value = NULL;
    size_t mode = 0;
    TW_TRY(value_for_layer(object, "gating_mode", index, count, &value, error));
    TW_TRY_IN(tw_json_to_choice(value, "mode", tw_gating_names, TW_GATINGS, &mode, error), error, "gating_mode");
    layer->gating = (tw_gating)mode;
    if (layer->gating != TW_UNGATED) {
        TW_TRY(value_for_layer(object, "secondary_activation", index, count, &value, error));
        const bool listed = json_object_is_type(tw_json_member(object, "secondary_activation"), json_type_array);
        if (listed && !json_object_is_type(tw_json_member(object, "gating_mode"), json_type_array)) {
            return TW_FAIL_KEY(error, TW_ERR_INVALID, "secondary_activation", "can be a list only if gating_mode is");
        }
        if (value != NULL || listed) {
            TW_TRY_IN(tw_nam_read_activation(reader, value, &layer->gate_activation), error, "secondary_activation");
        }
    }
    return TW_OK;
}

static tw_status read_layers(const tw_reader *reader, const json_object *object, tw_layer_array *array)
{
    tw_error *error = reader->error;
    json_object *dilations = NULL;
    TW_TRY(tw_json_list(object, "dilations", TW_MAX_LAYERS, &dilations, &array->layer_count, error));
    TW_TRY(tw_nam_count_layers(reader, array->layer_count));
    const bool has_kernel_list = tw_json_member(object, "kernel_sizes") != NULL;
    if (has_kernel_list && tw_json_member(object, "kernel_size") != NULL) {
        return TW_FAIL(error, TW_ERR_INVALID, "has both kernel_size and kernel_sizes; only one is allowed");
    }
    const char *kernel_key = has_kernel_list ? "kernel_sizes" : "kernel_size";
    TW_TRY_IN(
        tw_json_expect(tw_json_member(object, kernel_key), has_kernel_list ? json_type_array : json_type_double, error),
        error, "%s", kernel_key);

    array->layers = tw_arena_take(reader->arena, array->layer_count, sizeof(tw_layer));
    if (array->layers == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < array->layer_count; i++) {
        tw_layer *layer = &array->layers[i];
        json_object *value = json_object_array_get_idx(dilations, i);
        TW_TRY_IN(tw_json_to_size(value, 1, TW_MAX_DILATION, &layer->dilation, error), error, "dilations[%zu]", i);
        TW_TRY(value_for_layer(object, kernel_key, i, array->layer_count, &value, error));
        TW_TRY_IN(tw_json_to_size(value, 1, TW_MAX_KERNEL_SIZE, &layer->kernel_size, error), error, "%s", kernel_key);
        TW_TRY(value_for_layer(object, "activation", i, array->layer_count, &value, error));
        TW_TRY_IN(tw_nam_read_activation(reader, value, &layer->activation), error, "activation");
        TW_TRY(read_gate(reader, object, i, array->layer_count, layer));
    }
    return TW_OK;
}

/// The format requires the sizes of a part that is switched off too, but then their values do not matter.
static tw_status read_part_size(const json_object *object, const char *key, bool active, size_t *size, tw_error *error)
{
    double unused = 0;
    return active ? tw_json_size(object, key, TW_REQUIRED, TW_MAX_CHANNELS, size, error)
                  : tw_json_double(object, key, TW_REQUIRED, &unused, error);
}

static tw_status read_layer1x1(const json_object *object, tw_layer_array *array, tw_error *error)
{
    TW_TRY(tw_json_bool(object, "active", TW_REQUIRED, &array->layer1x1.active, error));
    return read_part_size(object, "groups", array->layer1x1.active, &array->layer1x1.groups, error);
}

static tw_status read_head1x1(const json_object *object, tw_layer_array *array, tw_error *error)
{
    TW_TRY(tw_json_bool(object, "active", TW_REQUIRED, &array->head1x1.active, error));
    TW_TRY(read_part_size(object, "out_channels", array->head1x1.active, &array->head1x1.outputs, error));
    return read_part_size(object, "groups", array->head1x1.active, &array->head1x1.groups, error);
}

static tw_status read_head(const json_object *object, tw_layer_array *array, tw_error *error)
{
    TW_TRY(tw_json_size(object, "out_channels", TW_REQUIRED, TW_MAX_CHANNELS, &array->head.outputs, error));
    TW_TRY(tw_json_size(object, "kernel_size", TW_REQUIRED, TW_MAX_KERNEL_SIZE, &array->head.kernel_size, error));
    TW_TRY(tw_json_size(object, "head_dilation", TW_OPTIONAL, TW_MAX_DILATION, &array->head.dilation, error));
    return tw_json_bool(object, "bias", TW_REQUIRED, &array->head.bias, error);
}

/// Reads the optional objects that replace an array's defaults.
static tw_status read_array_parts(const json_object *object, tw_layer_array *array, tw_error *error)
{
    static const struct {
        const char *key;
        tw_status (*read)(const json_object *, tw_layer_array *, tw_error *);
    } parts[] = {{"layer1x1", read_layer1x1}, {"head1x1", read_head1x1}, {"head", read_head}};
    for (size_t i = 0; i < TW_COUNT_OF(parts); i++) {
        json_object *part = NULL;
        TW_TRY(tw_json_get(object, parts[i].key, TW_OPTIONAL, json_type_object, &part, error));
        if (part != NULL) {
            TW_TRY_IN(parts[i].read(part, array, error), error, "%s", parts[i].key);
        }
    }
    if (tw_json_member(object, "head") == NULL) {
        TW_TRY(tw_json_size(object, "head_size", TW_REQUIRED, TW_MAX_CHANNELS, &array->head.outputs, error));
        TW_TRY(tw_json_bool(object, "head_bias", TW_REQUIRED, &array->head.bias, error));
    }
    return TW_OK;
}

static tw_status read_film(const json_object *value, tw_film *film, tw_error *error)
{
    if (value == NULL || (json_object_is_type(value, json_type_boolean) && !json_object_get_boolean(value))) {
        return TW_OK;
    }
    TW_TRY(tw_json_expect(value, json_type_object, error));
    *film = (tw_film){.active = true, .shift = true, .groups = 1};
    TW_TRY(tw_json_bool(value, "active", TW_OPTIONAL, &film->active, error));
    if (!film->active) {
        return TW_OK;
    }
    TW_TRY(tw_json_bool(value, "shift", TW_OPTIONAL, &film->shift, error));
    return tw_json_size(value, "groups", TW_OPTIONAL, TW_MAX_CHANNELS, &film->groups, error);
}

static tw_status read_slimmable(const tw_reader *reader, const json_object *object, tw_layer_array *array)
{
    static const char *const methods[] = {"slice_channels_uniform"};
    tw_error *error = reader->error;
    json_object *method = tw_json_member(object, "method");
    if (method == NULL || strcmp(json_object_get_string(method), "") == 0) {
        return TW_OK;
    }
    size_t index = 0;
    TW_TRY_IN(tw_json_to_choice(method, "method", methods, TW_COUNT_OF(methods), &index, error), error, "method");

    json_object *arguments = NULL;
    TW_TRY(tw_json_get(object, "kwargs", TW_OPTIONAL, json_type_object, &arguments, error));
    const json_object *widths = tw_json_member(arguments, "allowed_channels");
    if (json_object_is_type(widths, json_type_array) && json_object_array_length(widths) == 0) {
        return TW_OK; // The reference engine leaves such an array at its full width.
    }
    if (widths != NULL) {
        TW_TRY_IN(tw_json_sizes(arguments, "allowed_channels", TW_MAX_CHANNELS, TW_MAX_CHANNELS, reader->arena,
                                &array->slim_channels, &array->slim_count, error),
                  error, "kwargs");
        return TW_OK;
    }
    array->slim_channels = tw_arena_take(reader->arena, array->channels, sizeof(size_t));
    if (array->slim_channels == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    for (; array->slim_count < array->channels; array->slim_count++) {
        array->slim_channels[array->slim_count] = array->slim_count + 1;
    }
    return TW_OK;
}

static tw_status read_array(const tw_reader *reader, const json_object *object, tw_layer_array *array)
{
    tw_error *error = reader->error;
    TW_TRY(tw_json_expect(object, json_type_object, error));
    *array = (tw_layer_array){.conv_groups = 1,
                              .mixin_groups = 1,
                              .layer1x1 = {.active = true, .groups = 1},
                              .head = {.kernel_size = 1, .dilation = 1}};
    TW_TRY(tw_json_size(object, "input_size", TW_REQUIRED, TW_MAX_CHANNELS, &array->inputs, error));
    TW_TRY(tw_json_size(object, "condition_size", TW_REQUIRED, TW_MAX_CHANNELS, &array->condition_size, error));
    TW_TRY(tw_json_size(object, "channels", TW_REQUIRED, TW_MAX_CHANNELS, &array->channels, error));
    array->bottleneck = array->channels;
    TW_TRY(tw_json_size(object, "bottleneck", TW_OPTIONAL, TW_MAX_CHANNELS, &array->bottleneck, error));
    TW_TRY(tw_json_size(object, "groups_input", TW_OPTIONAL, TW_MAX_CHANNELS, &array->conv_groups, error));
    TW_TRY(tw_json_size(object, "groups_input_mixin", TW_OPTIONAL, TW_MAX_CHANNELS, &array->mixin_groups, error));
    TW_TRY(read_array_parts(object, array, error));
    for (int site = 0; site < TW_FILM_SITES; site++) {
        const char *key = tw_film_site_name((tw_film_site)site);
        TW_TRY_IN(read_film(tw_json_member(object, key), &array->films[site], error), error, "%s", key);
    }
    TW_TRY_IN(read_slimmable(reader, tw_json_member(object, "slimmable"), array), error, "slimmable");
    return read_layers(reader, object, array);
}

static tw_status read_post_head(const tw_reader *reader, const json_object *object, size_t inputs, tw_post_head *head)
{
    tw_error *error = reader->error;
    size_t stated_inputs = inputs;
    TW_TRY(tw_json_size(object, "in_channels", TW_OPTIONAL, TW_MAX_CHANNELS, &stated_inputs, error));
    if (stated_inputs != inputs) {
        return TW_FAIL_KEY(error, TW_ERR_INVALID, "in_channels", "is %zu, but the last array's head size is %zu",
                           stated_inputs, inputs);
    }
    TW_TRY(tw_json_size(object, "channels", TW_REQUIRED, TW_MAX_CHANNELS, &head->channels, error));
    TW_TRY(tw_json_size(object, "out_channels", TW_REQUIRED, TW_MAX_CHANNELS, &head->outputs, error));
    TW_TRY(tw_json_sizes(object, "kernel_sizes", TW_MAX_LAYERS, TW_MAX_KERNEL_SIZE, reader->arena, &head->kernel_sizes,
                         &head->stage_count, error));
    TW_TRY_IN(tw_nam_read_activation(reader, tw_json_member(object, "activation"), &head->activation), error,
              "activation");
    return tw_nam_count_layers(reader, head->stage_count);
}

tw_status tw_nam_read_wavenet(const tw_reader *reader, const json_object *config, tw_network *network)
{
    tw_error *error = reader->error;
    tw_wavenet *wavenet = &network->wavenet;
    json_object *arrays = NULL;
    TW_TRY(tw_json_list(config, "layers", TW_MAX_ARRAYS, &arrays, &wavenet->array_count, error));
    wavenet->arrays = tw_arena_take(reader->arena, wavenet->array_count, sizeof(tw_layer_array));
    if (wavenet->arrays == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < wavenet->array_count; i++) {
        TW_TRY_IN(read_array(reader, json_object_array_get_idx(arrays, i), &wavenet->arrays[i]), error, "layers[%zu]",
                  i);
        network->outputs = wavenet->arrays[i].head.outputs;
    }

    json_object *head = NULL;
    TW_TRY(tw_json_get(config, "head", TW_OPTIONAL, json_type_object, &head, error));
    if (head != NULL) {
        TW_TRY_IN(read_post_head(reader, head, network->outputs, &wavenet->post_head), error, "head");
        network->outputs = wavenet->post_head.outputs;
    }
    // The format requires this key, although the scale that plays is the last weight.
    double unused_scale = 0;
    return tw_json_double(config, "head_scale", TW_REQUIRED, &unused_scale, error);
}
