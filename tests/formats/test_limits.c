// The limits of docs/limits.md: a model past one is refused, and the limit is named.
#include "formats/document.h"
#include "formats/refusals.h"
#include "model/limits.h"
#include "support/convert.h"
#include "support/rigs.h"
#include "support/tiny_models.h"
#include "json/limits.h"

#include <stdio.h>
#include <stdlib.h>

/// Returns `pattern` with its one @ replaced by `times` copies of `piece`. The caller frees it.
static char *repeated(const char *pattern, const char *piece, size_t times)
{
    const char *mark = strchr(pattern, '@');
    char *text = calloc(strlen(pattern) + times * strlen(piece), 1);
    if (text == NULL || mark == NULL) {
        abort();
    }
    char *end = (char *)memcpy(text, pattern, (size_t)(mark - pattern)) + (mark - pattern);
    for (size_t i = 0; i < times; i++) {
        end = stpcpy(end, piece);
    }
    stpcpy(end, mark + 1);
    return text;
}

static void assert_past_limit(const char *pattern, const char *piece, size_t times, const char *path, const char *cause)
{
    char *text = repeated(pattern, piece, times);
    assert_refused(&(refusal){text, TW_ERR_LIMIT, path, cause}, 1);
    free(text);
}

static void json_is_bounded_before_it_is_parsed(void **state)
{
    (void)state;
    // None of these is whole, so parsing one would give another error.
    assert_past_limit("{'a':[@", "{},", TW_MAX_JSON_STRUCTURES, "", "objects");
    assert_past_limit("{'a':[@", "0,", TW_MAX_JSON_VALUES + 1, "", "values");
    assert_past_limit("{'a':@", "[", TW_MAX_JSON_DEPTH + 1, "", "deeper");

    char *text = calloc(TW_MAX_JSON_BYTES + 1, 1);
    assert_non_null(text);
    stpcpy(text, "{ ");
    tw_model *model = NULL;
    tw_error error;
    assert_int_equal(tw_model_load_memory(text, TW_MAX_JSON_BYTES + 1, NULL, &model, &error), TW_ERR_LIMIT);
    assert_contains(error.message, "96 MiB");
    free(text);
}

static void weights_have_a_higher_limit_than_other_values(void **state)
{
    (void)state;
    assert_past_limit("{'weights':[@0]}", "0,", TW_MAX_JSON_FLOATS, "", "8000000 weights");
    char *others = repeated("{'a':[@0],'weights':[@0]}", "0,", TW_MAX_JSON_VALUES_BESIDE_FLOATS);
    assert_past_limit(others, "0,", TW_MAX_JSON_VALUES, "", "2000000 values");
    free(others);
    assert_past_limit("{'metadata':{'weights':[@0]},'a':0}", "0,", TW_MAX_JSON_VALUES, "", "2000000 values");

    char *text = repeated(SEQUENTIAL(FILTER("") "," FILTER(",'config':{'receptive_field':1200000,'bias':false,"
                                                           "'out_channels':2},'weights':[@1]")),
                          "0.1,", 2 * 1200000 - 1);
    tw_model *reverb = model_from(text);
    tw_model *again = converted(reverb, options_for(TW_FORMAT_NAM, NULL));
    assert_same_model(reverb, again, true);
    tw_model_free(again);
    tw_model_free(reverb);

    text[strlen(text) - 100] = '\0';
    assert_refused(&(refusal){text, TW_ERR_DAMAGED, "", "cut off"}, 1);
    free(text);
}

static void metadata_is_bounded_but_may_hold_a_picture(void **state)
{
    (void)state;
    static const char sixteen[] = "0123456789012345";
    assert_past_limit(FILTER(",'metadata':{'a':[@0]}"), "0,", TW_MAX_DOCUMENT_VALUES, "", "config and metadata");
    assert_past_limit(FILTER(",'metadata':{'a':'@'}"), sixteen, TW_MAX_DOCUMENT_BYTES / 16, "", "16 MiB");
    assert_past_limit(FILTER(",'@':0"), sixteen, TW_MAX_DOCUMENT_BYTES / 16, "", "16 MiB");
    assert_past_limit(FILTER(",'a':0.@"), sixteen, TW_MAX_DOCUMENT_BYTES / 16, "", "16 MiB");

    char *text = repeated(FILTER(",'metadata':{'picture':'@'}"), sixteen, 1 << 16);
    tw_model *model = model_from(text);
    char *edit = repeated("more=@", sixteen, TW_MAX_DOCUMENT_BYTES / 16 - 1000);
    tw_write_options options = options_for(TW_FORMAT_NAMB, NULL);
    options.set = (const char *const[]){edit, NULL};
    written file = {0};
    assert_int_equal(tw_model_write(model, &options, collect_bytes, &file, NULL), TW_ERR_LIMIT); // It would not load.
    tw_model_free(model);
    free(edit);
    free(text);
}

#define LSTM(config) FILTER(",'architecture':'LSTM','config':{" config "}")

static void assert_nesting_is_bounded(void)
{
    char text[8192] = FILTER("");
    for (int depth = 1; depth <= TW_MAX_NESTING + 1; depth++) {
        char *inner = strdup(text);
        snprintf(text, sizeof text, depth % 2 == 0 ? NEST("%s") : SEQUENTIAL("%s"), inner);
        free(inner);
        tw_model *model = NULL;
        tw_error error;
        assert_int_equal(load_quoted(text, NULL, &model, &error), depth <= TW_MAX_NESTING ? TW_OK : TW_ERR_LIMIT);
        assert_contains(error.message, depth <= TW_MAX_NESTING ? "" : "deeper than the limit of 16");
        tw_model_free(model);
    }
}

static void each_size_is_bounded(void **state)
{
    (void)state;
    static const refusal cases[] = {
        {WAVENET(",'channels':1025"), TW_ERR_LIMIT, "config.layers[0].channels", "limit of 1024"},
        {WAVENET(",'kernel_size':1025"), TW_ERR_LIMIT, "config.layers[0].kernel_size", "limit of 1024"},
        {WAVENET(",'dilations':[1048577]"), TW_ERR_LIMIT, "config.layers[0].dilations[0]", "limit of 1048576"},
        {LSTM("'num_layers':513,'hidden_size':1"), TW_ERR_LIMIT, "config.num_layers", "limit of 512"},
        {LSTM("'num_layers':1,'hidden_size':1025"), TW_ERR_LIMIT, "config.hidden_size", "limit of 1024"},
        {FILTER(",'config':{'receptive_field':4194305}"), TW_ERR_LIMIT, "config.receptive_field", "limit of 4194304"},
    };
    assert_refused(cases, COUNT_OF(cases));
    assert_past_limit(WAVENET(",'dilations':[@1]"), "1,", TW_MAX_LAYERS, "config.layers[0].dilations", "limit of 512");
    assert_past_limit(WAVENET_WITH("'layers':[@0]"), "0,", TW_MAX_ARRAYS, "config.layers", "limit of 32");
    assert_past_limit(CONTAINER("@0"), "0,", TW_MAX_SUBMODELS, "config.submodels", "limit of 64");
    assert_past_limit(SEQUENTIAL("@0"), "0,", TW_MAX_SUBMODELS, "config.models", "limit of 64");
    assert_nesting_is_bounded();
    assert_past_limit(WAVENET(",'activation':{'type':'PReLU','negative_slopes':[@0]}"), "0,", TW_MAX_CHANNELS,
                      "config.layers[0].activation.negative_slopes", "limit of 1024");
}

static void the_layers_of_all_submodels_count_together(void **state)
{
    (void)state;
    static const struct {
        const char *submodel, *path;
    } deep[] = {
        {SUBMODEL(1, WAVENET(",'dilations':[@1]")) ",", "config.submodels[16].model.config.layers[0]"},
        {SUBMODEL(1, LSTM("'num_layers':512,'hidden_size':1,'unused':[@1]")) ",", "config.submodels[16].model.config"},
        {SUBMODEL(1, FILTER(",'architecture':'ConvNet','config':{'channels':1,'batchnorm':false,'activation':'ReLU',"
                            "'dilations':[@1]}")) ",",
         "config.submodels[16].model.config"},
        {SUBMODEL(1, WAVENET_WITH("'layers':[" ARRAY("") "]" POST_HEAD(",'kernel_sizes':[@1]"))) ",",
         "config.submodels[15].model.config.head"},
    };
    for (size_t i = 0; i < COUNT_OF(deep); i++) {
        char *submodel = repeated(deep[i].submodel, "1,", TW_MAX_LAYERS - 1);
        assert_past_limit(CONTAINER("@0"), submodel, TW_MAX_FILE_LAYERS / TW_MAX_LAYERS + 1, deep[i].path,
                          "8192 layers");
        free(submodel);
    }
}

static void settling_is_bounded_before_it_starts(void **state)
{
    (void)state;
    char *text = repeated(
        FILTER(",'architecture':'LSTM','config':{'num_layers':1,'hidden_size':144},'sample_rate':1e6,'weights':[@0]"),
        "0,", 4 * 144 * 146 + 3 * 144);
    tw_model *model = model_from(text);
    tw_plan *plan = NULL;
    tw_error error;
    assert_int_equal(tw_plan_create(model, NULL, &plan, &error), TW_ERR_LIMIT);
    assert_contains(error.message, "500000 frames of silence");
    tw_model_free(model);
    free(text);
}

static void assert_no_amp(size_t channels, const char *quoted, bool as_pedal, const char *cause)
{
    tw_model *model = model_from(quoted);
    tw_rig *rig = make_rig(48000, channels, false);
    tw_amp_options options = TW_AMP_OPTIONS_INIT;
    *(as_pedal ? &options.pedal : &options.model) = model;
    tw_error error;
    assert_int_equal(tw_rig_set_amp(rig, &options, &error), TW_ERR_LIMIT);
    assert_contains(error.message, cause);
    tw_rig_free(rig);
    tw_model_free(model);
}

static void a_rig_counts_the_memory_of_all_its_channels(void **state)
{
    (void)state;
    static const char long_memory[] =
        FILTER(",'architecture':'WaveNet','weights':[1,2,3,4,5,6,7,8,9],'config':{"
               "'head_scale':1,'layers':[" ARRAY(",'kernel_size':2,'dilations':[1048576]") "]}");
    tw_rig *stereo = make_rig(48000, 2, false);
    give_quoted_amp(stereo, long_memory);
    tw_rig_free(stereo);
    assert_no_amp(64, long_memory, false, "on 64 channels would take more memory");
    assert_no_amp(2, FILTER(",'config':{'receptive_field':2,'bias':false,'out_channels':1024}"), true, "2048 channels");

    tw_cabinet_options cabinet = TW_CABINET_OPTIONS_INIT;
    cabinet.frames = 48000;
    float *noise = make_noise(1, cabinet.frames, 1);
    cabinet.samples = noise;
    tw_rig *rig = make_rig(48000, 1024, false);
    tw_error error;
    assert_int_equal(tw_rig_set_cabinet(rig, &cabinet, &error), TW_ERR_LIMIT);
    assert_contains(error.message, "impulse response on 1024 channels");
    tw_rig_free(rig);
    free(noise);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_is_bounded_before_it_is_parsed),
        cmocka_unit_test(weights_have_a_higher_limit_than_other_values),
        cmocka_unit_test(metadata_is_bounded_but_may_hold_a_picture),
        cmocka_unit_test(each_size_is_bounded),
        cmocka_unit_test(the_layers_of_all_submodels_count_together),
        cmocka_unit_test(settling_is_bounded_before_it_starts),
        cmocka_unit_test(a_rig_counts_the_memory_of_all_its_channels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
