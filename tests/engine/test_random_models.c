// The engine against the reference evaluator, on random models of every architecture.
//
// For a longer search, pass a number: `test_random_models 20` tries twenty times as many seeds. A fraction tries fewer.
#include "support/play.h"
#include "support/random_coverage.h"
#include "support/random_model.h"
#include "support/reference.h"
#include "support/rng.h"
#include "support/test.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tonewright/tonewright.h>

// Energy alone would pass an engine that ignores its input wherever the output is mostly a constant.
#define MAX_ERROR_TO_ENERGY 1e-9
#define MAX_ERROR_TO_VARIANCE 1e-5

/// The seeds of one kind.
typedef struct batch {
    size_t seeds;
    random_kind kind;
    bool covers_every_option;
} batch;

/// One model at one quality, and what it should play.
typedef struct trial {
    random_kind kind;
    uint64_t seed;
    double quality;
    const char *kernels;
    const tw_model *model;
    size_t inputs;
    size_t outputs;
    size_t frames;
    const float *in;
    const double *expected;
} trial;

/// Failures are counted rather than asserted, because the list of all failing seeds is what points to the cause.
static size_t report(const trial *run, const char *problem)
{
    print_error("%s, seed %llu, quality %g, %s kernels: %s\n", random_kind_name(run->kind),
                (unsigned long long)run->seed, run->quality, run->kernels, problem);
    return 1;
}

static size_t report_error(const trial *run, const tw_error *error)
{
    char problem[sizeof error->path + sizeof error->message + 16];
    snprintf(problem, sizeof problem, "refused: %s %s", error->path, error->message);
    return report(run, problem);
}

/// Returns at least the frames of input that a model without feedback remembers.
static size_t memory_of(json_object *model, double quality)
{
    json_object *config = json_object_object_get(model, "config");
    json_object *condition = json_object_object_get(config, "condition_dsp");
    json_object *submodels = json_object_object_get(config, "submodels");
    if (submodels != NULL) {
        size_t longest = 0;
        for (size_t i = 0; i < json_object_array_length(submodels); i++) {
            size_t frames = memory_of(json_object_object_get(json_object_array_get_idx(submodels, i), "model"), 1);
            longest = frames > longest ? frames : longest;
        }
        return longest;
    }
    json_object *children = json_object_object_get(config, "models");
    if (children != NULL) {
        size_t frames = 0;
        for (size_t i = 0; i < json_object_array_length(children); i++) {
            frames += memory_of(json_object_array_get_idx(children, i), quality);
        }
        return frames;
    }
    if (json_object_object_get(config, "hidden_size") != NULL) {
        return 0;
    }
    // The prewarm is the receptive field, except that it leaves out a Linear model's taps.
    size_t taps = (size_t)json_object_get_int(json_object_object_get(config, "receptive_field"));
    size_t frames = taps + reference_prewarm(model, quality);
    return condition != NULL ? frames - reference_prewarm(condition, HUGE_VAL) + memory_of(condition, 1) : frames;
}

/// Noise that is by turns loud, quiet and silent, and starts loud so that the settled state is put to use at once.
static float *new_input(uint64_t seed, size_t channels, size_t frames)
{
    static const double peaks[] = {1, 0.3, 0, 1, 0.02};
    rng random = {seed};
    float *samples = zeroed_samples(frames * channels);
    size_t done = 0;
    for (size_t part = 0; done < frames; part++) {
        size_t length = rng_between(&random, 50, 150);
        length = length < frames - done ? length : frames - done;
        rng_fill(&random, samples + done * channels, length * channels, peaks[part % COUNT_OF(peaks)]);
        done += length;
    }
    return samples;
}

static size_t check_accuracy(const trial *run, const float *out)
{
    double error = 0;
    double energy = 0;
    double variance = 0;
    for (size_t channel = 0; channel < run->outputs; channel++) {
        double mean = 0;
        for (size_t t = 0; t < run->frames; t++) {
            mean += run->expected[t * run->outputs + channel] / (double)run->frames;
        }
        for (size_t t = 0; t < run->frames; t++) {
            double expected = run->expected[t * run->outputs + channel];
            error += pow((double)out[t * run->outputs + channel] - expected, 2);
            energy += pow(expected, 2);
            variance += pow(expected - mean, 2);
        }
    }
    if (error <= MAX_ERROR_TO_ENERGY * energy && error <= MAX_ERROR_TO_VARIANCE * variance) {
        return 0;
    }
    char problem[96];
    snprintf(problem, sizeof problem, "the error is %.2g of the energy and %.2g of the variance", error / energy,
             error / variance);
    return report(run, problem);
}

static size_t choose_call_size(rng *random, size_t most)
{
    static const size_t limits[] = {1, 9, 70, 300};
    size_t limit = limits[rng_between(random, 0, COUNT_OF(limits) - 1)];
    return rng_between(random, 0, limit < most ? limit : most);
}

static void play_at_once(const trial *run, tw_engine *engine, float *out)
{
    tw_engine_process(engine, run->in, out, run->frames);
}

static void play_in_pieces(const trial *run, tw_engine *engine, float *out)
{
    rng random = {run->seed};
    for (size_t done = 0; done < run->frames;) {
        size_t frames = choose_call_size(&random, run->frames - done);
        tw_engine_process(engine, run->in + done * run->inputs, out + done * run->outputs, frames);
        done += frames;
    }
}

static void play_in_place(const trial *run, tw_engine *engine, float *out)
{
    rng random = {~run->seed};
    for (size_t done = 0; done < run->frames;) {
        size_t frames = choose_call_size(&random, run->frames - done);
        // It has no spare room, so that a sanitizer sees any access beyond it.
        float *buffer = zeroed_samples(frames * (run->inputs > run->outputs ? run->inputs : run->outputs));
        memcpy(buffer, run->in + done * run->inputs, frames * run->inputs * sizeof(float));
        tw_engine_process(engine, buffer, buffer, frames);
        memcpy(out + done * run->outputs, buffer, frames * run->outputs * sizeof(float));
        free(buffer);
        done += frames;
    }
}

static size_t check_engine(const trial *run, tw_engine *engine)
{
    // Each replay follows a reset. The plain one is first, so that a faulty reset is not blamed on the others.
    static const struct {
        void (*play)(const trial *run, tw_engine *engine, float *out);
        const char *problem;
    } replays[] = {
        {play_at_once, "the output differs after a reset"},
        {play_in_pieces, "the output depends on the sizes of the calls"},
        {play_in_place, "the output differs when it overwrites the input"},
    };
    size_t count = run->frames * run->outputs;
    float *first = zeroed_samples(count);
    float *again = zeroed_samples(count);
    play_at_once(run, engine, first);
    size_t failures = check_accuracy(run, first);
    for (size_t i = 0; i < COUNT_OF(replays) && failures == 0; i++) {
        tw_engine_reset(engine);
        memset(again, 0xFF, count * sizeof(float));
        replays[i].play(run, engine, again);
        if (memcmp(first, again, count * sizeof(float)) != 0) {
            failures += report(run, replays[i].problem);
        }
    }
    free(first);
    free(again);
    return failures;
}

static size_t check_kernels(trial run, const char *kernels)
{
    run.kernels = kernels;
    tw_plan_options options = TW_PLAN_OPTIONS_INIT;
    options.quality = run.quality;
    options.kernels = kernels;
    tw_error error;
    tw_plan *plan = NULL;
    tw_status status = tw_plan_create(run.model, &options, &plan, &error);
    tw_engine *engine = NULL;
    if (status == TW_OK) {
        status = tw_engine_create(plan, &engine, &error);
    }
    size_t failures = status == TW_OK ? check_engine(&run, engine) : report_error(&run, &error);
    tw_engine_free(engine);
    tw_plan_free(plan);
    return failures;
}

static size_t check_quality(trial run, json_object *json, double quality)
{
    run.quality = quality;
    run.frames = 3 * memory_of(json, quality) + 500;
    float *in = new_input(run.seed, run.inputs, run.frames);
    double *expected = reference_render(json, quality, in, run.frames);
    run.in = in;
    run.expected = expected;
    // The fastest kernels play every model, and the others take turns.
    const char *const *kernels = runnable_kernels();
    size_t others = 0;
    while (kernels[1 + others] != NULL) {
        others++;
    }
    size_t failures = check_kernels(run, kernels[0]);
    failures += others > 0 ? check_kernels(run, kernels[1 + run.seed % others]) : 0;
    free(in);
    free(expected);
    return failures;
}

static size_t check_qualities(const trial *run, json_object *json)
{
    // Quarters meet a container's thresholds exactly.
    double between = (double)(1 + run->seed % 3) / 4;
    if (run->kind != RANDOM_SLIMMABLE_WAVENET && run->kind != RANDOM_CONTAINER && run->kind != RANDOM_SEQUENTIAL) {
        // The quality must make no difference, even to a condition model that has several sizes.
        return check_quality(*run, json, run->seed % 2 == 0 ? 1 : 0);
    }
    size_t failures = check_quality(*run, json, 0);
    failures += check_quality(*run, json, between);
    return failures + check_quality(*run, json, 1);
}

static size_t check_model(random_kind kind, uint64_t seed, json_object *json)
{
    trial run = {.kind = kind, .seed = seed, .quality = 1, .kernels = "any"};
    size_t size = 0;
    const char *text = json_object_to_json_string_length(json, JSON_C_TO_STRING_PLAIN, &size);
    tw_model *model = NULL;
    tw_error error;
    if (tw_model_load_memory(text, size, NULL, &model, &error) != TW_OK) {
        return report_error(&run, &error);
    }
    run.model = model;
    run.inputs = reference_input_channels(json);
    run.outputs = reference_output_channels(json);
    size_t failures = tw_model_input_channels(model) == run.inputs && tw_model_output_channels(model) == run.outputs
                          ? check_qualities(&run, json)
                          : report(&run, "the channel counts are wrong");
    tw_model_free(model);
    return failures;
}

static void plays_like_the_reference(void **state)
{
    const batch *models = *state;
    random_coverage coverage = {.kind = models->kind};
    size_t failures = 0;
    // Past its count, a batch plays only those seeds that show a feature which it still lacks.
    const size_t most_seeds = models->covers_every_option ? 10 * models->seeds : models->seeds;
    for (uint64_t seed = 0; seed < models->seeds || (seed < most_seeds && random_coverage_gaps(&coverage) > 0);
         seed++) {
        json_object *json = random_model(models->kind, seed);
        const size_t gaps = random_coverage_gaps(&coverage);
        random_coverage_add(&coverage, json);
        if (seed < models->seeds || random_coverage_gaps(&coverage) < gaps) {
            failures += check_model(models->kind, seed, json);
        }
        json_object_put(json);
    }
    assert_int_equal(failures, 0);
    assert_true(!models->covers_every_option || random_coverage_report_gaps(&coverage) == 0);
}

int main(int argc, char **argv)
{
    const double effort = argc > 1 ? strtod(argv[1], NULL) : 1;
    static const size_t usual_seeds[RANDOM_KIND_COUNT] = {
        [RANDOM_WAVENET] = 150, [RANDOM_PLAIN_WAVENET] = 40, [RANDOM_SLIMMABLE_WAVENET] = 40, [RANDOM_LSTM] = 60,
        [RANDOM_CONVNET] = 100, [RANDOM_LINEAR] = 60,        [RANDOM_CONTAINER] = 20,         [RANDOM_SEQUENTIAL] = 40,
    };
    batch batches[RANDOM_KIND_COUNT];
    struct CMUnitTest tests[RANDOM_KIND_COUNT];
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        batches[i] = (batch){(size_t)ceil((double)usual_seeds[i] * effort), (random_kind)i, effort >= 1};
        tests[i] = (struct CMUnitTest){
            .name = random_kind_name(batches[i].kind),
            .test_func = plays_like_the_reference,
            .initial_state = &batches[i],
        };
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
