// What the writers keep, change, warn of and refuse.
#include "support/convert.h"
#include "support/namb_writer.h"
#include "support/spans.h"
#include "support/test.h"
#include "support/tiny_models.h"

#include <stdlib.h>
#include <string.h>

#define LEVELS ",'metadata':{'loudness':-20.5,'input_level_dbu':null,'name':'Lite'}"
#define TWO_SIZES                                                               \
    FILTER(",'architecture':'SlimmableContainer','sample_rate':44100,'note':1," \
           "'metadata':{'loudness':-9,'input_level_dbu':14.76},"                \
           "'config':{'submodels':[" SUBMODEL(0.5, FILTER(LEVELS)) "," SUBMODEL(1, WAVENET("")) "]}")

/// Converts with `options` and back to .nam, which must contain `expected`. Returns the number of warnings.
static size_t assert_becomes(const char *quoted, tw_write_options options, const char *expected)
{
    warning_log log;
    options.on_warning = options_for(options.format, &log).on_warning;
    options.context = &log;
    tw_model *model = model_from(quoted);
    tw_model *copy = converted(model, options);
    json_object_put(as_json(copy, NULL));
    const written text = write_model(copy, options_for(TW_FORMAT_NAM, NULL));
    char *part = unquote(expected);
    assert_contains((const char *)text.data, part);
    free(part);
    free(text.data);
    tw_model_free(copy);
    tw_model_free(model);
    return log.count;
}

static size_t through_namb(const char *quoted, const char *expected)
{
    return assert_becomes(quoted, options_for(TW_FORMAT_NAMB, NULL), expected);
}

static void a_trip_through_namb_changes_nothing(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "{'weights':[-0.0,1e-45],'x':{'a':[null,1,2.5,'\xC3\xA9/\\n']},'version':'0.6.0','architecture':'Linear',"
        "'config':{'receptive_field':2,'bias':false,'y':[null]},'metadata':{'name':null,'gain':0.6702560539381163,"
        "'input_level_dbu':12.0,'output_level_dbu':-6,'training':{'esr':null},'mine':9007199254740993}}\n",
        FILTER(",'sample_rate':48000,'metadata':null") "\n", FILTER(",'sample_rate':44100.5") "\n",
        FILTER("") "\n", // The header's 48000 Hz, 12 dBu and -6 dBu are not taken for real.
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_int_equal(through_namb(texts[i], texts[i]), 0);
    }
}

static void the_header_and_json_follow_the_specification(void **state)
{
    (void)state;
    tw_model *model = model_from(FILTER(""));
    const written file = write_model(model, options_for(TW_FORMAT_NAMB, NULL));
    char *json =
        unquote("{'version':'0.5.4','architecture':'Linear','config':{'receptive_field':2,'bias':false},'weights':[]}");
    const namb_file expected = namb_from_parts(2, 0, json, 192 - 80 - strlen(json), (const float[]){0.5F, -2}, 2);
    assert_int_equal(file.size, expected.size);
    assert_memory_equal(file.data, expected.bytes, file.size);
    char *names = assert_spans_tile(file);
    assert_contains(names, "file header magic version ");
    assert_contains(names, " json padding weights taps.weight ");
    free(names);
    free(expected.bytes);
    free(json);
    free(file.data);
    tw_model_free(model);
}

static void what_other_readers_refuse_is_mended_with_a_warning(void **state)
{
    (void)state;
    assert_int_equal(through_namb(FILTER(",'metadata':{'loudness':NaN}"), "{'loudness':null}"), 1);
    assert_int_equal(through_namb(FILTER(",'metadata':{'input_level_dbu':1e300}"), "{'input_level_dbu':null}"), 1);
    assert_int_equal(through_namb(FILTER(",'metadata':{'name':5150,'gain':'high'}"), "{'name':null,'gain':null}"), 2);
    assert_int_equal(through_namb(FILTER(",'metadata':{'date':'today'}"), "{'date':null}"), 1);
    assert_int_equal(through_namb(FILTER(",'metadata':{'training':{'esr':Infinity}}"), "{'esr':null}"), 1);
    assert_int_equal(through_namb(FILTER(",'metadata':{'name':'Ren\xE9'}"), "'Ren\xC3\xA9'"), 1);
    assert_int_equal(through_namb(FILTER(",'metadata':[]"), "'metadata':null"), 1);
}

static void the_config_is_rewritten_only_where_needed(void **state)
{
    (void)state;
    assert_int_equal(through_namb(FILTER(",'sample_rate':null,'metadata':{'date':{'year':2024.0}}"),
                                  "[0.5,-2],'metadata':{'date':{'year':2024}}"),
                     0);
    through_namb(FILTER(",'config':{'receptive_field':2.0,'bias':false,'in_channels':null,'layers':[]}"),
                 "'config':{'receptive_field':2,'bias':false}");
    through_namb(FILTER(",'architecture':'LSTM','config':{'num_layers':0,'hidden_size':1}"), "'input_size':1");
    through_namb(WAVENET(",'mine':1"), ARRAY(",'mine':1"));

    const char *newer = WAVENET(",'mine':1,'kernel_size':null,'kernel_sizes':[1],'activation':[{'type':'Tanh'}],"
                                "'gating_mode':['none'],'head':{'out_channels':1,'kernel_size':1,'bias':false}");
    through_namb(newer, "'dilations':[1],'activation':'Tanh','mine':1,'kernel_size':1,'gated':false,'head_size':1,"
                        "'head_bias':false}");
    assert_becomes(newer, options_for(TW_FORMAT_NAM, NULL), "'kernel_sizes':[1],'gating_mode':['none']");
}

static void one_size_inherits_from_its_container(void **state)
{
    (void)state;
    tw_write_options options = options_for(TW_FORMAT_NAMB, NULL);
    options.quality = 0;
    assert_becomes(TWO_SIZES, options,
                   "'weights':[0.5,-2],'metadata':{'loudness':-20.5,'input_level_dbu':14.76,'name':'Lite'},"
                   "'sample_rate':44100,'note':1}");
}

static void a_size_that_cannot_take_its_containers_rate_is_refused(void **state)
{
    (void)state;
#define CONDITIONED WAVENET_WITH("'layers':[" ARRAY("") "],'condition_dsp':" NEST(FILTER(",'sample_rate':48000")))
    tw_model *model = model_from(FILTER(",'architecture':'SlimmableContainer','sample_rate':44100,"
                                        "'config':{'submodels':[" SUBMODEL(1, CONDITIONED) "]}"));
    tw_write_options options = options_for(TW_FORMAT_NAM, NULL);
    options.quality = 1;
    written file = {0};
    tw_error error;
    assert_int_equal(tw_model_write(model, &options, collect_bytes, &file, &error), TW_ERR_UNSUPPORTED);
    assert_contains(error.message, "48000 Hz, inside a model made for 44100 Hz");
    assert_int_equal(file.size, 0);
    tw_model_free(model);
}

static void a_container_without_a_rate_has_its_submodels_in_the_header(void **state)
{
    (void)state;
    tw_model *model = model_from(NEST(FILTER(",'sample_rate':44100")));
    const written file = write_model(model, options_for(TW_FORMAT_NAMB, NULL));
    assert_memory_equal(file.data + 64, &(const float){44100}, sizeof(float));
    tw_model *copy = converted(model, options_for(TW_FORMAT_NAMB, NULL));
    assert_same_model(model, copy, true);
    tw_model_free(copy);
    tw_model_free(model);
    free(file.data);
}

static void a_packed_file_has_no_weights_list_to_misread(void **state)
{
    (void)state;
    tw_model *model = model_from(TWO_SIZES);
    tw_write_options options = options_for(TW_FORMAT_NAMB, NULL);
    options.packed = true;
    const written file = write_model(model, options);
    json_object *root = json_tokener_parse((const char *)file.data + 80);
    assert_string_equal(json_object_get_string(json_object_object_get(root, "weights")), "tonewright-packed-1");
    assert_memory_equal(file.data + file.size - 40, ((const float[]){0.5F, -2, 1, 2, 3, 4, 5, 6, 7, 8}), 40);
    char *names = assert_spans_tile(file);
    assert_contains(names, "weights submodels.0 taps.weight submodels.1 arrays.0.rechannel.weight ");
    free(names);
    json_object_put(root);
    free(file.data);
    tw_model_free(model);
}

static void metadata_edits_are_typed_by_their_key(void **state)
{
    (void)state;
    tw_write_options options = options_for(TW_FORMAT_NAMB, NULL);
    options.set = (const char *const[]){"name=5150", "loudness=", "input_level_dbu=+12.5", "date=2026-03-04T05:06",
                                        "a=b=c",     NULL};
    assert_becomes(FILTER(LEVELS), options,
                   "{'input_level_dbu':12.5,'name':'5150','date':{'year':2026,'month':3,'day':4,'hour':5,'minute':6,"
                   "'second':0},'a':'b=c'}");

    static const char *const bad[] = {"name",          "=x",
                                      "gain=1,5",      "loudness=nan",
                                      "date=4/3/2026", "date=2026-13-01",
                                      "date=2026",     "training=x",
                                      "gain=+-5",      "gain=555555555555555555555555"};
    tw_model *model = model_from(FILTER(""));
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        options.set = (const char *const[]){bad[i], NULL};
        assert_int_equal(tw_model_write(model, &options, collect_bytes, &(written){0}, NULL), TW_ERR_ARGUMENT);
    }
    tw_model_free(model);
}

static void targets_that_cannot_hold_a_model_give_the_way_out(void **state)
{
    (void)state;
    static const struct {
        const char *model;
        tw_format format;
        tw_layout layout;
        const char *reason;
    } cases[] = {
        {TWO_SIZES, TW_FORMAT_TONE3000, TW_LAYOUT_ORIGINAL, "one size of it"},
        {TWO_SIZES, TW_FORMAT_NAMB_V1, TW_LAYOUT_ORIGINAL, "write v2"},
        {WAVENET_WITH("'layers':[" ARRAY("") "]" POST_HEAD("") "},'weights':[1,2,3,4,5,6,7,8,9,10],'x':{"),
         TW_FORMAT_TONE3000, TW_LAYOUT_ORIGINAL, "post-stack head; write NAMB v2"},
        {WAVENET_WITH("'layers':[" ARRAY(
             ",'head':{'out_channels':1,'kernel_size':2,'head_dilation':2,'bias':false}") "]},'weights':[1,2,3,4,5,6,7,"
                                                                                          "8,9],'x':{"),
         TW_FORMAT_TONE3000, TW_LAYOUT_ORIGINAL, "dilated head"},
        {FILTER(",'config':{'receptive_field':2,'bias':false,'in_channels':256}"), TW_FORMAT_TONE3000,
         TW_LAYOUT_ORIGINAL, "in_channels is 256"},
        {FILTER(""), TW_FORMAT_NAMB, TW_LAYOUT_GATE_MAJOR, "mono LSTM"},
        {TWO_SIZES, TW_FORMAT_NAMB, TW_LAYOUT_INTERLEAVED4, "not inside another model"},
        {WAVENET(",'activation':'SiLU'"), TW_FORMAT_NAMB, TW_LAYOUT_INTERLEAVED4, "scrambled"},
        {WAVENET_WITH("'layers':[" ARRAY(",'gated':true") "]},'weights':[1,2,3,4,5,6,7,8,9,10,11],'x':{"),
         TW_FORMAT_NAMB, TW_LAYOUT_INTERLEAVED4, "gated"},
        {WAVENET(""), TW_FORMAT_NAMB_V1, TW_LAYOUT_INTERLEAVED4, "only NAMB v2"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tw_model *model = model_from(cases[i].model);
        tw_write_options options = options_for(cases[i].format, NULL);
        options.layout = cases[i].layout;
        tw_error error;
        assert_int_equal(tw_model_write(model, &options, collect_bytes, &(written){0}, &error), TW_ERR_UNSUPPORTED);
        assert_contains(error.message, cases[i].reason);
        tw_model_free(model);
    }
}

static void assert_warns(const char *quoted, tw_format format, const char *warning)
{
    tw_model *model = model_from(quoted);
    warning_log log;
    free(write_model(model, options_for(format, &log)).data);
    assert_int_equal(log.count, warning != NULL);
    assert_contains(log.last.message, warning != NULL ? warning : "");
    tw_model_free(model);
}

#define WAVENET_WITH_FILM(mode, more_weights)                                      \
    FILTER(",'architecture':'WaveNet','weights':[1,1,1,1,1,1,1,1,1,1" more_weights \
           "],'config':{'head_scale':1,'layers':[" ARRAY(",'gating_mode':'" mode   \
                                                         "','layer1x1_post_film':{'shift':false}") "]}")

static void losses_and_other_players_limits_are_warned_of(void **state)
{
    (void)state;
    assert_warns(WAVENET(""), TW_FORMAT_NAMB, NULL);
    assert_warns(WAVENET(",'activation':'SiLU'"), TW_FORMAT_NAMB, "NeuralAmpModeler-rs");
    assert_warns(NEST(WAVENET(",'activation':'SiLU'")), TW_FORMAT_NAMB, "NeuralAmpModeler-rs");
    assert_warns(FILTER(",'architecture':'ConvNet','weights':[1,2,3,4,5],"
                        "'config':{'channels':1,'dilations':[1],'batchnorm':false,'activation':'LeakyReLU'}"),
                 TW_FORMAT_NAMB, "ConvNet's activation");
    assert_warns(FILTER(",'id':123456789012345678901234567890"), TW_FORMAT_NAMB, "64-bit");
    assert_warns(FILTER(",'metadata':{'loudness':-70}"), TW_FORMAT_NAMB, "beyond 60 dB");
    assert_warns(FILTER(",'metadata':{'loudness':-7,'name':null}"), TW_FORMAT_TONE3000, NULL);
    assert_warns(FILTER(LEVELS ",'notes':1"), TW_FORMAT_TONE3000, "dropped: name, notes");
    assert_warns(WAVENET(SLIMMABLE("[1]")), TW_FORMAT_TONE3000, "no slimming");
    assert_warns(FILTER(",'config':{'receptive_field':1,'bias':false,'out_channels':2}"), TW_FORMAT_TONE3000,
                 "to have one response");
    assert_warns(SEQUENTIAL(FILTER("")), TW_FORMAT_NAMB, "trouble with a Sequential");
    assert_warns(NEST(WAVENET_WITH_FILM("none", "")), TW_FORMAT_NAM, "Core before 0.6.0");
    assert_warns(WAVENET_WITH_FILM("gated", ",1,1,1"), TW_FORMAT_TONE3000, "skip layer1x1_post_film");
    assert_warns(WAVENET_WITH_FILM("blended", ",1,1,1"), TW_FORMAT_NAM, NULL);
}

static void tensors_are_exported_as_safetensors(void **state)
{
    (void)state;
    tw_model *model = model_from(TWO_SIZES);
    written file = {0};
    assert_int_equal(tw_model_export(model, collect_bytes, &file, NULL), TW_OK);
    const size_t header_size = file.data[0] + 256U * file.data[1];
    assert_int_equal(header_size % 8, 0);
    assert_int_equal(file.size, 8 + header_size + 10 * sizeof(float));
    assert_memory_equal(file.data + 8 + header_size, ((const float[]){0.5F, -2, 1}), 3 * sizeof(float));
    char *entries =
        unquote("'submodels.0.taps.weight':{'dtype':'F32','shape':[1,1,2],'data_offsets':[0,8]},"
                "'submodels.1.arrays.0.rechannel.weight':{'dtype':'F32','shape':[1,1,1],'data_offsets':[8,12]}");
    assert_contains((const char *)file.data + 8, entries);
    free(entries);
    free(file.data);
    tw_model_free(model);
}

static void a_failed_write_and_misuse_are_errors(void **state)
{
    (void)state;
    tw_model *model = model_from(FILTER(""));
    assert_int_equal(tw_model_write(model, NULL, refuse_bytes, NULL, NULL), TW_ERR_IO);
    assert_int_equal(tw_model_export(model, refuse_bytes, NULL, NULL), TW_ERR_IO);
    assert_int_equal(tw_model_write(model, NULL, NULL, NULL, NULL), TW_ERR_ARGUMENT);
    assert_int_equal(tw_model_export(NULL, refuse_bytes, NULL, NULL), TW_ERR_ARGUMENT);
    tw_write_options options = options_for((tw_format)9, NULL);
    assert_int_equal(tw_model_write(model, &options, refuse_bytes, NULL, NULL), TW_ERR_ARGUMENT);
    tw_model_free(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trip_through_namb_changes_nothing),
        cmocka_unit_test(the_header_and_json_follow_the_specification),
        cmocka_unit_test(what_other_readers_refuse_is_mended_with_a_warning),
        cmocka_unit_test(the_config_is_rewritten_only_where_needed),
        cmocka_unit_test(one_size_inherits_from_its_container),
        cmocka_unit_test(a_size_that_cannot_take_its_containers_rate_is_refused),
        cmocka_unit_test(a_container_without_a_rate_has_its_submodels_in_the_header),
        cmocka_unit_test(a_packed_file_has_no_weights_list_to_misread),
        cmocka_unit_test(metadata_edits_are_typed_by_their_key),
        cmocka_unit_test(targets_that_cannot_hold_a_model_give_the_way_out),
        cmocka_unit_test(losses_and_other_players_limits_are_warned_of),
        cmocka_unit_test(tensors_are_exported_as_safetensors),
        cmocka_unit_test(a_failed_write_and_misuse_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
