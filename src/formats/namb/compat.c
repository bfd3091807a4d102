#include "formats/namb/compat.h"

#include "base/numbers.h"
#include "formats/metadata.h"
#include "formats/nam/serialize.h"
#include "model/presets.h"

#include <math.h>

/// Returns a new integer for a whole number that is written with a point, or else NULL.
static json_object *as_integer(bool *failed, const json_object *value)
{
    const double number = json_object_get_double(value);
    const bool whole = json_object_is_type(value, json_type_double) && number == floor(number) && fabs(number) < 1e15;
    json_object *integer = whole ? json_object_new_int64((int64_t)number) : NULL;
    *failed = *failed || (whole && integer == NULL);
    return integer;
}

/// Writes the sizes in an object, and in the objects inside it, as 16 and not 16.0.
static void make_sizes_integers(bool *failed, json_object *object)
{
    static const char *const sizes[] = {
        "in_channels",  "out_channels",       "input_size",   "condition_size", "channels",        "bottleneck",
        "head_size",    "kernel_size",        "kernel_sizes", "dilations",      "head_dilation",   "groups",
        "groups_input", "groups_input_mixin", "num_layers",   "hidden_size",    "receptive_field", "allowed_channels",
    };
    static const char *const parts[] = {"head", "layer1x1", "head1x1", "slimmable", "kwargs"};
    if (object == NULL) {
        return;
    }
    for (size_t i = 0; i < TW_COUNT_OF(sizes); i++) {
        json_object *member = tw_json_member(object, sizes[i]);
        json_object *integer = NULL;
        for (size_t item = 0; item < tw_json_length(member); item++) {
            integer = as_integer(failed, tw_json_item(member, item));
            if (integer != NULL) {
                json_object_array_put_idx(member, item, integer);
            }
        }
        integer = as_integer(failed, member);
        if (integer != NULL) {
            tw_json_put(failed, object, sizes[i], integer);
        }
    }
    for (size_t i = 0; i < TW_COUNT_OF(parts); i++) {
        make_sizes_integers(failed, tw_json_member(object, parts[i]));
    }
    for (int site = 0; site < TW_FILM_SITES; site++) {
        make_sizes_integers(failed, tw_json_member(object, tw_film_site_name((tw_film_site)site)));
    }
}

static bool is_legacy(const tw_wavenet *wavenet)
{
    bool legacy = true;
    for (size_t i = 0; i < wavenet->array_count; i++) {
        legacy = legacy && tw_array_is_legacy(&wavenet->arrays[i]);
    }
    return legacy;
}

void tw_namb_normalize(bool *failed, json_object *root, const tw_network *network)
{
    json_object *config = tw_json_member(root, "config");
    make_sizes_integers(failed, config);
    if (network->architecture == TW_WAVENET) {
        // It takes a WaveNet with any newer key for A2, and misreads the weights.
        const bool legacy = is_legacy(&network->wavenet);
        for (size_t i = 0; i < network->wavenet.array_count; i++) {
            json_object *array = tw_json_item(tw_json_member(config, "layers"), i);
            make_sizes_integers(failed, array);
            if (legacy && tw_array_has_newer_keys(array)) {
                tw_serialize_array(failed, array, &network->wavenet.arrays[i]);
            }
        }
    }
    if (network->architecture == TW_CONVNET && tw_activation_is_default(&network->convnet.activation)) {
        tw_json_put(failed, config, "activation",
                    json_object_new_string(tw_activation_names[network->convnet.activation.kind]));
    }
    for (size_t i = 0; i < tw_nested_count(network); i++) {
        tw_namb_normalize(failed, tw_document_nested(root, network, i), tw_nested(network, i));
    }
}

static size_t arrays_with(const tw_wavenet *wavenet, tw_activation_kind kind)
{
    size_t count = 0;
    for (size_t i = 0; i < wavenet->array_count; i++) {
        const tw_layer *first = &wavenet->arrays[i].layers[0];
        count += first->gating == TW_UNGATED && first->activation.kind == kind;
    }
    return count;
}

/// Whether the WaveNet is one that its A1 engine takes.
static bool is_like_a1(const tw_wavenet *wavenet)
{
    const size_t with_tanh = arrays_with(wavenet, TW_TANH);
    const size_t count = wavenet->array_count;
    return is_legacy(wavenet) && wavenet->post_head.stage_count == 0 &&
           (with_tanh == count ||
            (with_tanh + arrays_with(wavenet, TW_RELU) == count && count > 1 && wavenet->condition == NULL));
}

const char *tw_namb_layout_hazard(tw_layout layout, const tw_network *network)
{
    if (layout == TW_LAYOUT_GATE_MAJOR) {
        const bool safe = network->architecture == TW_LSTM && network->inputs == 1 && network->outputs == 1;
        return safe ? NULL : "the gate-major layout is only for a mono LSTM";
    }
    if (layout != TW_LAYOUT_INTERLEAVED4) {
        return NULL;
    }
    if (network->architecture != TW_WAVENET) {
        return "the interleaved-4 layout is only for a WaveNet that is not inside another model";
    }
    for (size_t i = 0; i < network->wavenet.array_count; i++) {
        if (network->wavenet.arrays[i].layers[0].gating != TW_UNGATED) {
            return "readers disagree on where a gated layer's weights lie in the interleaved-4 layout";
        }
    }
    return is_like_a1(&network->wavenet)
               ? NULL
               : "NeuralAmpModeler-rs undoes the interleaved-4 layout only for A1-style WaveNets "
                 "with Tanh or ReLU, and would play this one scrambled";
}

static const char *wavenet_problem(const tw_network *network)
{
    const tw_wavenet *wavenet = &network->wavenet;
    const bool slimmable_relu = is_legacy(wavenet) && wavenet->array_count == 1 && wavenet->arrays[0].slim_count > 0 &&
                                arrays_with(wavenet, TW_RELU) == 1 && wavenet->condition == NULL;
    if (tw_is_stock_a2(network)) {
        return NULL;
    }
    if (!is_like_a1(wavenet) && !slimmable_relu) {
        const bool lone_relu = is_legacy(wavenet) && wavenet->array_count == 1 && arrays_with(wavenet, TW_RELU) == 1;
        return lone_relu ? "a WaveNet of one ReLU array" : "WaveNet options beyond those of A1 and A2";
    }
    bool large = wavenet->array_count > 8;
    for (const tw_layer_array *array = wavenet->arrays; array < wavenet->arrays + wavenet->array_count; array++) {
        large = large || array->layer_count > 64 || array->channels > 512 || array->layers[0].kernel_size > 64;
        for (size_t i = 0; i < array->layer_count; i++) {
            large = large || array->layers[i].dilation > 4096;
        }
    }
    if (wavenet->condition != NULL && wavenet->condition->architecture != TW_WAVENET) {
        return "a condition model that is not a WaveNet";
    }
    return large ? "a WaveNet this large" : NULL;
}

static const char *convnet_problem(const tw_convnet *convnet)
{
    const tw_activation_kind kind = convnet->activation.kind;
    if (kind == TW_HARDTANH || kind == TW_LEAKY_HARDTANH || kind == TW_LEAKY_RELU || kind == TW_PRELU ||
        kind == TW_HARDSWISH) {
        return "this ConvNet's activation";
    }
    return convnet->groups > 1 ? "a ConvNet with groups" : NULL;
}

static const char *own_problem(const tw_network *network)
{
    switch (network->architecture) {
    case TW_WAVENET:
        return wavenet_problem(network);
    case TW_LSTM:
        return network->lstm.layer_count == 0 || network->lstm.layer_count > 16 || network->lstm.hidden_size > 512
                   ? "an LSTM of this size"
                   : NULL;
    case TW_CONVNET:
        return convnet_problem(&network->convnet);
    case TW_LINEAR:
        return network->linear.taps > 65536 ? "more than 65536 taps" : NULL;
    case TW_CONTAINER:
        return network->container.count > 8 ? "more than 8 submodels" : NULL;
    case TW_SEQUENTIAL:
        return "a Sequential model";
    }
    return NULL;
}

static const char *first_problem(const tw_network *network)
{
    const char *problem = own_problem(network);
    for (size_t i = 0; problem == NULL && i < tw_nested_count(network); i++) {
        problem = first_problem(tw_nested(network, i));
    }
    return problem;
}

static const char *numbers_problem(const json_object *root)
{
    for (size_t i = 0; i < TW_LEVELS; i++) {
        if (fabs(tw_metadata_number(root, tw_level_names[i])) > 60) {
            return "a level or loudness beyond 60 dB";
        }
    }
    const json_object *scale = tw_json_member(tw_json_member(root, "config"), "head_scale");
    return scale != NULL && !(json_object_get_double(scale) > 0 && json_object_get_double(scale) <= 100)
               ? "a head_scale outside 0 to 100"
               : NULL;
}

void tw_namb_warn_of_limits(const tw_writer *writer)
{
    const tw_network *network = writer->network;
    const char *problem = first_problem(network);
    problem = problem == NULL && (network->inputs > 1 || network->outputs > 1) ? "several channels" : problem;
    problem = problem != NULL ? problem : numbers_problem(writer->root);
    if (problem != NULL) {
        tw_warn(&writer->warnings, TW_NO_OFFSET,
                "the file is valid, but NeuralAmpModeler-rs may misplay or refuse it: it has trouble with %s", problem);
    }
}
