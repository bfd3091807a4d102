// Linear: an impulse response, so unlike in a convolution layer its first weight meets the newest sample.
#include "support/reference_parts.h"

static void add_filtered(const double *taps, size_t length, const double *x, double *y, size_t frames)
{
    for (size_t t = 0; t < frames; t++) {
        for (size_t k = 0; k < length && k <= t; k++) {
            y[t] += taps[k] * x[t - k];
        }
    }
}

reference_signal reference_linear(json_object *config, reference_weights *weights, reference_signal in)
{
    size_t length = reference_size(config, "receptive_field", 0);
    reference_signal out = reference_silence(reference_size(config, "out_channels", 1), in.frames);
    bool shared = in.channels == out.channels;
    if (!shared && in.channels > 1 && out.channels > 1) {
        reference_fail("a Linear model's channel counts do not go together");
    }
    size_t paths = in.channels > out.channels ? in.channels : out.channels;
    const double *taps = reference_take(weights, shared ? length : paths * length);
    for (size_t path = 0; path < paths; path++) {
        add_filtered(taps + (shared ? 0 : path * length), length, reference_channel(in, path % in.channels),
                     reference_channel(out, path % out.channels), in.frames);
    }
    if (reference_flag(config, "bias", false)) {
        const double *biases = reference_take(weights, shared ? 1 : out.channels);
        for (size_t i = 0; i < out.channels * out.frames; i++) {
            out.samples[i] += biases[shared ? 0 : i / out.frames];
        }
    }
    return out;
}
