#include "formats/nam/read.h"

#include "base/numbers.h"
#include "base/sniff.h"
#include "base/text.h"
#include "formats/metadata.h"
#include "formats/nam/read_config.h"
#include "model/limits.h"
#include "model/old_linear.h"
#include "model/ranges.h"
#include "json/float_lists.h"

static tw_status read_network(const tw_reader *reader, const json_object *root, int depth, tw_network *network);

/// Parses exactly three dot-separated decimal numbers.
static bool parse_version(const char *text, unsigned parts[3])
{
    for (int i = 0; i < 3; i++) {
        const size_t digits = strspn(text, "0123456789");
        if (digits == 0 || digits > 9 || text[digits] != (i < 2 ? '.' : '\0')) {
            return false;
        }
        parts[i] = 0;
        for (size_t digit = 0; digit < digits; digit++) {
            parts[i] = parts[i] * 10 + (unsigned)(text[digit] - '0');
        }
        text += digits + 1;
    }
    return true;
}

static tw_status read_version(const tw_reader *reader, json_object *value, unsigned version[3])
{
    TW_TRY(tw_json_expect(value, json_type_string, reader->error));
    const char *text = json_object_get_string(value);
    if (!parse_version(text, version)) {
        return TW_FAIL(reader->error, TW_ERR_INVALID, "\"%.40s\" is not three numbers such as 0.5.4", text);
    }
    return tw_check_version(version, &reader->warnings, reader->error);
}

tw_status tw_nam_count_layers(const tw_reader *reader, size_t count)
{
    *reader->layer_count += count;
    if (*reader->layer_count > TW_MAX_FILE_LAYERS) {
        return TW_FAIL(reader->error, TW_ERR_LIMIT, "the file has more than the limit of %d layers in all",
                       TW_MAX_FILE_LAYERS);
    }
    return TW_OK;
}

static tw_status read_lstm(const tw_reader *reader, const json_object *config, tw_network *network)
{
    tw_error *error = reader->error;
    // NeuralAmpModeler-rs leaves input_size out of its .namb files, so it has a default.
    size_t input_size = network->inputs;
    TW_TRY(tw_json_size(config, "input_size", TW_OPTIONAL, TW_MAX_CHANNELS, &input_size, error));
    if (input_size != network->inputs) {
        return TW_FAIL_KEY(error, TW_ERR_INVALID, "input_size", "is %zu, but must equal in_channels, which is %zu",
                           input_size, network->inputs);
    }
    TW_TRY_IN(
        tw_json_to_size(tw_json_member(config, "num_layers"), 0, TW_MAX_LAYERS, &network->lstm.layer_count, error),
        error, "num_layers");
    TW_TRY(tw_nam_count_layers(reader, network->lstm.layer_count));
    return tw_json_size(config, "hidden_size", TW_REQUIRED, TW_MAX_CHANNELS, &network->lstm.hidden_size, error);
}

static tw_status read_convnet(const tw_reader *reader, const json_object *config, tw_convnet *convnet)
{
    tw_error *error = reader->error;
    convnet->groups = 1;
    TW_TRY(tw_json_size(config, "channels", TW_REQUIRED, TW_MAX_CHANNELS, &convnet->channels, error));
    TW_TRY(tw_json_size(config, "groups", TW_OPTIONAL, TW_MAX_CHANNELS, &convnet->groups, error));
    TW_TRY(tw_json_bool(config, "batchnorm", TW_REQUIRED, &convnet->batchnorm, error));
    TW_TRY(tw_json_sizes(config, "dilations", TW_MAX_LAYERS, TW_MAX_DILATION, reader->arena, &convnet->dilations,
                         &convnet->block_count, error));
    TW_TRY_IN(tw_nam_read_activation(reader, tw_json_member(config, "activation"), &convnet->activation), error,
              "activation");
    return tw_nam_count_layers(reader, convnet->block_count);
}

static tw_status read_linear(const json_object *config, tw_linear *linear, tw_error *error)
{
    static const char *const algorithms[] = {"auto", "direct",          "legacy",         "old",
                                             "fft",  "partitioned_fft", "partitioned-fft"};
    TW_TRY(tw_json_size(config, "receptive_field", TW_REQUIRED, TW_MAX_LINEAR_TAPS, &linear->taps, error));
    TW_TRY(tw_json_bool(config, "bias", TW_REQUIRED, &linear->bias, error));

    // Every algorithm gives the same sound, so the name is checked and the engine makes its own choice.
    json_object *algorithm = NULL;
    TW_TRY(tw_json_get(config, "implementation", TW_OPTIONAL, json_type_string, &algorithm, error));
    const char *name = algorithm != NULL ? json_object_get_string(algorithm) : "auto";
    for (size_t i = 0; i < TW_COUNT_OF(algorithms); i++) {
        if (tw_ascii_equal_ignoring_case(name, algorithms[i])) {
            return TW_OK;
        }
    }
    return TW_FAIL_KEY(error, TW_ERR_UNSUPPORTED, "implementation", "\"%.60s\" is not auto, direct or fft", name);
}

static tw_status read_submodel(const tw_reader *reader, const json_object *entry, int depth, double *max_value,
                               tw_network *submodel)
{
    tw_error *error = reader->error;
    TW_TRY(tw_json_expect(entry, json_type_object, error));
    TW_TRY(tw_json_double(entry, "max_value", TW_REQUIRED, max_value, error));
    TW_TRY_IN(read_network(reader, tw_json_member(entry, "model"), depth + 1, submodel), error, "model");
    return TW_OK;
}

static tw_status read_container(const tw_reader *reader, const json_object *config, int depth, tw_network *network)
{
    tw_container *container = &network->container;
    json_object *entries = NULL;
    TW_TRY(tw_json_list(config, "submodels", TW_MAX_SUBMODELS, &entries, &container->count, reader->error));
    container->submodels = tw_arena_take(reader->arena, container->count, sizeof(tw_network));
    container->max_values = tw_arena_take(reader->arena, container->count, sizeof(double));
    if (container->submodels == NULL || container->max_values == NULL) {
        return TW_FAIL_MEMORY(reader->error);
    }
    for (size_t i = 0; i < container->count; i++) {
        tw_network *submodel = &container->submodels[i];
        TW_TRY_IN(
            read_submodel(reader, json_object_array_get_idx(entries, i), depth, &container->max_values[i], submodel),
            reader->error, "submodels[%zu]", i);
        network->inputs = submodel->inputs;
        network->outputs = submodel->outputs;
    }
    return TW_OK;
}

static tw_status read_child(const tw_reader *reader, const json_object *root, int depth, tw_network *child)
{
    if (json_object_is_type(root, json_type_object) && tw_json_member(root, "architecture") == NULL &&
        tw_json_member(root, "config") == NULL) {
        return TW_FAIL(reader->error, TW_ERR_UNSUPPORTED,
                       "is a bare config with no architecture, as the trainer wrote before 2026-08-23, which no player "
                       "reads; export the model again with a current trainer");
    }
    return read_network(reader, root, depth + 1, child);
}

static tw_status read_sequential(const tw_reader *reader, const json_object *config, int depth, tw_network *network)
{
    tw_sequential *chain = &network->sequential;
    json_object *roots = NULL;
    TW_TRY(tw_json_list(config, "models", TW_MAX_SUBMODELS, &roots, &chain->count, reader->error));
    chain->children = tw_arena_take(reader->arena, chain->count, sizeof(tw_network));
    if (chain->children == NULL) {
        return TW_FAIL_MEMORY(reader->error);
    }
    for (size_t i = 0; i < chain->count; i++) {
        TW_TRY_IN(read_child(reader, tw_json_item(roots, i), depth, &chain->children[i]), reader->error, "models[%zu]",
                  i);
    }
    network->inputs = chain->children[0].inputs;
    network->outputs = chain->children[chain->count - 1].outputs;
    return TW_OK;
}

static tw_status read_condition(const tw_reader *reader, const json_object *config, int depth, tw_wavenet *wavenet)
{
    const json_object *root = tw_json_member(config, "condition_dsp");
    if (root != NULL) {
        wavenet->condition = tw_arena_take(reader->arena, 1, sizeof(tw_network));
        if (wavenet->condition == NULL) {
            return TW_FAIL_MEMORY(reader->error);
        }
        TW_TRY_IN(read_network(reader, root, depth + 1, wavenet->condition), reader->error, "condition_dsp");
    }
    return TW_OK;
}

static tw_status read_config(const tw_reader *reader, const json_object *config, int depth, tw_network *network)
{
    tw_error *error = reader->error;
    TW_TRY(tw_json_expect(config, json_type_object, error));
    if (network->architecture == TW_CONTAINER) {
        return read_container(reader, config, depth, network);
    }
    if (network->architecture == TW_SEQUENTIAL) {
        return read_sequential(reader, config, depth, network);
    }
    network->inputs = 1;
    TW_TRY(tw_json_size(config, "in_channels", TW_OPTIONAL, TW_MAX_CHANNELS, &network->inputs, error));
    if (network->architecture == TW_WAVENET) {
        TW_TRY(tw_nam_read_wavenet(reader, config, network));
        return read_condition(reader, config, depth, &network->wavenet);
    }
    network->outputs = 1;
    TW_TRY(tw_json_size(config, "out_channels", TW_OPTIONAL, TW_MAX_CHANNELS, &network->outputs, error));
    if (network->architecture == TW_LSTM) {
        return read_lstm(reader, config, network);
    }
    if (network->architecture == TW_CONVNET) {
        return read_convnet(reader, config, &network->convnet);
    }
    return read_linear(config, &network->linear, error);
}

static tw_status read_architecture(const json_object *root, tw_architecture *architecture, tw_error *error)
{
    json_object *name = tw_json_member(root, "architecture");
    size_t index = 0;
    const tw_status status =
        tw_json_to_choice(name, "architecture", tw_architecture_names, TW_ARCHITECTURES, &index, error);
    const json_object *config = tw_json_member(root, "config");
    if (status == TW_ERR_UNSUPPORTED &&
        (tw_json_member(config, "params") != NULL || tw_json_member(config, "parametric") != NULL)) {
        return TW_FAIL(error, status,
                       "\"%.60s\" is a model with knobs, which neither Tonewright nor NAM's own player reads; look for "
                       "a capture of one setting",
                       json_object_get_string(name));
    }
    *architecture = (tw_architecture)index;
    return status;
}

static tw_status read_description(const tw_reader *reader, const json_object *root, int depth, tw_network *network)
{
    tw_error *error = reader->error;
    TW_TRY(tw_json_expect(root, json_type_object, error));
    if (depth > TW_MAX_NESTING) {
        return TW_FAIL(error, TW_ERR_LIMIT, "models nest deeper than the limit of %d levels", TW_MAX_NESTING);
    }
    // The architecture is first: a fork's own comes with a version of the fork's own, and no update would read it.
    TW_TRY_IN(read_architecture(root, &network->architecture, error), error, "architecture");
    TW_TRY_IN(read_version(reader, tw_json_member(root, "version"), network->version), error, "version");
    TW_TRY(tw_json_double(root, "sample_rate", TW_OPTIONAL, &network->sample_rate, error));
    TW_TRY(tw_check_sample_rate(&network->sample_rate, error));
    network->levels = tw_metadata_levels(root);
    TW_TRY_IN(read_config(reader, tw_json_member(root, "config"), depth, network), error, "config");
    return TW_OK;
}

static tw_status read_weights(const tw_reader *reader, const json_object *root, tw_network *network)
{
    // The format ignores a container's own weights.
    if (network->architecture == TW_CONTAINER || reader->weights_apart) {
        return TW_OK;
    }
    TW_TRY(tw_json_floats(root, "weights", reader->arena, &network->weights, &network->weight_count, reader->error));
    if (network->architecture == TW_LINEAR) {
        tw_detect_old_linear(network, network->weight_count);
    }
    return TW_OK;
}

static tw_status read_network(const tw_reader *reader, const json_object *root, int depth, tw_network *network)
{
    TW_TRY(read_description(reader, root, depth, network));
    return read_weights(reader, root, network);
}

tw_status tw_nam_read_description(const tw_reader *reader, const json_object *root, tw_network *network)
{
    size_t layer_count = 0;
    tw_reader counting = *reader;
    counting.layer_count = &layer_count;
    return read_description(&counting, root, 0, network);
}

static bool has_architecture(const json_object *root, tw_architecture architecture)
{
    json_object *name = tw_json_member(root, "architecture");
    return json_object_is_type(name, json_type_string) &&
           strcmp(json_object_get_string(name), tw_architecture_names[architecture]) == 0;
}

/// Picks the weights of the models that read_network() visits. A `weights` key anywhere else is kept as it was written.
static void choose_weights(tw_float_lists *lists, const json_object *root)
{
    tw_json_keep_floats(lists, root);
    const json_object *config = tw_json_member(root, "config");
    if (has_architecture(root, TW_WAVENET)) {
        choose_weights(lists, tw_json_member(config, "condition_dsp"));
    } else if (has_architecture(root, TW_CONTAINER)) {
        const json_object *entries = tw_json_member(config, "submodels");
        for (size_t i = 0; i < tw_json_length(entries); i++) {
            choose_weights(lists, tw_json_member(tw_json_item(entries, i), "model"));
        }
    } else if (has_architecture(root, TW_SEQUENTIAL)) {
        const json_object *children = tw_json_member(config, "models");
        for (size_t i = 0; i < tw_json_length(children); i++) {
            choose_weights(lists, tw_json_item(children, i));
        }
    }
}

tw_status tw_nam_parse(tw_bytes text, size_t file_offset, json_object **root, tw_error *error)
{
    return tw_json_parse_with_floats(text, file_offset, "weights", choose_weights, root, error);
}

static tw_status check_is_model(const json_object *root, tw_error *error)
{
    if (tw_json_member(root, "architecture") != NULL) {
        return TW_OK;
    }
    if (tw_json_member(root, TW_RIG_FILE_KEY) != NULL) {
        return TW_FAIL(error, TW_ERR_UNKNOWN_FORMAT,
                       "this is a rig, not an amp model; use one of the models that \"tonewright info\" lists in it");
    }
    if (tw_json_member(root, "styles") != NULL) {
        return TW_FAIL(error, TW_ERR_UNKNOWN_FORMAT,
                       "this is a voicebank editor's voice file, which has no weights; it can only be shown, or "
                       "applied to a bank");
    }
    if (tw_json_member(root, "in_shape") != NULL || tw_json_member(root, "model_data") != NULL ||
        tw_json_member(root, "class_name") != NULL) {
        return TW_FAIL(error, TW_ERR_UNKNOWN_FORMAT,
                       "this is a Keras, AIDA-X or GuitarML model, not a NAM one; look for the capture's .nam version");
    }
    return tw_json_member(root, "config") != NULL
               ? TW_OK
               : TW_FAIL(error, TW_ERR_UNKNOWN_FORMAT,
                         "this is JSON, but not a NAM model: it has no architecture or config");
}

tw_status tw_nam_read(const tw_reader *reader, tw_bytes file, tw_model *model, json_object **root)
{
    model->info.format = TW_FORMAT_NAM;
    TW_TRY(tw_nam_parse(file, 0, root, reader->error));
    TW_TRY(check_is_model(*root, reader->error));
    TW_TRY(tw_nam_read_description(reader, *root, &model->network));
    return read_weights(reader, *root, &model->network);
}
