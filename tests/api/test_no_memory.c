// Each allocation of each public function of the amp library fails in turn.
#include "failing/failing.h"
#include "support/convert.h"
#include "support/namb_writer.h"
#include "support/rigs.h"
#include "support/shell.h"
#include "support/stock_models.h"
#include "support/test.h"
#include "support/tiny_models.h"

#include <stdlib.h>
#include <string.h>

enum { SEEDS = 40, SMALLEST_KEPT = 2, FIXED = 5, MODELS = SMALLEST_KEPT * RANDOM_KIND_COUNT + FIXED };

static tw_model *models[MODELS];

static int by_weight_count(const void *a, const void *b)
{
    tw_model_info first = TW_MODEL_INFO_INIT;
    tw_model_info second = TW_MODEL_INFO_INIT;
    tw_model_get_info(*(tw_model *const *)a, &first, NULL);
    tw_model_get_info(*(tw_model *const *)b, &second, NULL);
    return (first.weight_count > second.weight_count) - (first.weight_count < second.weight_count);
}

/// The work grows with the square of a model's size, so these are the smallest of each kind.
static int make_models(void **state)
{
    (void)state;
    tw_model **next = models;
    *next++ = model_from(FILTER(",'sample_rate':44100,'metadata':{'name':'Ren\xE9','loudness':-9.5,'gain':'x',"
                                "'input_level_dbu':18.3,'date':{'year':2020.0},'more':[1.5,null,{}]}"));
    *next++ = model_from(
        WAVENET_WITH("'layers':[" ARRAY(",'channels':1.0,'dilations':[1.0]") "],'condition_dsp':" FILTER("")));
    *next++ = model_from(
        FILTER(",'architecture':'SlimmableContainer','sample_rate':48000,'metadata':{'name':'a'},'config':{'submodels':"
               "[" SUBMODEL(1, WAVENET_WITH("'layers':[" ARRAY("") "],'condition_dsp':" FILTER(""))) "]}"));
    *next++ = model_from(WAVENET(",'slimmable':{'method':'slice_channels_uniform'}"));
    *next++ = model_from(FILTER(",'architecture':'LSTM','config':{'num_layers':1,'hidden_size':1},"
                                "'weights':[1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16]"));
    for (int kind = 0; kind < RANDOM_KIND_COUNT; kind++) {
        tw_model *candidates[SEEDS];
        for (size_t seed = 0; seed < SEEDS; seed++) {
            candidates[seed] = load_random((random_kind)kind, seed);
        }
        qsort(candidates, SEEDS, sizeof(tw_model *), by_weight_count);
        for (size_t i = 0; i < SEEDS; i++) {
            if (i < SMALLEST_KEPT) {
                *next++ = candidates[i];
            } else {
                tw_model_free(candidates[i]);
            }
        }
    }
    return 0;
}

static int free_models(void **state)
{
    (void)state;
    for (size_t i = 0; i < MODELS; i++) {
        tw_model_free(models[i]);
    }
    return 0;
}

static bool discard(void *context, const void *data, size_t size)
{
    (void)context;
    return data != NULL && size > 0;
}

static tw_status load_file(void *path, tw_error *error)
{
    tw_model *model = NULL;
    const tw_status status = tw_model_load_file(path, NULL, &model, error);
    assert_true((model == NULL) == (status != TW_OK));
    tw_model_free(model);
    return status;
}

static void fail_loading(const uint8_t *data, size_t size)
{
    save_bytes("model", data, size);
    assert_true(fail_each_allocation(load_file, "model") > 5);
}

typedef struct writing {
    const tw_model *model;
    tw_write_options options;
} writing;

static tw_status write_and_discard(void *context, tw_error *error)
{
    const writing *job = context;
    return tw_model_write(job->model, &job->options, discard, NULL, error);
}

static void writing_and_loading_each_format(void **state)
{
    (void)state;
    static const char *const edits[] = {"name=x", "loudness=-1.5", "date=2020-02-02", NULL};
    static const tw_write_options ways[] = {
        {sizeof ways[0], TW_FORMAT_NAM, TW_LAYOUT_ORIGINAL, false, TW_ALL_SIZES, edits, NULL, NULL, NULL, 0},
        {sizeof ways[0], TW_FORMAT_NAMB, TW_LAYOUT_AUTO, false, TW_ALL_SIZES, NULL, NULL, NULL, NULL, 0},
        {sizeof ways[0], TW_FORMAT_NAMB, TW_LAYOUT_ORIGINAL, true, TW_ALL_SIZES, NULL, NULL, NULL, NULL, 0},
        {sizeof ways[0], TW_FORMAT_NAMB_V1, TW_LAYOUT_ORIGINAL, false, 0, NULL, NULL, NULL, NULL, 0},
        {sizeof ways[0], TW_FORMAT_TONE3000, TW_LAYOUT_ORIGINAL, false, 1, NULL, NULL, NULL, NULL, 0},
    };
    for (size_t way = 0; way < COUNT_OF(ways); way++) {
        size_t held = 0;
        for (size_t i = 0; i < MODELS; i++) {
            written file = {0};
            if (tw_model_write(models[i], &ways[way], collect_bytes, &file, NULL) == TW_OK) {
                assert_true(fail_each_allocation(write_and_discard, &(writing){models[i], ways[way]}) > 5);
                fail_loading(file.data, file.size);
                held++;
            }
            free(file.data);
        }
        assert_true(held > MODELS / 2);
    }
}

static void ignore_span(void *context, const tw_span *span)
{
    (void)context;
    (void)span;
}

static void loading_what_other_encoders_write(void **state)
{
    (void)state;
    namb_file file = namb_from_parts(2, 0,
                                     "{\"version\":\"0.5.4\",\"architecture\":\"Linear\",\"config\":{"
                                     "\"receptive_field\":1,\"bias\":false}}",
                                     1, (const float[]){1}, 1);
    namb_put_f32(&file, 64, 44100); // The rate and a level are only in the header.
    namb_put_f32(&file, 68, 18.3F);
    namb_seal(&file);
    fail_loading(file.bytes, file.size);
    free(file.bytes);

    json_object *json = stripped_stock_model();
    file = namb_from_model(2, 0, json, 1);
    fail_loading(file.bytes, file.size);
    free(file.bytes);
    json_object_put(json);
}

static void mapping_a_damaged_file_keeps_its_first_fault(void **state)
{
    (void)state;
    const tw_load_options mapping = {sizeof mapping, false, NULL, ignore_span, NULL, NULL};
    for (int format = TW_FORMAT_NAMB; format <= TW_FORMAT_TONE3000; format++) {
        tw_write_options options = options_for((tw_format)format, NULL);
        options.packed = format == TW_FORMAT_NAMB;
        const written file = write_model(models[1], options);
        file.data[file.size - 1]++;
        bool failed = true;
        for (size_t number = 3; failed; number++) { // The first two are the model and its chunk.
            tw_model *model = NULL;
            fail_allocation(number);
            const tw_status status = tw_model_load_memory(file.data, file.size, &mapping, &model, NULL);
            failed = stop_failing();
            assert_int_equal(status, TW_ERR_DAMAGED);
        }
        free(file.data);
    }
}

static tw_status export_and_discard(void *model, tw_error *error)
{
    return tw_model_export(model, discard, NULL, error);
}

static void check_difference(void *context, const tw_difference *difference)
{
    (void)context;
    assert_true(difference->a != NULL || difference->b != NULL);
}

static tw_status compare_with_first(void *model, tw_error *error)
{
    return tw_model_diff(model, models[0], check_difference, NULL, error);
}

static tw_status describe_and_play_smallest(void *model, tw_error *error)
{
    tw_size_info size = TW_SIZE_INFO_INIT;
    tw_plan *plan = NULL;
    tw_engine *engine = NULL;
    tw_status status = tw_model_get_size(model, 0, &size, error);
    if (status == TW_OK) {
        status = tw_plan_create(model, &(tw_plan_options){.size = sizeof(tw_plan_options), .quality = 0}, &plan, error);
    }
    if (status == TW_OK) {
        status = tw_engine_create(plan, &engine, error);
    }
    assert_true((engine == NULL) == (status != TW_OK));
    tw_engine_free(engine);
    tw_plan_free(plan);
    return status;
}

static void exporting_comparing_and_planning(void **state)
{
    (void)state;
    for (size_t i = 0; i < MODELS; i++) {
        assert_true(fail_each_allocation(export_and_discard, models[i]) > 5);
        assert_true(fail_each_allocation(compare_with_first, models[i]) > 5);
        assert_true(fail_each_allocation(describe_and_play_smallest, models[i]) > 5);
    }
}

/// A rig that fails to change its gear must play on.
static tw_status build_a_whole_rig(void *response, tw_error *error)
{
    tw_rig *rig = NULL;
    tw_status status = tw_rig_create(&(tw_rig_options){sizeof(tw_rig_options), 44100, 2, 0, false, NULL}, &rig, error);
    if (status != TW_OK) {
        assert_null(rig);
        return status;
    }
    status = tw_rig_set_amp(rig, &(tw_amp_options){sizeof(tw_amp_options), models[1], models[0], 1, 2, false}, error);
    if (status == TW_OK) {
        status = tw_rig_set_cabinet(rig, &(tw_cabinet_options){sizeof(tw_cabinet_options), response, 1500, 48000, NULL},
                                    error);
    } else {
        float left = 0.5F;
        float right = -1;
        assert_true(tw_rig_process(rig, (const float *[]){&left, &right}, (float *[]){&right, &left}, 1));
        assert_true(left == -1 && right == 0.5F);
    }
    tw_rig_free(rig);
    return status;
}

/// Neither the gear nor the controls of a change that fails may be heard.
static tw_status change_a_whole_rig(void *response, tw_error *error)
{
    tw_rig *rig = NULL;
    tw_status status = tw_rig_create(&(tw_rig_options){sizeof(tw_rig_options), 8000, 1, 2, false, NULL}, &rig, error);
    if (status != TW_OK) {
        return status;
    }
    const tw_amp_options amp = {sizeof amp, models[0], NULL, 1, 1, false};
    const tw_cabinet_options cabinet = {sizeof cabinet, response, 1500, 8000, response};
    tw_controls controls = TW_CONTROLS_INIT;
    controls.output_mode = TW_OUTPUT_MATCHED;
    controls.a_invert = true;
    status =
        tw_rig_change(rig, &(tw_rig_changes){sizeof(tw_rig_changes), NULL, &amp, &cabinet, &cabinet, &controls}, error);
    if (status != TW_OK) {
        float left = 0.5F;
        float right = 0;
        assert_true(tw_rig_process(rig, (const float *[]){&left}, (float *[]){&left, &right}, 1));
        assert_true(left == 0.5F && right == 0.5F);
    }
    tw_rig_free(rig);
    return status;
}

static void building_a_rig(void **state)
{
    (void)state;
    float *response = make_noise(1, 1500, 1);
    assert_true(fail_each_allocation(build_a_whole_rig, response) > 50);
    assert_true(fail_each_allocation(change_a_whole_rig, response) > 50);
    free(response);
}

int main(void)
{
    enter_empty_folder("no_memory");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(writing_and_loading_each_format),
        cmocka_unit_test(loading_what_other_encoders_write),
        cmocka_unit_test(mapping_a_damaged_file_keeps_its_first_fault),
        cmocka_unit_test(exporting_comparing_and_planning),
        cmocka_unit_test(building_a_rig),
    };
    return cmocka_run_group_tests(tests, make_models, free_models);
}
