// Resampling, latency, oversampling, and two models in series.
#include "common/demo/demo.h"
#include "support/play.h"
#include "support/rigs.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>

enum { FRAMES = 4800, TWICE = 2 * FRAMES };

static int load_demo_amp(void **state)
{
    char *text = demo_amp_create();
    *state = load_text(text);
    free(text);
    return 0;
}

static int free_demo_amp(void **state)
{
    tw_model_free(*state);
    return 0;
}

/// The output must be the input, late by exactly the latency. A hundredth of a frame out would fail.
static size_t assert_only_delays(tw_rig *rig, double rate)
{
    const size_t frames = (size_t)rate / 8;
    float *in = make_sine(fmin(rate / 8, 3000), rate, frames, 1);
    float *out = play_rig(rig, in, frames);
    const size_t latency = tw_rig_latency(rig);
    for (size_t i = 2 * latency; i < frames; i++) {
        assert_near((double)out[i], (double)in[i - latency], 4e-4);
    }
    free(in);
    free(out);
    tw_rig_free(rig);
    return latency;
}

static void the_latency_is_exact_at_every_rate(void **state)
{
    (void)state;
    static const double rates[] = {8000, 11025, 22050, 44100, 44101, 48000, 88200, 96000, 192000, 384000};
    tw_model *wire = model_from(AMPLIFIER(1, ""));
    for (size_t i = 0; i < 2 * COUNT_OF(rates); i++) {
        const double rate = rates[i / 2];
        tw_rig *rig = make_rig(rate, 1, i % 2 == 1);
        give_amp(rig, wire, NULL, 1);
        assert_int_equal(assert_only_delays(rig, rate) == 0, rate == 48000);
    }
    tw_model_free(wire);
}

static void the_live_latency_is_under_2_ms_with_any_gear(void **state)
{
    (void)state;
    tw_model *wire = model_from(AMPLIFIER(1, ""));
    tw_model *pedals[] = {NULL, wire, model_from(AMPLIFIER(1, ",'sample_rate':96000")),
                          model_from(AMPLIFIER(1, ",'sample_rate':44100"))};
    for (size_t i = 0; i < 3 * COUNT_OF(pedals); i++) {
        tw_rig *rig = make_rig(44100, 1, false);
        give_amp(rig, wire, pedals[i / 3], (size_t)1 << i % 3);
        assert_in_range(assert_only_delays(rig, 44100), 1, 88);
    }
    for (size_t i = 0; i < COUNT_OF(pedals); i++) {
        tw_model_free(pedals[i]);
    }
}

static void the_bypass_has_room_for_the_longest_latency(void **state)
{
    (void)state;
    tw_model *slow = model_from(AMPLIFIER(1, ",'sample_rate':8000"));
    tw_model *nearly = model_from(AMPLIFIER(1, ",'sample_rate':8001"));
    for (size_t i = 0; i < 2; i++) {
        const double rate = i == 0 ? 8002 : 384000;
        tw_rig *rig = make_rig(rate, 1, true);
        give_amp(rig, slow, nearly, 1);
        tw_controls controls = TW_CONTROLS_INIT;
        controls.bypass = true;
        tw_rig_set_controls(rig, &controls);
        assert_true((double)assert_only_delays(rig, rate) > 0.047 * rate);
    }
    tw_model_free(slow);
    tw_model_free(nearly);
}

static void the_same_tone_sounds_the_same_at_any_rate(void **state)
{
    static const double rates[] = {44100, 96000, 192000};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        assert_near(error_against_48k(*state, rates[i], true), 0, 1e-7);
        assert_near(error_against_48k(*state, rates[i], false), 0, 1e-5);
    }
}

static void at_its_own_rate_a_rig_is_the_bare_engines_in_series(void **state)
{
    tw_model *pedal = model_from(AMPLIFIER(0.7, ",'config':{'receptive_field':2,'bias':true},'weights':[2,-1,0.1]"));
    tw_plan *plans[] = {make_plan(pedal, 1, NULL), make_plan(*state, 1, NULL)};
    float *in = make_noise(1, FRAMES, 0.3);
    float *between = play_mono(plans[0], in, FRAMES, 64);
    float *expected = play_mono(plans[1], between, FRAMES, 64);
    tw_rig *rig = make_rig(48000, 1, false);
    give_amp(rig, *state, pedal, 1);
    assert_true(play_rig_into(rig, in, in, FRAMES));
    assert_memory_equal(in, expected, FRAMES * sizeof(float));
    tw_rig_free(rig);
    tw_plan_free(plans[0]);
    tw_plan_free(plans[1]);
    tw_model_free(pedal);
    free(in);
    free(between);
    free(expected);
}

/// At twice the model's rate nothing is resampled, so the phases can be checked to the bit.
static void oversampling_gives_each_phase_an_engine(void **state)
{
    tw_rig *rig = make_rig(96000, 1, false);
    give_amp(rig, *state, NULL, 2);
    float *in = make_noise(2, TWICE, 0.3);
    float *out = zeroed_samples(TWICE);
    for (size_t done = 0; done < TWICE; done += 75) {
        play_rig_into(rig, in + done, out + done, 75);
    }
    tw_plan *plan = make_plan(*state, 1, NULL);
    for (size_t phase = 0; phase < 2; phase++) {
        tw_engine *engine = make_engine(plan);
        for (size_t i = phase; i < TWICE; i += 2) {
            tw_engine_process(engine, in + i, in + i, 1);
        }
        tw_engine_free(engine);
    }
    assert_memory_equal(out, in, TWICE * sizeof(float));
    tw_plan_free(plan);
    tw_rig_free(rig);
    free(in);
    free(out);
}

/// The output at the frequency `heard`, over the level of a sine at `played`, with the latency taken out.
static double complex answer(const tw_model *model, size_t oversampling, double played, double level, double heard)
{
    tw_rig *rig = make_rig(48000, 1, false);
    give_amp(rig, model, NULL, oversampling);
    float *samples = make_sine(played, 48000, TWICE + 100, level);
    play_rig_into(rig, samples, samples, TWICE + 100);
    const double complex found = spectrum_at(samples + FRAMES + tw_rig_latency(rig), FRAMES, heard, 48000);
    free(samples);
    tw_rig_free(rig);
    return found * 2 / FRAMES / level;
}

static void oversampling_keeps_the_quiet_response_and_lessens_aliasing(void **state)
{
    static const double frequencies[] = {80, 440, 3000, 9000};
    for (size_t i = 0; i < 2 * COUNT_OF(frequencies); i++) {
        const double hertz = frequencies[i / 2];
        const double complex ratio =
            answer(*state, (size_t)2 << i % 2, hertz, 1e-3, hertz) / answer(*state, 1, hertz, 1e-3, hertz);
        assert_near(cabs(ratio - 1), 0, 1e-3);
    }
    // The 9th harmonic of 5 kHz folds down to 3 kHz.
    const double plain = decibels_of(answer(*state, 1, 5000, 0.3, 3000));
    assert_true(plain > -60);
    assert_true(decibels_of(answer(*state, 2, 5000, 0.3, 3000)) < plain - 10);
    assert_true(decibels_of(answer(*state, 4, 5000, 0.3, 3000)) < plain - 30);
}

static void a_model_with_several_channels_takes_neighbours(void **state)
{
    (void)state;
    tw_rig_options options = TW_RIG_OPTIONS_INIT;
    options.channels = 4;
    options.output_channels = 2;
    tw_rig *rig = NULL;
    assert_int_equal(tw_rig_create(&options, &rig, NULL), TW_OK);
    give_quoted_amp(rig, AMPLIFIER(3, ",'config':{'receptive_field':1,'bias':false,'in_channels':2}"));
    float samples[] = {1, 2, 3, 4};
    tw_rig_process(rig, (const float *[]){samples, samples + 1, samples + 2, samples + 3},
                   (float *[]){samples + 1, samples}, 1);
    assert_true(samples[1] == 3 && samples[0] == 9);
    tw_rig_free(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_latency_is_exact_at_every_rate),
        cmocka_unit_test(the_live_latency_is_under_2_ms_with_any_gear),
        cmocka_unit_test(the_bypass_has_room_for_the_longest_latency),
        cmocka_unit_test(the_same_tone_sounds_the_same_at_any_rate),
        cmocka_unit_test(at_its_own_rate_a_rig_is_the_bare_engines_in_series),
        cmocka_unit_test(oversampling_gives_each_phase_an_engine),
        cmocka_unit_test(oversampling_keeps_the_quiet_response_and_lessens_aliasing),
        cmocka_unit_test(a_model_with_several_channels_takes_neighbours),
    };
    return cmocka_run_group_tests(tests, load_demo_amp, free_demo_amp);
}
