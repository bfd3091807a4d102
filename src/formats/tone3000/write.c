// Writes TONE3000's files from a network.
#include "base/numbers.h"
#include "formats/tone3000/tone3000.h"
#include "model/old_linear.h"

#include <math.h>

/// The format's own converter lets a number wrap around. Here the first that does not fit is kept, and refused.
typedef struct encoder {
    tw_buffer *file;
    const char *too_large;
    size_t value, most;
} encoder;

static void check_fit(encoder *out, const char *name, size_t value, size_t width)
{
    const uint64_t most = ((uint64_t)1 << (8 * width)) - 1;
    if (value > most && out->too_large == NULL) {
        *out = (encoder){out->file, name, value, (size_t)most};
    }
}

static void put(encoder *out, const char *name, size_t value, size_t width)
{
    check_fit(out, name, value, width);
    tw_buffer_uint(out->file, value, width);
}

static void put_activation(encoder *out, const tw_activation *activation)
{
    const float limits[] = {activation->low, activation->high, activation->low_slope, activation->high_slope};
    const float *values = activation->slopes != NULL ? activation->slopes : &activation->low_slope;
    size_t count = 0;
    if (activation->kind == TW_LEAKY_HARDTANH) {
        values = limits;
        count = TW_COUNT_OF(limits);
    } else if (activation->kind == TW_LEAKY_RELU || activation->kind == TW_PRELU) {
        count = activation->slopes != NULL ? activation->slope_count : 1;
    }
    put(out, "an activation", activation->kind, 1);
    put(out, "the number of PReLU slopes", count, 1);
    tw_buffer_floats(out->file, values, count);
}

static void put_layers(encoder *out, const tw_layer *layers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        put(out, "a dilation", layers[i].dilation, 4);
    }
    for (size_t i = 0; i < count; i++) {
        put(out, "a kernel size", layers[i].kernel_size, 2);
    }
    for (size_t i = 0; i < count; i++) {
        put_activation(out, &layers[i].activation);
    }
    for (size_t i = 0; i < count; i++) {
        put(out, "gating_mode", layers[i].gating, 1);
    }
    for (size_t i = 0; i < count; i++) {
        put_activation(out, layers[i].gating != TW_UNGATED ? &layers[i].gate_activation : &(tw_activation){0});
    }
}

static void put_array(encoder *out, const tw_layer_array *array)
{
    put(out, "input_size", array->inputs, 2);
    put(out, "condition_size", array->condition_size, 2);
    put(out, "head_size", array->head.outputs, 2);
    put(out, "channels", array->channels, 2);
    put(out, "bottleneck", array->bottleneck, 2);
    put(out, "a head's kernel size", array->head.kernel_size, 2);
    put(out, "head_bias", array->head.bias, 1);
    put(out, "the number of layers", array->layer_count, 1);
    put(out, "groups_input", array->conv_groups, 2);
    put(out, "groups_input_mixin", array->mixin_groups, 2);
    put(out, "layer1x1", array->layer1x1.active, 1);
    put(out, "layer1x1's groups", array->layer1x1.groups, 2);
    put(out, "reserved", 0, 1);
    put(out, "head1x1", array->head1x1.active, 1);
    put(out, "head1x1's channels", array->head1x1.active ? array->head1x1.outputs : array->channels, 2);
    put(out, "head1x1's groups", array->head1x1.active ? array->head1x1.groups : 1, 2);
    put(out, "reserved", 0, 1);
    for (const tw_film *film = array->films; film < array->films + TW_FILM_SITES; film++) {
        const size_t shift = film->shift ? TW_TONE3000_FILM_SHIFT : 0;
        put(out, "a FiLM", film->active ? TW_TONE3000_FILM_ACTIVE | shift : 0, 2);
        put(out, "a FiLM's groups", film->active ? film->groups : 1, 2);
    }
    put_layers(out, array->layers, array->layer_count);
}

static void put_metadata(encoder *out, const tw_network *network)
{
    const size_t start = out->file->size;
    for (size_t i = 0; i < TW_COUNT_OF(network->version); i++) {
        put(out, "a part of the version", network->version[i], 1);
    }
    put(out, "presence", 0, 1);
    tw_buffer_double(out->file, network->sample_rate > 0 ? network->sample_rate : -1);
    unsigned presence = 0;
    const double levels[TW_LEVELS] = {network->levels.loudness, network->levels.input_dbu, network->levels.output_dbu};
    for (size_t i = 0; i < TW_LEVELS; i++) {
        const double level = levels[i];
        presence |= (unsigned)!isnan(level) << i;
        tw_buffer_double(out->file, isnan(level) ? 0 : level);
    }
    tw_buffer_patch(out->file, start + 3, presence, 1);
    tw_buffer_fill(out->file, start + TW_TONE3000_METADATA_SIZE, 0);
}

static void put_model(encoder *out, const tw_network *network);

static void put_wavenet(encoder *out, const tw_network *network)
{
    const tw_wavenet *wavenet = &network->wavenet;
    put(out, "in_channels", network->inputs, 1);
    put(out, "head", 0, 1);
    put(out, "the number of layer arrays", wavenet->array_count, 1);
    put(out, "condition_dsp", wavenet->condition != NULL, 1);
    if (wavenet->condition != NULL) {
        put(out, "the number of weights", tw_total_weight_count(wavenet->condition), 4);
        put_metadata(out, wavenet->condition);
        put_model(out, wavenet->condition);
    }
    for (size_t i = 0; i < wavenet->array_count; i++) {
        put_array(out, &wavenet->arrays[i]);
    }
}

static void put_channels(encoder *out, const tw_network *network)
{
    put(out, "in_channels", network->inputs, 1);
    put(out, "out_channels", network->outputs, 1);
}

static void put_config(encoder *out, const tw_network *network)
{
    switch (network->architecture) {
    case TW_WAVENET:
        put_wavenet(out, network);
        break;
    case TW_LSTM:
        put(out, "num_layers", network->lstm.layer_count, 2);
        put(out, "input_size", network->inputs, 2);
        put(out, "hidden_size", network->lstm.hidden_size, 2);
        put_channels(out, network);
        put(out, "reserved", 0, 2);
        break;
    case TW_CONVNET:
        put(out, "channels", network->convnet.channels, 2);
        put(out, "batchnorm", network->convnet.batchnorm, 1);
        put(out, "the number of blocks", network->convnet.block_count, 1);
        put(out, "groups", network->convnet.groups, 2);
        put_channels(out, network);
        put_activation(out, &network->convnet.activation);
        for (size_t i = 0; i < network->convnet.block_count; i++) {
            put(out, "a dilation", network->convnet.dilations[i], 4);
        }
        break;
    case TW_LINEAR:
        put(out, "receptive_field", network->linear.taps, 4);
        put(out, "bias", network->linear.bias, 1);
        put_channels(out, network);
        put(out, "reserved", 0, 1);
        break;
    case TW_CONTAINER:
    case TW_SEQUENTIAL:
        break;
    }
}

static void put_model(encoder *out, const tw_network *network)
{
    size_t number = 0;
    while (number + 1 < TW_TONE3000_ARCHITECTURES && tw_tone3000_architectures[number] != network->architecture) {
        number++;
    }
    put(out, "architecture", number, 4);
    const size_t start = out->file->size;
    put_config(out, network);
    check_fit(out, "the config's size", out->file->size - start, 2);
    tw_buffer_patch(out->file, start - 2, out->file->size - start, 2);
}

static tw_status check_holds(const tw_network *network, int depth, const tw_warnings *warnings, tw_error *error)
{
    if (network->architecture == TW_CONTAINER) {
        return TW_FAIL(error, TW_ERR_UNSUPPORTED, "TONE3000's format cannot hold a container; write %s",
                       depth == 0 ? "one size of it, or NAMB v2" : "NAMB v2");
    }
    if (network->architecture == TW_SEQUENTIAL) {
        return TW_FAIL(error, TW_ERR_UNSUPPORTED,
                       "TONE3000's format cannot hold a Sequential model; write NAMB v2 or .nam");
    }
    if (tw_is_multi_response_linear(network)) {
        tw_warn(
            warnings, TW_NO_OFFSET,
            "the file is valid, but TONE3000's loader expects a Linear model to have one response, and this one has "
            "one for each channel");
    }
    if (network->architecture != TW_WAVENET) {
        return TW_OK;
    }
    const tw_wavenet *wavenet = &network->wavenet;
    if (wavenet->post_head.stage_count > 0) {
        return TW_FAIL(error, TW_ERR_UNSUPPORTED,
                       "TONE3000's format cannot hold a post-stack head; write NAMB v2 or .nam");
    }
    for (const tw_layer_array *array = wavenet->arrays; array < wavenet->arrays + wavenet->array_count; array++) {
        if (array->head.kernel_size > 1 && array->head.dilation > 1) {
            return TW_FAIL(error, TW_ERR_UNSUPPORTED,
                           "TONE3000's format cannot hold a dilated head; write NAMB v2 or .nam");
        }
    }
    if (tw_is_slimmable_wavenet(network)) {
        tw_warn(warnings, TW_NO_OFFSET, "TONE3000's format has no slimming, so only the full size is kept");
    }
    if (depth == 1 && wavenet->condition != NULL) {
        tw_warn(warnings, TW_NO_OFFSET,
                "the file is valid, but TONE3000's loader fails on a condition model that has one of its own");
    }
    return wavenet->condition != NULL ? check_holds(wavenet->condition, depth + 1, warnings, error) : TW_OK;
}

void tw_tone3000_finish(tw_buffer *file, const tw_network *network)
{
    tw_buffer_patch(file, TW_NAMB_AT_WEIGHTS_OFFSET, file->size, 4);
    tw_weights_gather(file, TW_NESTED_FIRST, network);
    tw_buffer_patch(file, TW_TONE3000_AT_WEIGHT_COUNT, tw_total_weight_count(network), 4);
    tw_buffer_patch(file, TW_TONE3000_AT_TOTAL_SIZE, file->size, 4);
    tw_buffer_patch(file, TW_NAMB_AT_CRC, tw_binary_file_crc(tw_buffer_view(file)), 4);
}

tw_status tw_tone3000_encode(const tw_network *network, const tw_warnings *warnings, tw_buffer *file, tw_error *error)
{
    TW_TRY(check_holds(network, 0, warnings, error));
    encoder out = {.file = file};
    tw_buffer_text(file, TW_NAMB_MAGIC);
    tw_buffer_uint(file, 1, 2);
    tw_buffer_fill(file, TW_TONE3000_AT_METADATA, 0);
    put_metadata(&out, network);
    put_model(&out, network);
    if (out.too_large != NULL) {
        return TW_FAIL(error, TW_ERR_UNSUPPORTED,
                       "%s is %zu, and TONE3000's format holds at most %zu; write NAMB v2 or .nam", out.too_large,
                       out.value, out.most);
    }

    tw_buffer_patch(file, TW_TONE3000_AT_MODEL_SIZE, file->size - TW_NAMB_HEADER_SIZE, 4);
    tw_buffer_fill(file, tw_round_up(file->size, sizeof(float)), 0);
    tw_tone3000_finish(file, network);
    return TW_OK;
}
