// The .nam reader: the forms that it accepts, and the cause that it gives for the rest.
#include "formats/refusals.h"
#include "model/model.h"
#include "support/play.h"
#include "support/test.h"
#include "support/tiny_models.h"

static void harmless_differences_give_the_same_model(void **state)
{
    (void)state;
    static const char *const texts[] = {
        FILTER(""),
        "\xEF\xBB\xBF" FILTER(""),
        "\r\n\t " FILTER("") "\r\nmore text",
        "{'weights':[5e-1,-2.0],\r\n'config':{'bias':false,'receptive_field':2.0},'architecture':'Linear','version':'0."
        "7.0'}",
        FILTER(",'sample_rate':null,'unknown':{'a':[1]}"),
        FILTER(",'sample_rate':-1"),
        FILTER(",'config':{'receptive_field':2,'bias':false,'implementation':'Partitioned-FFT','layers':[]}"),
        FILTER(",'metadata':null"),
        FILTER(",'metadata':'text'"),
        FILTER(",'metadata':[1]"),
        FILTER(",'metadata':{'loudness':NaN,'gain':-Infinity,'input_level_dbu':'12','output_level_dbu':1e999}"),
        FILTER(",'metadata':{'name':5,'date':'today','modeled_by':'Ren\xE9','gear_make':'\\ud83c \\u0000'}"),
        FILTER(",'metadata':{'training':[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]"
               "]}"),
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        warning_log log;
        const tw_load_options options = logging_options(&log);
        tw_model *model = NULL;
        tw_error error;
        if (load_quoted(texts[i], &options, &model, &error) != TW_OK) {
            fail_msg("%s: %s %s", texts[i], error.path, error.message);
        }
        assert_int_equal(log.count, 0);
        assert_true(tw_model_sample_rate(model) == 0);
        assert_memory_equal(model->network.weights, ((const float[]){0.5F, -2}), 2 * sizeof(float));
        tw_model_free(model);
    }
}

static void the_rate_comes_from_the_model_or_its_submodels(void **state)
{
    (void)state;
    static const char *const texts[] = {FILTER(",'sample_rate':44100"), FILTER(",'sample_rate':44100.0"),
                                        NEST(FILTER(",'sample_rate':44100"))};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        tw_model *model = model_from(texts[i]);
        assert_true(tw_model_sample_rate(model) == 44100);
        tw_model_free(model);
    }
}

static void slimming_with_no_method_or_no_widths_is_off(void **state)
{
    (void)state;
    static const char *const texts[] = {WAVENET(",'slimmable':false"), WAVENET(",'slimmable':{}"),
                                        WAVENET(",'slimmable':{'method':''}"), WAVENET(SLIMMABLE("[]"))};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        tw_model *model = model_from(texts[i]);
        assert_int_equal(model->network.wavenet.arrays[0].slim_count, 0);
        tw_model_free(model);
    }
}

static void a_later_patch_version_loads_with_a_warning(void **state)
{
    (void)state;
    warning_log log;
    const tw_load_options options = logging_options(&log);
    tw_model *model = NULL;
    assert_int_equal(load_quoted(FILTER(",'version':'0.7.3'"), &options, &model, NULL), TW_OK);
    assert_int_equal(log.count, 1);
    assert_contains(log.last.message, "0.7.3");
    tw_model_free(model);
}

static void faults_in_any_model_are_located(void **state)
{
    (void)state;
    static const refusal cases[] = {
        {FILTER(",'version':null"), TW_ERR_INVALID, "version", "missing"},
        {FILTER(",'version':'0.5'"), TW_ERR_INVALID, "version", "three numbers"},
        {FILTER(",'version':'0.5.4-beta'"), TW_ERR_INVALID, "version", "three numbers"},
        {FILTER(",'version':'0.4.9'"), TW_ERR_UNSUPPORTED, "version", "older"},
        {FILTER(",'version':'0.8.0'"), TW_ERR_UNSUPPORTED, "version", "newer"},
        {FILTER(",'version':'1.5.0'"), TW_ERR_UNSUPPORTED, "version", "newer"},
        {FILTER(",'architecture':'CatLSTM'"), TW_ERR_UNSUPPORTED, "architecture", "\"CatLSTM\""},
        {FILTER(",'version':'1.0.0','architecture':'Fork'"), TW_ERR_UNSUPPORTED, "architecture", "\"Fork\""},
        {FILTER(",'version':'1.0.0','architecture':'Fork','config':{'params':[]}"), TW_ERR_UNSUPPORTED, "architecture",
         "\"Fork\" is a model with knobs"},
        {FILTER(",'config':[]"), TW_ERR_INVALID, "config", "must be an object, not a list"},
        {FILTER(",'sample_rate':'48k'"), TW_ERR_INVALID, "sample_rate", "must be a number"},
        {FILTER(",'sample_rate':1e9"), TW_ERR_LIMIT, "sample_rate", "limit"},
        {FILTER(",'weights':[1]"), TW_ERR_INVALID, "weights", "needs 2 weights, but the file has 1"},
        {FILTER(",'weights':[1,2,3]"), TW_ERR_INVALID, "weights", "needs 2 weights, but the file has 3"},
        {FILTER(",'weights':[1,NaN]"), TW_ERR_INVALID, "weights[1]", "finite"},
        {FILTER(",'weights':[1e39,1]"), TW_ERR_INVALID, "weights[0]", "finite"},
        {FILTER(",'weights':[1,'2']"), TW_ERR_INVALID, "weights[1]", "not a string"},
        {FILTER(",'config':{'receptive_field':2.5,'bias':false}"), TW_ERR_INVALID, "config.receptive_field", "whole"},
        {FILTER(",'config':{'receptive_field':2,'bias':false,'implementation':'gpu'}"), TW_ERR_UNSUPPORTED,
         "config.implementation", "gpu"},
        {FILTER(",'architecture':'LSTM','config':{'num_layers':1,'hidden_size':1,'input_size':2}"), TW_ERR_INVALID,
         "config.input_size", "in_channels"},
        {FILTER(",'architecture':'ConvNet','weights':[1,1,0,-1,1,0,0.5,1,0],"
                "'config':{'channels':1,'dilations':[1],'batchnorm':true,'activation':'ReLU'}"),
         TW_ERR_INVALID, "weights", "variance"},
        {WAVENET_WITH("'layers':[" ARRAY("") "],'head_scale':NaN"), TW_ERR_INVALID, "config.head_scale", "finite"},
        {WAVENET(",'head1x1':{'active':false,'out_channels':1,'groups':1e999}"), TW_ERR_INVALID,
         "config.layers[0].head1x1.groups", "finite"},
        {CONTAINER(""), TW_ERR_INVALID, "config.submodels", "empty"},
        {CONTAINER(SUBMODEL(0.5, FILTER(""))), TW_ERR_INVALID, "config.submodels[0].max_value", "at least 1"},
        {CONTAINER(SUBMODEL(1, FILTER("")) "," SUBMODEL(1, FILTER(""))), TW_ERR_INVALID,
         "config.submodels[1].max_value", "above"},
        {NEST(FILTER(",'weights':[]")), TW_ERR_INVALID, "config.submodels[0].model.weights", "needs 2"},
    };
    assert_refused(cases, COUNT_OF(cases));
}

static void faults_in_a_wavenet_are_located(void **state)
{
    (void)state;
    static const refusal cases[] = {
        {WAVENET(",'channels':0"), TW_ERR_INVALID, "config.layers[0].channels", "at least 1"},
        {WAVENET(",'channels':1e30"), TW_ERR_LIMIT, "config.layers[0].channels", "limit"},
        {WAVENET(",'dilations':[1,-2]"), TW_ERR_INVALID, "config.layers[0].dilations[1]", "is -2"},
        {WAVENET(",'kernel_sizes':[1]"), TW_ERR_INVALID, "config.layers[0]", "both"},
        {WAVENET(",'activation':'GELU'"), TW_ERR_UNSUPPORTED, "config.layers[0].activation", "\"GELU\""},
        {WAVENET(",'activation':{'name':'Tanh'}"), TW_ERR_INVALID, "config.layers[0].activation.type", "missing"},
        {WAVENET(",'activation':['Tanh','Tanh']"), TW_ERR_INVALID, "config.layers[0].activation", "has 2 items"},
        {WAVENET(",'activation':{'type':'PReLU','negative_slopes':[1,2]}"), TW_ERR_INVALID,
         "config.layers[0].activation", "2 slopes for 1 channels"},
        {WAVENET(",'gating_mode':'open'"), TW_ERR_UNSUPPORTED, "config.layers[0].gating_mode", "blended"},
        {WAVENET(",'groups_input':0"), TW_ERR_INVALID, "config.layers[0].groups_input", "at least 1"},
        {WAVENET(",'groups_input':2"), TW_ERR_INVALID, "config.layers[0].groups_input", "divide"},
        {WAVENET(",'conv_pre_film':{'groups':2}"), TW_ERR_INVALID, "config.layers[0].conv_pre_film", "divide"},
        {WAVENET(",'head1x1_post_film':{}"), TW_ERR_INVALID, "config.layers[0].head1x1_post_film", "head1x1 is not"},
        {WAVENET(",'bottleneck':2,'layer1x1':{'active':false,'groups':1}"), TW_ERR_INVALID,
         "config.layers[0].bottleneck", "layer1x1 is off"},
        {WAVENET(",'input_size':2"), TW_ERR_INVALID, "config.layers[0].input_size", "in_channels"},
        {WAVENET(",'condition_size':2"), TW_ERR_INVALID, "config.layers[0].condition_size", "condition"},
        {WAVENET(SLIMMABLE("[1,1]")), TW_ERR_INVALID, "config.layers[0].slimmable.kwargs.allowed_channels", "rise"},
        {WAVENET(SLIMMABLE("[2]")), TW_ERR_INVALID, "config.layers[0].slimmable.kwargs.allowed_channels", "end at"},
        {WAVENET(",'slimmable':{'method':'prune'}"), TW_ERR_UNSUPPORTED, "config.layers[0].slimmable.method", "prune"},
        {WAVENET_WITH("'layers':[" ARRAY(SLIMMABLE("[1]")) "]" POST_HEAD("")), TW_ERR_UNSUPPORTED,
         "config.layers[0].slimmable", "post-stack head"},
        {WAVENET_WITH("'layers':[" ARRAY("") "]" POST_HEAD(",'in_channels':2")), TW_ERR_INVALID,
         "config.head.in_channels", "head size is 1"},
        {WAVENET_WITH("'layers':[" ARRAY("") "," ARRAY(",'bottleneck':2") "]"), TW_ERR_INVALID,
         "config.layers[1].bottleneck", "previous array"},
        {WAVENET_WITH("'layers':[" ARRAY("") "],'condition_dsp':" FILTER(",'weights':[]")), TW_ERR_INVALID,
         "config.condition_dsp.weights", "needs 2"},
    };
    assert_refused(cases, COUNT_OF(cases));
}

static void a_syntax_error_gives_its_byte(void **state)
{
    (void)state;
    tw_model *model = NULL;
    tw_error error;
    assert_int_equal(load_quoted("\xEF\xBB\xBF {'a':?}", NULL, &model, &error), TW_ERR_DAMAGED);
    assert_int_equal(error.offset, 9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(harmless_differences_give_the_same_model),
        cmocka_unit_test(the_rate_comes_from_the_model_or_its_submodels),
        cmocka_unit_test(slimming_with_no_method_or_no_widths_is_off),
        cmocka_unit_test(a_later_patch_version_loads_with_a_warning),
        cmocka_unit_test(faults_in_any_model_are_located),
        cmocka_unit_test(faults_in_a_wavenet_are_located),
        cmocka_unit_test(a_syntax_error_gives_its_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
