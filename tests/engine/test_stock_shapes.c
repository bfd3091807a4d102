// The shapes that nearly all models have, at every width that takes a path of its own through the kernels.
#include "engine/plan.h"
#include "support/play.h"
#include "support/reference.h"
#include "support/rng.h"
#include "support/stock_models.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>

enum { FRAMES = 300 };

static double error_to_energy(const float *out, const double *expected)
{
    double error = 0;
    double energy = 0;
    for (size_t i = 0; i < FRAMES; i++) {
        error += pow((double)out[i] - expected[i], 2);
        energy += pow(expected[i], 2);
    }
    return error / energy;
}

static void every_stock_shape_is_the_preset_of_its_name(void **state)
{
    (void)state;
    for (const stock_shape *shape = stock_shapes; shape->name != NULL; shape++) {
        json_object *json = stock_model(shape, 1);
        tw_model *model = load_json(json);
        tw_size_info size = TW_SIZE_INFO_INIT;
        assert_int_equal(tw_model_get_size(model, 1, &size, NULL), TW_OK);
        assert_string_equal(size.preset, shape->name);
        tw_model_free(model);
        json_object_put(json);
    }
}

/// Two layers, so that one is fed by the input and one by channels, and one has a residual and one none.
static json_object *two_layers(size_t channels, const char *activation)
{
    json_object *json = stock_model(&(stock_shape){"", STOCK_A2, channels, 0}, 1);
    json_object *array =
        json_object_array_get_idx(json_object_object_get(json_object_object_get(json, "config"), "layers"), 0);
    json_object_object_add(array, "activation", json_object_new_string(activation));
    json_object_object_add(array, "dilations", json_tokener_parse("[1, 19]"));
    json_object_object_add(array, "kernel_sizes", json_tokener_parse("[6, 6]"));
    json_object *weights = json_object_object_get(json, "weights");
    const size_t kept = channels + 2 * (7 * channels * channels + 3 * channels) + 16 * channels + 1;
    json_object_array_del_idx(weights, kept, json_object_array_length(weights) - 1 - kept);
    return json;
}

static void check_every_tile(json_object *json)
{
    float in[FRAMES];
    rng_fill(&(rng){1}, in, FRAMES, 1);
    double *expected = reference_render(json, 1, in, FRAMES);
    tw_model *model = load_json(json);
    for (const char *const *kernels = runnable_kernels(); *kernels != NULL; kernels++) {
        tw_plan *plan = make_plan(model, 1, *kernels);
        float *whole = play_mono(plan, in, FRAMES, FRAMES);
        assert_true(error_to_energy(whole, expected) < 1e-11);
        for (size_t block = 3; block < TW_BLOCK; block += 4) {
            float *cut = play_mono(plan, in, FRAMES, block);
            assert_memory_equal(cut, whole, sizeof in);
            free(cut);
        }
        free(whole);
        tw_plan_free(plan);
    }
    tw_model_free(model);
    free(expected);
    json_object_put(json);
}

static void a_plain_layer_of_any_width_plays_like_the_reference_in_every_tile(void **state)
{
    (void)state;
    for (size_t channels = 1; channels <= 13; channels++) {
        check_every_tile(two_layers(channels, "Tanh"));
        check_every_tile(two_layers(channels, "LeakyReLU"));
    }
}

static void an_engine_of_any_stock_shape_takes_under_a_megabyte(void **state)
{
    (void)state;
    for (const stock_shape *shape = stock_shapes; shape->name != NULL; shape++) {
        json_object *json = stock_model(shape, 1);
        tw_model *model = load_json(json);
        tw_plan *plan = make_plan(model, 1, NULL);
        // All else that an engine has fits in one chunk of its arena, and the weights are the plan's.
        assert_in_range(plan->program.float_count * sizeof(float), 1, 900000);
        tw_plan_free(plan);
        tw_model_free(model);
        json_object_put(json);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_stock_shape_is_the_preset_of_its_name),
        cmocka_unit_test(a_plain_layer_of_any_width_plays_like_the_reference_in_every_tile),
        cmocka_unit_test(an_engine_of_any_stock_shape_takes_under_a_megabyte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
