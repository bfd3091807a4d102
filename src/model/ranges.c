#include "model/ranges.h"

#include "base/numbers.h"
#include "model/limits.h"

tw_status tw_check_version(const unsigned version[3], const tw_warnings *warnings, tw_error *error)
{
    if (version[0] > 0 || version[1] > 7) {
        return TW_FAIL(
            error, TW_ERR_UNSUPPORTED,
            "%u.%u.%u is newer than the versions that this Tonewright reads (0.5 to 0.7); look for an update",
            version[0], version[1], version[2]);
    }
    if (version[1] < 5) {
        return TW_FAIL(error, TW_ERR_UNSUPPORTED,
                       "0.%u.%u is older than 0.5; export the model again with a current trainer", version[1],
                       version[2]);
    }
    if (version[1] == 7 && version[2] > 0) {
        tw_warn(warnings, TW_NO_OFFSET, "model version 0.7.%u is newer than 0.7.0; anything it added is ignored",
                version[2]);
    }
    return TW_OK;
}

tw_status tw_check_sample_rate(double *rate, tw_error *error)
{
    if (!isfinite(*rate)) {
        return TW_FAIL_KEY(error, TW_ERR_INVALID, "sample_rate", "is not a finite number");
    }
    if (*rate > (double)TW_MAX_SAMPLE_RATE) {
        return TW_FAIL_KEY(error, TW_ERR_LIMIT, "sample_rate", "is above the limit of %d Hz", TW_MAX_SAMPLE_RATE);
    }
    if (*rate > 0 && *rate < 1) {
        return TW_FAIL_KEY(error, TW_ERR_INVALID, "sample_rate", "is below 1 Hz");
    }
    *rate = *rate > 0 ? *rate : 0;
    return TW_OK;
}

/// A number that must be from 1 to its limit.
typedef struct size_rule {
    const char *key;
    size_t value, limit;
} size_rule;

static tw_status check_sizes(const size_rule *rules, size_t count, tw_error *error)
{
    for (const size_rule *rule = rules; rule < rules + count; rule++) {
        if (rule->value == 0) {
            return TW_FAIL_KEY(error, TW_ERR_INVALID, rule->key, "is 0, but must be at least 1");
        }
        if (rule->value > rule->limit) {
            return TW_FAIL_KEY(error, TW_ERR_LIMIT, rule->key, "is %zu, above the limit of %zu", rule->value,
                               rule->limit);
        }
    }
    return TW_OK;
}

#define CHECK_SIZES(error, ...) \
    check_sizes((const size_rule[]){__VA_ARGS__}, TW_COUNT_OF(((const size_rule[]){__VA_ARGS__})), error)

static tw_status check_activation(const char *key, const tw_activation *activation, tw_error *error)
{
    bool finite = isfinite(activation->low_slope) && isfinite(activation->low) && isfinite(activation->high) &&
                  isfinite(activation->high_slope);
    for (size_t i = 0; i < activation->slope_count; i++) {
        finite = finite && isfinite(activation->slopes[i]);
    }
    return finite ? TW_OK : TW_FAIL_KEY(error, TW_ERR_INVALID, key, "has a parameter that is not a finite number");
}

static tw_status check_array(const tw_layer_array *array, tw_error *error)
{
    TW_TRY(CHECK_SIZES(
        error, {"input_size", array->inputs, TW_MAX_CHANNELS},
        {"condition_size", array->condition_size, TW_MAX_CHANNELS}, {"channels", array->channels, TW_MAX_CHANNELS},
        {"bottleneck", array->bottleneck, TW_MAX_CHANNELS}, {"groups_input", array->conv_groups, TW_MAX_CHANNELS},
        {"groups_input_mixin", array->mixin_groups, TW_MAX_CHANNELS},
        {"layer1x1.groups", array->layer1x1.groups, TW_MAX_CHANNELS},
        {"head.out_channels", array->head.outputs, TW_MAX_CHANNELS},
        {"head.kernel_size", array->head.kernel_size, TW_MAX_KERNEL_SIZE},
        {"dilations", array->layer_count, TW_MAX_LAYERS}));
    if (array->head1x1.active) {
        TW_TRY(CHECK_SIZES(error, {"head1x1.out_channels", array->head1x1.outputs, TW_MAX_CHANNELS},
                           {"head1x1.groups", array->head1x1.groups, TW_MAX_CHANNELS}));
    }
    for (int site = 0; site < TW_FILM_SITES; site++) {
        if (array->films[site].active) {
            TW_TRY_IN(CHECK_SIZES(error, {"groups", array->films[site].groups, TW_MAX_CHANNELS}), error, "%s",
                      tw_film_site_name((tw_film_site)site));
        }
    }
    for (const tw_layer *layer = array->layers; layer < array->layers + array->layer_count; layer++) {
        TW_TRY(CHECK_SIZES(error, {"dilations", layer->dilation, TW_MAX_DILATION},
                           {"kernel_sizes", layer->kernel_size, TW_MAX_KERNEL_SIZE}));
        TW_TRY(check_activation("activation", &layer->activation, error));
        TW_TRY(check_activation("secondary_activation", &layer->gate_activation, error));
    }
    return TW_OK;
}

static tw_status check_convnet(const tw_convnet *convnet, tw_error *error)
{
    TW_TRY(CHECK_SIZES(error, {"channels", convnet->channels, TW_MAX_CHANNELS},
                       {"groups", convnet->groups, TW_MAX_CHANNELS},
                       {"dilations", convnet->block_count, TW_MAX_LAYERS}));
    for (size_t i = 0; i < convnet->block_count; i++) {
        TW_TRY(CHECK_SIZES(error, {"dilations", convnet->dilations[i], TW_MAX_DILATION}));
    }
    return check_activation("activation", &convnet->activation, error);
}

/// Adds the network's layers to `*layer_count`.
static tw_status check_config(const tw_network *network, size_t *layer_count, tw_error *error)
{
    if (network->architecture == TW_WAVENET) {
        TW_TRY(CHECK_SIZES(error, {"layers", network->wavenet.array_count, TW_MAX_ARRAYS}));
        for (size_t i = 0; i < network->wavenet.array_count; i++) {
            TW_TRY_IN(check_array(&network->wavenet.arrays[i], error), error, "layers[%zu]", i);
            *layer_count += network->wavenet.arrays[i].layer_count;
        }
    } else if (network->architecture == TW_CONVNET) {
        TW_TRY(check_convnet(&network->convnet, error));
        *layer_count += network->convnet.block_count;
    } else if (network->architecture == TW_LSTM) {
        TW_TRY(CHECK_SIZES(error, {"num_layers", tw_max(network->lstm.layer_count, 1), TW_MAX_LAYERS},
                           {"hidden_size", network->lstm.hidden_size, TW_MAX_CHANNELS}));
        *layer_count += network->lstm.layer_count;
    } else {
        TW_TRY(CHECK_SIZES(error, {"receptive_field", network->linear.taps, TW_MAX_LINEAR_TAPS}));
    }
    if (*layer_count > TW_MAX_FILE_LAYERS) {
        return TW_FAIL(error, TW_ERR_LIMIT, "the file has more than the limit of %d layers in all", TW_MAX_FILE_LAYERS);
    }
    return CHECK_SIZES(error, {"in_channels", network->inputs, TW_MAX_CHANNELS},
                       {"out_channels", network->outputs, TW_MAX_CHANNELS});
}

static tw_status check_network(tw_network *network, size_t layer_count, const tw_warnings *warnings, tw_error *error)
{
    TW_TRY_IN(tw_check_version(network->version, warnings, error), error, "version");
    TW_TRY(tw_check_sample_rate(&network->sample_rate, error));
    TW_TRY_IN(check_config(network, &layer_count, error), error, "config");
    if (tw_nested_count(network) > 0) {
        TW_TRY_IN(check_network(tw_nested(network, 0), layer_count, warnings, error), error, "%s",
                  tw_nested_name_of(network, 0).path);
    }
    return TW_OK;
}

tw_status tw_check_ranges(tw_network *network, const tw_warnings *warnings, tw_error *error)
{
    return check_network(network, 0, warnings, error);
}
