#include "base/numbers.h"
#include "base/options.h"
#include "model/model.h"
#include "model/presets.h"
#include "model/slim.h"
#include "model/tensors.h"

#include <stdio.h>

tw_status tw_model_get_info(const tw_model *model, tw_model_info *info, tw_error *error)
{
    tw_error found;
    const tw_status status = model != NULL ? tw_result_deliver(&model->info, sizeof model->info, info, &found)
                                           : TW_FAIL(&found, TW_ERR_ARGUMENT, "the model must not be NULL");
    return tw_error_deliver(status, &found, error);
}

typedef struct cost {
    uint64_t weights, multiply_adds, work, lookback;
    bool recurrent;
    size_t uses; ///< How often each weight of the current network is used in one frame.
} cost;

/// Only convolutions in series have more than one tap, so their lookbacks add up.
static void add_tensor(void *context, const tw_tensor *tensor)
{
    cost *total = context;
    if (tensor->rank > 1) {
        total->multiply_adds += total->uses * tw_tensor_size(tensor);
        const size_t work_per_path = tensor->role == TW_ROLE_TAPS ? tw_response_work(tensor->taps) : tensor->taps;
        total->work += (uint64_t)total->uses * tensor->rows * tensor->columns * work_per_path;
        total->lookback += (uint64_t)(tensor->taps - 1) * tensor->dilation;
        total->recurrent = total->recurrent || tensor->role == TW_ROLE_GATES;
    }
}

static void add_network(cost *total, const tw_network *network)
{
    const bool shared = network->architecture == TW_LINEAR && tw_linear_shares_response(network);
    total->uses = shared ? tw_min(network->inputs, network->outputs) : 1;
    total->weights += tw_tensors_walk(network, add_tensor, total);
    for (size_t i = 0; i < tw_nested_count(network); i++) {
        add_network(total, tw_network_at_full_size(tw_nested(network, i)));
    }
}

static void measure(const tw_network *network, tw_size_info *info)
{
    cost total = {0};
    add_network(&total, network);
    info->weight_count = total.weights;
    info->multiply_adds = total.multiply_adds;
    info->work = total.work;
    info->receptive_field = total.recurrent ? 0 : total.lookback + 1;
}

/// Adds to `text`, as far as that has room.
static void describe_shape(const tw_network *network, char *text, size_t capacity)
{
    size_t used = strlen(text);
    if (network->architecture == TW_LSTM) {
        snprintf(text + used, capacity - used, "%zux%zu", network->lstm.layer_count, network->lstm.hidden_size);
    } else if (network->architecture == TW_CONVNET) {
        snprintf(text + used, capacity - used, "%zux%zu", network->convnet.block_count, network->convnet.channels);
    } else if (network->architecture == TW_LINEAR) {
        snprintf(text + used, capacity - used, "%zu taps", network->linear.taps);
    }
    for (size_t i = 0; network->architecture == TW_WAVENET && i < network->wavenet.array_count; i++) {
        used = strlen(text);
        snprintf(text + used, capacity - used, "%s%zu", i > 0 ? "/" : "", network->wavenet.arrays[i].channels);
    }
    for (size_t i = 0; network->architecture == TW_SEQUENTIAL && i < network->sequential.count; i++) {
        const tw_network *child = tw_network_at_full_size(tw_nested(network, i));
        const char *separator = i > 0 ? " + " : "";
        used = strlen(text);
        if (tw_preset_name(child) != NULL) {
            snprintf(text + used, capacity - used, "%s%s", separator, tw_preset_name(child));
            continue;
        }
        const bool named = child->architecture != TW_SEQUENTIAL;
        snprintf(text + used, capacity - used, "%s%s%s", separator,
                 named ? tw_architecture_names[child->architecture] : "", named ? " " : "");
        describe_shape(child, text, capacity);
    }
}

static tw_status get_size(const tw_model *model, double quality, tw_size_info *callers, tw_error *error)
{
    if (model == NULL || !(quality >= 0 && quality <= 1)) {
        return TW_FAIL(error, TW_ERR_ARGUMENT, "the model must not be NULL, and the quality must be from 0 to 1");
    }
    const tw_levels levels = tw_levels_at_quality(&model->network, quality);
    tw_size_info info = {.next_quality = tw_next_size_quality(&model->network, quality),
                         .loudness = levels.loudness,
                         .input_level_dbu = levels.input_dbu,
                         .output_level_dbu = levels.output_dbu};
    tw_arena arena = {0};
    const tw_network *network = NULL;
    const tw_status status = tw_network_at_quality(&model->network, quality, &arena, &network, error);
    if (status == TW_OK) {
        info.architecture = tw_architecture_names[network->architecture];
        info.preset = tw_preset_name(network);
        describe_shape(network, info.shape, sizeof info.shape);
        measure(network, &info);
    }
    tw_arena_free(arena);
    TW_TRY(tw_result_deliver(&info, sizeof info, callers, error));
    return status;
}

tw_status tw_model_get_size(const tw_model *model, double quality, tw_size_info *info, tw_error *error)
{
    tw_error found;
    return tw_error_deliver(get_size(model, quality, info, &found), &found, error);
}
