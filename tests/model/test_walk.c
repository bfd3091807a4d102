// The public walks over a model's stages and tensors.
#include "support/play.h"
#include "support/test.h"
#include "support/tiny_models.h"

#include <stdio.h>
#include <string.h>

enum { LOG_SIZE = 1024 };

static void log_stage(void *log, const tw_stage_info *stage)
{
    const size_t used = strlen(log);
    snprintf((char *)log + used, LOG_SIZE - used, "kind %d depth %zu %zu/%zu %s %g; ", (int)stage->kind, stage->depth,
             stage->index, stage->count, stage->activation_count > 0 ? stage->activations[0] : "-",
             stage->tap_count > 0 ? (double)stage->taps[stage->tap_count - 1] : 0);
}

static void a_sequential_is_one_series_and_a_condition_model_follows_it(void **state)
{
    (void)state;
    tw_model *model =
        model_from(SEQUENTIAL(WAVENET_WITH("'layers':[" ARRAY("") "],'condition_dsp':" FILTER("")) "," FILTER("")));
    char log[LOG_SIZE] = "";
    assert_int_equal(tw_model_walk_stages(model, 1, log_stage, log, NULL), TW_OK);
    assert_string_equal(log, "kind 0 depth 0 0/2 Tanh 0; kind 4 depth 0 1/2 - -2; kind 4 depth 1 0/1 - -2; ");
    assert_int_equal(tw_model_walk_stages(model, 2, log_stage, log, NULL), TW_ERR_ARGUMENT);
    assert_int_equal(tw_model_walk_stages(model, 1, NULL, log, NULL), TW_ERR_ARGUMENT);
    assert_int_equal(tw_model_walk_stages(NULL, 1, log_stage, log, NULL), TW_ERR_ARGUMENT);
    tw_model_free(model);
}

static void log_tensor(void *log, const tw_tensor_info *tensor)
{
    const size_t used = strlen(log);
    snprintf((char *)log + used, LOG_SIZE - used, "%s rank %zu last %zu first %g; ", tensor->name, tensor->rank,
             tensor->shape[tensor->rank - 1], (double)tensor->values[0]);
}

static void tensors_come_with_their_names_shapes_and_values(void **state)
{
    (void)state;
    tw_model *model = model_from(NEST(FILTER("")));
    char log[LOG_SIZE] = "";
    tw_model_walk_tensors(NULL, log_tensor, log);
    tw_model_walk_tensors(model, log_tensor, log);
    assert_string_equal(log, "submodels.0.taps.weight rank 3 last 2 first 0.5; ");
    tw_model_free(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sequential_is_one_series_and_a_condition_model_follows_it),
        cmocka_unit_test(tensors_come_with_their_names_shapes_and_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
