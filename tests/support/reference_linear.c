// Linear: an impulse response, so unlike in a convolution layer its first weight meets the newest sample.
#include "support/reference_parts.h"

reference_signal reference_linear(json_object *config, reference_weights *weights, reference_signal in)
{
    size_t length = reference_size(config, "receptive_field", 0);
    const double *taps = reference_take(weights, length);
    double bias = reference_flag(config, "bias", false) ? *reference_take(weights, 1) : 0;

    reference_signal out = reference_silence(reference_size(config, "out_channels", 1), in.frames);
    for (size_t channel = 0; channel < in.channels && channel < out.channels; channel++) {
        const double *x = reference_channel(in, channel);
        for (size_t t = 0; t < in.frames; t++) {
            double sum = bias;
            for (size_t k = 0; k < length && k <= t; k++) {
                sum += taps[k] * x[t - k];
            }
            reference_channel(out, channel)[t] = sum;
        }
    }
    return out;
}
