// Reading values, and the signal arithmetic that every architecture uses.
#include "support/reference_parts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Noreturn void reference_fail(const char *reason)
{
    fprintf(stderr, "reference evaluator: %s\n", reason);
    abort();
}

double *reference_allocate(size_t count)
{
    double *values = calloc(count > 0 ? count : 1, sizeof(double));
    if (values == NULL) {
        reference_fail("out of memory");
    }
    return values;
}

json_object *reference_get(json_object *object, const char *key)
{
    return json_object_object_get(object, key);
}

size_t reference_size(json_object *object, const char *key, size_t fallback)
{
    json_object *value = reference_get(object, key);
    return value != NULL ? (size_t)json_object_get_int64(value) : fallback;
}

double reference_number(json_object *object, const char *key, double fallback)
{
    json_object *value = reference_get(object, key);
    return value != NULL ? json_object_get_double(value) : fallback;
}

bool reference_flag(json_object *object, const char *key, bool fallback)
{
    json_object *value = reference_get(object, key);
    return value != NULL ? json_object_get_boolean(value) != 0 : fallback;
}

bool reference_is(json_object *value, const char *text)
{
    return json_object_is_type(value, json_type_string) && strcmp(json_object_get_string(value), text) == 0;
}

json_object *reference_entry(json_object *value, size_t index)
{
    return json_object_is_type(value, json_type_array) ? json_object_array_get_idx(value, index) : value;
}

size_t reference_size_at(json_object *value, size_t index)
{
    return (size_t)json_object_get_int64(reference_entry(value, index));
}

const double *reference_take(reference_weights *weights, size_t count)
{
    if (count > weights->left) {
        reference_fail("too few weights");
    }
    const double *taken = weights->next;
    weights->next += count;
    weights->left -= count;
    return taken;
}

reference_signal reference_silence(size_t channels, size_t frames)
{
    return (reference_signal){channels, frames, reference_allocate(channels * frames)};
}

reference_signal reference_copy(reference_signal signal)
{
    reference_signal copy = reference_silence(signal.channels, signal.frames);
    memcpy(copy.samples, signal.samples, signal.channels * signal.frames * sizeof(double));
    return copy;
}

void reference_replace(reference_signal *signal, reference_signal replacement)
{
    free(signal->samples);
    *signal = replacement;
}

double *reference_channel(reference_signal signal, size_t channel)
{
    return signal.samples + channel * signal.frames;
}

void reference_add(reference_signal sum, reference_signal term)
{
    if (sum.channels != term.channels) {
        reference_fail("a sum of signals of different widths");
    }
    for (size_t i = 0; i < sum.channels * sum.frames; i++) {
        sum.samples[i] += term.samples[i];
    }
}

static void add_delayed(double *sum, const double *term, double weight, size_t delay, size_t frames)
{
    for (size_t t = delay; t < frames; t++) {
        sum[t] += weight * term[t - delay];
    }
}

reference_signal reference_convolve(reference_weights *weights, reference_conv conv, reference_signal in,
                                    size_t outputs)
{
    bool slimmed = in.channels != conv.inputs || outputs != conv.outputs;
    if (in.channels > conv.inputs || outputs > conv.outputs || (slimmed && conv.groups != 1) ||
        conv.inputs % conv.groups != 0 || conv.outputs % conv.groups != 0) {
        reference_fail("a convolution that does not fit its signal");
    }
    size_t group_inputs = conv.inputs / conv.groups;
    size_t group_outputs = conv.outputs / conv.groups;
    const double *kernel = reference_take(weights, conv.outputs * group_inputs * conv.taps);
    const double *bias = reference_take(weights, conv.bias ? conv.outputs : 0);

    reference_signal out = reference_silence(outputs, in.frames);
    for (size_t o = 0; o < outputs; o++) {
        double *y = reference_channel(out, o);
        for (size_t t = 0; conv.bias && t < in.frames; t++) {
            y[t] = bias[o];
        }
        for (size_t j = 0; j < in.channels / conv.groups; j++) {
            const double *x = reference_channel(in, o / group_outputs * group_inputs + j);
            for (size_t k = 0; k < conv.taps; k++) {
                double weight = kernel[(o * group_inputs + j) * conv.taps + k];
                add_delayed(y, x, weight, (conv.taps - 1 - k) * conv.dilation, in.frames);
            }
        }
    }
    return out;
}
