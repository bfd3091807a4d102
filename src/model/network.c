#include "model/network.h"

const char *const tw_architecture_names[TW_ARCHITECTURES] = {
    [TW_WAVENET] = "WaveNet",
    [TW_LSTM] = "LSTM",
    [TW_CONVNET] = "ConvNet",
    [TW_LINEAR] = "Linear",
    [TW_CONTAINER] = "SlimmableContainer",
};

const char *const tw_activation_names[TW_ACTIVATION_KINDS] = {
    [TW_TANH] = "Tanh",
    [TW_HARDTANH] = "Hardtanh",
    [TW_FASTTANH] = "Fasttanh",
    [TW_RELU] = "ReLU",
    [TW_LEAKY_RELU] = "LeakyReLU",
    [TW_PRELU] = "PReLU",
    [TW_SIGMOID] = "Sigmoid",
    [TW_SILU] = "SiLU",
    [TW_HARDSWISH] = "Hardswish",
    [TW_LEAKY_HARDTANH] = "LeakyHardtanh",
    [TW_SOFTSIGN] = "Softsign",
};

const char *const tw_gating_names[TW_GATINGS] = {[TW_UNGATED] = "none", [TW_GATED] = "gated", [TW_BLENDED] = "blended"};

const char *tw_film_site_name(tw_film_site site)
{
    static const char *const names[TW_FILM_SITES] = {
        "conv_pre_film",       "conv_post_film",       "input_mixin_pre_film", "input_mixin_post_film",
        "activation_pre_film", "activation_post_film", "layer1x1_post_film",   "head1x1_post_film",
    };
    return names[site];
}

size_t tw_layer_film_outputs(const tw_layer_array *array, const tw_layer *layer, tw_film_site site)
{
    const size_t conv_outputs = tw_layer_conv_outputs(array, layer);
    const size_t widths[TW_FILM_SITES] = {
        [TW_FILM_BEFORE_CONV] = array->channels,        [TW_FILM_AFTER_CONV] = conv_outputs,
        [TW_FILM_BEFORE_MIXIN] = array->condition_size, [TW_FILM_AFTER_MIXIN] = conv_outputs,
        [TW_FILM_BEFORE_ACTIVATION] = conv_outputs,     [TW_FILM_AFTER_ACTIVATION] = array->bottleneck,
        [TW_FILM_AFTER_LAYER1X1] = array->channels,     [TW_FILM_AFTER_HEAD1X1] = tw_array_sum_width(array),
    };
    return array->films[site].shift ? 2 * widths[site] : widths[site];
}

bool tw_array_has_groups(const tw_layer_array *array)
{
    bool grouped = array->conv_groups != 1 || array->mixin_groups != 1 ||
                   (array->layer1x1.active && array->layer1x1.groups != 1) ||
                   (array->head1x1.active && array->head1x1.groups != 1);
    for (int site = 0; site < TW_FILM_SITES; site++) {
        grouped = grouped || (array->films[site].active && array->films[site].groups != 1);
    }
    return grouped;
}

bool tw_array_is_plain(const tw_layer_array *array, tw_gating gating)
{
    bool plain = array->bottleneck == array->channels && array->layer1x1.active && !array->head1x1.active &&
                 !tw_array_has_groups(array);
    for (int site = 0; site < TW_FILM_SITES; site++) {
        plain = plain && !array->films[site].active;
    }
    for (size_t i = 0; i < array->layer_count; i++) {
        plain = plain && array->layers[i].gating == gating;
    }
    return plain;
}

size_t tw_nested_count(const tw_network *network)
{
    if (network->architecture == TW_CONTAINER) {
        return network->container.count;
    }
    return network->architecture == TW_WAVENET && network->wavenet.condition != NULL;
}

tw_network *tw_nested(const tw_network *network, size_t index)
{
    return network->architecture == TW_CONTAINER ? &network->container.submodels[index] : network->wavenet.condition;
}

size_t tw_total_weight_count(const tw_network *network)
{
    size_t count = network->weight_count;
    for (size_t i = 0; i < tw_nested_count(network); i++) {
        count += tw_total_weight_count(tw_nested(network, i));
    }
    return count;
}
