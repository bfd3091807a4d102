// ConvNet: a chain of two-tap convolutions.
#include "support/reference_parts.h"

size_t reference_convnet_prewarm(json_object *config)
{
    json_object *dilations = reference_get(config, "dilations");
    size_t frames = 1;
    for (size_t block = 0; block < json_object_array_length(dilations); block++) {
        frames += reference_size_at(dilations, block);
    }
    return frames;
}

static void normalise(reference_weights *weights, reference_signal signal)
{
    const double *mean = reference_take(weights, signal.channels);
    const double *variance = reference_take(weights, signal.channels);
    const double *gamma = reference_take(weights, signal.channels);
    const double *beta = reference_take(weights, signal.channels);
    double epsilon = *reference_take(weights, 1);
    for (size_t c = 0; c < signal.channels; c++) {
        double *x = reference_channel(signal, c);
        for (size_t t = 0; t < signal.frames; t++) {
            x[t] = gamma[c] * (x[t] - mean[c]) / sqrt(variance[c] + epsilon) + beta[c];
        }
    }
}

reference_signal reference_convnet(json_object *config, reference_weights *weights, reference_signal in)
{
    json_object *dilations = reference_get(config, "dilations");
    size_t channels = reference_size(config, "channels", 0);
    size_t groups = reference_size(config, "groups", 1);
    bool batchnorm = reference_flag(config, "batchnorm", false);

    reference_signal x = reference_copy(in);
    for (size_t block = 0; block < json_object_array_length(dilations); block++) {
        reference_conv conv = {x.channels, channels, 2, reference_size_at(dilations, block), groups, !batchnorm};
        reference_replace(&x, reference_convolve(weights, conv, x, channels));
        if (batchnorm) {
            normalise(weights, x);
        }
        reference_activate(reference_get(config, "activation"), x);
    }
    reference_conv head = {channels, reference_size(config, "out_channels", 1), 1, 1, 1, true};
    reference_replace(&x, reference_convolve(weights, head, x, head.outputs));
    return x;
}
