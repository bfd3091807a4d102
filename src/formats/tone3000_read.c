// The fields go into a network unchecked, which is spelled as JSON for the .nam reader to check like any other.
#include "formats/document.h"
#include "formats/metadata.h"
#include "formats/nam.h"
#include "formats/nam_spell.h"
#include "formats/tone3000.h"
#include "model/limits.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct parser {
    tw_bytes file;
    size_t at, end; ///< Of the block being read.
    /// The first converter had one kernel size for each array, where later ones have the head's and then a list.
    bool first_revision;
    tw_arena *arena;
    tw_spans *spans;
    size_t parent;
    size_t metadata_at[TW_MAX_NESTING + 1]; ///< Of the model, then of each condition model in turn.
    size_t stated_weights[TW_MAX_NESTING + 1];
    tw_error *error;
} parser;

/// Reads 0 past the end of the block. The block's size check then fails.
static size_t take(parser *in, size_t width)
{
    const tw_bytes field = tw_bytes_slice(tw_bytes_slice(in->file, 0, in->end), in->at, width);
    in->at += width;
    return tw_bytes_u32(field, 0);
}

/// Reports the bytes since `start`.
static void report(parser *in, const char *name, size_t start)
{
    if (in->at <= in->end) {
        tw_spans_add(in->spans, in->parent, name, start, in->at - start);
    }
}

static size_t field(parser *in, const char *name, size_t width)
{
    const size_t value = take(in, width);
    report(in, name, in->at - width);
    return value;
}

static tw_status fail_here(const parser *in, const char *problem)
{
    return TW_FAIL_AT(in->error, TW_ERR_INVALID, TW_NO_CODE, (int64_t)(in->at < in->end ? in->at : in->end), "%s",
                      problem);
}

static tw_status take_activation(parser *in, tw_activation *activation)
{
    const size_t kind = take(in, 1);
    if (kind >= TW_ACTIVATION_KINDS) {
        return TW_FAIL_AT(in->error, TW_ERR_UNSUPPORTED, TW_NO_CODE, (int64_t)in->at - 1, "activation %zu is unknown",
                          kind);
    }
    const size_t count = take(in, 1);
    float *values = tw_arena_take(in->arena, count, sizeof(float));
    if (values == NULL) {
        return TW_FAIL_MEMORY(in->error);
    }
    for (size_t i = 0; i < count; i++, in->at += sizeof(float)) {
        values[i] = tw_bytes_f32(in->file, in->at);
    }
    *activation = (tw_activation){(tw_activation_kind)kind, TW_DEFAULT_SLOPE, -1, 1, TW_DEFAULT_SLOPE, NULL, 0};
    if (kind == TW_LEAKY_HARDTANH && count >= 4) {
        *activation = (tw_activation){TW_LEAKY_HARDTANH, values[2], values[0], values[1], values[3], NULL, 0};
    } else if (kind == TW_PRELU && count > 1) {
        activation->slopes = values;
        activation->slope_count = count;
    } else if ((kind == TW_PRELU || kind == TW_LEAKY_RELU) && count > 0) {
        activation->low_slope = values[0];
    }
    return TW_OK;
}

static tw_status take_layers(parser *in, tw_layer_array *array, size_t shared_kernel_size)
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

static tw_status take_array(parser *in, tw_layer_array *array)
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
    array->layer1x1.groups = take(in, 2);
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
static void report_array(const parser *in, const tw_layer_array *array, size_t index, size_t start)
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

static void report_metadata(tw_spans *spans, size_t parent, size_t offset)
{
    static const tw_field fields[] = {
        {"version", 3},         {"presence", 1},         {"sample_rate", 8}, {"loudness", 8},
        {"input_level_dbu", 8}, {"output_level_dbu", 8}, {"reserved", 12},   {NULL, 0}};
    tw_spans_add_record(spans, parent, "metadata", offset, fields);
}

static tw_status take_model(parser *in, size_t depth, tw_network *network);

static tw_status take_condition(parser *in, size_t depth, tw_wavenet *wavenet)
{
    if (depth > TW_MAX_NESTING) {
        return TW_FAIL(in->error, TW_ERR_LIMIT, "models nest deeper than the limit of %d levels", TW_MAX_NESTING);
    }
    in->stated_weights[depth] = field(in, "condition_weight_count", 4);
    in->metadata_at[depth] = in->at;
    if (in->at + TW_TONE3000_METADATA_SIZE <= in->end) {
        report_metadata(in->spans, in->parent, in->at);
    }
    in->at += TW_TONE3000_METADATA_SIZE;
    wavenet->condition = tw_arena_take(in->arena, 1, sizeof(tw_network));
    return wavenet->condition != NULL ? take_model(in, depth, wavenet->condition) : TW_FAIL_MEMORY(in->error);
}

static tw_status take_wavenet(parser *in, size_t depth, tw_network *network)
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
    }
    return TW_OK;
}

static void take_channels(parser *in, tw_network *network)
{
    network->inputs = field(in, "in_channels", 1);
    network->outputs = field(in, "out_channels", 1);
}

static tw_status take_convnet(parser *in, tw_network *network)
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

static tw_status take_config(parser *in, size_t depth, tw_network *network)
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

static tw_status take_model(parser *in, size_t depth, tw_network *network)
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

static void put_metadata(bool *failed, json_object *root, tw_bytes block)
{
    char version[16];
    snprintf(version, sizeof version, "%" PRIu32 ".%" PRIu32 ".%" PRIu32, tw_bytes_u8(block, 0), tw_bytes_u8(block, 1),
             tw_bytes_u8(block, 2));
    tw_json_put(failed, root, "version", json_object_new_string(version));
    if (tw_bytes_f64(block, 4) != -1) {
        tw_json_put(failed, root, "sample_rate", tw_json_new_double(tw_bytes_f64(block, 4)));
    }
    for (size_t i = 0; i < TW_TONE3000_LEVELS; i++) {
        if ((tw_bytes_u8(block, 3) >> i & 1U) != 0) {
            tw_json_put(failed, tw_metadata_object(failed, root), tw_tone3000_levels[i],
                        tw_json_new_double(tw_bytes_f64(block, 12 + 8 * i)));
        }
    }
}

static json_object *spell(const parser *in, const tw_network *network, bool *failed)
{
    json_object *root = tw_spell_network(failed, network);
    json_object *model = root;
    for (size_t depth = 0; network != NULL; depth++) {
        put_metadata(failed, model, tw_bytes_from(in->file, in->metadata_at[depth]));
        model = tw_document_nested(model, network, 0);
        network = tw_nested_count(network) > 0 ? tw_nested(network, 0) : NULL;
    }
    return root;
}

/// Reads the config as one revision of the format, and deals the weights out to it.
static tw_status read_revision(const tw_reader *reader, parser in, tw_block block, tw_network *network,
                               json_object **root)
{
    in.spans = reader->spans;
    in.error = reader->error;
    tw_network unchecked = {0};
    TW_TRY(take_model(&in, 0, &unchecked));
    tw_spans_add(in.spans, TW_WHOLE_FILE, "padding", in.end, block.offset - in.end);
    block.span = tw_spans_add(in.spans, TW_WHOLE_FILE, "weights", block.offset, block.count * sizeof(float));

    bool failed = false;
    json_object_put(*root);
    *root = spell(&in, &unchecked, &failed);
    if (failed) {
        return TW_FAIL_MEMORY(in.error);
    }
    *network = (tw_network){0};
    TW_TRY(tw_nam_read_description(reader, *root, network));
    TW_TRY(tw_block_deal(reader, block, TW_NESTED_FIRST, network));
    const tw_network *nested = network;
    for (size_t depth = 1; tw_nested_count(nested) > 0; depth++) {
        nested = tw_nested(nested, 0);
        if (in.stated_weights[depth] != tw_total_weight_count(nested)) {
            return TW_FAIL(in.error, TW_ERR_INVALID, "the condition model needs %zu weights, but is said to have %zu",
                           tw_total_weight_count(nested), in.stated_weights[depth]);
        }
    }
    // Again, now that the weights can give each WaveNet its head_scale.
    json_object_put(*root);
    *root = spell(&in, network, &failed);
    return failed ? TW_FAIL_MEMORY(in.error) : TW_OK;
}

/// Nothing in a file says which revision it is, but only one of them makes every size and count come out right.
static tw_status read_any_revision(const tw_reader *reader, parser in, tw_block block, tw_network *network,
                                   json_object **root)
{
    tw_error unused;
    const tw_reader silent = {.arena = reader->arena, .spans = &(tw_spans){0}, .weights_apart = true, .error = &unused};
    if (read_revision(&silent, in, block, network, root) != TW_OK) {
        in.first_revision = true;
        in.first_revision = read_revision(&silent, in, block, network, root) == TW_OK;
    }
    tw_reader aloud = *reader;
    aloud.weights_apart = true;
    return read_revision(&aloud, in, block, network, root);
}

static tw_status check_and_decode(const tw_reader *reader, tw_bytes file, size_t count, tw_block *block)
{
    const size_t total_size = tw_bytes_u32(file, TW_TONE3000_AT_TOTAL_SIZE);
    if (file.size < total_size) {
        return TW_FAIL_AT(reader->error, TW_ERR_DAMAGED, TW_E_TRUNCATED, (int64_t)file.size,
                          "the file has %zu bytes and needs %zu, so it is cut off; download or copy it again",
                          file.size, total_size);
    }
    TW_TRY(tw_binary_check_crc(file, tw_binary_file_crc(tw_bytes_slice(file, 0, total_size)), reader->error));
    return tw_block_decode(reader, file, count, block);
}

tw_status tw_tone3000_read(const tw_reader *reader, tw_bytes file, tw_model *model, json_object **root)
{
    static const tw_field header[] = {
        {"magic", 4},        {"version", 2},    {"flags", 2}, {"total_size", 4}, {"weights_offset", 4},
        {"weight_count", 4}, {"model_size", 4}, {"crc32", 4}, {"reserved", 4},   {NULL, 0}};
    model->info.format = TW_FORMAT_TONE3000;
    tw_spans_add_record(reader->spans, TW_WHOLE_FILE, "header", 0, header);
    report_metadata(reader->spans, TW_WHOLE_FILE, TW_TONE3000_AT_METADATA);
    const parser in = {.file = file,
                       .at = TW_NAMB_HEADER_SIZE,
                       .end = TW_NAMB_HEADER_SIZE + (size_t)tw_bytes_u32(file, TW_TONE3000_AT_MODEL_SIZE),
                       .arena = reader->arena,
                       .metadata_at = {TW_TONE3000_AT_METADATA}};
    const size_t count = tw_bytes_u32(file, TW_TONE3000_AT_WEIGHT_COUNT);
    tw_block block = {.offset = tw_bytes_u32(file, TW_NAMB_AT_WEIGHTS_OFFSET)};
    const tw_status status = check_and_decode(reader, file, count, &block);
    if (status != TW_OK && reader->spans->function != NULL && tw_block_stand_in(reader->arena, count, &block)) {
        // The config of a damaged file usually still parses. The failure stays the one that was found first.
        tw_error unused;
        const tw_reader silent = {.arena = reader->arena, .spans = reader->spans, .error = &unused};
        read_any_revision(&silent, in, block, &model->network, root);
    }
    TW_TRY(status);
    TW_TRY(read_any_revision(reader, in, block, &model->network, root));
    const size_t end = block.offset + block.count * sizeof(float);
    tw_spans_add(reader->spans, TW_WHOLE_FILE, "unused", end, file.size - end); // Such as the rest of a flash image.
    return TW_OK;
}
