#include "model/network.h"

#include <stdint.h>
#include <stdio.h>

const char *const tw_architecture_names[TW_ARCHITECTURES] = {
    [TW_WAVENET] = "WaveNet",
    [TW_LSTM] = "LSTM",
    [TW_CONVNET] = "ConvNet",
    [TW_LINEAR] = "Linear",
    [TW_CONTAINER] = "SlimmableContainer",
    [TW_SEQUENTIAL] = "Sequential",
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

const char *const tw_level_names[TW_LEVELS] = {"loudness", "input_level_dbu", "output_level_dbu"};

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

size_t tw_response_work(size_t taps)
{
    // A long response is convolved by FFT, at a cost that grows with the root of its length. The two numbers are fitted
    // to `tonewright bench`, from 2048 to 1.2 million taps.
    return (size_t)fmin((double)taps, 800 + 7 * sqrt((double)taps));
}

size_t tw_nested_count(const tw_network *network)
{
    if (network->architecture == TW_CONTAINER) {
        return network->container.count;
    }
    if (network->architecture == TW_SEQUENTIAL) {
        return network->sequential.count;
    }
    return network->architecture == TW_WAVENET && network->wavenet.condition != NULL;
}

tw_network *tw_nested(const tw_network *network, size_t index)
{
    if (network->architecture == TW_CONTAINER) {
        return &network->container.submodels[index];
    }
    return network->architecture == TW_SEQUENTIAL ? &network->sequential.children[index] : network->wavenet.condition;
}

tw_nested_name tw_nested_name_of(const tw_network *network, size_t index)
{
    tw_nested_name name = {"condition_dsp", "config.condition_dsp"};
    // An index always fits a byte. The cast shows the compiler that the text fits.
    const unsigned number = (uint8_t)index;
    if (network->architecture == TW_CONTAINER) {
        snprintf(name.label, sizeof name.label, "submodels.%u", number);
        snprintf(name.path, sizeof name.path, "config.submodels[%u].model", number);
    } else if (network->architecture == TW_SEQUENTIAL) {
        snprintf(name.label, sizeof name.label, "models.%u", number);
        snprintf(name.path, sizeof name.path, "config.models[%u]", number);
    }
    return name;
}

tw_version_text tw_version_text_of(const tw_network *network)
{
    tw_version_text version;
    snprintf(version.text, sizeof version.text, "%u.%u.%u", network->version[0], network->version[1],
             network->version[2]);
    return version;
}

bool tw_any_network(const tw_network *network, bool (*test)(const tw_network *))
{
    bool found = test(network);
    for (size_t i = 0; !found && i < tw_nested_count(network); i++) {
        found = tw_any_network(tw_nested(network, i), test);
    }
    return found;
}

double tw_network_rate(const tw_network *network)
{
    double rate = network->sample_rate;
    for (size_t i = tw_is_composite(network) ? tw_nested_count(network) : 0; rate == 0 && i > 0; i--) {
        rate = tw_network_rate(tw_nested(network, i - 1));
    }
    return rate;
}

bool tw_is_slimmable_wavenet(const tw_network *network)
{
    bool slimmable = false;
    for (size_t i = 0; network->architecture == TW_WAVENET && i < network->wavenet.array_count; i++) {
        slimmable = slimmable || network->wavenet.arrays[i].slim_count > 0;
    }
    return slimmable;
}

size_t tw_total_weight_count(const tw_network *network)
{
    size_t count = network->weight_count;
    for (size_t i = 0; i < tw_nested_count(network); i++) {
        count += tw_total_weight_count(tw_nested(network, i));
    }
    return count;
}
