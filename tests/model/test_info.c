// What a model says of itself.
#include "support/play.h"
#include "support/test.h"
#include "support/tiny_models.h"

#include <math.h>
#include <stdlib.h>

static void metadata_comes_from_the_model_and_then_its_largest_size(void **state)
{
    (void)state;
    tw_model *model =
        model_from(FILTER(",'architecture':'SlimmableContainer','metadata':{'name':'Outer','gear_make':7},"
                          "'config':{'submodels':[" SUBMODEL(1, FILTER(",'metadata':{'name':'Inner',"
                                                                       "'gear_make':'M','loudness':-9}")) "]}"));
    tw_model_info info = TW_MODEL_INFO_INIT;
    assert_int_equal(tw_model_get_info(model, &info, NULL), TW_OK);
    assert_int_equal(info.format, TW_FORMAT_NAM);
    assert_string_equal(info.version, "0.5.4");
    assert_string_equal(info.name, "Outer");
    assert_string_equal(info.gear_make, "M");
    assert_null(info.gear_model);
    assert_true(info.loudness == -9 && isnan(info.input_level_dbu));
    assert_string_equal(info.metadata_json, "{\"name\":\"Outer\",\"gear_make\":7}");
    assert_int_equal(info.nested_weight_count, 2);

    tw_model_info older = {.size = offsetof(tw_model_info, version)};
    assert_int_equal(tw_model_get_info(model, &older, NULL), TW_OK);
    assert_true(older.format == TW_FORMAT_NAM && older.version == NULL);
    assert_int_equal(tw_model_get_info(model, &(tw_model_info){0}, NULL), TW_ERR_ARGUMENT);
    tw_model_free(model);
}

static void following_next_quality_visits_every_size_once(void **state)
{
    (void)state;
    // With 49 sizes, some k / 49 * 49 come out below k.
    char *text = unquote(WAVENET(",'channels':49,'slimmable':{'method':'slice_channels_uniform'}"));
    json_object *json = json_tokener_parse(text);
    json_object *weights = json_object_object_get(json, "weights");
    while (json_object_array_length(weights) < 2 * 49 * 49 + 5 * 49 + 1) {
        json_object_array_add(weights, json_object_new_int(0));
    }
    tw_model *model = load_json(json);
    tw_size_info size = TW_SIZE_INFO_INIT;
    long count = 0;
    while (size.next_quality <= 1) {
        assert_int_equal(tw_model_get_size(model, size.next_quality, &size, NULL), TW_OK);
        assert_int_equal(strtol(size.shape, NULL, 10), ++count);
    }
    assert_int_equal(count, 49);
    tw_model_free(model);
    json_object_put(json);
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(metadata_comes_from_the_model_and_then_its_largest_size),
        cmocka_unit_test(following_next_quality_visits_every_size_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
