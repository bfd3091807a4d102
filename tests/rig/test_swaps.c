// Two workers swap gear of every shape as fast as they can, while a third thread plays.
// rules.cmake builds this a second time, with ThreadSanitizer.
#include "support/play.h"
#include "support/rigs.h"
#include "support/rng.h"
#include "support/test.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

/// At this rate a crossfade is only 320 frames, so many fit in a short test.
enum { RATE = 8000, WORKERS = 2, SWAPS = 3 * RANDOM_KIND_COUNT, LONGEST_CABINET = 3000, LARGEST_BLOCK = 200 };

typedef struct stage {
    tw_rig *rig;
    tw_model *models[RANDOM_KIND_COUNT];
    float *taps;
    atomic_size_t started, working, surprises;
    atomic_size_t blocks; ///< Relaxed, so that watching it orders nothing, and hides no race.
} stage;

static void wait_for_blocks(stage *shared, size_t count)
{
    const size_t until = atomic_load_explicit(&shared->blocks, memory_order_relaxed) + count;
    while (atomic_load_explicit(&shared->blocks, memory_order_relaxed) < until) {
        tw_rig_collect(shared->rig);
        sched_yield();
    }
}

/// Path b comes and goes, and its cabinet may be stereo.
static bool change_several(stage *shared, rng *random, const tw_cabinet_options *cabinet)
{
    tw_amp_options amp = TW_AMP_OPTIONS_INIT;
    amp.model = rng_chance(random, 0.5) ? shared->models[RANDOM_CONVNET] : NULL;
    tw_cabinet_options b_cabinet = *cabinet;
    b_cabinet.right = rng_chance(random, 0.5) ? shared->taps : NULL;
    tw_controls controls = TW_CONTROLS_INIT;
    controls.output_mode = rng_chance(random, 0.1) ? TW_OUTPUT_MATCHED : TW_OUTPUT_RAW;
    const tw_rig_changes changes = {sizeof changes, .b_amp = rng_chance(random, 0.7) ? &amp : NULL,
                                    .b_cabinet = rng_chance(random, 0.7) ? &b_cabinet : NULL,
                                    .controls = rng_chance(random, 0.5) ? &controls : NULL};
    return tw_rig_change(shared->rig, &changes, NULL) == TW_OK;
}

static void *swap_gear(void *context)
{
    stage *shared = context;
    rng random = {shared->started++};
    size_t surprises = 0;
    for (size_t i = 0; i < SWAPS; i++) {
        const tw_amp_options amp = {
            sizeof amp,
            shared->models[i % RANDOM_KIND_COUNT],
            rng_chance(&random, 0.3) ? shared->models[rng_between(&random, 0, RANDOM_KIND_COUNT - 1)] : NULL,
            rng_uniform(&random, 0, 1),
            rng_between(&random, 1, 4),
            false};
        surprises += (tw_rig_set_amp(shared->rig, &amp, NULL) == TW_OK) != (amp.oversampling != 3);
        const tw_cabinet_options cabinet = {sizeof cabinet, rng_chance(&random, 0.8) ? shared->taps : NULL,
                                            rng_between(&random, 1, LONGEST_CABINET), RATE, NULL};
        surprises += tw_rig_set_cabinet(shared->rig, &cabinet, NULL) != TW_OK;
        surprises += !change_several(shared, &random, &cabinet);
        surprises += tw_rig_latency(shared->rig) > RATE / 20;
        wait_for_blocks(shared, rng_between(&random, 0, 4));
    }
    shared->surprises += surprises;
    shared->working--;
    return NULL;
}

static void play_block(stage *shared, rng *random, tw_controls *controls)
{
    float left[LARGEST_BLOCK];
    float right[LARGEST_BLOCK];
    const size_t frames = rng_between(random, 1, LARGEST_BLOCK);
    rng_fill(random, left, frames, 0.3);
    rng_fill(random, right, frames, 0.3);
    controls->bypass = rng_chance(random, controls->bypass ? 0.8 : 0.03);
    controls->cabinet = rng_chance(random, controls->cabinet ? 0.97 : 0.2);
    controls->input_db = rng_uniform(random, -6, 0);
    controls->b_pan = rng_uniform(random, -1, 1);
    controls->b_delay_ms = rng_uniform(random, 0, 20);
    controls->output_mode = rng_chance(random, 0.1) ? TW_OUTPUT_MATCHED : TW_OUTPUT_RAW;
    tw_rig_set_controls(shared->rig, controls);
    assert_true(tw_rig_process(shared->rig, (const float *[]){left, right}, (float *[]){left, right}, frames));
    if (rng_chance(random, 0.02)) {
        tw_rig_reset(shared->rig);
    }
}

static void rapid_swaps_are_safe_and_the_last_one_wins(void **state)
{
    (void)state;
    stage shared = {make_rig(RATE, 2, false), .taps = make_noise(1, LONGEST_CABINET, 0.05), .working = WORKERS};
    for (size_t kind = 0; kind < RANDOM_KIND_COUNT; kind++) {
        shared.models[kind] = random_mono_model((random_kind)kind, 1);
    }
    pthread_t workers[WORKERS];
    for (size_t i = 0; i < WORKERS; i++) {
        assert_int_equal(pthread_create(&workers[i], NULL, swap_gear, &shared), 0);
    }
    rng random = {WORKERS};
    tw_controls controls = TW_CONTROLS_INIT;
    while (shared.working > 0) {
        play_block(&shared, &random, &controls);
        atomic_fetch_add_explicit(&shared.blocks, 1, memory_order_relaxed);
        sched_yield();
    }
    for (size_t i = 0; i < WORKERS; i++) {
        pthread_join(workers[i], NULL);
    }
    assert_int_equal(shared.surprises, 0);

    give_quoted_amp(shared.rig, AMPLIFIER(2, ",'sample_rate':8000"));
    const tw_cabinet_options none = TW_CABINET_OPTIONS_INIT;
    const tw_rig_changes changes = {sizeof changes, NULL, &(tw_amp_options)TW_AMP_OPTIONS_INIT, &none, &none, NULL};
    assert_int_equal(tw_rig_change(shared.rig, &changes, NULL), TW_OK);
    tw_rig_set_controls(shared.rig, NULL);
    float *in = make_noise(2, LONGEST_CABINET, 0.5);
    tw_rig_process(shared.rig, (const float *[]){in, in}, (float *[]){shared.taps, shared.taps}, LONGEST_CABINET);
    assert_true(shared.taps[LONGEST_CABINET - 1] == 2 * in[LONGEST_CABINET - 1]);
    tw_rig_free(shared.rig);
    for (size_t kind = 0; kind < RANDOM_KIND_COUNT; kind++) {
        tw_model_free(shared.models[kind]);
    }
    free(shared.taps);
    free(in);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(rapid_swaps_are_safe_and_the_last_one_wins)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
