// Comparing models by meaning.
#include "support/convert.h"
#include "support/test.h"
#include "support/tiny_models.h"

static differences compare(const char *first, const char *second)
{
    tw_model *a = model_from(first);
    tw_model *b = model_from(second);
    const differences found = differences_between(a, b);
    tw_model_free(a);
    tw_model_free(b);
    return found;
}

static void assert_lists(const char *first, const char *second, const char *listing)
{
    const differences found = compare(first, second);
    assert_string_equal(found.listing, listing);
}

static void equivalent_configs_are_no_difference(void **state)
{
    (void)state;
    assert_lists(WAVENET(""),
                 WAVENET(",'kernel_size':null,'kernel_sizes':[1.0],'activation':[{'type':'Tanh'}],'bottleneck':1,"
                         "'conv_pre_film':{'active':false},'head':{'out_channels':1,'kernel_size':1,'bias':false}"),
                 "");
    assert_lists(FILTER(",'sample_rate':48000,'metadata':{'loudness':-37.8406867980957,'name':null}"),
                 FILTER(",'sample_rate':48000.0,'metadata':{'loudness':-37.840687}"), "");
    assert_lists(FILTER(",'metadata':{'name':null}"), FILTER(""), "");
}

static void each_kind_of_difference_is_listed(void **state)
{
    (void)state;
    assert_lists(WAVENET(""), WAVENET(",'dilations':[2],'activation':'ReLU'"),
                 "config.layers[0].dilations[0]: 1 -> 2\nconfig.layers[0].activation: \"Tanh\" -> \"ReLU\"\n");
    assert_lists(FILTER(",'metadata':{'name':'A'}"), FILTER(",'sample_rate':8000,'version':'0.6.0','notes':[1]"),
                 "sample_rate: none -> 8000.0\nversion: \"0.5.4\" -> \"0.6.0\"\nmetadata.name: \"A\" -> none\n"
                 "notes: none -> [1]\n");
    assert_lists(FILTER(""), FILTER(",'config':{'receptive_field':1,'bias':true}"),
                 "config.receptive_field: 2 -> 1\nconfig.bias: false -> true\ntaps.weight: [1,1,2] -> [1,1,1]\n"
                 "taps.bias: none -> [1]\n");
    assert_lists(NEST(FILTER(",'metadata':{'gain':1}")), NEST(FILTER(",'weights':[0.5,2]")),
                 "config.submodels[0].model.metadata.gain: 1 -> none\nsubmodels.0.taps.weight: [1,1,2] -> [1,1,2]\n");
}

static void changes_are_measured(void **state)
{
    (void)state;
    const differences one_tap = compare(FILTER(""), FILTER(",'weights':[0.5,-1.75]"));
    assert_int_equal(one_tap.last.changed, 1);
    assert_int_equal(one_tap.last.count, 2);
    assert_true(one_tap.last.largest_change == 0.25);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equivalent_configs_are_no_difference),
        cmocka_unit_test(each_kind_of_difference_is_listed),
        cmocka_unit_test(changes_are_measured),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
