// Constructs the weights of a WaveNet that is a two-stage overdrive. Nothing is trained.
//
// The residual path has one channel for each section of the circuit, and each layer has a bottleneck of one, so a layer
// reads one channel through three taps and adds the result to one channel. That is enough for both kinds of part:
//
// - A clipping stage is a Tanh layer from one channel into the next. A bias makes it lopsided, like a valve, which adds
//   even harmonics.
// - A filter is a run of layers with no activation that add to the channel they read. Its zeros take one layer. Its
//   poles use 1 / A(z) = A(-z) / A'(z^2), where A' is again of second order and its poles are the squares of A's. So
//   each layer doubles the dilation, and after a few the poles that remain are too small to matter.
#include "rig_file/built_in_amp.h"

#include "base/filter_design.h"
#include "json/build.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

enum { CHANNELS = 3, TAPS = 3 };

typedef struct amp {
    json_object *dilations, *activations, *weights;
    bool failed;
} amp;

/// out = activation(taps * channel `from` + bias). Then channel `to` gains out + offset, and the output `level` * out.
typedef struct layer {
    int from, to, dilation;
    double taps[TAPS]; ///< Newest first.
    double bias, offset, level;
    bool clips;
} layer;

static void add_weight(amp *built, double weight)
{
    tw_json_push(&built->failed, built->weights, json_object_new_double((double)(float)weight));
}

/// Adds the layer's weights in the format's order.
static void add_layer(amp *built, layer added)
{
    tw_json_push(&built->failed, built->dilations, json_object_new_int(added.dilation));
    tw_json_push(
        &built->failed, built->activations,
        json_tokener_parse(added.clips ? "{\"type\":\"Tanh\"}" : "{\"type\":\"LeakyReLU\",\"negative_slope\":1}"));
    for (int channel = 0; channel < CHANNELS; channel++) {
        for (int tap = TAPS - 1; tap >= 0; tap--) {
            add_weight(built, channel == added.from ? added.taps[tap] : 0);
        }
    }
    add_weight(built, added.bias);
    add_weight(built, 0); // input_mixin
    for (int channel = 0; channel < CHANNELS; channel++) {
        add_weight(built, channel == added.to ? 1 : 0); // layer1x1
    }
    for (int channel = 0; channel < CHANNELS; channel++) {
        add_weight(built, channel == added.to ? added.offset : 0); // its bias
    }
    add_weight(built, added.level); // head1x1
    add_weight(built, 0);           // its bias
}

static void add_filter(amp *built, int channel, filter f)
{
    // The residual connection already passes the newest sample once.
    add_layer(built, (layer){.from = channel, .to = channel, .dilation = 1, .taps = {f.b0 - 1, f.b1, f.b2}});
    for (int dilation = 1; fabs(f.a1) + fabs(f.a2) > 1e-3; dilation *= 2) {
        add_layer(built, (layer){.from = channel, .to = channel, .dilation = dilation, .taps = {0, -f.a1, f.a2}});
        f.a1 = 2 * f.a2 - f.a1 * f.a1;
        f.a2 *= f.a2;
    }
}

/// Clips `channel` into the next one.
static void add_stage(amp *built, int channel, double gain, double bias)
{
    add_layer(built, (layer){.from = channel,
                             .to = channel + 1,
                             .dilation = 1,
                             .taps = {gain},
                             .bias = bias,
                             .offset = -tanh(bias),
                             .clips = true});
}

static void add_circuit(amp *built)
{
    for (int channel = 0; channel < CHANNELS; channel++) {
        add_weight(built, channel == 0 ? 1 : 0); // rechannel
    }
    add_filter(built, 0, high_pass(280)); // Less bass going in keeps chords from turning to mud.
    add_stage(built, 0, 14, 0.4);
    add_filter(built, 1, high_pass(70));
    add_filter(built, 1, low_pass(6000, 0.6));
    add_stage(built, 1, 5, -0.3);
    add_filter(built, 2, high_pass(45));
    add_filter(built, 2, low_pass(3400, 1.3)); // A guitar speaker's presence peak, and its steep fall above.
    add_filter(built, 2, low_pass(5200, 0.6));
    add_layer(built, (layer){.from = 2, .to = 2, .dilation = 1, .taps = {1}, .level = 1});
    add_weight(built, 1);    // head
    add_weight(built, 0.25); // head_scale
}

tw_status tw_built_in_amp_create(tw_model **model, tw_error *error)
{
    amp built = {json_object_new_array(), json_object_new_array(), json_object_new_array(), false};
    add_circuit(&built);

    json_object *root = json_tokener_parse(
        "{\"version\":\"0.7.0\",\"architecture\":\"WaveNet\","
        "\"metadata\":{\"name\":\"Tonewright Overdrive\",\"gear_type\":\"amp_cab\",\"tone_type\":\"overdrive\"},"
        "\"config\":{\"head_scale\":0.25,\"layers\":[{\"input_size\":1,\"condition_size\":1,\"bottleneck\":1,"
        "\"head1x1\":{\"active\":true,\"out_channels\":1,\"groups\":1},\"head_size\":1,\"head_bias\":false}]}}");
    json_object *array = NULL;
    json_pointer_get(root, "/config/layers/0", &array);
    tw_json_put(&built.failed, array, "channels", json_object_new_int(CHANNELS));
    tw_json_put(&built.failed, array, "kernel_size", json_object_new_int(TAPS));
    tw_json_put(&built.failed, array, "dilations", built.dilations);
    tw_json_put(&built.failed, array, "activation", built.activations);
    tw_json_put(&built.failed, root, "sample_rate", json_object_new_int(FILTER_RATE));
    tw_json_put(&built.failed, root, "weights", built.weights);

    const char *text = built.failed ? NULL : tw_json_text(root);
    const tw_status status =
        text != NULL ? tw_model_load_memory(text, strlen(text), NULL, model, error) : TW_FAIL_MEMORY(error);
    json_object_put(root);
    return status;
}
