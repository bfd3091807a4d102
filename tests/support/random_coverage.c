// A feature is a JSON pattern that some value within a model has to match:
//
//   an object   matches if each of its keys matches; a key whose pattern is "absent" must be missing
//   a list      matches if each of its entries matches some entry
//   ">N"        matches a number above N
//   "any"       matches anything but null
//
// Other values match their equals. json-c accepts single quotes, which spares the escapes.
#include "support/random_coverage.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct feature {
    random_kind kind;
    const char *pattern;
} feature;

// clang-format off
#define ACTIVATION(name)                                                          \
    {RANDOM_WAVENET, "{'dilations': [], 'activation': '" name "'}"},              \
    {RANDOM_WAVENET, "{'activation': [{'type': '" name "'}]}"},                   \
    {RANDOM_WAVENET, "{'gating_mode': [], 'secondary_activation': [{'type': '" name "'}]}"}, \
    {RANDOM_CONVNET, "{'activation': {'type': '" name "'}}"}

#define FILM(key)                                                                 \
    {RANDOM_WAVENET, "{'" key "': {'active': true, 'shift': false}}"},            \
    {RANDOM_WAVENET, "{'" key "': {'active': 'absent', 'shift': 'absent'}}"},     \
    {RANDOM_WAVENET, "{'" key "': {'active': true, 'groups': '>1'}}"},            \
    {RANDOM_SLIMMABLE_WAVENET, "{'slimmable': {}, '" key "': {'active': true, 'shift': true}}"}
// clang-format on

static const feature features[] = {
    ACTIVATION("Tanh"),
    ACTIVATION("Hardtanh"),
    ACTIVATION("Fasttanh"),
    ACTIVATION("ReLU"),
    ACTIVATION("LeakyReLU"),
    ACTIVATION("PReLU"),
    ACTIVATION("Sigmoid"),
    ACTIVATION("SiLU"),
    ACTIVATION("Hardswish"),
    ACTIVATION("LeakyHardtanh"),
    ACTIVATION("LeakyHardTanh"),
    ACTIVATION("Softsign"),
    {RANDOM_WAVENET, "{'type': 'Hardtanh', 'min_val': 'any', 'max_val': 'any'}"},
    {RANDOM_WAVENET, "{'type': 'LeakyReLU', 'negative_slope': '>1'}"},
    {RANDOM_WAVENET, "{'type': 'PReLU', 'negative_slope': 'absent', 'negative_slopes': []}"},
    {RANDOM_WAVENET, "{'type': 'PReLU', 'negative_slope': 'any', 'negative_slopes': []}"},
    {RANDOM_WAVENET, "{'min_val': 'any', 'max_val': 'any', 'min_slope': 'any', 'max_slope': 'any'}"},

    FILM("conv_pre_film"),
    FILM("conv_post_film"),
    FILM("input_mixin_pre_film"),
    FILM("input_mixin_post_film"),
    FILM("activation_pre_film"),
    FILM("activation_post_film"),
    FILM("layer1x1_post_film"),
    FILM("head1x1_post_film"),
    {RANDOM_WAVENET, "{'conv_pre_film': false}"},
    {RANDOM_WAVENET, "{'conv_pre_film': {'active': false}}"},
    {RANDOM_WAVENET, "{'gating_mode': 'blended', 'layer1x1_post_film': {'active': true}}"},
    {RANDOM_WAVENET, "{'gating_mode': 'gated', 'layer1x1_post_film': {'active': true}}"},

    {RANDOM_WAVENET, "{'gating_mode': ['none', 'gated', 'blended']}"},
    {RANDOM_WAVENET, "{'gating_mode': ['gated'], 'secondary_activation': {}}"},
    {RANDOM_WAVENET, "{'gating_mode': 'blended', 'secondary_activation': 'absent'}"},
    {RANDOM_WAVENET, "{'gating_mode': 'none', 'gated': true}"},
    {RANDOM_WAVENET, "{'gating_mode': 'absent', 'gated': true, 'secondary_activation': 'any'}"},
    {RANDOM_WAVENET, "{'secondary_activation': [null, '']}"},
    {RANDOM_WAVENET, "{'channels': '>8', 'bottleneck': 4}"},
    {RANDOM_WAVENET, "{'channels': 4, 'bottleneck': '>4'}"},
    {RANDOM_WAVENET, "{'groups_input': '>1', 'groups_input_mixin': '>1'}"},
    {RANDOM_WAVENET, "{'layer1x1': {'active': false}}"},
    {RANDOM_WAVENET, "{'layer1x1': {'active': true, 'groups': '>1'}}"},
    {RANDOM_WAVENET, "{'head1x1': {'active': true, 'groups': '>1'}}"},
    {RANDOM_WAVENET, "{'dilations': [], 'kernel_sizes': [1, '>6']}"},
    {RANDOM_WAVENET, "{'kernel_size': '>1', 'dilations': [1, '>128']}"},
    {RANDOM_WAVENET, "{'head': {'kernel_size': 16, 'bias': true}}"},
    {RANDOM_WAVENET, "{'head': {'kernel_size': '>1', 'head_dilation': '>64'}}"},
    {RANDOM_WAVENET, "{'head': {}, 'head_size': 'any'}"},
    {RANDOM_WAVENET, "{'head': null, 'head_size': 'any'}"},
    {RANDOM_WAVENET, "{'head': {'kernel_sizes': [1, '>1'], 'in_channels': '>0', 'out_channels': '>1'}}"},
    {RANDOM_WAVENET, "{'head': {'activation': {'negative_slopes': []}}}"},
    {RANDOM_WAVENET, "{'in_channels': '>1', 'layers': [], 'condition_dsp': null}"},
    {RANDOM_WAVENET, "{'in_channels': '>1', 'condition_dsp': {}}"},
    {RANDOM_WAVENET, "{'condition_dsp': {'architecture': 'LSTM', 'config': {'num_layers': '>0'}}}"},
    {RANDOM_WAVENET, "{'condition_dsp': {'architecture': 'ConvNet'}}"},
    {RANDOM_WAVENET, "{'condition_dsp': {'architecture': 'Linear'}}"},
    {RANDOM_WAVENET, "{'condition_dsp': {'architecture': 'SlimmableContainer'}}"},
    {RANDOM_WAVENET, "{'condition_dsp': {'config': {'layers': [{'slimmable': {}}]}}}"},
    {RANDOM_WAVENET, "{'condition_dsp': {'config': {'condition_dsp': {}}}}"},

    {RANDOM_PLAIN_WAVENET, "{'activation': 'Tanh', 'kernel_size': 3, 'gated': false, 'channels': 1}"},
    {RANDOM_PLAIN_WAVENET, "{'activation': 'Tanh', 'kernel_size': 3, 'gated': false, 'channels': '>16'}"},
    {RANDOM_PLAIN_WAVENET, "{'channels': 21}"},
    {RANDOM_PLAIN_WAVENET, "{'gated': true}"},
    {RANDOM_PLAIN_WAVENET, "{'dilations': [1, '>128']}"},

    {RANDOM_SLIMMABLE_WAVENET, "{'kwargs': {'allowed_channels': 'absent'}}"},
    {RANDOM_SLIMMABLE_WAVENET, "{'kwargs': {'allowed_channels': [1, '>8']}}"},
    {RANDOM_SLIMMABLE_WAVENET, "{'layers': [{'slimmable': {}}, {'slimmable': null}]}"},
    {RANDOM_SLIMMABLE_WAVENET, "{'slimmable': {}, 'gating_mode': ['gated']}"},
    {RANDOM_SLIMMABLE_WAVENET, "{'slimmable': {}, 'gating_mode': ['blended']}"},
    {RANDOM_SLIMMABLE_WAVENET, "{'slimmable': {}, 'layer1x1': {'active': false}}"},
    {RANDOM_SLIMMABLE_WAVENET,
     "{'slimmable': {}, 'activation': [{'negative_slope': 'absent', 'negative_slopes': []}]}"},
    {RANDOM_SLIMMABLE_WAVENET, "{'layers': [{'slimmable': {}}], 'condition_dsp': {}}"},

    {RANDOM_LSTM, "{'num_layers': 0}"},
    {RANDOM_LSTM, "{'num_layers': 1, 'hidden_size': '>32'}"},
    {RANDOM_LSTM, "{'num_layers': 3}"},
    {RANDOM_LSTM, "{'hidden_size': 1}"},
    {RANDOM_LSTM, "{'num_layers': '>0', 'in_channels': '>1', 'out_channels': '>1'}"},
    {RANDOM_LSTM, "{'architecture': 'LSTM', 'sample_rate': 'absent'}"},
    {RANDOM_LSTM, "{'sample_rate': 129.5}"},
    {RANDOM_LSTM, "{'sample_rate': '>44000'}"},

    {RANDOM_CONVNET, "{'batchnorm': true, 'groups': '>1'}"},
    {RANDOM_CONVNET, "{'batchnorm': false, 'groups': '>1'}"},
    {RANDOM_CONVNET, "{'in_channels': '>1', 'out_channels': '>1'}"},
    {RANDOM_CONVNET, "{'dilations': [1, '>128']}"},

    {RANDOM_LINEAR, "{'receptive_field': 1}"},
    {RANDOM_LINEAR, "{'receptive_field': 1024}"},
    {RANDOM_LINEAR, "{'receptive_field': 1025}"},
    {RANDOM_LINEAR, "{'receptive_field': '>4096'}"},
    {RANDOM_LINEAR, "{'receptive_field': '>1024', 'bias': true}"},
    {RANDOM_LINEAR, "{'receptive_field': '>1024', 'in_channels': '>1', 'out_channels': '>1'}"},
    {RANDOM_LINEAR, "{'in_channels': 1, 'out_channels': '>1', 'bias': true}"},
    {RANDOM_LINEAR, "{'in_channels': '>1', 'out_channels': 'absent', 'bias': true}"},
    {RANDOM_LINEAR, "{'implementation': 'FFT'}"},

    {RANDOM_CONTAINER, "{'submodels': [{'max_value': 0.5}, {'max_value': '>1'}]}"},
    {RANDOM_CONTAINER, "{'model': {'architecture': 'LSTM'}}"},
    {RANDOM_CONTAINER, "{'model': {'architecture': 'ConvNet'}}"},
    {RANDOM_CONTAINER, "{'model': {'architecture': 'Linear'}}"},
    {RANDOM_CONTAINER, "{'model': {'architecture': 'SlimmableContainer'}}"},
    {RANDOM_CONTAINER, "{'model': {'config': {'layers': [{'slimmable': {}}]}}}"},
    {RANDOM_CONTAINER, "{'model': {'architecture': 'Sequential'}}"},

    {RANDOM_SEQUENTIAL, "{'models': [{'architecture': 'WaveNet'}, {'config': {'receptive_field': '>1024'}}]}"},
    {RANDOM_SEQUENTIAL, "{'models': [{'architecture': 'LSTM'}, {'architecture': 'Linear'}]}"},
    {RANDOM_SEQUENTIAL, "{'models': [{'architecture': 'ConvNet'}]}"},
    {RANDOM_SEQUENTIAL, "{'models': [{'architecture': 'Sequential'}]}"},
    {RANDOM_SEQUENTIAL, "{'models': [{'architecture': 'SlimmableContainer'}]}"},
    {RANDOM_SEQUENTIAL, "{'models': [{'config': {'layers': [{'slimmable': {}}]}}]}"},
};

enum { FEATURE_COUNT = sizeof features / sizeof features[0] };
_Static_assert((size_t)FEATURE_COUNT <= RANDOM_COVERAGE_CAPACITY, "random_coverage has no room for every feature");

static bool matches(json_object *value, json_object *pattern);

static bool is_text(json_object *value, const char *text)
{
    return json_object_is_type(value, json_type_string) && strcmp(json_object_get_string(value), text) == 0;
}

static bool matches_object(json_object *value, json_object *pattern)
{
    struct json_object_iterator end = json_object_iter_end(pattern);
    for (struct json_object_iterator it = json_object_iter_begin(pattern); !json_object_iter_equal(&it, &end);
         json_object_iter_next(&it)) {
        json_object *wanted = json_object_iter_peek_value(&it);
        json_object *member = NULL;
        bool present = json_object_object_get_ex(value, json_object_iter_peek_name(&it), &member);
        if (is_text(wanted, "absent") ? present : !present || !matches(member, wanted)) {
            return false;
        }
    }
    return true;
}

static bool matches_list(json_object *value, json_object *pattern)
{
    for (size_t wanted = 0; wanted < json_object_array_length(pattern); wanted++) {
        bool found = false;
        for (size_t i = 0; i < json_object_array_length(value) && !found; i++) {
            found = matches(json_object_array_get_idx(value, i), json_object_array_get_idx(pattern, wanted));
        }
        if (!found) {
            return false;
        }
    }
    return true;
}

static bool matches(json_object *value, json_object *pattern)
{
    if (json_object_is_type(pattern, json_type_object)) {
        return json_object_is_type(value, json_type_object) && matches_object(value, pattern);
    }
    if (json_object_is_type(pattern, json_type_array)) {
        return json_object_is_type(value, json_type_array) && matches_list(value, pattern);
    }
    if (json_object_is_type(pattern, json_type_string) && json_object_get_string(pattern)[0] == '>') {
        return json_object_get_double(value) > strtod(json_object_get_string(pattern) + 1, NULL);
    }
    return is_text(pattern, "any") ? value != NULL : json_object_equal(value, pattern) != 0;
}

static bool contains(json_object *value, json_object *pattern)
{
    bool found = matches(value, pattern);
    if (json_object_is_type(value, json_type_array)) {
        for (size_t i = 0; i < json_object_array_length(value) && !found; i++) {
            found = contains(json_object_array_get_idx(value, i), pattern);
        }
    } else if (json_object_is_type(value, json_type_object)) {
        struct json_object_iterator end = json_object_iter_end(value);
        for (struct json_object_iterator it = json_object_iter_begin(value);
             !found && !json_object_iter_equal(&it, &end); json_object_iter_next(&it)) {
            found = strcmp(json_object_iter_peek_name(&it), "weights") != 0 &&
                    contains(json_object_iter_peek_value(&it), pattern);
        }
    }
    return found;
}

void random_coverage_add(random_coverage *coverage, json_object *model)
{
    for (size_t i = 0; i < FEATURE_COUNT; i++) {
        if (features[i].kind == coverage->kind && !coverage->seen[i]) {
            json_object *pattern = json_tokener_parse(features[i].pattern);
            coverage->seen[i] = pattern != NULL && contains(model, pattern);
            json_object_put(pattern);
        }
    }
}

static bool is_gap(const random_coverage *coverage, size_t index)
{
    return features[index].kind == coverage->kind && !coverage->seen[index];
}

size_t random_coverage_gaps(const random_coverage *coverage)
{
    size_t gaps = 0;
    for (size_t i = 0; i < FEATURE_COUNT; i++) {
        gaps += is_gap(coverage, i);
    }
    return gaps;
}

size_t random_coverage_report_gaps(const random_coverage *coverage)
{
    for (size_t i = 0; i < FEATURE_COUNT; i++) {
        if (is_gap(coverage, i)) {
            fprintf(stderr, "no random %s has %s\n", random_kind_name(coverage->kind), features[i].pattern);
        }
    }
    return random_coverage_gaps(coverage);
}
