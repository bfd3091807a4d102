#include "formats/tone3000/config.h"

#include <stdio.h>

/// Reads 0 past the end of the block. The block's size check then fails.
static size_t take(tw_tone3000_parser *in, size_t width)
{
    const tw_bytes field = tw_bytes_slice(tw_bytes_slice(in->file, 0, in->end), in->at, width);
    in->at += width;
    return tw_bytes_u32(field, 0);
}

/// Reports the bytes since `start`.
static void report(tw_tone3000_parser *in, const char *name, size_t start)
{
    if (in->at <= in->end) {
        tw_spans_add(in->spans, in->parent, name, start, in->at - start);
    }
}

static size_t field(tw_tone3000_parser *in, const char *name, size_t width)
{
    const size_t value = take(in, width);
    report(in, name, in->at - width);
    return value;
}

static tw_status fail_here(const tw_tone3000_parser *in, const char *problem)
{
    return TW_FAIL_AT(in->error, TW_ERR_INVALID, TW_NO_CODE, (int64_t)(in->at < in->end ? in->at : in->end), "%s",
                      problem);
}

static tw_status take_slopes(tw_tone3000_parser *in, tw_bytes values, size_t count, tw_activation *activation)
{
    if (in->at > in->end) {
        return fail_here(in, "a config is too short for its PReLU's slopes");
    }
    float *slopes = tw_arena_take(in->arena, count, sizeof(float));
    if (slopes == NULL) {
        return TW_FAIL_MEMORY(in->error);
    }
    for (size_t i = 0; i < count; i++) {
        slopes[i] = tw_bytes_f32(values, i * sizeof(float));
    }
    activation->slopes = slopes;
    activation->slope_count = count;
    return TW_OK;
}

static tw_status take_activation(tw_tone3000_parser *in, tw_activation *activation)
{
    const size_t kind = take(in, 1);
    if (kind >= TW_ACTIVATION_KINDS) {
        return TW_FAIL_AT(in->error, TW_ERR_UNSUPPORTED, TW_NO_CODE, (int64_t)in->at - 1, "activation %zu is unknown",
                          kind);
    }
    const size_t count = take(in, 1);
    const tw_bytes values = tw_bytes_from(in->file, in->at);
    in->at += count * sizeof(float);
    *activation = (tw_activation){.kind = (tw_activation_kind)kind};
    if (kind == TW_LEAKY_HARDTANH) {
        const bool given = count >= 4;
        activation->low = given ? tw_bytes_f32(values, 0) : -1;
        activation->high = given ? tw_bytes_f32(values, 4) : 1;
        activation->low_slope = given ? tw_bytes_f32(values, 8) : TW_DEFAULT_SLOPE;
        activation->high_slope = given ? tw_bytes_f32(values, 12) : TW_DEFAULT_SLOPE;
    } else if (kind == TW_PRELU && count > 1) {
        return take_slopes(in, values, count, activation);
    } else if (kind == TW_PRELU || kind == TW_LEAKY_RELU) {
        activation->low_slope = count > 0 ? tw_bytes_f32(values, 0) : TW_DEFAULT_SLOPE;
    }
    return TW_OK;
}

static tw_status take_layers(tw_tone3000_parser *in, tw_layer_array *array, size_t shared_kernel_size)
{
    tw_layer *layers = array->layers;
    for (size_t i = 0; i < array->layer_count; i++) {
        layers[i].dilation = take(in, 4);
    }
    for (size_t i = 0; i < array->layer_count; i++) {
        layers[i].kernel_size = in->first_revision ? shared_kernel_size : take(in, 2);
    }
    for (size_t i = 0; i < array->layer_count; i++) {
        TW_TRY(take_activation(in, &layers[i].activation));
    }
    for (size_t i = 0; i < array->layer_count; i++) {
        const size_t gating = take(in, 1);
        layers[i].gating = gating < TW_GATINGS ? (tw_gating)gating : TW_UNGATED;
    }
    for (size_t i = 0; i < array->layer_count; i++) {
        TW_TRY(take_activation(in, &layers[i].gate_activation));
        if (layers[i].gating == TW_UNGATED) {
            layers[i].gate_activation = (tw_activation){.kind = TW_SIGMOID};
        }
    }
    return TW_OK;
}

static tw_status take_array(tw_tone3000_parser *in, tw_layer_array *array)
{
    array->inputs = take(in, 2);
    array->condition_size = take(in, 2);
    array->head.outputs = take(in, 2);
    array->channels = take(in, 2);
    array->bottleneck = take(in, 2);
    const size_t kernel_size = take(in, 2);
    array->head.kernel_size = in->first_revision || kernel_size == 0 ? 1 : kernel_size;
    array->head.dilation = 1;
    array->head.bias = take(in, 1) != 0;
    array->layer_count = take(in, 1);
    array->conv_groups = take(in, 2);
    array->mixin_groups = take(in, 2);
    array->layer1x1.active = take(in, 1) != 0;
    const size_t layer1x1_groups = take(in, 2);
    array->layer1x1.groups = array->layer1x1.active ? layer1x1_groups : 1;
    in->at++;
    array->head1x1.active = take(in, 1) != 0;
    array->head1x1.outputs = take(in, 2);
    array->head1x1.groups = take(in, 2);
    in->at++;
    for (int site = 0; site < TW_FILM_SITES; site++) {
        const size_t bits = take(in, 2);
        array->films[site] = (tw_film){bits & TW_TONE3000_FILM_ACTIVE, bits & TW_TONE3000_FILM_SHIFT, take(in, 2)};
    }
    if (array->layer_count == 0) {
        return fail_here(in, "a layer array has no layers, or the config is too short for it");
    }
    array->layers = tw_arena_take(in->arena, array->layer_count, sizeof(tw_layer));
    return array->layers != NULL ? take_layers(in, array, kernel_size) : TW_FAIL_MEMORY(in->error);
}

/// Reports an array that was taken from `start`, once its size is known.
static void report_array(const tw_tone3000_parser *in, const tw_layer_array *array, size_t index, size_t start)
{
    enum { FIXED_SIZE = 28 + 4 * TW_FILM_SITES };
    if (in->at > in->end) {
        return;
    }
    const size_t dilations = 4 * array->layer_count;
    const size_t kernel_sizes = in->first_revision ? 0 : 2 * array->layer_count;
    const tw_field fields[] = {{"input_size", 2},
                               {"condition_size", 2},
                               {"head_size", 2},
                               {"channels", 2},
                               {"bottleneck", 2},
                               {"kernel_size", 2},
                               {"head_bias", 1},
                               {"dilation_count", 1},
                               {"groups", 2},
                               {"mixin_groups", 2},
                               {"layer1x1", 4},
                               {"head1x1", 6},
                               {"films", (size_t)4 * TW_FILM_SITES},
                               {"dilations", dilations},
                               {"kernel_sizes", kernel_sizes},
                               {"activations", in->at - start - FIXED_SIZE - dilations - kernel_sizes},
                               {NULL, 0}};
    char name[32];
    snprintf(name, sizeof name, "arrays.%zu", index);
    tw_spans_add_record(in->spans, in->parent, name, start, fields);
}

static double level_at(tw_bytes block, size_t index)
{
    const double level = tw_bytes_f64(block, 12 + 8 * index);
    return (tw_bytes_u8(block, 3) >> index & 1U) != 0 && isfinite((float)level) ? level : (double)NAN;
}

void tw_tone3000_take_metadata(tw_bytes block, tw_network *network)
{
    for (size_t i = 0; i < 3; i++) {
        network->version[i] = (unsigned)tw_bytes_u8(block, i);
    }
    network->sample_rate = tw_bytes_f64(block, 4);
    network->levels = (tw_levels){level_at(block, 0), level_at(block, 1), level_at(block, 2)};
}

void tw_tone3000_report_metadata(tw_spans *spans, size_t parent, size_t offset)
{
    static const tw_field fields[] = {
        {"version", 3},         {"presence", 1},         {"sample_rate", 8}, {"loudness", 8},
        {"input_level_dbu", 8}, {"output_level_dbu", 8}, {"reserved", 12},   {NULL, 0}};
    tw_spans_add_record(spans, parent, "metadata", offset, fields);
}

static tw_status take_condition(tw_tone3000_parser *in, size_t depth, tw_wavenet *wavenet)
{
    if (depth > TW_MAX_NESTING) {
        return TW_FAIL(in->error, TW_ERR_LIMIT, "models nest deeper than the limit of %d levels", TW_MAX_NESTING);
    }
    in->stated_weights[depth] = field(in, "condition_weight_count", 4);
    if (in->at + TW_TONE3000_METADATA_SIZE <= in->end) {
        tw_tone3000_report_metadata(in->spans, in->parent, in->at);
    }
    wavenet->condition = tw_arena_take(in->arena, 1, sizeof(tw_network));
    if (wavenet->condition == NULL) {
        return TW_FAIL_MEMORY(in->error);
    }
    tw_tone3000_take_metadata(tw_bytes_from(in->file, in->at), wavenet->condition);
    in->at += TW_TONE3000_METADATA_SIZE;
    return tw_tone3000_take_model(in, depth, wavenet->condition);
}

static tw_status take_wavenet(tw_tone3000_parser *in, size_t depth, tw_network *network)
{
    tw_wavenet *wavenet = &network->wavenet;
    network->inputs = field(in, "in_channels", 1);
    if (field(in, "has_head", 1) != 0) {
        return TW_FAIL_AT(in->error, TW_ERR_UNSUPPORTED, TW_NO_CODE, (int64_t)in->at - 1,
                          "the model has a post-stack head, whose shape this format does not record; use the .nam");
    }
    wavenet->array_count = field(in, "array_count", 1);
    if (field(in, "has_condition", 1) != 0) {
        TW_TRY(take_condition(in, depth + 1, wavenet));
    }
    wavenet->arrays = tw_arena_take(in->arena, wavenet->array_count, sizeof(tw_layer_array));
    if (wavenet->arrays == NULL) {
        return TW_FAIL_MEMORY(in->error);
    }
    for (size_t i = 0; i < wavenet->array_count; i++) {
        const size_t start = in->at;
        TW_TRY(take_array(in, &wavenet->arrays[i]));
        report_array(in, &wavenet->arrays[i], i, start);
        network->outputs = wavenet->arrays[i].head.outputs;
    }
    return TW_OK;
}

static void take_channels(tw_tone3000_parser *in, tw_network *network)
{
    network->inputs = field(in, "in_channels", 1);
    network->outputs = field(in, "out_channels", 1);
}

static tw_status take_convnet(tw_tone3000_parser *in, tw_network *network)
{
    tw_convnet *convnet = &network->convnet;
    convnet->channels = field(in, "channels", 2);
    convnet->batchnorm = field(in, "batchnorm", 1) != 0;
    convnet->block_count = field(in, "dilation_count", 1);
    convnet->groups = field(in, "groups", 2);
    take_channels(in, network);
    const size_t start = in->at;
    TW_TRY(take_activation(in, &convnet->activation));
    report(in, "activation", start);
    convnet->dilations = tw_arena_take(in->arena, convnet->block_count, sizeof(size_t));
    if (convnet->dilations == NULL) {
        return TW_FAIL_MEMORY(in->error);
    }
    for (size_t i = 0; i < convnet->block_count; i++) {
        convnet->dilations[i] = field(in, "dilation", 4);
    }
    return TW_OK;
}

static tw_status take_config(tw_tone3000_parser *in, size_t depth, tw_network *network)
{
    if (network->architecture == TW_WAVENET) {
        return take_wavenet(in, depth, network);
    }
    if (network->architecture == TW_CONVNET) {
        return take_convnet(in, network);
    }
    if (network->architecture == TW_LINEAR) {
        network->linear.taps = field(in, "receptive_field", 4);
        network->linear.bias = field(in, "bias", 1) != 0;
        take_channels(in, network);
        field(in, "reserved", 1);
        return TW_OK;
    }
    network->lstm.layer_count = field(in, "num_layers", 2);
    const size_t input_size = field(in, "input_size", 2);
    network->lstm.hidden_size = field(in, "hidden_size", 2);
    take_channels(in, network);
    field(in, "reserved", 2);
    return input_size == network->inputs ? TW_OK : fail_here(in, "the LSTM's input_size differs from its in_channels");
}

tw_status tw_tone3000_take_model(tw_tone3000_parser *in, size_t depth, tw_network *network)
{
    const size_t outer_end = in->end;
    const size_t outer_span = in->parent;
    const size_t end = in->at + 4 + tw_bytes_u16(in->file, in->at + 2);
    if (end > outer_end || (depth == 0 && end != outer_end)) {
        return fail_here(in, "a config's stated size does not fit the block that holds it");
    }
    in->end = end;
    in->parent = tw_spans_add(in->spans, outer_span, depth == 0 ? "model" : "condition_dsp", in->at, end - in->at);
    const size_t architecture = field(in, "architecture", 1);
    if (architecture >= TW_TONE3000_ARCHITECTURES) {
        return TW_FAIL_AT(in->error, TW_ERR_UNSUPPORTED, TW_NO_CODE, (int64_t)in->at - 1, "architecture %zu is unknown",
                          architecture);
    }
    field(in, "reserved", 1);
    field(in, "config_size", 2);
    network->architecture = tw_tone3000_architectures[architecture];
    TW_TRY(take_config(in, depth, network));
    if (in->at != end) {
        return fail_here(in, "a config does not end at its stated size");
    }
    in->end = outer_end;
    in->parent = outer_span;
    return TW_OK;
}
