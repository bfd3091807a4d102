// The matched output mode and its meter, judged by libebur128.
#include "rig/loudness.h"
#include "rig/reference_guitar.h"
#include "support/rigs.h"
#include "support/test.h"

#include <ebur128.h>
#include <math.h>
#include <stdlib.h>

enum { RATE = 48000, TAPS = 400, ROUNDS = 6 };

static double lufs_by_libebur128(const float *samples, size_t frames, size_t rate, size_t rounds)
{
    ebur128_state *meter = ebur128_init(1, rate, EBUR128_MODE_I);
    assert_non_null(meter);
    for (size_t i = 0; i < rounds; i++) {
        assert_int_equal(ebur128_add_frames_float(meter, samples, frames), EBUR128_SUCCESS);
    }
    double lufs = 0;
    assert_int_equal(ebur128_loudness_global(meter, &lufs), EBUR128_SUCCESS);
    ebur128_destroy(&meter);
    return lufs;
}

static void the_meter_agrees_with_libebur128(void **state)
{
    (void)state;
    static const size_t rates[] = {8000, 44100, 48000, 192000};
    static const double hertz[] = {0, 40, 200, 997, 3000};
    for (size_t i = 0; i < COUNT_OF(rates) * COUNT_OF(hertz); i++) {
        const size_t rate = rates[i / COUNT_OF(hertz)];
        const double pitch = hertz[i % COUNT_OF(hertz)];
        const size_t frames = 2 * rate;
        float *samples = pitch > 0 ? make_sine(pitch, (double)rate, frames, 0.2) : make_noise(i, frames, 0.2);
        tw_arena arena = {0};
        tw_loudness meter;
        assert_true(tw_loudness_init(&meter, &arena, rate, 1));
        tw_loudness_add(&meter, (tw_audio){samples, 1, frames}, frames);
        assert_near(tw_loudness_lufs(&meter, frames), lufs_by_libebur128(samples, frames, rate, 1), 0.05);
        tw_arena_free(arena);
        free(samples);
    }
}

/// Plays the reference guitar round and round, and measures the last round, when every crossfade is over.
static double loudness_of(tw_rig *rig, size_t rate)
{
    tw_arena arena = {0};
    tw_audio guitar;
    tw_error error;
    assert_int_equal(tw_reference_guitar(rate, &arena, &guitar, &error), TW_OK);
    const size_t frames = tw_reference_guitar_frames(rate);
    free(play_rig(rig, guitar.samples, frames));
    float *out = play_rig(rig, guitar.samples, frames);
    const double lufs = lufs_by_libebur128(out, frames, rate, ROUNDS);
    free(out);
    tw_arena_free(arena);
    return lufs;
}

static tw_controls matched(void)
{
    tw_controls controls = TW_CONTROLS_INIT;
    controls.output_mode = TW_OUTPUT_MATCHED;
    return controls;
}

static void any_gear_comes_out_at_minus_18_lufs(void **state)
{
    (void)state;
    static const size_t rates[] = {48000, 44100, 96000};
    float *taps = make_noise(1, TAPS, 0.3);
    tw_model *pedal = model_from(AMPLIFIER(3, ""));
    for (size_t kind = 0; kind < RANDOM_KIND_COUNT; kind++) {
        const size_t rate = rates[kind % COUNT_OF(rates)];
        tw_rig *rig = make_rig((double)rate, 1, false);
        assert_near(loudness_of(rig, rate), -20, 0.2);
        tw_controls controls = matched();
        tw_rig_set_controls(rig, &controls);
        tw_model *model = random_mono_model((random_kind)kind, 1);
        give_amp(rig, model, kind % 2 == 0 ? pedal : NULL, 1);
        tw_model_free(model);
        assert_near(loudness_of(rig, rate), -18, 0.3);
        give_cabinet(rig, taps, TAPS, RATE);
        assert_near(loudness_of(rig, rate), -18, 0.3);
        controls.cabinet = false;
        controls.output_db = -5;
        tw_rig_set_controls(rig, &controls);
        assert_near(loudness_of(rig, rate), -23, 0.3);
        tw_rig_free(rig);
    }
    tw_model_free(pedal);
    free(taps);
}

static void turning_it_on_later_asks_a_worker_for_the_same_gain(void **state)
{
    (void)state;
    const tw_controls controls = matched();
    tw_rig *rigs[] = {make_rig(RATE, 1, false), make_rig(RATE, 1, false)};
    tw_rig_set_controls(rigs[0], &controls);
    for (size_t i = 0; i < COUNT_OF(rigs); i++) {
        give_quoted_amp(rigs[i], AMPLIFIER(10, ""));
        give_cabinet(rigs[i], (const float[]){4, 4}, 2, RATE);
        tw_rig_reset(rigs[i]);
        tw_rig_collect(rigs[i]);
        assert_false(tw_rig_needs_collecting(rigs[i]));
    }
    tw_rig_set_controls(rigs[1], &controls);
    assert_near(loudness_of(rigs[1], RATE), 0, 0.3); // Nothing was measured for a mode that was off.
    assert_true(tw_rig_needs_collecting(rigs[1]));
    tw_rig_collect(rigs[1]);
    assert_false(tw_rig_needs_collecting(rigs[1]));
    assert_true(loudness_of(rigs[1], RATE) == loudness_of(rigs[0], RATE));
    tw_rig_free(rigs[0]);
    tw_rig_free(rigs[1]);
}

static void two_paths_are_as_loud_as_each_other(void **state)
{
    (void)state;
    tw_rig *rig = make_rig(RATE, 1, false);
    tw_controls controls = matched();
    const tw_cabinet_options cabinet = {sizeof cabinet, (const float[]){50}, 1, RATE, NULL};
    const tw_rig_changes changes = {sizeof changes, .b_cabinet = &cabinet, .controls = &controls};
    assert_int_equal(tw_rig_change(rig, &changes, NULL), TW_OK);
    give_quoted_amp(rig, AMPLIFIER(0.01, ""));
    assert_near(loudness_of(rig, RATE), -18 - 4.5 + 6, 0.3);
    controls.b_invert = true;
    tw_rig_set_controls(rig, &controls);
    assert_true(loudness_of(rig, RATE) < -60);
    tw_rig_free(rig);
}

static void two_paths_panned_apart_are_each_as_loud_as_one_alone(void **state)
{
    (void)state;
    tw_rig_options format = TW_RIG_OPTIONS_INIT;
    format.output_channels = 2;
    tw_rig *rig = NULL;
    assert_int_equal(tw_rig_create(&format, &rig, NULL), TW_OK);
    tw_controls controls = matched();
    tw_rig_set_controls(rig, &controls);
    give_quoted_amp(rig, AMPLIFIER(0.01, ""));
    const float in = 0.1F;
    float alone[2];
    assert_true(tw_rig_process(rig, (const float *[]){&in}, (float *[]){&alone[0], &alone[1]}, 1));

    controls.a_pan = -1;
    controls.b_pan = 1;
    const tw_cabinet_options cabinet = {sizeof cabinet, (const float[]){50}, 1, RATE, NULL};
    const tw_rig_changes changes = {sizeof changes, .b_cabinet = &cabinet, .controls = &controls};
    assert_int_equal(tw_rig_change(rig, &changes, NULL), TW_OK);
    tw_rig_reset(rig);
    float apart[2];
    assert_true(tw_rig_process(rig, (const float *[]){&in}, (float *[]){&apart[0], &apart[1]}, 1));
    assert_near((double)(apart[0] / alone[0]), 1, 0.01);
    assert_near((double)(apart[1] / alone[1]), 1, 0.01);
    tw_rig_free(rig);
}

static void a_silent_amp_is_not_turned_up(void **state)
{
    (void)state;
    tw_rig *rig = make_rig(RATE, 1, false);
    const tw_controls controls = matched();
    tw_rig_set_controls(rig, &controls);
    give_quoted_amp(rig, AMPLIFIER(1e-9, ""));
    float sample = 1;
    assert_true(play_rig_into(rig, &sample, &sample, 1));
    assert_true(sample == 1e-9F);
    tw_rig_free(rig);
}

static void the_loudness_that_it_matches_by_can_be_asked_for(void **state)
{
    (void)state;
    tw_model *half = model_from(AMPLIFIER(0.5, ""));
    tw_amp_options amp = TW_AMP_OPTIONS_INIT;
    amp.model = amp.pedal = half;
    double lufs = 0;
    assert_int_equal(tw_rig_measure_loudness(NULL, &amp, &lufs, NULL), TW_OK);
    assert_near(lufs, -20 + 20 * log10(0.25), 1e-3);
    assert_int_equal(tw_rig_measure_loudness(NULL, NULL, &lufs, NULL), TW_OK);
    assert_near(lufs, -20, 1e-3);
    assert_int_equal(tw_rig_measure_loudness(NULL, &amp, NULL, NULL), TW_ERR_ARGUMENT);
    amp.oversampling = 3;
    assert_int_equal(tw_rig_measure_loudness(NULL, &amp, &lufs, NULL), TW_ERR_ARGUMENT);
    tw_model_free(half);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_meter_agrees_with_libebur128),
        cmocka_unit_test(any_gear_comes_out_at_minus_18_lufs),
        cmocka_unit_test(turning_it_on_later_asks_a_worker_for_the_same_gain),
        cmocka_unit_test(two_paths_are_as_loud_as_each_other),
        cmocka_unit_test(two_paths_panned_apart_are_each_as_loud_as_one_alone),
        cmocka_unit_test(a_silent_amp_is_not_turned_up),
        cmocka_unit_test(the_loudness_that_it_matches_by_can_be_asked_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
