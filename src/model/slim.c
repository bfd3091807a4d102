#include "model/slim.h"

#include "base/numbers.h"
#include "model/tensors.h"
#include "model/validate.h"

#include <math.h>
#include <string.h>

const tw_network *tw_network_at_full_size(const tw_network *network)
{
    while (network->architecture == TW_CONTAINER) {
        network = &network->container.submodels[network->container.count - 1];
    }
    return network;
}

static size_t width_index_at(const tw_layer_array *array, double quality)
{
    return tw_min((size_t)(quality * (double)array->slim_count), array->slim_count - 1);
}

static size_t channels_at(const tw_layer_array *array, double quality)
{
    return array->slim_count > 0 ? array->slim_channels[width_index_at(array, quality)] : array->channels;
}

static bool shrinks(const tw_wavenet *wavenet, double quality)
{
    for (size_t i = 0; i < wavenet->array_count; i++) {
        if (channels_at(&wavenet->arrays[i], quality) != wavenet->arrays[i].channels) {
            return true;
        }
    }
    return false;
}

static tw_status narrow_array(const tw_layer_array *full, double quality, tw_arena *arena, tw_layer_array *slim,
                              tw_error *error)
{
    if (tw_array_has_groups(full) || full->head.kernel_size > 1) {
        return TW_FAIL(error, TW_ERR_UNSUPPORTED,
                       "a WaveNet with groups, or with a head kernel above 1, cannot be slimmed; play it at quality 1");
    }
    *slim = *full;
    slim->slim_count = full->slim_count > 0 ? width_index_at(full, quality) + 1 : 0;
    slim->channels = channels_at(full, quality);
    slim->bottleneck = tw_max(1, full->bottleneck * slim->channels / full->channels);
    slim->layers = tw_arena_take(arena, full->layer_count, sizeof(tw_layer));
    if (slim->layers == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < full->layer_count; i++) {
        tw_layer *layer = &slim->layers[i];
        *layer = full->layers[i];
        layer->activation.slope_count = tw_min(layer->activation.slope_count, slim->bottleneck);
        layer->gate_activation.slope_count = tw_min(layer->gate_activation.slope_count, slim->bottleneck);
    }
    return TW_OK;
}

/// Fills the weights of `slim` with the leading rows and columns of each tensor of `full`.
static tw_status slice_weights(const tw_network *full, tw_arena *arena, tw_network *slim, tw_error *error)
{
    size_t count = 0;
    const tw_tensor *from = tw_tensors_list(full, arena, &count);
    const tw_tensor *to = tw_tensors_list(slim, arena, &count);
    slim->weight_count = (size_t)tw_tensors_walk(slim, NULL, NULL);
    slim->weights = tw_arena_take(arena, slim->weight_count, sizeof(float));
    if (from == NULL || to == NULL || slim->weights == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < count; i++) {
        const size_t kept = to[i].columns * to[i].taps;
        for (size_t row = 0; row < to[i].rows; row++) {
            memcpy(slim->weights + to[i].offset + row * kept,
                   full->weights + from[i].offset + row * from[i].columns * from[i].taps, kept * sizeof(float));
        }
    }
    return TW_OK;
}

static tw_status slim_wavenet(const tw_network *full, double quality, tw_arena *arena, const tw_network **chosen,
                              tw_error *error)
{
    tw_network *slim = tw_arena_take(arena, 1, sizeof *slim);
    tw_layer_array *arrays = tw_arena_take(arena, full->wavenet.array_count, sizeof *arrays);
    if (slim == NULL || arrays == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    *slim = *full;
    slim->wavenet.arrays = arrays;
    for (size_t i = 0; i < full->wavenet.array_count; i++) {
        TW_TRY_IN(narrow_array(&full->wavenet.arrays[i], quality, arena, &arrays[i], error), error,
                  "config.layers[%zu]", i);
        if (i > 0) {
            arrays[i].inputs = arrays[i - 1].channels;
            arrays[i - 1].head.outputs = arrays[i].channels;
        }
    }
    tw_error cause;
    if (tw_network_check_shape(slim, &cause) != TW_OK) {
        return TW_FAIL(error, TW_ERR_UNSUPPORTED,
                       "the model's widths do not fit together at this quality (%s %s); play it at quality 1",
                       cause.path, cause.message);
    }
    *chosen = slim;
    return slice_weights(full, arena, slim, error);
}

static tw_status slim_children(const tw_network *full, double quality, tw_arena *arena, const tw_network **chosen,
                               tw_error *error)
{
    tw_network *slim = tw_arena_take(arena, 1 + full->sequential.count, sizeof *slim);
    if (slim == NULL) {
        return TW_FAIL_MEMORY(error);
    }
    *slim = *full;
    slim->sequential.children = slim + 1;
    for (size_t i = 0; i < full->sequential.count; i++) {
        const tw_network *child = NULL;
        TW_TRY_IN(tw_network_at_quality(tw_nested(full, i), quality, arena, &child, error), error, "%s",
                  tw_nested_name_of(full, i).path);
        slim->sequential.children[i] = *child;
    }
    *chosen = slim;
    return TW_OK;
}

tw_status tw_network_at_quality(const tw_network *network, double quality, tw_arena *arena, const tw_network **chosen,
                                tw_error *error)
{
    if (network->architecture == TW_WAVENET && shrinks(&network->wavenet, quality)) {
        return slim_wavenet(network, quality, arena, chosen, error);
    }
    if (network->architecture == TW_SEQUENTIAL) {
        return slim_children(network, quality, arena, chosen, error);
    }
    if (network->architecture == TW_CONTAINER) {
        network = &network->container.submodels[tw_submodel_at(&network->container, quality)];
    }
    *chosen = tw_network_at_full_size(network);
    return TW_OK;
}

size_t tw_submodel_at(const tw_container *container, double quality)
{
    size_t index = 0;
    while (index + 1 < container->count && (quality >= container->max_values[index] || quality >= 1)) {
        index++;
    }
    return index;
}

double tw_next_size_quality(const tw_network *network, double quality)
{
    double next = HUGE_VAL;
    if (network->architecture == TW_CONTAINER) {
        const size_t index = tw_submodel_at(&network->container, quality);
        return index + 1 < network->container.count ? fmin(network->container.max_values[index], 1) : next;
    }
    for (size_t i = 0; network->architecture == TW_SEQUENTIAL && i < network->sequential.count; i++) {
        next = fmin(next, tw_next_size_quality(tw_nested(network, i), quality));
    }
    for (size_t i = 0; network->architecture == TW_WAVENET && i < network->wavenet.array_count; i++) {
        const tw_layer_array *array = &network->wavenet.arrays[i];
        const size_t channels = channels_at(array, quality);
        if (channels < array->channels) {
            const double width_count = (double)array->slim_count;
            double step = (floor(quality * width_count) + 1) / width_count;
            while (channels_at(array, step) == channels) {
                step = nextafter(step, 2); // The division may have rounded down.
            }
            next = fmin(next, step);
        }
    }
    return next;
}

static double known_or(double level, double otherwise)
{
    return isnan(level) ? otherwise : level;
}

tw_levels tw_levels_at_quality(const tw_network *network, double quality)
{
    tw_levels levels = network->levels;
    while (network->architecture == TW_CONTAINER) {
        network = &network->container.submodels[tw_submodel_at(&network->container, quality)];
        levels = (tw_levels){known_or(network->levels.loudness, levels.loudness),
                             known_or(network->levels.input_dbu, levels.input_dbu),
                             known_or(network->levels.output_dbu, levels.output_dbu)};
        quality = 1; // Quality applies only to the outermost container.
    }
    return levels;
}
