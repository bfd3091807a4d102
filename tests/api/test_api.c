// The public API as a program sees it. This test links the shared library.
#include "support/play.h"
#include "support/shell.h"
#include "support/test.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define WAVENET(array, weights)                                                                                \
    "{'version':'0.7.0','architecture':'WaveNet','weights':[" weights "],'config':{'head_scale':1,'layers':[{" \
    "'input_size':1,'condition_size':1,'activation':'ReLU'," array "}]}}"

static const char FILTER[] = "{'version':'0.7.0','architecture':'Linear','sample_rate':48000,"
                             "'config':{'receptive_field':2,'bias':true},'weights':[2,-1,0.5]}";

static void the_version_matches_the_header(void **state)
{
    (void)state;
    char expected[32];
    snprintf(expected, sizeof expected, "%d.%d.%d", TW_VERSION_MAJOR, TW_VERSION_MINOR, TW_VERSION_PATCH);
    assert_string_equal(tw_version(), expected);
}

static void a_model_from_a_pipe_plays_a_known_answer(void **state)
{
    (void)state;
    skip_on_windows("it has no /dev/fd");
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    char *text = unquote(FILTER);
    assert_int_equal(write(ends[1], text, strlen(text)), strlen(text));
    close(ends[1]);
    free(text);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", ends[0]);
    if (access(path, R_OK) != 0) { // As in a container without /proc.
        close(ends[0]);
        skip();
    }

    tw_model *model = NULL;
    tw_plan *plan = NULL;
    tw_engine *engine = NULL;
    assert_int_equal(tw_model_load_file(path, NULL, &model, NULL), TW_OK);
    assert_int_equal(tw_plan_create(model, NULL, &plan, NULL), TW_OK);
    assert_int_equal(tw_engine_create(plan, &engine, NULL), TW_OK);
    assert_true(tw_model_sample_rate(model) == 48000);
    assert_string_equal(tw_plan_kernels(plan), runnable_kernels()[0]);

    float samples[] = {1, 0, 3};
    tw_engine_process(engine, NULL, NULL, 0);
    tw_engine_process(engine, samples, samples, 3);
    assert_memory_equal(samples, ((const float[]){2.5F, -0.5F, 6.5F}), sizeof samples);
    tw_engine_free(engine);
    tw_plan_free(plan);
    tw_model_free(model);
    close(ends[0]);
}

static void files_that_cannot_be_read_say_why(void **state)
{
    (void)state;
    tw_model *model = NULL;
    tw_error error;
    assert_int_equal(tw_model_load_file("no such file.nam", NULL, &model, &error), TW_ERR_IO);
    assert_contains(error.message, "No such file");
    assert_int_equal(tw_model_load_file(".", NULL, &model, &error), TW_ERR_IO);
    assert_contains(error.message, "directory");

    char path[] = "too-large-XXXXXX";
    const int file = mkstemp(path);
    assert_int_equal(ftruncate(file, (256 << 20) + 1), 0);
    close(file);
    const tw_status status = tw_model_load_file(path, NULL, &model, &error);
    unlink(path);
    assert_int_equal(status, TW_ERR_LIMIT);
    assert_int_equal(error.code, 1304);
}

static void misuse_is_an_error(void **state)
{
    (void)state;
    tw_model *model = NULL;
    tw_plan *plan = NULL;
    tw_engine *engine = NULL;
    assert_int_equal(tw_model_load_file(NULL, NULL, &model, NULL), TW_ERR_ARGUMENT);
    assert_int_equal(tw_model_load_memory(NULL, 1, NULL, &model, NULL), TW_ERR_ARGUMENT);
    assert_int_equal(tw_model_load_memory(NULL, 0, NULL, &model, NULL), TW_ERR_UNKNOWN_FORMAT);
    assert_int_equal(load_quoted(FILTER, NULL, NULL, NULL), TW_ERR_ARGUMENT);
    assert_int_equal(load_quoted(FILTER, &(tw_load_options){0}, &model, NULL), TW_ERR_ARGUMENT);
    assert_int_equal(tw_plan_create(NULL, NULL, &plan, NULL), TW_ERR_ARGUMENT);
    assert_int_equal(tw_engine_create(NULL, &engine, NULL), TW_ERR_ARGUMENT);

    assert_int_equal(load_quoted(FILTER, NULL, &model, NULL), TW_OK);
    const size_t size = sizeof(tw_plan_options);
    const tw_plan_options bad[] = {{size, -0.1, NULL, NULL, 0},
                                   {size, 1.1, NULL, NULL, 0},
                                   {size, (double)NAN, NULL, NULL, 0},
                                   {size, 1, "gpu", NULL, 0}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_int_equal(tw_plan_create(model, &bad[i], &plan, NULL), TW_ERR_ARGUMENT);
        assert_null(plan);
    }
    tw_model_free(model);
    tw_model_free(NULL);
    tw_plan_free(NULL);
    tw_engine_free(NULL);
}

static void members_beyond_the_callers_size_are_not_read(void **state)
{
    (void)state;
    tw_model *model = NULL;
    tw_plan *plan = NULL;
    assert_int_equal(load_quoted(FILTER, NULL, &model, NULL), TW_OK);
    const tw_plan_options older = {offsetof(tw_plan_options, kernels), 1, "not to be read", NULL, 0};
    assert_int_equal(tw_plan_create(model, &older, &plan, NULL), TW_OK);
    tw_plan_free(plan);
    tw_model_free(model);
}

static void assert_no_plan(const char *text, double quality, tw_status status, const char *cause)
{
    tw_model *model = NULL;
    tw_plan *plan = NULL;
    tw_error error;
    assert_int_equal(load_quoted(text, NULL, &model, NULL), TW_OK);
    tw_plan_options options = TW_PLAN_OPTIONS_INIT;
    options.quality = quality;
    assert_int_equal(tw_plan_create(model, &options, &plan, &error), status);
    assert_contains(error.message, cause);
    tw_model_free(model);
}

#define TEN "0,0,0,0,0,0,0,0,0,0,"

static void plans_that_cannot_be_made_say_why(void **state)
{
    (void)state;
    assert_no_plan(WAVENET("'channels':1,'kernel_size':70,'dilations':[1048576],'head_size':1,'head_bias':false",
                           TEN TEN TEN TEN TEN TEN TEN "0,0,0,0,0,0,0"),
                   1, TW_ERR_LIMIT, "more memory");
    assert_no_plan(
        WAVENET("'channels':2,'kernel_size':1,'dilations':[1],'slimmable':{'method':'slice_channels_uniform'},"
                "'head':{'out_channels':1,'kernel_size':2,'bias':false}",
                TEN TEN "0"),
        0, TW_ERR_UNSUPPORTED, "cannot be slimmed");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_version_matches_the_header),
        cmocka_unit_test(a_model_from_a_pipe_plays_a_known_answer),
        cmocka_unit_test(files_that_cannot_be_read_say_why),
        cmocka_unit_test(misuse_is_an_error),
        cmocka_unit_test(members_beyond_the_callers_size_are_not_read),
        cmocka_unit_test(plans_that_cannot_be_made_say_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
