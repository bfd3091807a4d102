// What the engine promises to an audio thread. An argument is a pattern for the tests to run.
#include "support/allocations.h"
#include "support/play.h"
#include "support/random_model.h"
#include "support/rng.h"
#include "support/test.h"

#include <fenv.h>
#include <float.h>
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { FRAMES = 3000, MOST_CHANNELS = 32 };

static const char HALF[] = "{'version':'0.7.0','architecture':'Linear','config':{'receptive_field':1,'bias':false},"
                           "'weights':[0.5]}";

static tw_model *load_narrow_random(random_kind kind, uint64_t seed)
{
    tw_model *model = load_random(kind, seed);
    assert_in_range(tw_model_input_channels(model), 1, MOST_CHANNELS);
    assert_in_range(tw_model_output_channels(model), 1, MOST_CHANNELS);
    return model;
}

static float *noise(uint64_t seed)
{
    float *samples = zeroed_samples((size_t)FRAMES * MOST_CHANNELS);
    rng_fill(&(rng){seed}, samples, (size_t)FRAMES * MOST_CHANNELS, 0.5);
    return samples;
}

static void processing_and_resetting_never_allocate(void **state)
{
    (void)state;
    if (!start_counting()) {
        skip();
    }
    for (uint64_t seed = 0; seed < (uint64_t)8 * RANDOM_KIND_COUNT; seed++) {
        tw_model *model = load_narrow_random((random_kind)(seed % RANDOM_KIND_COUNT), seed);
        float *samples = noise(seed);
        for (const char *const *kernels = runnable_kernels(); *kernels != NULL; kernels++) {
            tw_plan *plan = make_plan(model, 1, *kernels);
            const size_t before_creating = allocator_calls;
            tw_engine *engine = make_engine(plan);
            const size_t before_playing = allocator_calls;
            tw_engine_process(engine, samples, samples, FRAMES);
            tw_engine_reset(engine);
            tw_engine_process(engine, samples, samples, 1);
            assert_int_equal(allocator_calls, before_playing);
            assert_true(before_playing > before_creating); // So the counter works.
            tw_engine_free(engine);
            tw_plan_free(plan);
        }
        free(samples);
        tw_model_free(model);
    }
}

static void denormals_are_flushed_and_the_callers_mode_is_kept(void **state)
{
    (void)state;
#if !defined(__x86_64__) && !defined(__aarch64__)
    skip();
#endif
    tw_model *model = model_from(HALF);
    fesetround(FE_UPWARD);
    tw_plan *plan = make_plan(model, 1, NULL);
    float *out = play_mono(plan, (const float[]){FLT_MIN, 1}, 2, 2);
    volatile float one = 1;
    volatile float smallest = FLT_MIN;
    volatile float rounded = one + smallest;
    volatile float halved = smallest / 2;
    fesetround(FE_TONEAREST);

    assert_true(out[0] == 0 && out[1] == 0.5F);
    assert_true(rounded > 1);
    assert_true(halved > 0);
    free(out);
    tw_plan_free(plan);
    tw_model_free(model);
}

static void input_that_is_not_finite_plays_as_silence(void **state)
{
    (void)state;
    for (int kind = 0; kind < RANDOM_KIND_COUNT; kind++) {
        tw_model *model = load_narrow_random((random_kind)kind, 1);
        tw_plan *plan = make_plan(model, 1, NULL);
        tw_engine *engine = make_engine(plan);
        float *clean = noise(2);
        float *spoilt = noise(2);
        memcpy(spoilt + 70, (const float[]){NAN, INFINITY, -INFINITY}, 3 * sizeof(float));
        memset(clean + 70, 0, 3 * sizeof(float));
        tw_engine_process(engine, clean, clean, FRAMES);
        tw_engine_reset(engine);
        tw_engine_process(engine, spoilt, spoilt, FRAMES);
        assert_memory_equal(clean, spoilt, FRAMES * tw_model_output_channels(model) * sizeof(float));
        free(clean);
        free(spoilt);
        tw_engine_free(engine);
        tw_plan_free(plan);
        tw_model_free(model);
    }
}

typedef struct worker {
    pthread_t thread;
    const tw_plan *plan;
    float *samples;
} worker;

static void *play_on_thread(void *argument)
{
    worker *work = argument;
    tw_engine *engine = NULL;
    if (tw_engine_create(work->plan, &engine, NULL) == TW_OK) {
        tw_engine_process(engine, work->samples, work->samples, FRAMES);
    }
    tw_engine_free(engine);
    return NULL;
}

static void one_plan_feeds_many_threads_after_its_model_is_gone(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < (uint64_t)3 * RANDOM_KIND_COUNT; seed++) {
        tw_model *model = load_narrow_random((random_kind)(seed % RANDOM_KIND_COUNT), seed);
        tw_plan *plan = make_plan(model, 0.4, NULL);
        const size_t bytes = FRAMES * tw_model_output_channels(model) * sizeof(float);
        float *expected = noise(3);
        tw_engine *engine = make_engine(plan);
        tw_engine_process(engine, expected, expected, FRAMES);
        tw_model_free(model);

        worker workers[4];
        for (size_t i = 0; i < COUNT_OF(workers); i++) {
            workers[i] = (worker){.plan = plan, .samples = noise(3)};
        }
        for (size_t i = 0; i < COUNT_OF(workers); i++) {
            assert_int_equal(pthread_create(&workers[i].thread, NULL, play_on_thread, &workers[i]), 0);
        }
        for (size_t i = 0; i < COUNT_OF(workers); i++) {
            pthread_join(workers[i].thread, NULL);
            assert_memory_equal(workers[i].samples, expected, bytes);
            free(workers[i].samples);
        }
        free(expected);
        tw_engine_free(engine);
        tw_plan_free(plan);
    }
}

int main(int argc, char **argv)
{
    cmocka_set_test_filter(argc > 1 ? argv[1] : "*");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(processing_and_resetting_never_allocate),
        cmocka_unit_test(denormals_are_flushed_and_the_callers_mode_is_kept),
        cmocka_unit_test(input_that_is_not_finite_plays_as_silence),
        cmocka_unit_test(one_plan_feeds_many_threads_after_its_model_is_gone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
