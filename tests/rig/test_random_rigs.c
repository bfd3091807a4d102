// What must hold for any rig, on seeded random ones.
#include "support/play.h"
#include "support/rigs.h"
#include "support/rng.h"
#include "support/test.h"

#include <fenv.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { SEEDS = 2 * RANDOM_KIND_COUNT, FRAMES = 1500, BYTES = FRAMES * sizeof(float) };

static tw_controls random_controls(rng *random)
{
    tw_controls controls = TW_CONTROLS_INIT;
    controls.input_db = rng_uniform(random, -6, 6);
    controls.output_db = rng_uniform(random, -6, 6);
    controls.gate = rng_chance(random, 0.5);
    controls.gate_threshold_db = rng_uniform(random, -40, -10);
    controls.bass = rng_chance(random, 0.5) ? rng_uniform(random, 0, 10) : 5;
    controls.dc_blocker = rng_chance(random, 0.5);
    controls.low_cut_hz = rng_chance(random, 0.5) ? rng_uniform(random, 0, 300) : 0;
    controls.high_cut_hz = rng_chance(random, 0.5) ? rng_uniform(random, 1000, 20000) : 20000;
    controls.gate_hold_ms = rng_uniform(random, 0, 3);
    controls.gate_release_ms = rng_uniform(random, 1, 60);
    controls.a_delay_ms = rng_chance(random, 0.3) ? rng_uniform(random, 0, 2) : 0;
    controls.b_delay_ms = rng_uniform(random, 0, 0.2);
    controls.b_level_db = rng_uniform(random, -6, 6);
    controls.b_invert = rng_chance(random, 0.5);
    controls.output_mode = rng_chance(random, 0.2) ? TW_OUTPUT_MATCHED : TW_OUTPUT_RAW;
    return controls;
}

/// Gives it an amp, a cabinet, both or neither.
static void give_path_b(tw_rig *rig, rng *random, uint64_t seed)
{
    tw_model *model = rng_chance(random, 0.5) ? random_mono_model(RANDOM_CONVNET, seed + 1) : NULL;
    float *taps = make_noise(seed + 1, FRAMES, 0.3);
    const tw_amp_options amp = {sizeof amp, model, NULL, 1, rng_between(random, 1, 2), false};
    const tw_cabinet_options cabinet = {sizeof cabinet, rng_chance(random, 0.5) ? taps : NULL, FRAMES, 48000, NULL};
    const tw_rig_changes changes = {sizeof changes, .b_amp = &amp, .b_cabinet = &cabinet};
    assert_int_equal(tw_rig_change(rig, &changes, NULL), TW_OK);
    tw_model_free(model);
    free(taps);
}

static tw_rig *random_rig(uint64_t seed, size_t channels)
{
    static const double rates[] = {32000, 44100, 48000, 48000, 96000};
    rng random = {seed};
    tw_rig *rig = make_rig(rates[rng_between(&random, 0, COUNT_OF(rates) - 1)], channels, false);
    tw_model *model = random_mono_model((random_kind)(seed % RANDOM_KIND_COUNT), seed);
    tw_model *pedal = rng_chance(&random, 0.4) ? random_mono_model(RANDOM_CONVNET, seed) : NULL;
    give_amp(rig, model, pedal, (size_t)1 << rng_between(&random, 0, 2));
    tw_model_free(model);
    tw_model_free(pedal);
    const size_t count = rng_between(&random, 1, 2500);
    float *taps = make_noise(seed, count, 0.3);
    give_cabinet(rig, rng_chance(&random, 0.7) ? taps : NULL, count, 44100);
    free(taps);
    const tw_controls controls = random_controls(&random);
    tw_rig_set_controls(rig, &controls);
    give_path_b(rig, &random, seed);
    return rig;
}

/// The stereo rig plays in place with its channels crossed, in random blocks; the mono one is reset in between.
static void blocks_channels_and_resets_never_change_a_sample(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        tw_rig *mono = random_rig(seed, 1);
        tw_rig *stereo = random_rig(seed, 2);
        float *left = make_noise(1, FRAMES, 0.5);
        float *right = make_noise(2, FRAMES, 0.02);
        float *expected_left = play_rig(mono, left, FRAMES);
        tw_rig_reset(mono);
        float *expected_right = play_rig(mono, right, FRAMES);
        rng random = {seed};
        for (size_t done = 0, size = 0; done < FRAMES; done += size) {
            size = rng_between(&random, 0, rng_chance(&random, 0.7) ? 5 : 700);
            size = size < FRAMES - done ? size : FRAMES - done;
            assert_true(tw_rig_process(stereo, (const float *[]){left + done, right + done},
                                       (float *[]){right + done, left + done}, size));
        }
        assert_memory_equal(right, expected_left, BYTES);
        assert_memory_equal(left, expected_right, BYTES);
        tw_rig_free(mono);
        tw_rig_free(stereo);
        free(left);
        free(right);
        free(expected_left);
        free(expected_right);
    }
}

static void nan_and_infinity_play_as_silence(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed <= SEEDS; seed++) {
        tw_rig *rig = seed < SEEDS ? random_rig(seed, 1) : make_rig(48000, 1, false);
        float *in = make_noise(seed, FRAMES, 0.5);
        in[0] = in[700] = in[701] = 0;
        float *expected = play_rig(rig, in, FRAMES);
        in[0] = NAN;
        in[700] = INFINITY;
        in[701] = -INFINITY;
        tw_rig_reset(rig);
        assert_true(play_rig_into(rig, in, in, FRAMES));
        assert_memory_equal(in, expected, BYTES);
        tw_rig_free(rig);
        free(in);
        free(expected);
    }
}

static void an_overflow_is_reported_and_lodges_nowhere(void **state)
{
    (void)state;
    size_t overflows = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        tw_rig *rig = random_rig(seed, 1);
        float *samples = make_noise(seed, FRAMES, (double)FLT_MAX);
        overflows += !play_rig_into(rig, samples, samples, FRAMES);
        bool recovered = false;
        for (size_t round = 0; round < 8 && !recovered; round++) {
            for (size_t t = 0; t < FRAMES; t++) {
                assert_true(isfinite(samples[t]));
            }
            rng_fill(&(rng){round}, samples, FRAMES, 0.5);
            recovered = play_rig_into(rig, samples, samples, FRAMES) && samples[FRAMES - 1] != 0;
        }
        assert_true(recovered);
        tw_rig_free(rig);
        free(samples);
    }
    assert_true(overflows > 0);
}

static void assert_halves_make_the_whole(tw_rig *rig, const tw_rig_extent *extent)
{
    const size_t joined = extent->amp_period + extent->amp_memory;
    const size_t frames = joined + FRAMES;
    float *in = make_noise(1, frames, 0.5);
    float *whole = play_rig(rig, in, frames);
    float *amped = zeroed_samples(2 * frames);
    float *both[] = {amped, amped + frames};
    tw_rig_reset(rig);
    tw_rig_process_amp(rig, (const float *[]){in + extent->amp_period},
                       (float *[]){both[0] + extent->amp_period, both[1] + extent->amp_period},
                       frames - extent->amp_period);
    tw_rig_reset(rig);
    tw_rig_process_amp(rig, (const float *[]){in}, both, joined);
    tw_rig_process_rest(rig, (const float *[]){in}, both, frames);
    assert_memory_equal(amped, whole, frames * sizeof(float));
    free(in);
    free(whole);
    free(amped);
}

static void an_amp_can_join_a_stream_unless_it_has_an_lstm(void **state)
{
    (void)state;
    size_t joinable = 0;
    size_t with_two_amps = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        tw_rig *rig = random_rig(seed, 1);
        tw_rig_reset(rig);
        tw_rig_extent extent = TW_RIG_EXTENT_INIT;
        assert_int_equal(tw_rig_get_extent(rig, &extent, NULL), TW_OK);
        assert_true(seed % RANDOM_KIND_COUNT != RANDOM_LSTM || extent.amp_period + extent.amp_memory == 0);
        assert_true(seed % RANDOM_KIND_COUNT != RANDOM_CONVNET || (extent.amp_period > 0 && extent.amp_period <= 320));
        if (extent.amp_period > 0 && extent.amp_period < 20000) {
            assert_halves_make_the_whole(rig, &extent);
            joinable++;
            with_two_amps += extent.amp_channels == 2;
        }
        tw_rig_free(rig);
    }
    assert_true(joinable >= 5 && with_two_amps >= 2);
}

static void denormals_are_flushed_and_the_callers_mode_is_kept(void **state)
{
    (void)state;
    tw_rig *rig = make_rig(48000, 1, false);
    tw_controls controls = TW_CONTROLS_INIT;
    controls.output_db = -20;
    tw_rig_set_controls(rig, &controls);
    float sample = FLT_MIN;
    fesetround(FE_UPWARD);
    play_rig_into(rig, &sample, &sample, 1);
    const volatile float smallest = FLT_MIN;
    const volatile float after_one = 1 + smallest / 2;
    fesetround(FE_TONEAREST);
    assert_true(sample == 0 && after_one > 1);
    tw_rig_free(rig);
}

static void a_rig_that_cannot_be_is_refused(void **state)
{
    (void)state;
    static const struct {
        tw_rig_options options;
        const char *message;
    } cases[] = {{{sizeof(tw_rig_options), 7999, .channels = 1}, "at 7999 Hz"},
                 {{sizeof(tw_rig_options), 384001, .channels = 1}, "8000 to 384000"},
                 {{sizeof(tw_rig_options), (double)NAN, .channels = 1}, "8000 to 384000"},
                 {{sizeof(tw_rig_options), 48000, .channels = 0}, "from 1 to 1024"},
                 {{sizeof(tw_rig_options), 48000, 1, .output_channels = SIZE_MAX}, "from 1 to 1024"},
                 {{sizeof(tw_rig_options), 48000, 1, .kernels = "gpu"}, "no kernels named"},
                 {{0}, "_INIT"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tw_rig *rig = NULL;
        tw_error error;
        assert_int_not_equal(tw_rig_create(&cases[i].options, &rig, &error), TW_OK);
        assert_null(rig);
        assert_contains(error.message, cases[i].message);
    }
    assert_int_equal(tw_rig_create(NULL, NULL, NULL), TW_ERR_ARGUMENT);
    assert_int_equal(tw_rig_set_amp(NULL, NULL, NULL), TW_ERR_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_channels_and_resets_never_change_a_sample),
        cmocka_unit_test(nan_and_infinity_play_as_silence),
        cmocka_unit_test(an_overflow_is_reported_and_lodges_nowhere),
        cmocka_unit_test(an_amp_can_join_a_stream_unless_it_has_an_lstm),
        cmocka_unit_test(denormals_are_flushed_and_the_callers_mode_is_kept),
        cmocka_unit_test(a_rig_that_cannot_be_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
