// Choosing the architecture or submodel, and the prewarm.
#include "support/reference.h"

#include "support/reference_parts.h"

#include <stdlib.h>

enum { PREWARM_BLOCK = 64 };

static bool has_architecture(json_object *model, const char *name)
{
    return reference_is(reference_get(model, "architecture"), name);
}

static json_object *active_submodel(json_object *config, double quality)
{
    json_object *submodels = reference_get(config, "submodels");
    size_t index = 0;
    while (index + 1 < json_object_array_length(submodels) &&
           quality >= reference_number(reference_entry(submodels, index), "max_value", 0)) {
        index++;
    }
    return reference_get(reference_entry(submodels, index), "model");
}

/// Returns NULL for any model but a Sequential.
static json_object *children_of(json_object *model)
{
    return has_architecture(model, "Sequential") ? reference_get(reference_get(model, "config"), "models") : NULL;
}

size_t reference_input_channels(json_object *model)
{
    return children_of(model) != NULL ? reference_input_channels(reference_entry(children_of(model), 0))
                                      : reference_size(reference_get(model, "config"), "in_channels", 1);
}

size_t reference_output_channels(json_object *model)
{
    json_object *children = children_of(model);
    if (children != NULL) {
        return reference_output_channels(reference_entry(children, json_object_array_length(children) - 1));
    }
    json_object *config = reference_get(model, "config");
    return has_architecture(model, "WaveNet") ? reference_wavenet_outputs(config)
                                              : reference_size(config, "out_channels", 1);
}

static size_t prewarm_as_child(json_object *model, double quality)
{
    json_object *config = reference_get(model, "config");
    if (has_architecture(model, "SlimmableContainer")) {
        return prewarm_as_child(active_submodel(config, quality), REFERENCE_LARGEST);
    }
    bool counts = !has_architecture(model, "WaveNet") || !reference_wavenet_is_slimmable(config);
    return counts ? reference_prewarm(model, quality) : 0;
}

size_t reference_prewarm(json_object *model, double quality)
{
    json_object *config = reference_get(model, "config");
    json_object *children = children_of(model);
    if (children != NULL) {
        size_t frames = 0;
        for (size_t i = 0; i < json_object_array_length(children); i++) {
            frames += prewarm_as_child(reference_entry(children, i), quality);
        }
        return frames;
    }
    if (has_architecture(model, "SlimmableContainer")) {
        return reference_prewarm(active_submodel(config, quality), REFERENCE_LARGEST);
    }
    if (has_architecture(model, "WaveNet")) {
        return reference_wavenet_prewarm(config);
    }
    if (has_architecture(model, "ConvNet")) {
        return reference_convnet_prewarm(config);
    }
    if (has_architecture(model, "LSTM")) {
        return (size_t)fmax(1, floor(reference_number(model, "sample_rate", 0) / 2));
    }
    return 0;
}

static reference_signal run_network(json_object *model, reference_weights *weights, double quality, reference_signal in)
{
    json_object *config = reference_get(model, "config");
    if (has_architecture(model, "WaveNet")) {
        return reference_wavenet(config, weights, quality, in);
    }
    if (has_architecture(model, "LSTM")) {
        return reference_lstm(config, weights, in);
    }
    if (has_architecture(model, "ConvNet")) {
        return reference_convnet(config, weights, in);
    }
    if (has_architecture(model, "Linear")) {
        return reference_linear(config, weights, in);
    }
    reference_fail("an unknown architecture");
}

reference_signal reference_run(json_object *model, double quality, reference_signal in)
{
    if (has_architecture(model, "SlimmableContainer")) {
        return reference_run(active_submodel(reference_get(model, "config"), quality), REFERENCE_LARGEST, in);
    }
    json_object *children = children_of(model);
    if (children != NULL) {
        reference_signal signal = reference_copy(in);
        for (size_t i = 0; i < json_object_array_length(children); i++) {
            reference_replace(&signal, reference_run(reference_entry(children, i), quality, signal));
        }
        return signal;
    }
    json_object *list = reference_get(model, "weights");
    size_t count = json_object_array_length(list);
    double *values = reference_allocate(count);
    for (size_t i = 0; i < count; i++) {
        values[i] = (double)(float)json_object_get_double(reference_entry(list, i));
    }
    reference_weights weights = {values, count};
    reference_signal out = run_network(model, &weights, quality, in);
    if (weights.left != 0) {
        reference_fail("too many weights");
    }
    free(values);
    return out;
}

double *reference_render(json_object *model, double quality, const float *in, size_t frames)
{
    size_t silence = (reference_prewarm(model, quality) + PREWARM_BLOCK - 1) / PREWARM_BLOCK * PREWARM_BLOCK;
    reference_signal input = reference_silence(reference_input_channels(model), silence + frames);
    for (size_t channel = 0; channel < input.channels; channel++) {
        for (size_t t = 0; t < frames; t++) {
            reference_channel(input, channel)[silence + t] = (double)in[t * input.channels + channel];
        }
    }
    reference_signal output = reference_run(model, quality, input);
    double *out = reference_allocate(output.channels * frames);
    for (size_t channel = 0; channel < output.channels; channel++) {
        for (size_t t = 0; t < frames; t++) {
            out[t * output.channels + channel] = reference_channel(output, channel)[silence + t];
        }
    }
    free(input.samples);
    free(output.samples);
    return out;
}
