// Random models with one value of the config replaced: each is refused with a cause, or plays as the reference
// evaluator does.
#include "support/play.h"
#include "support/random_model.h"
#include "support/reference.h"
#include "support/rng.h"
#include "support/test.h"

#include <json_visit.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct choice {
    rng random;
    size_t seen;
    json_object *parent;
    const char *key;
    size_t index;
} choice;

/// Picks each value outside the weights with the same chance, by reservoir sampling.
// NOLINTNEXTLINE(readability-non-const-parameter): json-c fixes the signature.
static int consider(json_object *value, int flags, json_object *parent, const char *key, size_t *index, void *context)
{
    (void)value;
    choice *chosen = context;
    if (flags != JSON_C_VISIT_SECOND && parent != NULL && rng_between(&chosen->random, 0, chosen->seen++) == 0) {
        chosen->parent = parent;
        chosen->key = key;
        chosen->index = index != NULL ? *index : 0;
    }
    return key != NULL && strcmp(key, "weights") == 0 ? JSON_C_VISIT_RETURN_SKIP : JSON_C_VISIT_RETURN_CONTINUE;
}

static void mutate(json_object *model, uint64_t seed)
{
    static const char *const values[] = {"null", "0",    "1",    "2",         "3",         "-1",
                                         "0.5",  "1024", "1e99", "true",      "false",     "[]",
                                         "[1]",  "{}",   "\"\"", "\"gated\"", "\"PReLU\"", "\"LSTM\""};
    choice chosen = {.random = {seed}};
    json_c_visit(model, 0, consider, &chosen);
    json_object *value = json_tokener_parse(values[rng_between(&chosen.random, 0, COUNT_OF(values) - 1)]);
    if (chosen.key != NULL) {
        json_object_object_add(chosen.parent, chosen.key, value);
    } else {
        json_object_array_put_idx(chosen.parent, chosen.index, value);
    }
}

enum { FRAMES = 200, FIRST_BLOCK = 37 };

static void assert_matches_reference(json_object *json, double quality, const float *in, const float *out, size_t count)
{
    double *expected = reference_render(json, quality, in, FRAMES);
    double peak = 1;
    for (size_t i = 0; i < count; i++) {
        peak = fmax(peak, fabs(expected[i]));
    }
    for (size_t i = 0; i < count; i++) {
        assert_near((double)out[i], expected[i], 1e-4 * peak);
    }
    free(expected);
}

static void check_playing(json_object *json, const tw_model *model, const tw_plan *plan, double quality,
                          bool has_reference)
{
    const size_t inputs = tw_model_input_channels(model);
    const size_t outputs = tw_model_output_channels(model);
    float *in = zeroed_samples(FRAMES * inputs);
    float *whole = zeroed_samples(FRAMES * outputs);
    float *in_blocks = zeroed_samples(FRAMES * outputs);
    rng random = {1};
    for (size_t i = 0; i < FRAMES * inputs; i++) {
        in[i] = (float)rng_uniform(&random, -0.5, 0.5);
    }
    tw_engine *engine = make_engine(plan);
    tw_engine_process(engine, in, whole, FRAMES);
    tw_engine_reset(engine);
    tw_engine_process(engine, in, in_blocks, FIRST_BLOCK);
    tw_engine_process(engine, in + FIRST_BLOCK * inputs, in_blocks + FIRST_BLOCK * outputs, FRAMES - FIRST_BLOCK);
    tw_engine_free(engine);
    assert_memory_equal(whole, in_blocks, FRAMES * outputs * sizeof(float));
    for (size_t i = 0; i < FRAMES * outputs; i++) {
        assert_true(isfinite(whole[i]));
    }
    if (has_reference) {
        assert_int_equal(inputs, reference_input_channels(json));
        assert_int_equal(outputs, reference_output_channels(json));
        assert_matches_reference(json, quality, in, whole, FRAMES * outputs);
    }
    free(in);
    free(whole);
    free(in_blocks);
}

static tw_status load_and_play(json_object *json, double quality, tw_error *error)
{
    const char *text = json_object_to_json_string(json);
    tw_model *model = NULL;
    tw_plan *plan = NULL;
    tw_plan_options options = TW_PLAN_OPTIONS_INIT;
    options.quality = quality;
    warning_log warnings = {0};
    const tw_load_options logging = logging_options(&warnings);
    tw_status status = tw_model_load_memory(text, strlen(text), &logging, &model, error);
    if (status == TW_OK) {
        status = tw_plan_create(model, &options, &plan, error);
    }
    if (status == TW_OK) {
        // The reference does not know the old layout of Linear weights, which loads with this warning.
        check_playing(json, model, plan, quality, strstr(warnings.last.message, "one response") == NULL);
    }
    tw_plan_free(plan);
    tw_model_free(model);
    return status;
}

static void mutated_models_are_refused_or_play(void **state)
{
    const uint64_t seeds = *(const uint64_t *)*state;
    size_t refused = 0;
    for (uint64_t seed = 0; seed < seeds; seed++) {
        json_object *model = random_model((random_kind)(seed % RANDOM_KIND_COUNT), seed);
        mutate(model, seed);
        tw_error error;
        const tw_status status = load_and_play(model, (double)(seed % 3) / 2, &error);
        if (status != TW_OK) {
            assert_true(status == TW_ERR_INVALID || status == TW_ERR_UNSUPPORTED || status == TW_ERR_LIMIT);
            assert_true(error.message[0] != '\0');
            refused++;
        }
        json_object_put(model);
    }
    assert_in_range(refused, seeds / 10, seeds - seeds / 10); // Both outcomes are really tried.
}

int main(int argc, char **argv)
{
    uint64_t seeds = argc > 1 ? strtoull(argv[1], NULL, 10) : 700;
    const struct CMUnitTest tests[] = {cmocka_unit_test_prestate(mutated_models_are_refused_or_play, &seeds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
