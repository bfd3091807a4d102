#include "model/validate.h"

#include "base/numbers.h"
#include "model/tensors.h"

#include <math.h>

static tw_status check_equal(const char *key, size_t found, size_t needed, const char *what, tw_error *error)
{
    if (found != needed) {
        return TW_FAIL_KEY(error, TW_ERR_INVALID, key, "is %zu, but must equal %s, which is %zu", found, what, needed);
    }
    return TW_OK;
}

static tw_status check_groups(const char *key, size_t groups, size_t inputs, size_t outputs, tw_error *error)
{
    if (inputs % groups != 0 || outputs % groups != 0) {
        return TW_FAIL_KEY(error, TW_ERR_INVALID, key, "%zu groups do not divide both %zu inputs and %zu outputs",
                           groups, inputs, outputs);
    }
    return TW_OK;
}

static tw_status check_slopes(const char *key, const tw_activation *activation, size_t channels, tw_error *error)
{
    if (activation->slopes != NULL && activation->slope_count != channels) {
        return TW_FAIL_KEY(error, TW_ERR_INVALID, key, "PReLU has %zu slopes for %zu channels", activation->slope_count,
                           channels);
    }
    return TW_OK;
}

/// The rate that a network shows to the one around it. A Sequential takes its children's if it states none.
static double shown_rate(const tw_network *network)
{
    return network->architecture == TW_SEQUENTIAL ? tw_network_rate(network) : network->sample_rate;
}

static tw_status check_rates(double outer, double inner, tw_error *error)
{
    if (outer != 0 && inner != 0 && outer != inner) {
        return TW_FAIL_KEY(error, TW_ERR_INVALID, "sample_rate", "is %.0f Hz, inside a model made for %.0f Hz", inner,
                           outer);
    }
    return TW_OK;
}

static tw_status check_layer(const tw_layer_array *array, const tw_layer *layer, tw_error *error)
{
    const size_t outputs = tw_layer_conv_outputs(array, layer);
    TW_TRY(check_groups("groups_input", array->conv_groups, array->channels, outputs, error));
    TW_TRY(check_groups("groups_input_mixin", array->mixin_groups, array->condition_size, outputs, error));
    for (int site = 0; site < TW_FILM_SITES; site++) {
        if (array->films[site].active) {
            TW_TRY(check_groups(tw_film_site_name((tw_film_site)site), array->films[site].groups, array->condition_size,
                                tw_layer_film_outputs(array, layer, (tw_film_site)site), error));
        }
    }
    TW_TRY(check_slopes("activation", &layer->activation, array->bottleneck, error));
    return check_slopes("secondary_activation", &layer->gate_activation, array->bottleneck, error);
}

static tw_status check_slimming(const tw_layer_array *array, tw_error *error)
{
    for (size_t i = 1; i < array->slim_count; i++) {
        if (array->slim_channels[i] <= array->slim_channels[i - 1]) {
            return TW_FAIL(error, TW_ERR_INVALID, "must rise, but %zu follows %zu", array->slim_channels[i],
                           array->slim_channels[i - 1]);
        }
    }
    if (array->slim_count > 0 && array->slim_channels[array->slim_count - 1] != array->channels) {
        return TW_FAIL(error, TW_ERR_INVALID, "must end at the array's %zu channels", array->channels);
    }
    return TW_OK;
}

static tw_status check_array(const tw_layer_array *array, tw_error *error)
{
    if (array->layer1x1.active) {
        TW_TRY(check_groups("layer1x1", array->layer1x1.groups, array->bottleneck, array->channels, error));
    } else if (array->films[TW_FILM_AFTER_LAYER1X1].active) {
        return TW_FAIL_KEY(error, TW_ERR_INVALID, "layer1x1_post_film", "is active, but layer1x1 is not");
    } else {
        TW_TRY(check_equal("bottleneck", array->bottleneck, array->channels, "channels when layer1x1 is off", error));
    }
    if (array->head1x1.active) {
        TW_TRY(check_groups("head1x1", array->head1x1.groups, array->bottleneck, array->head1x1.outputs, error));
    } else if (array->films[TW_FILM_AFTER_HEAD1X1].active) {
        return TW_FAIL_KEY(error, TW_ERR_INVALID, "head1x1_post_film", "is active, but head1x1 is not");
    }
    for (size_t i = 0; i < array->layer_count; i++) {
        TW_TRY(check_layer(array, &array->layers[i], error));
    }
    TW_TRY_IN(check_slimming(array, error), error, "slimmable.kwargs.allowed_channels");
    return TW_OK;
}

/// Checks what one array takes from the rest of its WaveNet.
static tw_status check_array_inputs(const tw_network *network, size_t index, tw_error *error)
{
    const tw_wavenet *wavenet = &network->wavenet;
    const tw_layer_array *array = &wavenet->arrays[index];
    const size_t condition_size = wavenet->condition != NULL ? wavenet->condition->outputs : network->inputs;
    TW_TRY(check_equal("condition_size", array->condition_size, condition_size, "the condition's width", error));
    if (array->slim_count > 0 && wavenet->post_head.stage_count > 0) {
        return TW_FAIL_KEY(error, TW_ERR_UNSUPPORTED, "slimmable", "a slimmable WaveNet cannot have a post-stack head");
    }
    if (index == 0) {
        return check_equal("input_size", array->inputs, network->inputs, "in_channels", error);
    }
    const tw_layer_array *previous = array - 1;
    TW_TRY(check_equal("input_size", array->inputs, previous->channels, "the previous array's channels", error));
    TW_TRY(check_equal("channels", array->channels, previous->head.outputs, "the previous array's head size", error));
    return check_equal(array->head1x1.active ? "head1x1.out_channels" : "bottleneck", tw_array_sum_width(array),
                       previous->head.outputs, "the previous array's head size", error);
}

static tw_status check_wavenet(const tw_network *network, tw_error *error)
{
    const tw_wavenet *wavenet = &network->wavenet;
    if (wavenet->condition != NULL) {
        TW_TRY(check_equal("condition_dsp.config.in_channels", wavenet->condition->inputs, network->inputs,
                           "the outer in_channels", error));
        if (shown_rate(wavenet->condition) != network->sample_rate) {
            return TW_FAIL_KEY(error, TW_ERR_INVALID, "condition_dsp.sample_rate",
                               "must be the same as the outer model's, or be absent from both");
        }
    }
    for (size_t i = 0; i < wavenet->array_count; i++) {
        TW_TRY_IN(check_array(&wavenet->arrays[i], error), error, "layers[%zu]", i);
        TW_TRY_IN(check_array_inputs(network, i, error), error, "layers[%zu]", i);
    }
    const tw_post_head *head = &wavenet->post_head;
    for (size_t stage = 0; stage < head->stage_count; stage++) {
        const size_t width = stage == 0 ? wavenet->arrays[wavenet->array_count - 1].head.outputs : head->channels;
        TW_TRY(check_slopes("head.activation", &head->activation, width, error));
    }
    return TW_OK;
}

static tw_status check_submodel(const tw_network *network, size_t index, tw_error *error)
{
    const tw_container *container = &network->container;
    if (index > 0 && container->max_values[index] <= container->max_values[index - 1]) {
        return TW_FAIL_KEY(error, TW_ERR_INVALID, "max_value", "must be above the previous submodel's");
    }
    if (index + 1 == container->count && container->max_values[index] < 1) {
        return TW_FAIL_KEY(error, TW_ERR_INVALID, "max_value", "must be at least 1 in the last submodel");
    }
    const tw_network *submodel = &container->submodels[index];
    if (submodel->inputs != network->inputs || submodel->outputs != network->outputs) {
        return TW_FAIL_KEY(error, TW_ERR_INVALID, "model",
                           "has %zu inputs and %zu outputs, but the last has %zu and %zu", submodel->inputs,
                           submodel->outputs, network->inputs, network->outputs);
    }
    TW_TRY_IN(check_rates(network->sample_rate, shown_rate(submodel), error), error, "model");
    return TW_OK;
}

static tw_status check_child(const tw_network *network, size_t index, tw_error *error)
{
    const tw_network *child = &network->sequential.children[index];
    if (index > 0 && child->inputs != child[-1].outputs) {
        return TW_FAIL(error, TW_ERR_INVALID, "takes %zu channels, but the model before it gives %zu", child->inputs,
                       child[-1].outputs);
    }
    return check_rates(tw_network_rate(network), tw_network_rate(child), error);
}

static tw_status check_linear(const tw_network *network, tw_error *error)
{
    if (!tw_linear_shares_response(network) && network->inputs > 1 && network->outputs > 1) {
        return TW_FAIL(error, TW_ERR_INVALID,
                       "a Linear model cannot take %zu channels and give %zu: the two must be equal, or one must be 1",
                       network->inputs, network->outputs);
    }
    return TW_OK;
}

tw_status tw_network_check_shape(const tw_network *network, tw_error *error)
{
    switch (network->architecture) {
    case TW_WAVENET:
        return check_wavenet(network, error);
    case TW_CONVNET:
        TW_TRY(check_groups("groups", network->convnet.groups, network->inputs, network->convnet.channels, error));
        return check_slopes("activation", &network->convnet.activation, network->convnet.channels, error);
    case TW_CONTAINER:
        for (size_t i = 0; i < network->container.count; i++) {
            TW_TRY_IN(check_submodel(network, i, error), error, "submodels[%zu]", i);
        }
        break;
    case TW_SEQUENTIAL:
        for (size_t i = 0; i < network->sequential.count; i++) {
            TW_TRY_IN(check_child(network, i, error), error, "models[%zu]", i);
        }
        break;
    case TW_LINEAR:
        return check_linear(network, error);
    case TW_LSTM:
        break;
    }
    return TW_OK;
}

typedef struct weight_check {
    const float *weights;
    const float *variances; ///< Of the batch norm being walked.
    size_t variance_count;
    tw_status status;
    tw_error *error;
} weight_check;

static tw_status check_values(weight_check *check, const tw_tensor *tensor)
{
    const float *values = check->weights + tensor->offset;
    for (size_t i = 0; i < tw_tensor_size(tensor); i++) {
        if (!isfinite(values[i])) {
            return TW_FAIL(check->error, TW_ERR_INVALID, "weight %zu, in %s, is not a finite 32-bit number",
                           (size_t)tensor->offset + i, tw_tensor_name_of("", tensor).text);
        }
    }
    if (tensor->role == TW_ROLE_NORM_VARIANCE) {
        check->variances = values;
        check->variance_count = tensor->rows;
    }
    for (size_t i = 0; tensor->role == TW_ROLE_NORM_EPSILON && i < check->variance_count; i++) {
        if (check->variances[i] + values[0] <= 0) {
            return TW_FAIL(check->error, TW_ERR_INVALID, "the batch norm of block %zu has a variance of 0 or less",
                           tensor->layer);
        }
    }
    return TW_OK;
}

static void check_tensor(void *context, const tw_tensor *tensor)
{
    weight_check *check = context;
    if (check->status == TW_OK) {
        check->status = check_values(check, tensor);
    }
}

static tw_status check_weights(const tw_network *network, tw_error *error)
{
    const uint64_t needed = tw_tensors_walk(network, NULL, NULL);
    if (needed != network->weight_count) {
        return TW_FAIL(error, TW_ERR_INVALID, "the config needs %zu weights, but the file has %zu",
                       (size_t)TW_MIN(needed, SIZE_MAX), network->weight_count);
    }
    weight_check check = {.weights = network->weights, .status = TW_OK, .error = error};
    tw_tensors_walk(network, check_tensor, &check);
    return check.status;
}

tw_status tw_network_validate(const tw_network *network, tw_error *error)
{
    TW_TRY_IN(tw_network_check_shape(network, error), error, "config");
    TW_TRY_IN(check_weights(network, error), error, "weights");
    for (size_t i = 0; i < tw_nested_count(network); i++) {
        TW_TRY_IN(tw_network_validate(tw_nested(network, i), error), error, "%s", tw_nested_name_of(network, i).path);
    }
    return TW_OK;
}
