#include "model/tensors.h"

#include <stdio.h>
#include <string.h>

typedef struct walk {
    tw_tensor_visitor visit;
    void *context;
    size_t array, layer;
    uint64_t offset;
} walk;

typedef struct conv_shape {
    size_t inputs, outputs, taps, dilation, groups;
    bool bias;
    size_t rank;
} conv_shape;

static void emit(walk *at, tw_tensor tensor)
{
    tensor.array = at->array;
    tensor.layer = at->layer;
    tensor.offset = at->offset;
    if (at->visit != NULL) {
        at->visit(at->context, &tensor);
    }
    at->offset += tw_tensor_size(&tensor);
}

static tw_tensor vector(tw_role role, size_t length, bool is_bias)
{
    return (tw_tensor){.role = role,
                       .is_bias = is_bias,
                       .rows = length,
                       .columns = 1,
                       .taps = 1,
                       .rank = 1,
                       .groups = 1,
                       .dilation = 1};
}

static void emit_conv(walk *at, tw_role role, conv_shape shape)
{
    emit(at, (tw_tensor){.role = role,
                         .rows = shape.outputs,
                         .columns = shape.inputs / shape.groups,
                         .taps = shape.taps,
                         .rank = shape.rank,
                         .groups = shape.groups,
                         .dilation = shape.dilation});
    if (shape.bias) {
        emit(at, vector(role, shape.outputs, true));
    }
}

static void emit_1x1(walk *at, tw_role role, size_t inputs, size_t outputs, size_t groups, bool bias)
{
    emit_conv(at, role, (conv_shape){inputs, outputs, 1, 1, groups, bias, 3});
}

static void emit_matrix(walk *at, tw_role role, size_t inputs, size_t outputs)
{
    emit_conv(at, role, (conv_shape){inputs, outputs, 1, 1, 1, true, 2});
}

static void walk_layer(walk *at, const tw_layer_array *array, const tw_layer *layer)
{
    const size_t conv_outputs = tw_layer_conv_outputs(array, layer);
    emit_conv(
        at, TW_ROLE_CONV,
        (conv_shape){array->channels, conv_outputs, layer->kernel_size, layer->dilation, array->conv_groups, true, 3});
    emit_1x1(at, TW_ROLE_MIXIN, array->condition_size, conv_outputs, array->mixin_groups, false);
    if (array->layer1x1.active) {
        emit_1x1(at, TW_ROLE_LAYER1X1, array->bottleneck, array->channels, array->layer1x1.groups, true);
    }
    if (array->head1x1.active) {
        emit_1x1(at, TW_ROLE_HEAD1X1, array->bottleneck, array->head1x1.outputs, array->head1x1.groups, true);
    }
    for (int site = 0; site < TW_FILM_SITES; site++) {
        const tw_film *film = &array->films[site];
        if (film->active) {
            const size_t rows = tw_layer_film_outputs(array, layer, (tw_film_site)site);
            emit_1x1(at, (tw_role)(TW_ROLE_FILM + site), array->condition_size, rows, film->groups, true);
        }
    }
}

static void walk_wavenet(walk *at, const tw_wavenet *wavenet)
{
    size_t width = 0;
    for (at->array = 0; at->array < wavenet->array_count; at->array++) {
        const tw_layer_array *array = &wavenet->arrays[at->array];
        emit_1x1(at, TW_ROLE_RECHANNEL, array->inputs, array->channels, 1, false);
        for (at->layer = 0; at->layer < array->layer_count; at->layer++) {
            walk_layer(at, array, &array->layers[at->layer]);
        }
        at->layer = TW_NO_INDEX;
        width = array->head.outputs;
        emit_conv(at, TW_ROLE_HEAD,
                  (conv_shape){tw_array_sum_width(array), width, array->head.kernel_size, array->head.dilation, 1,
                               array->head.bias, 3});
    }
    at->array = TW_NO_INDEX;

    const tw_post_head *head = &wavenet->post_head;
    for (at->layer = 0; at->layer < head->stage_count; at->layer++) {
        const size_t outputs = at->layer + 1 == head->stage_count ? head->outputs : head->channels;
        emit_conv(at, TW_ROLE_POST_HEAD, (conv_shape){width, outputs, head->kernel_sizes[at->layer], 1, 1, true, 3});
        width = outputs;
    }
    at->layer = TW_NO_INDEX;
    emit(at, vector(TW_ROLE_SCALE, 1, false));
}

static void walk_lstm(walk *at, const tw_network *network)
{
    const size_t hidden = network->lstm.hidden_size;
    for (at->layer = 0; at->layer < network->lstm.layer_count; at->layer++) {
        const size_t inputs = at->layer == 0 ? network->inputs : hidden;
        emit_matrix(at, TW_ROLE_GATES, inputs + hidden, 4 * hidden);
        emit(at, vector(TW_ROLE_INITIAL_HIDDEN, hidden, false));
        emit(at, vector(TW_ROLE_INITIAL_CELL, hidden, false));
    }
    at->layer = TW_NO_INDEX;
    emit_matrix(at, TW_ROLE_HEAD, hidden, network->outputs);
}

static void walk_convnet(walk *at, const tw_network *network)
{
    const tw_convnet *convnet = &network->convnet;
    for (at->layer = 0; at->layer < convnet->block_count; at->layer++) {
        const size_t inputs = at->layer == 0 ? network->inputs : convnet->channels;
        emit_conv(at, TW_ROLE_CONV,
                  (conv_shape){inputs, convnet->channels, 2, convnet->dilations[at->layer], convnet->groups,
                               !convnet->batchnorm, 3});
        if (convnet->batchnorm) {
            emit(at, vector(TW_ROLE_NORM_MEAN, convnet->channels, false));
            emit(at, vector(TW_ROLE_NORM_VARIANCE, convnet->channels, false));
            emit(at, vector(TW_ROLE_NORM_GAIN, convnet->channels, false));
            emit(at, vector(TW_ROLE_NORM_SHIFT, convnet->channels, false));
            emit(at, vector(TW_ROLE_NORM_EPSILON, 1, false));
        }
    }
    at->layer = TW_NO_INDEX;
    emit_1x1(at, TW_ROLE_HEAD, convnet->channels, network->outputs, 1, true);
}

static void walk_linear(walk *at, const tw_network *network)
{
    const bool shared = tw_linear_shares_response(network);
    emit_conv(at, TW_ROLE_TAPS,
              (conv_shape){shared ? 1 : network->inputs, shared ? 1 : network->outputs, network->linear.taps, 1, 1,
                           network->linear.bias, 3});
}

uint64_t tw_tensors_walk(const tw_network *network, tw_tensor_visitor visit, void *context)
{
    walk at = {visit, context, TW_NO_INDEX, TW_NO_INDEX, 0};
    switch (network->architecture) {
    case TW_WAVENET:
        walk_wavenet(&at, &network->wavenet);
        break;
    case TW_LSTM:
        walk_lstm(&at, network);
        break;
    case TW_CONVNET:
        walk_convnet(&at, network);
        break;
    case TW_LINEAR:
        walk_linear(&at, network);
        break;
    case TW_CONTAINER:
    case TW_SEQUENTIAL:
        break;
    }
    return at.offset;
}

uint64_t tw_weights_needed(const tw_network *network)
{
    uint64_t count = tw_tensors_walk(network, NULL, NULL);
    for (size_t i = 0; i < tw_nested_count(network); i++) {
        count += tw_weights_needed(tw_nested(network, i));
    }
    return count;
}

typedef struct tensor_list {
    tw_tensor *items; ///< NULL while counting.
    size_t count;
} tensor_list;

static void append(void *context, const tw_tensor *tensor)
{
    tensor_list *list = context;
    if (list->items != NULL) {
        list->items[list->count] = *tensor;
    }
    list->count++;
}

const tw_tensor *tw_tensors_list(const tw_network *network, tw_arena *arena, size_t *count)
{
    tensor_list list = {0};
    tw_tensors_walk(network, append, &list);
    list = (tensor_list){tw_arena_take(arena, list.count, sizeof(tw_tensor)), 0};
    tw_tensors_walk(network, append, &list);
    *count = list.count;
    return list.items;
}

static const char *role_name(tw_role role)
{
    static const char *const names[] = {
        [TW_ROLE_RECHANNEL] = "rechannel",
        [TW_ROLE_CONV] = "conv",
        [TW_ROLE_MIXIN] = "input_mixin",
        [TW_ROLE_LAYER1X1] = "layer1x1",
        [TW_ROLE_HEAD1X1] = "head1x1",
        [TW_ROLE_HEAD] = "head",
        [TW_ROLE_POST_HEAD] = "post_head",
        [TW_ROLE_SCALE] = "head_scale",
        [TW_ROLE_GATES] = "gates",
        [TW_ROLE_INITIAL_HIDDEN] = "initial_hidden",
        [TW_ROLE_INITIAL_CELL] = "initial_cell",
        [TW_ROLE_NORM_MEAN] = "batchnorm_mean",
        [TW_ROLE_NORM_VARIANCE] = "batchnorm_variance",
        [TW_ROLE_NORM_GAIN] = "batchnorm_gain",
        [TW_ROLE_NORM_SHIFT] = "batchnorm_shift",
        [TW_ROLE_NORM_EPSILON] = "batchnorm_epsilon",
        [TW_ROLE_TAPS] = "taps",
    };
    return role >= TW_ROLE_FILM && role < TW_ROLE_HEAD ? tw_film_site_name((tw_film_site)(role - TW_ROLE_FILM))
                                                       : names[role];
}

tw_tensor_name tw_tensor_name_of(const char *prefix, const tw_tensor *tensor)
{
    char array[32] = "";
    char layer[32] = "";
    if (tensor->array != TW_NO_INDEX) {
        snprintf(array, sizeof array, "arrays.%zu.", tensor->array);
    }
    if (tensor->layer != TW_NO_INDEX) {
        snprintf(layer, sizeof layer, "layers.%zu.", tensor->layer);
    }
    const char *suffix = tensor->rank > 1 ? ".weight" : "";
    tw_tensor_name name;
    snprintf(name.text, sizeof name.text, "%s%s%s%s%s", prefix, array, layer, role_name(tensor->role),
             tensor->is_bias ? ".bias" : suffix);
    return name;
}

typedef struct nested_walk {
    tw_named_tensor_visitor visit;
    void *context;
    const float *weights;
    char prefix[TW_LONGEST_PREFIX];
} nested_walk;

static void visit_with_prefix(void *context, const tw_tensor *tensor)
{
    const nested_walk *at = context;
    at->visit(at->context, at->prefix, tensor, at->weights + tensor->offset);
}

static void walk_nested(const tw_network *network, nested_walk at)
{
    at.weights = network->weights;
    tw_tensors_walk(network, visit_with_prefix, &at);
    const size_t used = strlen(at.prefix);
    for (size_t i = 0; i < tw_nested_count(network); i++) {
        snprintf(at.prefix + used, sizeof at.prefix - used, "%s.", tw_nested_name_of(network, i).label);
        walk_nested(tw_nested(network, i), at);
    }
}

void tw_tensors_walk_nested(const tw_network *network, tw_named_tensor_visitor visit, void *context)
{
    walk_nested(network, (nested_walk){.visit = visit, .context = context});
}
