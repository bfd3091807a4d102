// What the files of the reference evaluator share. Tests include "support/reference.h" instead.
#ifndef TESTS_SUPPORT_REFERENCE_PARTS_H
#define TESTS_SUPPORT_REFERENCE_PARTS_H

#include <json.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>

/// The quality of a nested model: above every threshold, so it picks the largest size.
#define REFERENCE_LARGEST HUGE_VAL

/// A whole signal, one channel after another. It is zero before its first frame.
typedef struct reference_signal {
    size_t channels;
    size_t frames;
    double *samples;
} reference_signal;

/// The weights of one model that have not been used yet.
typedef struct reference_weights {
    const double *next;
    size_t left;
} reference_weights;

/// A convolution at the widths that the file stores.
typedef struct reference_conv {
    size_t inputs;
    size_t outputs;
    size_t taps;
    size_t dilation;
    size_t groups;
    bool bias;
} reference_conv;

_Noreturn void reference_fail(const char *reason);
/// Returns zeros, never NULL.
double *reference_allocate(size_t count);

/// Returns NULL for a key that is absent or null, or if `object` is not an object.
json_object *reference_get(json_object *object, const char *key);
size_t reference_size(json_object *object, const char *key, size_t fallback);
double reference_number(json_object *object, const char *key, double fallback);
bool reference_flag(json_object *object, const char *key, bool fallback);
bool reference_is(json_object *value, const char *text);
/// Returns entry `index` of a list, or the value itself where one value stands for all.
json_object *reference_entry(json_object *value, size_t index);
size_t reference_size_at(json_object *value, size_t index);

const double *reference_take(reference_weights *weights, size_t count);

/// Functions that return a signal allocate its samples, and the caller frees them.
reference_signal reference_silence(size_t channels, size_t frames);
reference_signal reference_copy(reference_signal signal);
/// Frees `*signal` and puts `replacement` there.
void reference_replace(reference_signal *signal, reference_signal replacement);
double *reference_channel(reference_signal signal, size_t channel);
void reference_add(reference_signal sum, reference_signal term);

/// Takes all of the convolution's weights, and uses the leading `in.channels` columns and `outputs` rows: that is all
/// there is to slimming.
reference_signal reference_convolve(reference_weights *weights, reference_conv conv, reference_signal in,
                                    size_t outputs);

double reference_sigmoid(double x);
/// Applies `activation` in place; NULL means Sigmoid, the default of a gate.
void reference_activate(json_object *activation, reference_signal signal);

/// Plays `in` from the model's initial state, with no prewarm.
reference_signal reference_run(json_object *model, double quality, reference_signal in);
reference_signal reference_wavenet(json_object *config, reference_weights *weights, double quality,
                                   reference_signal in);
reference_signal reference_lstm(json_object *config, reference_weights *weights, reference_signal in);
reference_signal reference_convnet(json_object *config, reference_weights *weights, reference_signal in);
reference_signal reference_linear(json_object *config, reference_weights *weights, reference_signal in);

size_t reference_wavenet_outputs(json_object *config);
size_t reference_wavenet_prewarm(json_object *config);
bool reference_wavenet_is_slimmable(json_object *config);
size_t reference_convnet_prewarm(json_object *config);

#endif
