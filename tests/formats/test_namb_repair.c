// The repair of stock models whose config an encoder stripped.
#include "support/convert.h"
#include "support/namb_writer.h"
#include "support/test.h"

#include <stdlib.h>

#define A2_ARRAY(channels)                                                                            \
    "{'input_size':1,'condition_size':1,'channels':" #channels ",'activation':null,'head_size':null," \
    "'kernel_sizes':[6,6,6,6,6,6,6,6,6,6,6,6,6,6,15,15,6,6,6,6,6,6,6],"                               \
    "'dilations':[1,3,7,17,41,101,239,1,3,7,17,41,101,239,1,13,1,3,7,17,41,101,239]}"
#define NANO_ARRAYS(activation)                                                                                      \
    "{'input_size':1,'condition_size':1,'channels':4,'kernel_size':3,'dilations':[1,2,4,8,16,32,64]" activation "}," \
    "{'input_size':4,'condition_size':1,'channels':2,'kernel_size':3,"                                               \
    "'dilations':[128,256,512,1,2,4,8,16,32,64,128,256,512]" activation "}"
#define STRIPPED(arrays) "{'version':'0.7.0','architecture':'WaveNet','config':{'head_scale':1,'layers':[" arrays "]}}"

static tw_status load_stripped(const char *quoted, size_t weight_count, warning_log *log, tw_model **model)
{
    char *json = unquote(quoted);
    float *weights = zeroed_samples(weight_count);
    const namb_file file = namb_from_parts(2, 0, json, 0, weights, weight_count);
    const tw_load_options options = logging_options(log);
    tw_error error;
    const tw_status status = tw_model_load_memory(file.bytes, file.size, &options, model, &error);
    assert_contains(status == TW_OK ? log->last.message : error.message, "dropped");
    free(file.bytes);
    free(weights);
    free(json);
    return status;
}

static void stripped_stock_models_are_restored_and_described(void **state)
{
    (void)state;
    static const struct {
        const char *json, *preset, *shape, *warning;
        uint64_t weights, receptive_field, multiply_adds;
    } cases[] = {
        {STRIPPED(A2_ARRAY(3)), "A2 lite", "3", "and activation", 1871, 6347, 1731},
        {STRIPPED(A2_ARRAY(8)), "A2 full", "8", "and activation", 12146, 6347, 11776},
        {STRIPPED(NANO_ARRAYS(",'activation':'ReLU'")), "A1 nano", "4/2", "model's head", 842, 4093, 732},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        warning_log log;
        tw_model *model = NULL;
        assert_int_equal(load_stripped(cases[i].json, (size_t)cases[i].weights + 1, &log, &model), TW_ERR_INVALID);
        assert_int_equal(load_stripped(cases[i].json, (size_t)cases[i].weights, &log, &model), TW_OK);
        assert_contains(log.last.message, cases[i].warning);
        tw_size_info size = TW_SIZE_INFO_INIT;
        assert_int_equal(tw_model_get_size(model, 0, &size, NULL), TW_OK);
        assert_string_equal(size.preset, cases[i].preset);
        assert_string_equal(size.shape, cases[i].shape);
        assert_int_equal(size.weight_count, cases[i].weights);
        assert_int_equal(size.receptive_field, cases[i].receptive_field);
        assert_int_equal(size.multiply_adds, cases[i].multiply_adds);
        tw_model_free(converted(model, options_for(TW_FORMAT_NAM, NULL))); // The repair is written out.
        tw_model_free(model);
    }
    warning_log log;
    tw_model *model = NULL;
    assert_int_equal(load_stripped(STRIPPED(NANO_ARRAYS("")), 842, &log, &model), TW_ERR_INVALID); // Tanh or ReLU?
    assert_int_equal(load_stripped(STRIPPED(A2_ARRAY(4)), 179 * 16 + 86 * 4 + 2, &log, &model), TW_ERR_INVALID);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stripped_stock_models_are_restored_and_described),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
