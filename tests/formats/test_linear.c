// Linear models with several channels, in both layouts, and those made from an impulse response.
#include "refusals.h"
#include "support/convert.h"
#include "support/tiny_models.h"

#include <math.h>
#include <stdlib.h>

#define LINEAR(inputs, outputs, weights)                                                                        \
    FILTER(",'config':{'receptive_field':2,'bias':true,'in_channels':" #inputs ",'out_channels':" #outputs "}," \
           "'weights':[" weights "]")

enum { FRAMES = 3 };

static void assert_plays(const tw_model *model, const float *in, const float *expected)
{
    float out[FRAMES * 4];
    tw_plan *plan = make_plan(model, 1, NULL);
    tw_engine *engine = make_engine(plan);
    tw_engine_process(engine, in, out, FRAMES);
    for (size_t i = 0; i < FRAMES * tw_model_output_channels(model); i++) {
        assert_near((double)out[i], (double)expected[i], 0);
    }
    tw_engine_free(engine);
    tw_plan_free(plan);
}

static void assert_plays_in_every_format(const char *quoted, size_t warnings, const float *in, const float *expected)
{
    warning_log log;
    const tw_load_options options = logging_options(&log);
    tw_model *model = NULL;
    assert_int_equal(load_quoted(quoted, &options, &model, NULL), TW_OK);
    assert_int_equal(log.count, warnings);
    for (int format = TW_FORMAT_NAMB; format <= TW_FORMAT_NAM; format++) {
        tw_model *copy = converted(model, options_for((tw_format)format, NULL));
        assert_plays(copy, in, expected);
        tw_model_free(copy);
    }
    tw_model_free(model);
}

static void each_output_has_its_own_response_and_bias(void **state)
{
    (void)state;
    assert_plays_in_every_format(LINEAR(1, 2, "1,2,3,4,10,20"), 0, (const float[]){1, 0, 0},
                                 (const float[]){11, 23, 12, 24, 10, 20});
}

static void inputs_are_summed_and_share_a_bias(void **state)
{
    (void)state;
    assert_plays_in_every_format(LINEAR(2, 1, "1,2,3,4,10"), 0, (const float[]){1, 0, 0, 1, 0, 0},
                                 (const float[]){11, 15, 14});
}

static void equal_counts_share_a_response(void **state)
{
    (void)state;
    assert_plays_in_every_format(LINEAR(2, 2, "1,2,10"), 0, (const float[]){1, 0, 0, 1, 0, 0},
                                 (const float[]){11, 10, 12, 11, 10, 12});
}

static void the_old_layout_plays_as_it_did_with_a_warning(void **state)
{
    (void)state;
    assert_plays_in_every_format(LINEAR(1, 2, "1,2,10"), 1, (const float[]){1, 0, 0},
                                 (const float[]){11, 0, 12, 0, 10, 0});
    assert_plays_in_every_format(LINEAR(2, 3, "1,2,10"), 1, (const float[]){1, 0, 0, 1, 0, 0},
                                 (const float[]){11, 10, 0, 12, 11, 0, 10, 12, 0});
}

static void a_packed_file_holds_either_layout_but_not_both(void **state)
{
    (void)state;
    tw_write_options options = options_for(TW_FORMAT_NAMB, NULL);
    options.packed = true;
    tw_model *old = model_from(SEQUENTIAL(LINEAR(1, 2, "1,2,10") "," LINEAR(2, 1, "1,0,0")));
    tw_model *copy = converted(old, options);
    assert_plays(copy, (const float[]){1, 0, 0}, (const float[]){11, 12, 10});
    tw_model *mixed = model_from(SEQUENTIAL(LINEAR(1, 2, "1,2,10") "," LINEAR(2, 1, "1,2,3,4,10")));
    tw_error error;
    assert_int_equal(tw_model_write(mixed, &options, refuse_bytes, NULL, &error), TW_ERR_UNSUPPORTED);
    assert_contains(error.message, "write it unpacked");
    tw_model_free(mixed);
    tw_model_free(copy);
    tw_model_free(old);
}

static void other_counts_are_refused(void **state)
{
    (void)state;
    static const refusal cases[] = {
        {LINEAR(1, 2, "1,2,3,4,10"), TW_ERR_INVALID, "weights", "needs 6 weights"},
        {LINEAR(2, 3, "1,2,3,4,5,6,7,8,9"), TW_ERR_INVALID, "config", "cannot take 2 channels and give 3"},
    };
    assert_refused(cases, COUNT_OF(cases));
}

static void an_impulse_response_becomes_a_model(void **state)
{
    (void)state;
    const float *const stereo[] = {(const float[]){1, 0.5F}, (const float[]){-1, 0.25F}};
    tw_model *model = NULL;
    assert_int_equal(tw_model_from_impulse(stereo, 2, 2, 44100, &model, NULL), TW_OK);
    tw_model *expected = model_from(FILTER(",'version':'0.7.0','sample_rate':44100,'weights':[1,0.5,-1,0.25],"
                                           "'config':{'receptive_field':2,'bias':false,'out_channels':2}"));
    tw_model *copy = converted(model, options_for(TW_FORMAT_NAM, NULL));
    assert_same_model(copy, expected, true);
    assert_plays(model, (const float[]){0.5F, 0, 0}, (const float[]){0.5F, -0.5F, 0.25F, 0.125F, 0, 0});
    tw_model_free(copy);
    tw_model_free(expected);
    tw_model_free(model);
}

static void an_unusable_impulse_response_is_refused(void **state)
{
    (void)state;
    const float *const samples[] = {(const float[]){1, 2}, (const float[]){3, INFINITY}};
    static const struct {
        size_t frames, channels;
        double rate;
        const char *cause;
    } cases[] = {{0, 1, 48000, "is empty"},
                 {1, 4, 48000, "has 4 channels"},
                 {2, 2, 48000, "frame 1 of the"},
                 {SIZE_MAX, 1, 48000, "longer than the limit"},
                 {1, 1, 0, "sample rate"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tw_model *model = NULL;
        tw_error error;
        assert_int_not_equal(
            tw_model_from_impulse(samples, cases[i].channels, cases[i].frames, cases[i].rate, &model, &error), TW_OK);
        assert_null(model);
        assert_contains(error.message, cases[i].cause);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_output_has_its_own_response_and_bias),
        cmocka_unit_test(inputs_are_summed_and_share_a_bias),
        cmocka_unit_test(equal_counts_share_a_response),
        cmocka_unit_test(the_old_layout_plays_as_it_did_with_a_warning),
        cmocka_unit_test(a_packed_file_holds_either_layout_but_not_both),
        cmocka_unit_test(other_counts_are_refused),
        cmocka_unit_test(an_impulse_response_becomes_a_model),
        cmocka_unit_test(an_unusable_impulse_response_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
