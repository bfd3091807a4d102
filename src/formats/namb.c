#include "formats/namb.h"

#include "formats/json.h"
#include "formats/nam.h"
#include "formats/namb_header.h"
#include "model/validate.h"

#include <math.h>

/// What a file without JSON holds: A1 standard.
static const char FALLBACK_JSON[] =
    "{\"version\":\"0.5.4\",\"architecture\":\"WaveNet\",\"config\":{\"head_scale\":0.02,\"layers\":["
    "{\"input_size\":1,\"condition_size\":1,\"channels\":16,\"head_size\":8,\"head_bias\":false,\"kernel_size\":3,"
    "\"dilations\":[1,2,4,8,16,32,64,128,256,512],\"activation\":\"Tanh\"},"
    "{\"input_size\":16,\"condition_size\":1,\"channels\":8,\"head_size\":1,\"head_bias\":true,\"kernel_size\":3,"
    "\"dilations\":[1,2,4,8,16,32,64,128,256,512],\"activation\":\"Tanh\"}]}}";

static tw_bytes find_json(tw_bytes file, const tw_namb_header *header)
{
    tw_bytes text = tw_bytes_slice(file, TW_NAMB_HEADER_SIZE, header->weights_offset - TW_NAMB_HEADER_SIZE);
    const uint8_t *terminator = memchr(text.data, '\0', text.size);
    if (terminator != NULL) {
        text.size = (size_t)(terminator - text.data);
    }
    return text.size > 0 ? text : (tw_bytes){(const uint8_t *)FALLBACK_JSON, sizeof FALLBACK_JSON - 1};
}

static tw_status check_finite(tw_bytes file, const tw_namb_header *header, tw_error *error)
{
    for (size_t at = header->weights_offset; at < file.size; at += sizeof(float)) {
        const float weight = tw_bytes_f32(file, at);
        if (!isfinite(weight)) {
            return TW_FAIL_AT(error, TW_ERR_INVALID, TW_E_NON_FINITE_WEIGHT, (int64_t)at, "weight %zu is %s",
                              (at - header->weights_offset) / sizeof(float), isnan(weight) ? "NaN" : "infinite");
        }
    }
    return TW_OK;
}

/// NeuralAmpModeler-rs writes null in place of a layer array's newer keys, and drops the ones it does not know.
static tw_status check_config_survived(const json_object *config, tw_error *error)
{
    const json_object *arrays = tw_json_member(config, "layers");
    for (size_t i = 0; json_object_is_type(arrays, json_type_array) && i < json_object_array_length(arrays); i++) {
        const json_object *array = json_object_array_get_idx(arrays, i);
        const bool lost_head = tw_json_member(array, "head") == NULL && tw_json_member(array, "head_size") == NULL;
        if (lost_head || tw_json_member(array, "activation") == NULL) {
            tw_error_set(error, TW_ERR_INVALID, TW_NO_CODE, TW_NO_OFFSET,
                         "the program that wrote this file dropped the model's %s; use the original .nam",
                         lost_head ? "head" : "activations");
            tw_error_prefix_path(error, "config.layers[%zu]", i);
            return TW_ERR_INVALID;
        }
    }
    return TW_OK;
}

/// The header wins, but it cannot say "unknown" and holds only a float.
static double resolve_rate(double from_json, float from_header)
{
    const float written_for_unknown = 48000;
    const bool agrees = from_json == 0 ? from_header == written_for_unknown : (float)from_json == from_header;
    return agrees ? from_json : (double)from_header;
}

static tw_status read_body(const tw_reader *reader, const json_object *root, tw_bytes block,
                           const tw_namb_header *header, tw_network *network)
{
    const json_object *config = tw_json_member(root, "config");
    TW_TRY(check_config_survived(config, reader->error));
    TW_TRY(tw_nam_read_description(reader, root, network));
    network->sample_rate = resolve_rate(network->sample_rate, header->sample_rate);
    if (network->architecture != TW_CONTAINER) {
        return tw_namb_read_weights(reader, block, header->layout, config, network);
    }
    if (block.size > 0) {
        tw_warn(&reader->warnings, (int64_t)header->weights_offset,
                "a container has no weights of its own; these are ignored");
    }
    return TW_OK;
}

tw_status tw_namb_read(const tw_reader *reader, tw_bytes file, tw_network *network)
{
    tw_namb_header header = {0};
    TW_TRY(tw_namb_read_header(reader, file, &header));
    TW_TRY(check_finite(file, &header, reader->error));
    json_object *root = NULL;
    TW_TRY(tw_json_parse(find_json(file, &header), TW_NAMB_HEADER_SIZE, &root, reader->error));
    const tw_status status = read_body(reader, root, tw_bytes_from(file, header.weights_offset), &header, network);
    json_object_put(root);
    return status == TW_OK ? tw_network_validate(network, reader->error) : status;
}
