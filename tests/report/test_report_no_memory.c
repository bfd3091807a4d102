// Each kind of page, with each allocation failing in turn: there is an error, and never a page with a part missing.
#include "cli/report/report.h"
#include "failing/failing.h"
#include "report/models.h"
#include "support/convert.h"
#include "support/shell.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>
#include <zip.h>

#ifdef TW_SANITIZED
enum { OPENING_STRIDE = 11 };
#else
enum { OPENING_STRIDE = 1 };
#endif

typedef struct page_job {
    const char *paths[2];
    report_source *sources[2];
    size_t count;
} page_job;

static tw_status open_source(const char *path, report_source **source, tw_error *error)
{
    const report_options options = {.is_bank = strstr(path, "bank") != NULL, .quality = 0};
    return report_open(path, &options, source, error);
}

static tw_status try_opening(void *context, tw_error *error)
{
    const page_job *job = context;
    report_source *source = NULL;
    const tw_status status = open_source(job->paths[job->count - 1], &source, error);
    assert_int_equal(source != NULL, status == TW_OK);
    report_close(source);
    return status;
}

static bool refuse_page(void *context, const void *data, size_t size)
{
    (void)data;
    *(size_t *)context += size;
    return false;
}

/// A page that is whole is offered to a write function that refuses it.
static tw_status try_drawing(void *context, tw_error *error)
{
    const page_job *job = context;
    size_t size = 0;
    const tw_status status = report_write(job->sources, job->count, refuse_page, &size, error);
    assert_int_equal(status, size > 0 ? TW_ERR_IO : TW_ERR_NO_MEMORY);
    return size > 0 ? TW_OK : status;
}

/// Nearly all requests of a large page are the same few, once for each box of its map, so `stride` can skip some.
static void fail_in_turn(attempt_fn *attempt, page_job *job, size_t stride)
{
    size_t number = 1;
    for (bool failed = true; failed; number += number < 50 ? 1 : stride) {
        tw_error error;
        fail_allocation(number);
        const tw_status status = attempt(job, &error);
        failed = stop_failing();
        assert_int_equal(status, failed ? TW_ERR_NO_MEMORY : TW_OK);
    }
    assert_true(number > 5);
}

static void fail_page(const char *first, const char *second, size_t stride)
{
    page_job job = {.paths = {first, second}, .count = second != NULL ? 2 : 1};
    fail_in_turn(try_opening, &job, stride > 1 ? OPENING_STRIDE : 1);
    for (size_t i = 0; i < job.count; i++) {
        tw_error error;
        assert_int_equal(open_source(job.paths[i], &job.sources[i], &error), TW_OK);
    }
    fail_in_turn(try_drawing, &job, stride);
    report_close(job.sources[0]);
    report_close(job.sources[1]);
}

static void pages_of_models(void **state)
{
    (void)state;
    enter_empty_folder("report_no_memory");
    save_quoted("measured.nam", LOW_PASS(",'sample_rate':4000,'metadata':{'date':{'year':2024}}"));
    // Its narrower size has to be built, and its low rate skips the measuring.
    save_quoted("slim.nam",
                FILTER(",'sample_rate':1000,'architecture':'WaveNet','weights':[1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1],"
                       "'config':{'head_scale':1,'layers':[" ARRAY(",'channels':2" SLIMMABLE("[1,2]")) "]}"));
    tw_model *model = NULL;
    assert_int_equal(tw_model_load_file("slim.nam", NULL, &model, NULL), TW_OK);
    const written binary = write_model(model, options_for(TW_FORMAT_NAMB, NULL));
    save_bytes("slim.namb", binary.data, binary.size);
    save_bytes("cut.namb", binary.data, 40);
    save_bytes("cut-weights.namb", binary.data, binary.size - 6);
    free(binary.data);
    tw_model_free(model);

    fail_page("measured.nam", NULL, 1);
    fail_page("measured.nam", "slim.nam", 1);
    fail_page("slim.namb", NULL, 1);
    fail_page("cut.namb", NULL, 1);

    // A reader keeps a damaged file's own fault if memory runs out later, so this may open with less on its map.
    page_job cut = {.paths = {"cut-weights.namb"}, .count = 1};
    size_t number = 1;
    for (bool failed = true; failed; number++) {
        tw_error error;
        fail_allocation(number);
        const tw_status status = try_opening(&cut, &error);
        failed = stop_failing();
        assert_true(status == TW_OK || (failed && status == TW_ERR_NO_MEMORY));
    }
}

static void pages_of_banks(void **state)
{
    (void)state;
    enter_empty_folder("report_no_memory");
    bank_recipe recipe = default_bank_recipe();
    save_bank("bank.nofs", recipe);
    recipe.voice_seed = 2;
    built_bank other = build_bank(recipe);
    built_bank package = build_package(other.data, other.size, "voice.nofs", ZIP_CM_DEFLATE, false);
    save_bytes("bank.svpk", package.data, package.size);
    save_bytes("cut-bank.nofs", other.data, other.pitch.offset);
    recipe.parametric = true;
    save_bank("parametric-bank.nofs", recipe);
    free_bank(&package);
    free_bank(&other);

    fail_page("parametric-bank.nofs", NULL, 7);
    fail_page("cut-bank.nofs", NULL, 41);
    fail_page("bank.nofs", "bank.svpk", 997);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pages_of_models),
        cmocka_unit_test(pages_of_banks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
