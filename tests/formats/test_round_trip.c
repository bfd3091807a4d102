// Seeded random models through each format, layout and size.
#include "support/convert.h"
#include "support/namb_writer.h"
#include "support/random_model.h"
#include "support/rng.h"
#include "support/spans.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

enum { SEEDS = 20 * RANDOM_KIND_COUNT, FRAMES = 100 };

static float *play(const tw_model *model, double quality)
{
    const size_t count = FRAMES * (tw_model_input_channels(model) + tw_model_output_channels(model));
    float *samples = zeroed_samples(count);
    rng_fill(&(rng){1}, samples, count, 1);
    tw_plan *plan = make_plan(model, quality, NULL);
    tw_engine *engine = make_engine(plan);
    tw_engine_process(engine, samples, samples, FRAMES);
    tw_engine_free(engine);
    tw_plan_free(plan);
    return samples;
}

static void assert_same_sound(const tw_model *original, double quality, const tw_model *copy)
{
    float *expected = play(original, quality);
    float *found = play(copy, 1);
    assert_memory_equal(found, expected, FRAMES * tw_model_output_channels(original) * sizeof(float));
    free(expected);
    free(found);
}

static bool can_write(const tw_model *model, tw_write_options options)
{
    written file = {0};
    const tw_status status = tw_model_write(model, &options, collect_bytes, &file, NULL);
    free(file.data);
    assert_true(status == TW_OK || (status == TW_ERR_UNSUPPORTED && file.size == 0));
    return status == TW_OK;
}

static void assert_round_trip(const tw_model *model, tw_write_options options)
{
    tw_model *binary = converted(model, options);
    tw_model *text = converted(binary, options_for(TW_FORMAT_NAM, NULL));
    assert_same_model(binary, text, true);
    if (options.format != TW_FORMAT_TONE3000) { // That has no slimming, and little metadata.
        assert_same_model(model, binary, true);
    }
    assert_same_sound(model, 1, text);

    const written first = write_model(model, options);
    const written second = write_model(text, options);
    assert_int_equal(first.size, second.size);
    assert_memory_equal(first.data, second.data, first.size);
    free(assert_spans_tile(first));
    free(first.data);
    free(second.data);
    tw_model_free(binary);
    tw_model_free(text);
}

static void every_format_gives_the_model_back(void **state)
{
    (void)state;
    tw_write_options variants[] = {options_for(TW_FORMAT_NAMB, NULL), options_for(TW_FORMAT_NAMB, NULL),
                                   options_for(TW_FORMAT_NAMB, NULL), options_for(TW_FORMAT_NAMB_V1, NULL),
                                   options_for(TW_FORMAT_TONE3000, NULL)};
    variants[1].layout = TW_LAYOUT_AUTO;
    variants[2].packed = true;
    size_t held[COUNT_OF(variants)] = {0};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        tw_model *model = load_random((random_kind)(seed % RANDOM_KIND_COUNT), seed);
        for (size_t i = 0; i < COUNT_OF(variants); i++) {
            if (can_write(model, variants[i])) {
                assert_round_trip(model, variants[i]);
                held[i]++;
            }
        }
        tw_model_free(model);
    }
    assert_int_equal(held[0] + held[1] + held[2], 3 * SEEDS);
    assert_int_equal(held[3], SEEDS - 2 * SEEDS / RANDOM_KIND_COUNT); // All but containers and Sequentials.
    assert_true(held[4] > SEEDS / 2);
}

static void layouts_match_an_independent_encoder(void **state)
{
    (void)state;
    size_t compared[3] = {0};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        const int layout = 1 + (int)(seed % 2);
        json_object *json = random_model(layout == 1 ? RANDOM_LSTM : RANDOM_PLAIN_WAVENET, seed);
        tw_model *model = load_json(json);
        tw_write_options options = options_for(TW_FORMAT_NAMB, NULL);
        options.layout = (tw_layout)layout;
        if (can_write(model, options)) {
            const written found = write_model(model, options);
            const namb_file expected = namb_from_model(2, layout, json, 0);
            const size_t size = expected.size - expected.weights_offset;
            assert_int_equal((found.size - size) % 64, 0);
            assert_memory_equal(found.data + found.size - size, expected.bytes + expected.weights_offset, size);
            assert_round_trip(model, options);
            free(found.data);
            free(expected.bytes);
            compared[layout]++;
        }
        tw_model_free(model);
        json_object_put(json);
    }
    assert_true(compared[1] >= 5 && compared[2] >= 5);
}

static void one_size_plays_as_it_does_inside_its_model(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 60; seed++) {
        json_object *json = random_model(seed % 2 == 0 ? RANDOM_SLIMMABLE_WAVENET : RANDOM_CONTAINER, seed);
        if (seed % 2 == 1) {
            json_object_object_del(json, "sample_rate"); // An LSTM that inherited it would prewarm for longer.
        }
        tw_model *model = load_json(json);
        tw_write_options options = options_for(seed % 4 < 2 ? TW_FORMAT_NAM : TW_FORMAT_NAMB, NULL);
        options.quality = (double)(seed % 5) / 4;
        tw_model *single = converted(model, options);
        assert_same_sound(model, options.quality, single);
        tw_size_info size = TW_SIZE_INFO_INIT;
        assert_int_equal(tw_model_get_size(single, 0, &size, NULL), TW_OK);
        assert_true(size.next_quality > 1);
        tw_model_free(single);
        tw_model_free(model);
        json_object_put(json);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_gives_the_model_back),
        cmocka_unit_test(layouts_match_an_independent_encoder),
        cmocka_unit_test(one_size_plays_as_it_does_inside_its_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
