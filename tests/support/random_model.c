// The parts of a model that every architecture has, composites, and the check that a model is worth testing with.
#include "support/random_model.h"

#include "support/random_parts.h"
#include "support/reference.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_CHANNELS = 4, PROBE_FRAMES = 128 };

const char *random_kind_name(random_kind kind)
{
    static const char *const names[RANDOM_KIND_COUNT] = {"WaveNet", "plain WaveNet", "slimmable WaveNet", "LSTM",
                                                         "ConvNet", "Linear",        "container",         "Sequential"};
    return names[kind];
}

static bool is_mono_only(random_kind kind)
{
    return kind == RANDOM_PLAIN_WAVENET || kind == RANDOM_CONTAINER;
}

static bool fits(random_kind kind, random_slot slot)
{
    if (kind == RANDOM_LINEAR) {
        return slot.inputs == slot.outputs || slot.inputs == 1 || slot.outputs == 1;
    }
    if (is_mono_only(kind) && (slot.inputs > 1 || slot.outputs > 1)) {
        return false;
    }
    // At an audio rate, an LSTM would make the prewarm of its whole chain too long to evaluate.
    if (kind == RANDOM_SEQUENTIAL && slot.sample_rate > 8000) {
        return false;
    }
    return (kind != RANDOM_CONTAINER && kind != RANDOM_SEQUENTIAL) || slot.depth < RANDOM_MAX_DEPTH;
}

static double choose_sample_rate(rng *random)
{
    // An LSTM is prewarmed for half a second. Low rates keep that short, and some put it at the edge of a block.
    static const double rates[] = {0, 0, 0, 0, 100, 129.5, 130, 256, 600, 1000, 44100, 48000};
    return rates[rng_between(random, 0, sizeof rates / sizeof rates[0] - 1)];
}

static void fill_container(const random_draft *draft)
{
    rng *random = draft->random;
    json_object *submodels = random_put_list(draft->config, "submodels");
    size_t count = rng_between(random, 1, 3);
    size_t quarters = 0;
    // A Sequential around it would need all the rates in it to agree.
    double spare_rate = draft->slot.depth == 0 ? 300 : 0;
    for (size_t index = 0; index < count; index++) {
        // Thresholds are quarters, so that a test's qualities can meet them exactly.
        quarters += rng_between(random, 1, 2);
        if (index + 1 == count && quarters < 4) {
            quarters = 4;
        }
        // Either rate may be unknown.
        random_slot slot = {1, 1, draft->slot.sample_rate, draft->slot.depth + 1};
        if (rng_chance(random, 0.3)) {
            slot.sample_rate = slot.sample_rate > 0 ? 0 : spare_rate;
        }
        json_object *submodel = json_object_new_object();
        random_put_number(submodel, "max_value", (double)quarters / 4);
        json_object_object_add(submodel, "model", random_nested_model(random, slot));
        json_object_array_add(submodels, submodel);
    }
}

static void fill_sequential(const random_draft *draft)
{
    rng *random = draft->random;
    json_object *children = random_put_list(draft->config, "models");
    size_t count = rng_between(random, 1, 3);
    random_slot slot = {.outputs = draft->slot.inputs, .depth = draft->slot.depth + 1};
    for (size_t index = 0; index < count; index++) {
        slot.inputs = slot.outputs;
        slot.outputs = rng_chance(random, 0.7) ? 1 : rng_between(random, 2, MAX_CHANNELS);
        slot.outputs = index + 1 == count ? draft->slot.outputs : slot.outputs;
        slot.sample_rate = rng_chance(random, 0.7) ? draft->slot.sample_rate : 0;
        json_object_array_add(children, random_nested_model(random, slot));
    }
}

static json_object *draw_model(rng *random, random_kind kind, random_slot slot)
{
    static const char *const versions[] = {"0.5.0", "0.5.4", "0.6.0", "0.7.0"};
    static const char *const architectures[RANDOM_KIND_COUNT] = {
        "WaveNet", "WaveNet", "WaveNet", "LSTM", "ConvNet", "Linear", "SlimmableContainer", "Sequential"};
    json_object *model = json_object_new_object();
    random_put_text(model, "version", versions[rng_between(random, 0, sizeof versions / sizeof versions[0] - 1)]);
    random_put_text(model, "architecture", architectures[kind]);
    random_put_nothing(random, model, "metadata");
    if (slot.sample_rate > 0) {
        random_put_number(model, "sample_rate", slot.sample_rate);
    }
    random_draft draft = {random, slot, random_put_object(model, "config"), NULL};
    draft.weights = random_put_list(model, "weights");
    switch (kind) {
    case RANDOM_LSTM:
        random_lstm(&draft);
        break;
    case RANDOM_CONVNET:
        random_convnet(&draft);
        break;
    case RANDOM_LINEAR:
        random_linear(&draft);
        break;
    case RANDOM_CONTAINER:
        fill_container(&draft);
        break;
    case RANDOM_SEQUENTIAL:
        fill_sequential(&draft);
        break;
    default:
        random_wavenet(&draft, kind);
        break;
    }
    return model;
}

/// Whether the first output channel moves with noise at the input, without blowing up.
static bool is_lively(json_object *model, double quality)
{
    float noise[PROBE_FRAMES * MAX_CHANNELS];
    rng_fill(&(rng){1}, noise, sizeof noise / sizeof noise[0], 1);
    double *out = reference_render(model, quality, noise, PROBE_FRAMES);
    size_t channels = reference_output_channels(model);
    double sum = 0;
    double energy = 0;
    for (size_t t = 0; t < PROBE_FRAMES; t++) {
        sum += out[t * channels];
        energy += out[t * channels] * out[t * channels];
    }
    free(out);
    double power = energy / PROBE_FRAMES;
    double variance = power - pow(sum / PROBE_FRAMES, 2);
    return power < 10 && variance > 1e-4 && variance > 0.01 * power;
}

/// A narrow ReLU can be dead, and unbounded gates can explode. Such a model would test nothing, so it is drawn again.
static json_object *draw_lively_model(rng *random, random_kind kind, random_slot slot)
{
    for (;;) {
        json_object *model = draw_model(random, kind, slot);
        // A container's submodels have been checked already.
        if (kind == RANDOM_CONTAINER ||
            (is_lively(model, 1) &&
             ((kind != RANDOM_SLIMMABLE_WAVENET && kind != RANDOM_SEQUENTIAL) || is_lively(model, 0)))) {
            return model;
        }
        json_object_put(model);
    }
}

json_object *random_nested_model(rng *random, random_slot slot)
{
    for (;;) {
        random_kind kind = (random_kind)rng_between(random, 0, RANDOM_KIND_COUNT - 1);
        if (fits(kind, slot)) {
            return draw_lively_model(random, kind, slot);
        }
    }
}

json_object *random_model(random_kind kind, uint64_t seed)
{
    rng random = {seed * RANDOM_KIND_COUNT + (uint64_t)kind};
    for (;;) {
        random_slot slot = {1, 1, choose_sample_rate(&random), 0};
        if (!is_mono_only(kind) && rng_chance(&random, 0.35)) {
            slot.inputs = rng_between(&random, 1, MAX_CHANNELS);
            slot.outputs = rng_between(&random, 1, MAX_CHANNELS);
        }
        if (fits(kind, slot)) {
            return draw_lively_model(&random, kind, slot);
        }
    }
}
