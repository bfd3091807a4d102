// Sequential models: examples with known answers. test_random_models compares many more with the reference evaluator.
#include "refusals.h"
#include "support/convert.h"
#include "support/tiny_models.h"

#include <math.h>
#include <stdlib.h>

#define GAIN(factor, more) FILTER(",'config':{'receptive_field':1,'bias':false},'weights':[" #factor "]" more)
#define OFFSET(level) FILTER(",'config':{'receptive_field':1,'bias':true},'weights':[1," #level "]")
#define TWO_GAINS CONTAINER(SUBMODEL(0.5, GAIN(3, "")) "," SUBMODEL(1, GAIN(5, "")))

static void assert_click_gives(const tw_model *model, double quality, float first, float second, float third)
{
    tw_plan *plan = make_plan(model, quality, NULL);
    float *out = play_mono(plan, (const float[]){0.5F, 0, 0}, 3, 3);
    assert_near((double)out[0], (double)first, 0);
    assert_near((double)out[1], (double)second, 0);
    assert_near((double)out[2], (double)third, 0);
    free(out);
    tw_plan_free(plan);
}

static tw_size_info size_at(const tw_model *model, double quality)
{
    tw_size_info size = TW_SIZE_INFO_INIT;
    assert_int_equal(tw_model_get_size(model, quality, &size, NULL), TW_OK);
    return size;
}

static void each_child_feeds_the_next_in_every_format(void **state)
{
    (void)state;
    tw_model *model = model_from(SEQUENTIAL(FILTER("") "," SEQUENTIAL(GAIN(2, ""))));
    assert_click_gives(model, 1, 0.5F, -2, 0);
    tw_write_options ways[] = {options_for(TW_FORMAT_NAM, NULL), options_for(TW_FORMAT_NAMB, NULL),
                               options_for(TW_FORMAT_NAMB, NULL)};
    ways[2].packed = true;
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        tw_model *copy = converted(model, ways[i]);
        assert_same_model(model, copy, true);
        assert_click_gives(copy, 1, 0.5F, -2, 0);
        tw_model_free(copy);
    }
    tw_model_free(model);
}

static void a_filter_starts_with_an_empty_history(void **state)
{
    (void)state;
    // Linear children ask for no prewarm, so the filter has not yet heard the offset that comes before it.
    tw_model *model = model_from(SEQUENTIAL(OFFSET(1) "," FILTER("")));
    assert_click_gives(model, 1, 0.75F, 0.5F - 3, 0.5F - 2);
    tw_model_free(model);
}

static void the_quality_reaches_every_child(void **state)
{
    (void)state;
    tw_model *model = model_from(SEQUENTIAL(TWO_GAINS "," SEQUENTIAL(TWO_GAINS)));
    assert_click_gives(model, 0, 4.5F, 0, 0);
    assert_click_gives(model, 1, 12.5F, 0, 0);
    assert_true(size_at(model, 0).next_quality == 0.5 && size_at(model, 0.5).next_quality > 1);

    tw_write_options options = options_for(TW_FORMAT_NAM, NULL);
    options.quality = 0;
    tw_model *small = converted(model, options);
    assert_click_gives(small, 1, 4.5F, 0, 0);
    assert_true(size_at(small, 0).next_quality > 1);
    tw_model_free(small);
    tw_model_free(model);
}

static void the_whole_has_its_childrens_rate_but_only_its_own_levels(void **state)
{
    (void)state;
    tw_model *model = model_from(SEQUENTIAL_WITH(
        GAIN(2, ",'metadata':{'name':'Amp','loudness':-3,'input_level_dbu':9}") "," FILTER(",'sample_rate':44100"),
        ",'metadata':{'loudness':-20}"));
    tw_model *copy = converted(model, options_for(TW_FORMAT_NAMB, NULL));
    assert_same_model(model, copy, true);
    tw_model_info info = TW_MODEL_INFO_INIT;
    assert_int_equal(tw_model_get_info(copy, &info, NULL), TW_OK);
    const tw_size_info size = size_at(copy, 1);
    assert_true(tw_model_sample_rate(copy) == 44100);
    assert_true(info.loudness == -20 && size.loudness == -20);
    assert_true(info.name == NULL && isnan(info.input_level_dbu) && isnan(size.input_level_dbu));
    assert_string_equal(size.architecture, "Sequential");
    assert_string_equal(size.shape, "Linear 1 taps + Linear 2 taps");
    assert_true(size.weight_count == 3 && size.receptive_field == 2 && size.multiply_adds == 3 && size.work == 3);
    tw_model_free(copy);
    tw_model_free(model);
}

static void differences_name_the_child(void **state)
{
    (void)state;
    tw_model *a = model_from(SEQUENTIAL(FILTER("") "," GAIN(2, ",'metadata':{'name':'a'}")));
    tw_model *b = model_from(SEQUENTIAL(FILTER("") "," GAIN(3, "")));
    const differences found = differences_between(a, b);
    assert_contains(found.listing, "config.models[1].metadata.name");
    assert_contains(found.listing, "models.1.taps.weight");
    tw_model_free(a);
    tw_model_free(b);
}

static void a_chain_that_does_not_fit_together_is_refused(void **state)
{
    (void)state;
    static const refusal cases[] = {
        {SEQUENTIAL(""), TW_ERR_INVALID, "config.models", "must not be empty"},
        {SEQUENTIAL_WITH(FILTER(""), ",'weights':[1]"), TW_ERR_INVALID, "weights", "needs 0 weights"},
        {SEQUENTIAL(FILTER("") "," FILTER(",'weights':[1]")), TW_ERR_INVALID, "config.models[1].weights", "needs 2"},
        {SEQUENTIAL(FILTER("") "," FILTER(",'config':{'receptive_field':1,'bias':false,'in_channels':2}")),
         TW_ERR_INVALID, "config.models[1]", "takes 2 channels, but the model before it gives 1"},
        {SEQUENTIAL(FILTER(",'sample_rate':44100") "," SEQUENTIAL(FILTER(",'sample_rate':48000"))), TW_ERR_INVALID,
         "config.models[0].sample_rate", "is 44100 Hz, inside a model made for 48000 Hz"},
        {SEQUENTIAL_WITH(FILTER(",'sample_rate':44100"), ",'sample_rate':48000"), TW_ERR_INVALID,
         "config.models[0].sample_rate", "is 44100 Hz"},
        {SEQUENTIAL("{'receptive_field':2,'bias':false}"), TW_ERR_UNSUPPORTED, "config.models[0]",
         "export the model again"},
    };
    assert_refused(cases, COUNT_OF(cases));
}

static void formats_that_cannot_hold_one_give_the_way_out(void **state)
{
    (void)state;
    tw_model *model = model_from(SEQUENTIAL(FILTER("")));
    static const tw_format formats[] = {TW_FORMAT_NAMB_V1, TW_FORMAT_TONE3000};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const tw_write_options options = options_for(formats[i], NULL);
        tw_error error;
        assert_int_equal(tw_model_write(model, &options, refuse_bytes, NULL, &error), TW_ERR_UNSUPPORTED);
        assert_contains(error.message, "cannot hold a Sequential");
        assert_contains(error.message, "v2");
    }
    tw_model_free(model);
}

static void a_last_child_may_be_a_reverb_of_over_a_million_taps(void **state)
{
    (void)state;
    enum { TAPS = 1208121, FRAMES = TAPS + 100 };
    // Echoes of 0.25 at the second tap and of 0.5 at the last, after an amp that doubles and adds 1.
    char *start = unquote(SEQUENTIAL(FILTER(",'config':{'receptive_field':1,'bias':true},'weights':[2,1]") "," FILTER(
        ",'config':{'receptive_field':1208121,'bias':false},'weights':[@]")));
    char *text = malloc(strlen(start) + (size_t)2 * TAPS + 16);
    assert_non_null(text);
    char *end = strchr(start, '@');
    *end++ = '\0';
    char *at = stpcpy(stpcpy(text, start), "0,0.25,");
    for (size_t tap = 2; tap + 1 < TAPS; tap++) {
        at = stpcpy(at, "0,");
    }
    stpcpy(stpcpy(at, "0.5"), end);
    tw_model *model = load_text(text);
    assert_in_range(size_at(model, 1).work, 5000, 20000);
    tw_plan *plan = make_plan(model, 1, NULL);
    float *in = zeroed_samples(FRAMES);
    in[10] = 1;
    float *out = play_mono(plan, in, FRAMES, 4096);
    assert_near((double)out[10], 0.25, 1e-5);
    assert_near((double)out[11], 0.75, 1e-5);
    assert_near((double)out[TAPS - 2], 0.25, 1e-5);
    assert_near((double)out[TAPS - 1], 0.75, 1e-5);
    assert_near((double)out[TAPS + 9], 1.75, 1e-5);
    free(out);
    free(in);
    tw_plan_free(plan);
    tw_model_free(model);
    free(text);
    free(start);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_child_feeds_the_next_in_every_format),
        cmocka_unit_test(a_filter_starts_with_an_empty_history),
        cmocka_unit_test(the_quality_reaches_every_child),
        cmocka_unit_test(the_whole_has_its_childrens_rate_but_only_its_own_levels),
        cmocka_unit_test(differences_name_the_child),
        cmocka_unit_test(a_chain_that_does_not_fit_together_is_refused),
        cmocka_unit_test(formats_that_cannot_hold_one_give_the_way_out),
        cmocka_unit_test(a_last_child_may_be_a_reverb_of_over_a_million_taps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
